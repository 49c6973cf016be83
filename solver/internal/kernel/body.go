package kernel

import (
	"math"

	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// BodyBatch is eight awake bodies.
type BodyBatch struct {
	ID     [vec.Lanes]store.BodyID
	Slot   [vec.Lanes]store.Slot
	Joints vec.Ints // how many hold it, or turnsPlainly
	Lost   vec.Ints // 1 where the step had to stop a body dead

	linearGain, angularGain vec.V3s // from gravity and loads, in a substep
}

// begin applies the first substep's loads.
//
//lanes:kernel Begin
func begin(b *BodyBatch, lane int, states []store.BodyState, dynamics []store.Dynamics, inertias []Inertia, velocities []Velocity, free []FreeVelocity, displacements []Displacement, p *Params) {
	id, slot := b.ID[lane], b.Slot[lane]
	state, body := &states[id], &dynamics[id]
	axes := state.Rotation.Mat()
	inertia := axes.Spread(body.InvInertia)
	if body.IsIsotropic() {
		inertia = vec.Sym3{Diagonal: body.InvInertia}
	}
	inertias[slot] = Inertia{Angular: inertia, Linear: body.InvMass}

	var linearGain, angularGain vec.V3
	if body.InvMass > 0 {
		linearGain = p.Gravity.AddScaled(body.Force, body.InvMass).Scale(p.Substep)
		angularGain = inertia.Apply(body.Torque).Scale(p.Substep)
	}
	linear, angular := state.Velocity.Add(linearGain), state.Spin.Add(angularGain)
	b.Lost[lane] = 0
	if !linear.Within(p.MaxCoordinate) || !angular.Within(p.MaxCoordinate) {
		// Stopped before any constraint can pass the blow-up on.
		linear, angular, linearGain, angularGain = vec.V3{}, vec.V3{}, vec.V3{}, vec.V3{}
		state.Velocity, state.Spin = vec.V3{}, vec.V3{}
		b.Lost[lane] = 1
	}
	b.linearGain.Set(lane, linearGain)
	b.angularGain.Set(lane, angularGain)
	velocities[slot] = Velocity{Linear: linear, InvMass: body.InvMass, Angular: angular}
	free[slot] = FreeVelocity{Linear: linear, Angular: angular}
	displacements[slot] = Displacement{}
}

// integrateVelocities starts a later substep, by symplectic Euler. It also
// warm-starts it without visiting a contact. What the constraints did to a body
// in the last substep, M⁻¹Jᵀλ, is how its velocity v differs from its free
// velocity u, so that is simply added again:
//
//	u′ = v + h M⁻¹ f
//	v′ = u′ + (v − u)
//
//lanes:kernel IntegrateVelocities
func integrateVelocities(b *BodyBatch, lane int, velocities []Velocity, free []FreeVelocity) {
	slot := b.Slot[lane]
	v, was := &velocities[slot], free[slot]
	now := FreeVelocity{Linear: v.Linear.Add(b.linearGain.At(lane)), Angular: v.Angular.Add(b.angularGain.At(lane))}
	v.Linear = now.Linear.Add(v.Linear.Sub(was.Linear))
	v.Angular = now.Angular.Add(v.Angular.Sub(was.Angular))
	free[slot] = now
}

// integratePositions moves the bodies through a substep.
//
//lanes:kernel IntegratePositions
func integratePositions(b *BodyBatch, lane int, velocities []Velocity, displacements []Displacement, p *Params) {
	slot := b.Slot[lane]
	v, moved := &velocities[slot], &displacements[slot]
	moved.Linear = moved.Linear.AddScaled(v.Linear, p.Substep)
	turned, angle := moved.Angular, v.Angular.Scale(p.Substep)
	moved.Angular = turned.Add(angle)
	squared := turned.LenSq()
	if squared <= wideTurn*wideTurn || squared >= fullTurn*fullTurn {
		return
	}
	// Wide turns do not add as vectors. Without these terms of the
	// Baker-Campbell-Hausdorff series, a joint steers a fast wheel askew:
	// θ′ = θ + φ − ½ θ×φ + (1/12 + θ²/500) θ×(θ×φ), with the 500 fitted.
	across := turned.Cross(angle)
	moved.Angular = moved.Angular.AddScaled(across, -0.5).AddScaled(turned.Cross(across), 1.0/12+float32(squared*(1.0/500)))
}

// In radians: the turn from which that series matters, and at which it ends.
const wideTurn, fullTurn = 0.5, 2 * math.Pi

// finish writes the step's motion into the states, and counts idle time.
//
//lanes:kernel Finish
//lanes:overlap
func finish(b *BodyBatch, lane int, states []store.BodyState, dynamics []store.Dynamics, velocities []Velocity, displacements []Displacement, p *Params) {
	id, slot := b.ID[lane], b.Slot[lane]
	if id == 0 {
		return // several workers may have spare lanes at once
	}
	state, body, v, moved := &states[id], &dynamics[id], &velocities[slot], &displacements[slot]
	position, linear, angular := state.Position.Add(moved.Linear), v.Linear, v.Angular

	rotation := turn(moved.Angular).Mul(state.Rotation)
	if !body.IsIsotropic() && b.Joints[lane] == 0 {
		rotation, angular = tumble(state.Rotation, body.InvInertia, moved.Angular, angular)
	}
	rotation = rotation.Unit()
	if body.InvMass > 0 {
		linear, angular = damp(linear, state.Velocity, p.LinearScale), damp(angular, state.Spin, p.AngularScale)
	}
	if !position.Within(p.MaxCoordinate) || !linear.Within(p.MaxCoordinate) || !angular.Within(p.MaxCoordinate) || !rotation.V.Within(2) {
		position, rotation, linear, angular = state.Position, state.Rotation, vec.V3{}, vec.V3{}
		b.Lost[lane] = 1
	}
	countSteady(body, linear.Sub(state.Velocity).Add(angular.Sub(state.Spin)), p)
	*state = store.BodyState{Position: position, Rotation: rotation, Velocity: linear, Spin: angular}

	// Push-out moves a body without giving it speed, so the displacement counts too.
	stepSq := p.Step * p.Step
	idle := linear.LenSq() <= p.IdleSpeedSq && moved.Linear.LenSq() <= p.IdleSpeedSq*stepSq &&
		angular.LenSq() <= p.IdleSpinSq && moved.Angular.LenSq() <= p.IdleSpinSq*stepSq
	var steps int32
	var seconds float32
	if idle {
		steps, seconds = body.IdleSteps, body.IdleTime+p.Step
		if steps < maxIdleSteps {
			steps++
		}
	}
	body.Force, body.IdleSteps, body.Torque, body.IdleTime = vec.V3{}, steps, vec.V3{}, seconds
}

const maxIdleSteps = 1<<31 - 1

// damp stops what has all but stopped, before it decays into denormal numbers.
func damp(velocity, before vec.V3, scale float32) vec.V3 {
	const stoppedSq = 1e-6 * 1e-6
	velocity = velocity.Scale(scale)
	if squared := velocity.LenSq(); scale < 1 && squared < stoppedSq && squared <= before.LenSq() {
		return vec.V3{}
	}
	return velocity
}

// countSteady counts the steps in which a body's acceleration has kept its
// direction and has not died away. Jitter and settling do neither.
func countSteady(body *store.Dynamics, change vec.V3, p *Params) {
	const leastKept, leastCosineSq = 0.95, 0.8
	if p.CacheShare < 0.5 {
		return // a short step shows only noise
	}
	now, before := change.Scale(1/p.Step), body.Acceleration
	along, nowSq, beforeSq := now.Dot(before), now.LenSq(), before.LenSq()
	var steps int32
	if nowSq > p.BalancedSq && along >= leastKept*beforeSq && along*along >= leastCosineSq*nowSq*beforeSq {
		steps = min(body.SteadySteps, maxIdleSteps-1) + 1
	}
	body.Acceleration, body.SteadySteps = now, steps
}
