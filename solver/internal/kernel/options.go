package kernel

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// A body with store.Options goes through the same kernels as any other, one lane at
// a time and with Params of its own.
//
// A lock is a constraint that is solved exactly, and last in every sweep: it sets its
// part of the velocity to zero. To other constraints the body's locked motions seem
// free, and only uncoupled from the rest. Were they rigid, a joint that repeats a lock
// would answer rounding with huge torques, and a face's points would be too stiff together.
// Where one solve must be exact, as in an impact, the contact is a ScalarContact.

// turnsPlainly, in place of a count of joints, has a body neither tumble nor precess.
const turnsPlainly = -1

func (p *Params) with(options *store.Options) Params {
	own := *p
	own.Gravity = p.Gravity.Scale(options.GravityScale)
	if options.LinearDamping >= 0 {
		own.LinearScale = 1 - options.LinearDamping
	}
	if options.AngularDamping >= 0 {
		own.AngularScale = 1 - options.AngularDamping
	}
	if limits := &options.AutoDisable; options.OwnAutoDisable {
		own.IdleSpeedSq, own.IdleSpinSq = limits.Linear*limits.Linear, limits.Angular*limits.Angular
	}
	return own
}

// BeginWithOptions is Begin for one batch, and notes each body's lock by its slot.
func BeginWithOptions(b *BodyBatch, t *store.BodyTable, locks []store.Lock, inertias []Inertia, velocities []Velocity, free []FreeVelocity, displacements []Displacement, p *Params) {
	for lane, id := range b.ID {
		options, slot, lock := t.OptionsOf(id), b.Slot[lane], t.LockOf(id)
		own := p.with(&options)
		begin(b, lane, t.State, t.Dynamics, inertias, velocities, free, displacements, &own)
		if locks[slot] = lock; lock == 0 {
			continue
		}
		if state, body := &t.State[id], &t.Dynamics[id]; lock&store.AngularLocks != 0 {
			inertia := lock.InverseInertia(body.InvInertia, state.Rotation)
			if b.Lost[lane] == 0 {
				gain := inertia.Apply(body.Torque).Scale(p.Substep)
				b.angularGain.Set(lane, gain)
				velocities[slot].Angular, free[slot].Angular = state.Spin.Add(gain), state.Spin.Add(gain)
			}
			inertias[slot].Angular, b.Joints[lane], b.Tumbles[lane] = withLockedAxes(inertia, lock, inertias[slot].Angular.Diagonal), turnsPlainly, 0
		}
		b.linearGain.Set(lane, lock.Linear(b.linearGain.At(lane)))
		holdImpact(lock, &velocities[slot], &free[slot], &displacements[slot])
	}
}

// withLockedAxes sets the inverse moment about each locked axis.
func withLockedAxes(inertia vec.Sym3, lock store.Lock, inverse vec.V3) vec.Sym3 {
	inertia.Diagonal = lock.Angular(inertia.Diagonal).Add((^lock).Angular(inverse))
	return inertia
}

// FinishWithOptions is Finish for one batch.
func FinishWithOptions(b *BodyBatch, t *store.BodyTable, velocities []Velocity, displacements []Displacement, p *Params) {
	for lane, id := range b.ID {
		options := t.OptionsOf(id)
		own := p.with(&options)
		finish(b, lane, t.State, t.Dynamics, velocities, displacements, &own)
	}
}

// HoldLocks takes the locked motions out of the bodies' velocities.
func HoldLocks(batches []BodyBatch, locks []store.Lock, velocities []Velocity) {
	for k := range batches {
		for _, slot := range &batches[k].Slot {
			hold(locks[slot], &velocities[slot])
		}
	}
}

// HoldLocksAfterImpacts takes them out of all that Bounce changes.
func HoldLocksAfterImpacts(batches []BodyBatch, locks []store.Lock, velocities []Velocity, free []FreeVelocity, displacements []Displacement) {
	for k := range batches {
		for _, slot := range &batches[k].Slot {
			holdImpact(locks[slot], &velocities[slot], &free[slot], &displacements[slot])
		}
	}
}

func hold(lock store.Lock, v *Velocity) {
	if lock != 0 {
		v.Linear, v.Angular = lock.Linear(v.Linear), lock.Angular(v.Angular)
	}
}

func holdImpact(lock store.Lock, v *Velocity, free *FreeVelocity, moved *Displacement) {
	if lock != 0 {
		hold(lock, v)
		free.Linear, free.Angular = lock.Linear(free.Linear), lock.Angular(free.Angular)
		moved.Linear, moved.Angular = lock.Linear(moved.Linear), lock.Angular(moved.Angular)
	}
}
