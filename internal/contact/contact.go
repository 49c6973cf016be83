// Package contact holds the records that pass between collision and solving.
// They hold no pointers, and kernels gather them 16 bytes at a time.
package contact

import "github.com/cubes/cubes/internal/vec"

// An id is reused after its owner has gone. Zero is never a real one: the
// record there is inert, and fills the spare lanes of a batch.
type (
	// BodyID indexes bodies.
	BodyID int32
	// GeomID indexes geoms.
	GeomID int32
	// ID indexes manifolds.
	ID int32
)

// Body is the state of a body's centre of mass, in world axes.
type Body struct {
	Position vec.V3
	_        float32
	Rotation vec.Quat
	Velocity vec.V3
	_        float32
	Spin     vec.V3 // angular velocity, rad/s
	_        float32
}

// Pose returns the frame in which the body's geoms and manifolds are kept.
func (b *Body) Pose() vec.Pose { return vec.Pose{Position: b.Position, Rotation: b.Rotation} }

// MaxPoints is the most points that a manifold holds.
const MaxPoints = 4

// Manifold is where two geoms, A and B, touch or are about to. It is kept in
// their bodies' frames, so it stays true while they barely move: the gap at a
// point is (A.Apply(OnA) - B.Apply(OnB)) along the normal.
type Manifold struct {
	Normal vec.V3 // in B's frame, pointing into A
	Count  int32

	// Entries past Count are finite, and otherwise mean nothing.
	OnA, OnB [MaxPoints]vec.V3

	// Push is the normal force at each point in the last step, which starts
	// the next. Collision carries it over to new points; zero past Count.
	Push [MaxPoints]float32
}
