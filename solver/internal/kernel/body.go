package kernel

import (
	"math"

	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

// Body is what the solver keeps of a body besides its state.
type Body struct {
	InvInertia vec.V3 // principal
	InvMass    float32
	Force      vec.V3
	IdleSteps  int32
	Torque     vec.V3
	IdleTime   float32
}

// BodyBatch is eight awake bodies.
type BodyBatch struct {
	ID     [vec.Lanes]contact.BodyID
	Slot   [vec.Lanes]Slot
	Joints vec.Ints // how many hold it
	Lost   vec.Ints // 1 where the step had to stop a body dead

	linearGain, angularGain vec.V3s // from gravity and loads, in a substep
}

// begin applies the first substep's loads.
//
//lanes:kernel Begin
func begin(b *BodyBatch, lane int, states []contact.Body, bodies []Body, inertias []Inertia, velocities []Velocity, free []Free, moves []Move, p *Params) {
	id, slot := b.ID[lane], b.Slot[lane]
	state, body := &states[id], &bodies[id]
	axes := state.Rotation.Mat()
	inertia := axes.Spread(body.InvInertia)
	inertias[slot] = Inertia{Angular: inertia, Linear: body.InvMass}

	var linearGain, angularGain vec.V3
	if body.InvMass > 0 {
		linearGain = p.Gravity.AddScaled(body.Force, body.InvMass).Scale(p.Substep)
		angularGain = inertia.Apply(body.Torque).Scale(p.Substep)
	}
	linear, angular := state.Velocity.Add(linearGain), state.Spin.Add(angularGain)
	b.Lost[lane] = 0
	if !linear.Within(p.Reach) || !angular.Within(p.Reach) {
		// Stopped before any constraint can pass the blow-up on.
		linear, angular, linearGain, angularGain = vec.V3{}, vec.V3{}, vec.V3{}, vec.V3{}
		state.Velocity, state.Spin = vec.V3{}, vec.V3{}
		b.Lost[lane] = 1
	}
	b.linearGain.Set(lane, linearGain)
	b.angularGain.Set(lane, angularGain)
	velocities[slot] = Velocity{Linear: linear, InvMass: body.InvMass, Angular: angular}
	free[slot] = Free{Linear: linear, Angular: angular}
	moves[slot] = Move{}
}

// accelerate starts a later substep. It also warm-starts it without visiting
// a contact: what the constraints did to a body in the last substep is the
// difference from its free velocity, so that is simply added again.
//
//lanes:kernel Accelerate
func accelerate(b *BodyBatch, lane int, velocities []Velocity, free []Free) {
	slot := b.Slot[lane]
	v, was := &velocities[slot], free[slot]
	now := Free{Linear: v.Linear.Add(b.linearGain.At(lane)), Angular: v.Angular.Add(b.angularGain.At(lane))}
	v.Linear = now.Linear.Add(v.Linear.Sub(was.Linear))
	v.Angular = now.Angular.Add(v.Angular.Sub(was.Angular))
	free[slot] = now
}

// drift moves the bodies through a substep.
//
//lanes:kernel Drift
func drift(b *BodyBatch, lane int, velocities []Velocity, moves []Move, p *Params) {
	slot := b.Slot[lane]
	v, move := &velocities[slot], &moves[slot]
	move.Linear = move.Linear.AddScaled(v.Linear, p.Substep)
	turned, angle := move.Angular, v.Angular.Scale(p.Substep)
	move.Angular = turned.Add(angle)
	squared := turned.LenSq()
	if squared <= wideTurn*wideTurn || squared >= fullTurn*fullTurn {
		return
	}
	// Wide turns do not add as vectors. Without these terms of the
	// Baker-Campbell-Hausdorff series, a joint steers a fast wheel askew.
	across := turned.Cross(angle)
	move.Angular = move.Angular.AddScaled(across, -0.5).AddScaled(turned.Cross(across), 1.0/12+float32(squared*(1.0/500)))
}

// In radians: the turn from which that series matters, and at which it ends.
const wideTurn, fullTurn = 0.5, 2 * math.Pi

// finish writes the step's motion into the states, and counts idle time.
//
//lanes:kernel Finish
//lanes:overlap
func finish(b *BodyBatch, lane int, states []contact.Body, bodies []Body, velocities []Velocity, moves []Move, p *Params) {
	id, slot := b.ID[lane], b.Slot[lane]
	state, body, v, move := &states[id], &bodies[id], &velocities[slot], &moves[slot]
	position, linear, angular := state.Position.Add(move.Linear), v.Linear, v.Angular

	rotation := turn(move.Angular).Mul(state.Rotation)
	if uneven(body.InvInertia) && b.Joints[lane] == 0 {
		rotation, angular = tumble(state.Rotation, body.InvInertia, move.Angular, angular)
	}
	rotation = rotation.Unit()
	if body.InvMass > 0 {
		linear, angular = linear.Scale(p.LinearKept), angular.Scale(p.AngularKept)
	}
	if !position.Within(p.Reach) || !linear.Within(p.Reach) || !angular.Within(p.Reach) || !rotation.V.Within(2) {
		position, rotation, linear, angular = state.Position, state.Rotation, vec.V3{}, vec.V3{}
		b.Lost[lane] = 1
	}
	*state = contact.Body{Position: position, Rotation: rotation, Velocity: linear, Spin: angular}

	// Push-out moves a body without giving it speed, so the move counts too.
	stepSq := p.Step * p.Step
	idle := linear.LenSq() <= p.IdleSpeedSq && move.Linear.LenSq() <= p.IdleSpeedSq*stepSq &&
		angular.LenSq() <= p.IdleSpinSq && move.Angular.LenSq() <= p.IdleSpinSq*stepSq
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
