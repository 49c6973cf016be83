package collide

import "github.com/go-gl/mathgl/mgl32"

// Ray is a line from an origin.
type Ray struct {
	Origin    mgl32.Vec3
	Direction mgl32.Vec3 // of any length but zero
	Length    float32    // may be +Inf
}

// Hit is where a ray enters a shape. A ray that starts inside a shape does
// not hit it.
type Hit struct {
	Position mgl32.Vec3
	Normal   mgl32.Vec3 // out of the shape
	Distance float32    // from the ray's origin
}
