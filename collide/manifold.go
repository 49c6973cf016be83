package collide

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

// Point is one place where two shapes touch.
type Point struct {
	Position mgl32.Vec3 // halfway between the two surfaces
	Depth    float32    // negative where the shapes are only near
}

// Manifold is where two shapes touch.
type Manifold struct {
	Normal mgl32.Vec3 // points into the first shape
	Count  int        // of Points in use; zero if the shapes are apart
	Points [4]Point
}

// Describe returns m in world space, given the poses of its two bodies.
// It serves package world, and may change.
func Describe(m *contact.Manifold, a, b vec.Pose) Manifold {
	normal := b.Rotation.Rotate(m.Normal)
	between := a.Position.Sub(b.Position)
	out := Manifold{Normal: normal.Mgl(), Count: int(m.Count)}
	for i := range out.Count {
		onB := b.Rotation.Rotate(m.OnB[i])
		gap := a.Rotation.Rotate(m.OnA[i]).Add(between).Sub(onB)
		out.Points[i] = Point{onB.AddScaled(gap, 0.5).Add(b.Position).Mgl(), -gap.Dot(normal)}
	}
	return out
}
