package quickstep

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// request is what a Step asks of every bin.
type request struct {
	step  Step
	usual float32 // see followStep
}

// substeps returns the least that an island gets in this step.
func (r *request) substeps() int {
	return countSubsteps(r.step.Settings.Substeps, r.step.Seconds, r.usual)
}

// substepsOf returns how many an island takes in a usual step.
func (r *request) substepsOf(stiffness store.Stiffness) int {
	if r.step.Settings.SweepsOnly {
		return r.step.Settings.Substeps
	}
	return max(r.step.Settings.Substeps, int(stiffness.Substeps))
}

func (r *request) isStiff(a attempt) bool {
	return a.substeps > r.step.Settings.Substeps || a.sweeps > 0
}

// An acceleration under balancedShare of gravity, or under leastBalanced in m/s²,
// does not keep a body awake.
const balancedShare, leastBalanced = 1e-4, 1e-5

// cutInto returns the substeps of this step, for islands that take that many in a usual one.
func (r *request) cutInto(usualCount int) (count int, params kernel.Params) {
	step, set := &r.step, &r.step.Settings
	count = countSubsteps(usualCount, step.Seconds, r.usual)
	substep, usualSubstep := step.Seconds/float32(count), r.usual/float32(usualCount)
	balanced := max(float32(balancedShare*step.Gravity.Len()), leastBalanced)
	return count, kernel.Params{
		Gravity: step.Gravity, Step: step.Seconds, Substep: substep, PerSub: 1 / substep,
		UsualStep: r.usual, UsualSubstep: usualSubstep, CacheShare: min(substep/usualSubstep, 1), BalancedSq: balanced * balanced,
		ERP: set.ERP, CFM: set.CFM, OverRelaxation: set.OverRelaxation, MaxPushOut: set.MaxPushOut,
		LinearScale: 1 - set.LinearDamping, AngularScale: 1 - set.AngularDamping,
		IdleSpeedSq: step.IdleSpeed * step.IdleSpeed, IdleSpinSq: step.IdleSpin * step.IdleSpin,
		MaxCoordinate: step.MaxCoordinate, SweepShare: 1 / float32(set.Iterations),
	}
}
