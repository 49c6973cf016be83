package world

import (
	"github.com/cubes/cubes/collide/space"
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/quickstep"
)

// findLaunches returns how far forces and motors may move bodies in the coming
// step, beyond what their velocities say.
func (w *World) findLaunches() []space.Launch {
	s := w.store
	w.launches = w.launches[:0]
	if s.Bodies.AnyLoaded {
		for _, id := range s.Bodies.Awake {
			w.launchByLoad(id)
		}
	}
	if s.Bodies.WithOptions > 0 {
		for _, id := range s.Bodies.Awake {
			// Contacts already reach as far as the world's gravity takes a body.
			if scale := vec.Abs(s.Bodies.OptionsOf(id).GravityScale); scale > 1 && s.Bodies.IsDynamic(id) {
				w.launches = append(w.launches, space.Launch{Body: id, Distance: scale * s.Lookahead.Fall})
			}
		}
	}
	if !s.Joints.AnyDriven {
		return w.launches
	}
	for _, colouring := range [...]*store.Colouring[store.JointID]{&s.Joints.HingeColouring, &s.Joints.GeneralColouring} {
		for id := range colouring.All() {
			for axis, motor := range s.Joints.AxesOf(id) {
				if isRunning(motor) {
					w.launchByMotor(id, axis, motor)
				}
			}
		}
	}
	return w.launches
}

// launchByLoad takes a h², which is no less than any number of substeps gives.
func (w *World) launchByLoad(id store.BodyID) {
	s, h := w.store, w.store.Lookahead.Step
	state, body := &s.Bodies.State[id], &s.Bodies.Dynamics[id]
	if body.Force == (vec.V3{}) && body.Torque == (vec.V3{}) {
		return
	}
	turn := body.SpinFrom(body.Torque, state.Rotation).Scale(h * h)
	distance := float32(body.Force.Len()*body.InvMass*h*h) + space.SweptBy(s, id, state.Position, turn)
	w.launches = append(w.launches, space.Launch{Body: id, Distance: distance})
}

// launchByMotor shares the change of rate that a motor asks for between its bodies,
// as far as its force allows.
func (w *World) launchByMotor(id store.JointID, axis int, motor store.Axis) {
	s, h := w.store, w.store.Lookahead.Step
	j, state := &s.Joints.Constraint[id], quickstep.MeasureJoint(&s.State, id)[axis]
	anchor, direction := s.Bodies.State[j.A].Pose().Apply(j.FrameA.Position), state.Direction
	bodies := [...]store.BodyID{j.A, j.B}
	var inverseMasses [2]float32
	for k, body := range bodies {
		dynamics := &s.Bodies.Dynamics[body]
		if inverseMasses[k] = dynamics.InvMass; !state.Slides {
			inverseMasses[k] = dynamics.SpinFrom(direction, s.Bodies.State[body].Rotation).Dot(direction)
		}
	}
	impulse := vec.Min(vec.Abs(motor.Velocity-state.Rate)/(inverseMasses[0]+inverseMasses[1]), motor.MaxForce*h)
	for k, body := range bodies {
		distance := impulse * inverseMasses[k] * h
		if !state.Slides && distance > 0 {
			distance = space.SweptBy(s, body, anchor, direction.Scale(distance))
		}
		w.launches = append(w.launches, space.Launch{Body: body, Distance: distance})
	}
}
