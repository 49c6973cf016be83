package shape

import (
	"github.com/cubes/cubes/collide/internal/convex"
	"github.com/cubes/cubes/internal/hull"
	"github.com/cubes/cubes/internal/mesh"
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// Cylinder returns a cylinder along z.
func Cylinder(radius, length float32) Shape {
	s := rounded(store.CylinderShape, vec.V3{X: radius, Y: radius, Z: float32(length / 2)}, 0)
	s.Geometry.Turning.Z, s.Geometry.BoundingRadius = 0, vec.V3{X: radius, Z: s.Geometry.Half.Z}.Len()
	return s
}

// Hull returns a hull, whose geometry has its origin at the centre of mass.
func Hull(h *hull.Hull) Shape {
	s := rounded(store.HullShape, h.High.Max(h.Low.Neg()), 0)
	s.Geometry.Offset.Position, s.Hull = h.Centre, h
	s.Geometry.Skin, s.Geometry.BoundingRadius = store.SkinShare*h.Inner, h.Outer
	return s
}

// Mesh returns a mesh.
func Mesh(m *mesh.Mesh) Shape { return surface(store.Handle{Mesh: m}) }

// Field returns a height field.
func Field(f *mesh.Field) Shape { return surface(store.Handle{Field: f}) }

func surface(handle store.Handle) Shape {
	s := Shape{Handle: handle}
	low, high := s.localBounds()
	s = rounded(store.MeshShape, high.Max(low.Neg()), 0)
	// It has no thickness, so the other shape's skin should hold.
	s.Geometry.Skin, s.Handle = store.SkinShare*high.Sub(low).Greatest(), handle
	return s
}

// makeSolid sets a solid to a convex shape, not yet placed.
func (s *Shape) makeSolid(solid *convex.Solid) {
	switch g := &s.Geometry; s.Type {
	case store.RoundShape:
		*solid = convex.Capsule(g.Radius, g.Half.Z)
	case store.BoxShape:
		*solid = convex.Box(g.Half)
	case store.CylinderShape:
		*solid = convex.Cylinder(g.Half.X, g.Half.Z)
	case store.HullShape:
		*solid = convex.Hull(s.Hull)
	default:
		panic("collide: the shape is not a convex solid")
	}
}

func (s *Shape) solidAt(pose vec.Pose) (solid convex.Solid) {
	s.makeSolid(&solid)
	solid.Place(pose)
	return solid
}

// localBounds returns those of a mesh or a height field.
func (s *Shape) localBounds() (low, high vec.V3) {
	if s.Mesh != nil {
		return s.Mesh.Bounds()
	}
	return s.Field.Bounds()
}

// boundsAt returns the bounds of a shape in some pose. They are tight, except
// that a mesh's are those of its own turned box.
func (s *Shape) boundsAt(pose vec.Pose) (low, high vec.D3) {
	if s.Type != store.MeshShape {
		solid := s.solidAt(pose)
		return solid.Bounds()
	}
	from, to := s.localBounds()
	axes, half := pose.Rotation.DoubleMat(), to.Double().Sub(from.Double()).Scale(0.5)
	centre := axes.Apply(from.Double().Add(half)).Add(pose.Position.Double())
	half = axes.X.Abs().Scale(half.X).AddScaled(axes.Y.Abs(), half.Y).AddScaled(axes.Z.Abs(), half.Z)
	return centre.Sub(half), centre.Add(half)
}

// appendTriangles appends those of a mesh or a height field that come within
// reach of a box.
func (s *Shape) appendTriangles(dst []mesh.Triangle, low, high vec.D3, reach float64) []mesh.Triangle {
	// Rounding to nearest cannot pass a vertex, which is in single precision itself.
	pad := vec.D3{X: reach, Y: reach, Z: reach}
	from, to := low.Sub(pad).Single(), high.Add(pad).Single()
	if s.Mesh != nil {
		return s.Mesh.Append(dst, from, to)
	}
	return s.Field.Append(dst, from, to)
}

// hasTriangles reports whether appendTriangles would append any.
func (s *Shape) hasTriangles(low, high vec.D3, reach float64) (found bool) {
	pad := vec.D3{X: reach, Y: reach, Z: reach}
	s.eachTriangle(low.Sub(pad).Single(), high.Add(pad).Single(), func(_, _, _ vec.V3, _ int32) bool {
		found = true
		return false
	})
	return found
}

func (s *Shape) eachTriangle(low, high vec.V3, visit mesh.Visitor) {
	if s.Mesh != nil {
		s.Mesh.Each(low, high, visit)
	} else {
		s.Field.Each(low, high, visit)
	}
}
