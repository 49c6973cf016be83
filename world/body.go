package world

import (
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

// Body is a rigid body in a world. Its vectors and points are in world axes.
type Body struct {
	id             contact.BodyID
	awake, removed bool
	kind           Kind
	world          *World
	geoms          []*Geom
	firstGeom      Geom // with geomsOfOne, spares most bodies two allocations
	geomsOfOne     [1]*Geom
	joints         []*Joint

	searched    uint64 // the last island search to reach it
	keptAwakeBy *Body
	placed      uint64 // the tick before which it was added or teleported

	centre  *vec.Pose // see massProperties
	mass    float32
	inertia mgl32.Vec3 // as given
}

// ID returns a small number for indexing your own slices. It is reused once
// the body has been removed.
func (b *Body) ID() int { return int(b.id) - 1 }

// Removed reports whether Remove has been called.
func (b *Body) Removed() bool { return b.removed }

// Kind returns what moves the body.
func (b *Body) Kind() Kind {
	b.mustExist()
	return b.kind
}

// Geoms returns the body's geoms, in the order given. Do not change the slice.
func (b *Body) Geoms() []*Geom {
	b.mustExist()
	return slices.Clip(b.geoms)
}

// Pose returns the body's origin and rotation.
func (b *Body) Pose() (pose collide.Pose) {
	// Games call this for every body on every tick, and copying whole arrays
	// just after filling them stalls the processor.
	p := b.pose()
	pose.Position[0], pose.Position[1], pose.Position[2] = p.Position.X, p.Position.Y, p.Position.Z
	pose.Rotation.V[0], pose.Rotation.V[1], pose.Rotation.V[2] = p.Rotation.V.X, p.Rotation.V.Y, p.Rotation.V.Z
	pose.Rotation.W = p.Rotation.W
	return pose
}

// Position returns the body's origin.
func (b *Body) Position() mgl32.Vec3 { return b.pose().Position.Mgl() }

// Rotation returns the body's rotation.
func (b *Body) Rotation() mgl32.Quat { return b.pose().Rotation.Mgl() }

// CenterOfMass returns the centre of mass; the origin unless the body is dynamic.
func (b *Body) CenterOfMass() mgl32.Vec3 { return b.state().Position.Mgl() }

// Mass returns the mass in kg; zero unless the body is dynamic.
func (b *Body) Mass() float32 {
	if b.Kind() != Dynamic {
		return 0
	}
	return b.mass
}

// Velocity returns the velocity of the centre of mass.
func (b *Body) Velocity() mgl32.Vec3 { return b.state().Velocity.Mgl() }

// AngularVelocity returns the spin, in rad/s.
func (b *Body) AngularVelocity() (spin mgl32.Vec3) {
	s := b.state().Spin
	spin[0], spin[1], spin[2] = s.X, s.Y, s.Z // as in Pose
	return spin
}

// VelocityAt returns the velocity of a point that moves with the body.
func (b *Body) VelocityAt(point mgl32.Vec3) mgl32.Vec3 { return b.velocityAt(vec.From(point)).Mgl() }

// Awake reports whether steps move the body. A static body is never awake.
func (b *Body) Awake() bool {
	b.mustExist()
	return b.awake
}

func (b *Body) state() *contact.Body {
	b.mustExist()
	return &b.world.stepper.States()[b.id]
}

func (b *Body) pose() vec.Pose {
	pose := b.state().Pose()
	if b.centre != nil {
		pose.Rotation = pose.Rotation.Mul(b.centre.Rotation.Inverse())
		pose.Position = pose.Position.Sub(pose.Rotation.Rotate(b.centre.Position))
	}
	return pose
}

// centreAt returns the pose of the centre of mass, given that of the origin.
func (b *Body) centreAt(origin vec.Pose) vec.Pose {
	if b.centre == nil {
		return origin
	}
	return origin.Mul(*b.centre)
}

// fromCentre restates a pose in the body's frame for the engine, which works
// from the centre of mass. Nil is the world.
func (b *Body) fromCentre(local collide.Pose) vec.Pose {
	if b == nil || b.centre == nil {
		return innerPose(local)
	}
	return b.centre.Relative(innerPose(local))
}

func (b *Body) velocityAt(point vec.V3) vec.V3 {
	state := b.state()
	return state.Velocity.Add(state.Spin.Cross(point.Sub(state.Position)))
}

// touches ranges over the manifolds of all the body's geoms.
func (b *Body) touches() iter.Seq[contact.Touch] {
	return func(yield func(contact.Touch) bool) {
		for _, geom := range b.geoms {
			for touch := range b.world.space.Touching(geom.id) {
				if !yield(touch) {
					return
				}
			}
		}
	}
}

// simulated reports whether the body's constraints need solving. Nil is the world.
func (b *Body) simulated() bool { return b != nil && b.awake && b.kind == Dynamic }

// stirs reports whether the body wakes what it touches.
func (b *Body) stirs() bool {
	if !b.awake || b.kind == Dynamic {
		return b.awake
	}
	state := b.state()
	return state.Velocity != vec.V3{} || state.Spin != vec.V3{}
}

// isNew reports whether the body was placed since the last Collide.
func (b *Body) isNew() bool { return b.placed == b.world.tick }

func (b *Body) mustExist() {
	if b.removed {
		panic("world: the body has been removed")
	}
}

func (b *Body) mustBeEditable() {
	b.mustExist()
	b.world.mustBeIdle()
}
