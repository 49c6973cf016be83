package world

import (
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/solver"
)

// Joint holds two bodies together, or one to the world.
type Joint struct {
	id      contact.JointID
	removed bool
	def     JointDef
}

// AddJoint adds a joint and wakes its bodies, unless they were just added
// asleep.
func (w *World) AddJoint(def JointDef) (*Joint, error) {
	w.mustBeIdle()
	for _, body := range def.bodies() {
		body.mustExist()
	}
	if err := def.check(w); err != nil {
		return nil, within("world: JointDef", err)
	}
	kind, axes := def.Kind.traits()
	if axes < 1 {
		def.Axis1 = solver.DefaultAxis()
	}
	if axes < 2 {
		def.Axis2 = solver.DefaultAxis()
	}
	j := &Joint{def: def}
	j.id = w.joints.add(j)
	inner := contact.Joint{
		A: def.A.id, Kind: kind, Length: def.Length,
		FrameA: def.A.fromCentre(def.FrameA), FrameB: def.B.fromCentre(def.FrameB),
	}
	if def.B != nil {
		inner.B = def.B.id
	}
	w.stepper.SetJoint(j.id, inner, def.Softness, def.Suspension)
	w.stepper.SetAxes(j.id, def.Axis1, def.Axis2)
	if slices.ContainsFunc(def.bodies(), func(b *Body) bool { return b.stirs() || b.kind == Dynamic && !b.isNew() }) {
		j.wake()
	}
	for _, body := range def.bodies() {
		body.joints = append(body.joints, j)
	}
	w.stepper.ActivateJoint(j.id, def.A.simulated() || def.B.simulated())
	j.ignoreCollisions(true)
	return j, nil
}

// Joints ranges over every joint. The loop may remove joints.
func (w *World) Joints() iter.Seq[*Joint] { return w.joints.all() }

// Remove takes the joint out of the world, and wakes its bodies. Afterwards
// only Removed may be called.
func (j *Joint) Remove() {
	w := j.editableWorld()
	j.wake()
	j.ignoreCollisions(false)
	for _, body := range j.def.bodies() {
		k := slices.Index(body.joints, j)
		body.joints = slices.Delete(body.joints, k, k+1)
	}
	w.stepper.ActivateJoint(j.id, false)
	w.joints.remove(j.id)
	j.removed = true
}

// Removed reports whether the joint, or one of its bodies, has been removed.
func (j *Joint) Removed() bool { return j.removed }

// Def describes the joint as it is now. A joint made from it has the same
// zero, however far this one is bent.
func (j *Joint) Def() JointDef {
	j.world()
	return j.def
}

// Anchors returns the anchor on each body, in world coordinates.
func (j *Joint) Anchors() (a, b mgl32.Vec3) {
	stepper := j.world().stepper
	inner, states := stepper.Joint(j.id), stepper.States()
	return states[inner.A].Pose().Apply(inner.FrameA.Position).Mgl(), states[inner.B].Pose().Apply(inner.FrameB.Position).Mgl()
}

// Position1 returns the angle or slide of axis 1, or a distance joint's
// distance. An angle is within ±π of zero, or of the middle of its stops.
// It is zero if the joint has no such axis.
func (j *Joint) Position1() float32 { position, _ := j.measure(0); return position }

// Position2 returns the angle of axis 2.
func (j *Joint) Position2() float32 { position, _ := j.measure(1); return position }

// Rate1 returns how fast Position1 is changing.
func (j *Joint) Rate1() float32 { _, rate := j.measure(0); return rate }

// Rate2 returns how fast Position2 is changing.
func (j *Joint) Rate2() float32 { _, rate := j.measure(1); return rate }

func (j *Joint) measure(axis int) (position, rate float32) {
	positions, rates := j.world().stepper.Measure(j.id)
	if _, axes := j.def.Kind.traits(); axis < axes || axis == 0 && j.def.Kind == DistanceJoint {
		return positions[axis], rates[axis]
	}
	return 0, 0
}

// Feedback returns the force that the joint applied to A in the last step, and
// the torque about A's centre of mass.
func (j *Joint) Feedback() (force, torque mgl32.Vec3) {
	f, t := j.world().stepper.Feedback(j.id)
	return f.Mgl(), t.Mgl()
}

// Axis1 returns the stops and motor of axis 1.
func (j *Joint) Axis1() solver.Axis { return j.Def().Axis1 }

// Axis2 returns the stops and motor of axis 2.
func (j *Joint) Axis2() solver.Axis { return j.Def().Axis2 }

// SetAxis1 changes the stops and motor of axis 1. A change wakes the bodies,
// and they stay awake while a motor has both a velocity and a force.
func (j *Joint) SetAxis1(axis solver.Axis) error { return j.setAxis(1, &j.def.Axis1, axis) }

// SetAxis2 changes the stops and motor of axis 2.
func (j *Joint) SetAxis2(axis solver.Axis) error { return j.setAxis(2, &j.def.Axis2, axis) }

func (j *Joint) setAxis(number int, field *solver.Axis, axis solver.Axis) error {
	w := j.editableWorld()
	if err := j.def.checkAxis(number, axis); err != nil {
		return within("world: Axis", err)
	}
	if _, axes := j.def.Kind.traits(); number <= axes && axis != *field {
		*field = axis
		w.stepper.SetAxes(j.id, j.def.Axis1, j.def.Axis2)
		j.wake()
	}
	return nil
}

// SetFrameB moves the joint on B, or in the world. With a soft ball joint to
// the world, that drags a body about.
func (j *Joint) SetFrameB(frame collide.Pose) error {
	w := j.editableWorld()
	if err := checkPose(frame); err != nil {
		return within("world: FrameB", err)
	}
	j.def.FrameB = frame
	w.stepper.Joint(j.id).FrameB = j.def.B.fromCentre(frame)
	j.wake()
	return nil
}

func (d *JointDef) bodies() []*Body {
	return slices.DeleteFunc([]*Body{d.A, d.B}, func(b *Body) bool { return b == nil })
}

func (j *Joint) other(body *Body) *Body {
	if j.def.A == body {
		return j.def.B
	}
	return j.def.A
}

// driven reports whether a motor is trying to move the joint, however slowly.
func (j *Joint) driven() bool {
	first, second := j.def.Axis1.Motor, j.def.Axis2.Motor
	return first.Velocity != 0 && first.MaxForce > 0 || second.Velocity != 0 && second.MaxForce > 0
}

func (j *Joint) wake() {
	for _, body := range [...]*Body{j.def.A, j.def.B} {
		if body != nil && body.kind == Dynamic {
			body.world.wake(body)
		}
	}
}

func (j *Joint) ignoreCollisions(ignore bool) {
	a, b := j.def.A, j.def.B
	if j.def.Collide || b == nil {
		return
	}
	geoms := make([]contact.GeomID, len(a.geoms))
	for k, geom := range a.geoms {
		geoms[k] = geom.id
	}
	a.world.space.Ignore(a.id, b.id, geoms, ignore)
}

// world panics if the joint has been removed.
func (j *Joint) world() *World {
	if j.removed {
		panic("world: the joint has been removed")
	}
	return j.def.A.world
}

func (j *Joint) editableWorld() *World {
	w := j.world()
	w.mustBeIdle()
	return w
}
