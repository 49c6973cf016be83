package solver

import (
	"time"

	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// maxImpacts bounds how many bounce sweeps one substep makes.
const maxImpacts = 8

// Step moves the awake bodies. The outcome lasts until the next step.
func (s *Stepper) Step(step *contact.Step) contact.Outcome {
	start := time.Now()
	s.setUp(step)
	s.scheduleBodies(prepare)
	s.sweep(prepare)
	s.runPlan()
	prepared := time.Now()
	impacts := s.impacts.Swap(false)
	for k := range s.settings.Substeps {
		s.substep(k == 0, k == s.settings.Substeps-1, impacts)
	}
	s.runPlan()
	solved := time.Now()
	s.scheduleBodies(finish)
	s.runPlan()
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
	s.plan.threaded = s.pool.Workers() > 1 && batches+s.contactRows.count+s.pinRows.count+s.jointRows.count >= threadedFrom
}

func (s *Stepper) substep(first, last, impacts bool) {
	if !first {
		s.scheduleBodies(accelerate)
		s.sweepJoints(aim)
	}
	for k := 0; k < maxImpacts && impacts; k++ {
		scheduleRows(s, bounce, s.contactRows.sets, (*Stepper).doContacts)
		s.runPlan()
		impacts = s.impacts.Swap(false)
	}
	for range s.settings.Iterations {
		s.sweep(push)
	}
	s.scheduleBodies(drift)
	for range s.settings.Iterations - 1 {
		s.sweep(relax)
	}
	if last {
		s.sweep(relaxAndStore)
	} else {
		s.sweep(relax)
	}
	if s.pinRows.count+s.jointRows.count > 0 {
		s.scheduleBodies(precess)
	}
}

// sweep takes contacts last, so that they win where they fight a joint.
func (s *Stepper) sweep(stage stage) {
	s.sweepJoints(stage)
	scheduleRows(s, stage, s.contactRows.sets, (*Stepper).doContacts)
}

func (s *Stepper) sweepJoints(stage stage) {
	scheduleRows(s, stage, s.pinRows.sets, (*Stepper).doPins)
	scheduleRows(s, stage, s.jointRows.sets, (*Stepper).doJoints)
}

// doBodies runs a stage on some of the awake bodies.
func (s *Stepper) doBodies(stage stage, _, lo, hi int) {
	batches, p := s.bodyBatches[lo:hi], &s.params
	switch stage {
	case prepare:
		for k := range batches {
			batch := &batches[k]
			batch.ID = lanesOf(s.awake, lo+k)
			for lane, id := range batch.ID {
				batch.Slot[lane], batch.Joints[lane] = s.slots[id], s.held[id]
			}
		}
		kernel.Begin(batches, s.states, s.bodies, s.inertias, s.velocities, s.free, s.moves, p)
	case accelerate:
		kernel.Accelerate(batches, s.velocities, s.free)
	case drift:
		kernel.Drift(batches, s.velocities, s.moves, p)
	case precess:
		kernel.Precess(batches, s.states, s.bodies, s.inertias, s.velocities, s.free, s.moves, p)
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
