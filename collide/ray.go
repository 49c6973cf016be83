package collide

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide/internal/tree"
	"github.com/cubes/cubes/internal/vec"
)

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

// Cast returns where a ray enters a shape, if it does.
func Cast(ray Ray, s Shape, pose Pose) (hit Hit, ok bool, err error) {
	line, errRay := ray.inner()
	target, errShape := newSolid(s, pose)
	if err := errors.Join(errRay, errShape); err != nil {
		return Hit{}, false, err
	}
	hit, ok = target.cast(&line)
	return hit, ok, nil
}

func (r Ray) inner() (tree.Ray, error) {
	if err := errors.Join(checkPoint("Ray.Origin", r.Origin), checkDirection("Ray.Direction", r.Direction)); err != nil {
		return tree.Ray{}, err
	}
	if !(r.Length >= 0) {
		return tree.Ray{}, fmt.Errorf("collide: Ray.Length is %g; it must be zero or more", r.Length)
	}
	return tree.Ray{Origin: vec.From(r.Origin), Direction: vec.From(r.Direction).Direction(), Length: vec.Min(r.Length, vec.Huge)}, nil
}

func (s *solid) cast(ray *tree.Ray) (Hit, bool) {
	// Skipping to near the shape keeps a long ray accurate.
	from := ray.Origin.Sub(s.place.Position)
	var skipped float32
	if s.kind != planeKind {
		skipped = vec.Max(-from.Dot(ray.Direction)-float32(2*(s.place.Reach+s.form.Radius)), 0)
	}
	local := line{s.place.Rotation.Unrotate(from.AddScaled(ray.Direction, skipped)), s.place.Rotation.Unrotate(ray.Direction)}

	var in entry
	switch s.kind {
	case roundKind:
		in = local.enterCapsule(s.form.Half.Z, s.form.Radius)
	case boxKind:
		in = local.enterBox(s.form.Half)
	case planeKind:
		in = local.enterPlane(s.form.Half)
	}
	distance := skipped + in.distance
	if !in.found || distance < 0 || distance > ray.Length {
		return Hit{}, false
	}
	return Hit{ray.Origin.AddScaled(ray.Direction, distance).Mgl(), s.place.Rotation.Rotate(in.normal).Mgl(), distance}, true
}
