package solver

import (
	"github.com/cubes/cubes/internal/parallel"
	"github.com/cubes/cubes/internal/vec"
)

// stage tells a task which kernels to run.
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
	precess
	finish
)

// routine runs a stage on the batches from lo up to hi of one set.
type routine func(s *Stepper, stage stage, set, lo, hi int)

type task struct {
	do    routine
	stage stage
	set   int
}

// plan is the loops that are still to run. They are handed to the pool
// together, since most take only microseconds.
type plan struct {
	tasks    []task
	loops    []parallel.Loop
	job      parallel.SeriesJob
	threaded bool
}

// In batches: the work that repays waking a worker, and a worker's least bite.
const threadedFrom, bodyGrain, constraintGrain = 128, 8, 2

// schedule adds a task to the plan, or on one thread runs it at once.
func (s *Stepper) schedule(t task, loop parallel.Loop) {
	p := &s.plan
	if !p.threaded {
		t.do(s, t.stage, t.set, 0, loop.N)
		return
	}
	p.tasks, p.loops = append(p.tasks, t), append(p.loops, loop)
	if len(p.loops) == parallel.MaxSeries {
		s.runPlan()
	}
}

func (s *Stepper) scheduleBodies(stage stage) {
	s.schedule(task{(*Stepper).doBodies, stage, 0}, parallel.Loop{N: len(s.bodyBatches), Grain: bodyGrain})
}

func scheduleRows[ID ~int32](s *Stepper, stage stage, sets []rowSet[ID], do routine) {
	for k := range sets {
		loop := parallel.Loop{N: vec.Batches(len(sets[k].ids)), Grain: constraintGrain}
		if sets[k].shared {
			loop.Grain = loop.N
		}
		s.schedule(task{do, stage, k}, loop)
	}
}

// runPlan returns once everything scheduled is done.
func (s *Stepper) runPlan() {
	if p := &s.plan; len(p.loops) > 0 {
		s.pool.RunSeries(p.loops, p.job)
		p.tasks, p.loops = p.tasks[:0], p.loops[:0]
	}
}

func (s *Stepper) doTask(k, lo, hi, _ int) {
	t := &s.plan.tasks[k]
	t.do(s, t.stage, t.set, lo, hi)
}
