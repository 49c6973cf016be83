package solver

import (
	"time"

	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/parallel"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// stage tells the jobs which kernels to run.
type stage int

const (
	prepare stage = iota
	accelerate
	aim
	bounce
	push
	drift
	relax
	relaxAndStore
	finish
)

const (
	// maxImpacts bounds how many bounce sweeps one substep makes.
	maxImpacts = 8

	// In batches: the work that repays waking a worker, and a worker's bite.
	threadedFrom    = 128
	bodyGrain       = 32
	constraintGrain = 8
)

// Step moves the awake bodies. The outcome lasts until the next step.
func (s *Stepper) Step(step *contact.Step) contact.Outcome {
	start := time.Now()
	s.setUp(step)
	s.runBodies(prepare)
	s.sweep(prepare)
	prepared := time.Now()
	impacts := s.impacts.Swap(false)
	for k := range s.settings.Substeps {
		s.substep(k == 0, k == s.settings.Substeps-1, impacts)
	}
	solved := time.Now()
	s.runBodies(finish)
	outcome := contact.Outcome{Lost: s.findLost(), Prepare: prepared.Sub(start), Solve: solved.Sub(prepared)}
	if step.Manifolds != nil {
		outcome.Contacts = s.contactRows.graph.Len()
	}
	outcome.Integrate = time.Since(solved)
	return outcome
}

func (s *Stepper) setUp(step *contact.Step) {
	set := &s.settings
	substep := step.Seconds / float32(set.Substeps)
	s.params = kernel.Params{
		Gravity: step.Gravity, Step: step.Seconds, Substep: substep, PerSub: 1 / substep,
		ERP: set.ERP, CFM: set.CFM, OverRelaxation: set.OverRelaxation, MaxPushOut: set.MaxPushOut,
		LinearKept: 1 - set.LinearDamping, AngularKept: 1 - set.AngularDamping,
		IdleSpeedSq: step.IdleSpeed * step.IdleSpeed, IdleSpinSq: step.IdleSpin * step.IdleSpin,
		Reach: step.Reach, SweepShare: 1 / float32(set.Iterations),
	}
	s.tidy()
	last := kernel.Slot(len(s.awake))
	s.inertias, s.velocities = contact.Cover(s.inertias, last), contact.Cover(s.velocities, last)
	s.free, s.moves = contact.Cover(s.free, last), contact.Cover(s.moves, last)
	batches := vec.Batches(len(s.awake))
	s.bodyBatches = contact.Cover(s.bodyBatches, int32(batches))[:batches]
	s.pinRows.deal()
	s.jointRows.deal()
	if s.manifolds = step.Manifolds; s.manifolds != nil {
		s.contactRows.deal()
	} else {
		s.contactRows.skip()
	}
	s.threaded = batches+s.contactRows.count+s.pinRows.count+s.jointRows.count >= threadedFrom
}

func (s *Stepper) substep(first, last, impacts bool) {
	if !first {
		s.runBodies(accelerate)
		s.sweepJoints(aim)
	}
	for k := 0; k < maxImpacts && impacts; k++ {
		runRows(s, bounce, &s.contactRows, s.contactJob)
		impacts = s.impacts.Swap(false)
	}
	for range s.settings.Iterations {
		s.sweep(push)
	}
	s.runBodies(drift)
	for range s.settings.Iterations - 1 {
		s.sweep(relax)
	}
	if last {
		s.sweep(relaxAndStore)
	} else {
		s.sweep(relax)
	}
}

// sweep takes contacts last, so that they win where they fight a joint.
func (s *Stepper) sweep(stage stage) {
	s.sweepJoints(stage)
	runRows(s, stage, &s.contactRows, s.contactJob)
}

func (s *Stepper) sweepJoints(stage stage) {
	runRows(s, stage, &s.pinRows, s.pinJob)
	runRows(s, stage, &s.jointRows, s.jointJob)
}

func runRows[ID ~int32, Batch any](s *Stepper, stage stage, r *rows[ID, Batch], job parallel.Job) {
	s.stage = stage
	for k := range r.sets {
		r.current = &r.sets[k]
		if n := vec.Batches(len(r.current.ids)); s.threaded && !r.current.shared {
			s.pool.Run(n, constraintGrain, job)
		} else {
			job(0, n, 0)
		}
	}
}

func (s *Stepper) runBodies(stage stage) {
	s.stage = stage
	if s.threaded {
		s.pool.Run(len(s.bodyBatches), bodyGrain, s.bodyJob)
	} else {
		s.doBodies(0, len(s.bodyBatches), 0)
	}
}

// doBodies runs the current stage on some of the awake bodies.
func (s *Stepper) doBodies(lo, hi, _ int) {
	batches, p := s.bodyBatches[lo:hi], &s.params
	switch s.stage {
	case prepare:
		for k := range batches {
			batch := &batches[k]
			batch.ID = lanesOf(s.awake, lo+k)
			for lane, id := range batch.ID {
				batch.Slot[lane] = s.slots[id]
			}
		}
		kernel.Begin(batches, s.states, s.bodies, s.inertias, s.velocities, s.free, s.moves, p)
	case accelerate:
		kernel.Accelerate(batches, s.velocities, s.free)
	case drift:
		kernel.Drift(batches, s.velocities, s.moves, p)
	default:
		kernel.Finish(batches, s.states, s.bodies, s.velocities, s.moves, p)
	}
}

func (s *Stepper) findLost() []contact.BodyID {
	s.lost = s.lost[:0]
	for k := range s.bodyBatches {
		batch := &s.bodyBatches[k]
		if batch.Lost == (vec.Ints{}) {
			continue
		}
		for lane, lost := range batch.Lost {
			if lost != 0 {
				s.lost = append(s.lost, batch.ID[lane])
			}
		}
	}
	return s.lost
}
