// Package quickstep is the solver's pass over a world's store. It serves package
// world. It takes internal types, checks no input, and nothing is promised of it.
package quickstep

import (
	"time"

	"github.com/cubes/cubes/internal/clock"
	"github.com/cubes/cubes/internal/parallel"
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// Solver moves a store's awake bodies. All its fields are scratch.
type Solver struct {
	store       *store.Store
	newCollider func() Collider
	request     request
	sorter      spatialSort
	binning     binning
	steppers    []*stepper // by worker
	small       []int      // the bins that one worker steps alone
	stepSmall   parallel.Job
	lost        []store.BodyID
	parts       []store.IslandID
}

// request is what a Step asks of every bin.
type request struct {
	params               kernel.Params
	substeps, iterations int
	sweepsOnly           bool
}

// Step is one request to the solver.
type Step struct {
	Seconds             float32
	Settings            solver.Settings
	Gravity             vec.V3
	IdleSpeed, IdleSpin float32
	MaxCoordinate       float32 // a body past this coordinate or speed is lost
	Contacts            bool    // or else they are left out
}

// Outcome is the solver's answer. It lasts until the next step.
type Outcome struct {
	Lost                      []store.BodyID
	Prepare, Solve, Integrate time.Duration
}

// New returns the pass for a store. Each worker gets a Collider of its own.
func New(owner *store.Store, newCollider func() Collider) *Solver {
	s := &Solver{store: owner, newCollider: newCollider}
	s.stepSmall = func(lo, hi, worker int) {
		for _, k := range s.small[lo:hi] {
			s.steppers[worker].step(&s.binning, k, nil)
		}
	}
	return s
}

// Run makes one step. All workers share each large bin, and then each takes small ones.
func (s *Solver) Run(pool *parallel.Pool, step *Step) Outcome {
	start, state := clock.Now(), &s.store.State
	s.request = newRequest(step, followStep(&state.UsualStep, step.Seconds))
	s.sorter.sortIfDue(state)
	sortOverflow(state)
	s.ageSeeds()
	s.binning.deal(state, step.Contacts)
	for len(s.steppers) < pool.Workers() {
		added := &stepper{newCollider: s.newCollider, state: state, request: &s.request}
		added.plan.job = added.runTask
		s.steppers = append(s.steppers, added)
	}
	dealt := clock.Now()

	s.small = s.small[:0]
	for k, bins := 0, s.binning.bins; k < len(bins); k++ {
		if len(bins) == 1 || bins[k].isLarge() {
			s.steppers[0].step(&s.binning, k, pool)
		} else {
			s.small = append(s.small, k)
		}
	}
	pool.Run(len(s.small), 1, s.stepSmall)

	s.gatherSeeds()
	s.lost = s.lost[:0]
	for k := range s.binning.bins {
		s.lost = append(s.lost, s.binning.bins[k].lost...)
	}
	outcome := s.shareOut(clock.Since(dealt))
	outcome.Lost, outcome.Prepare = s.lost, outcome.Prepare+dealt-start
	return outcome
}

// shareOut divides the time that passed among the phases, as the workers spent theirs.
func (s *Solver) shareOut(passed time.Duration) (o Outcome) {
	for _, w := range s.steppers {
		o.Prepare, o.Solve, o.Integrate = o.Prepare+w.preparing, o.Solve+w.solving, o.Integrate+w.integrating
		w.preparing, w.solving, w.integrating = 0, 0, 0
	}
	scale := float64(passed) / float64(max(o.Prepare+o.Solve+o.Integrate, 1))
	for _, phase := range [...]*time.Duration{&o.Prepare, &o.Solve, &o.Integrate} {
		*phase = time.Duration(float64(*phase) * scale)
	}
	return o
}

// An acceleration under balancedShare of gravity, or under leastBalanced in m/s²,
// does not keep a body awake.
const balancedShare, leastBalanced = 1e-4, 1e-5

func newRequest(step *Step, usual float32) request {
	set := &step.Settings
	substeps := countSubsteps(set.Substeps, step.Seconds, usual)
	substep, usualSubstep := step.Seconds/float32(substeps), usual/float32(set.Substeps)
	balanced := max(float32(balancedShare*step.Gravity.Len()), leastBalanced)
	return request{substeps: substeps, iterations: set.Iterations, sweepsOnly: set.SweepsOnly, params: kernel.Params{
		Gravity: step.Gravity, GravityLength: step.Gravity.Len(), Step: step.Seconds, Substep: substep, PerSub: 1 / substep,
		UsualStep: usual, UsualSubstep: usualSubstep, CacheShare: min(substep/usualSubstep, 1), BalancedSq: balanced * balanced,
		ERP: set.ERP, CFM: set.CFM, OverRelaxation: set.OverRelaxation, MaxPushOut: set.MaxPushOut,
		LinearScale: 1 - set.LinearDamping, AngularScale: 1 - set.AngularDamping,
		IdleSpeedSq: step.IdleSpeed * step.IdleSpeed, IdleSpinSq: step.IdleSpin * step.IdleSpin,
		MaxCoordinate: step.MaxCoordinate, SweepShare: 1 / float32(set.Iterations),
	}}
}

// MeasureJoint returns where a joint's axes stand.
func MeasureJoint(state *store.State, id store.JointID) [store.JointAxes]kernel.AxisState {
	j := &state.Joints.Constraint[id]
	return kernel.Measure(j, &state.Joints.General[id], &state.Bodies.State[j.A], &state.Bodies.State[j.B])
}
