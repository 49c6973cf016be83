package collide

import (
	"math"

	"github.com/cubes/cubes/collide/internal/kernel"
	"github.com/cubes/cubes/collide/internal/round"
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

// kind is a family of shapes that share their routines. In a pair, A is of
// the earlier kind, and of two alike the smaller.
type kind uint8

const (
	roundKind kind = iota
	boxKind
	planeKind
)

// skinShare of the thinner shape's least half extent is the gap at which
// contact begins.
const skinShare = 0.04

// formOf converts a checked shape, placed within its body.
func formOf(s Shape, offset vec.Pose) (kernel.Form, kind) {
	form, k := kernel.Form{Offset: offset}, roundKind
	switch s := s.(type) {
	case Box:
		form.Half, k = vec.From(s.Size).Scale(0.5), boxKind
	case Sphere:
		form.Radius = s.Radius
	case Capsule:
		form.Half.Z, form.Radius = s.Length/2, s.Radius
	case Plane:
		form.Half, form.Skin = vec.From(s.Normal).Direction(), vec.Huge
		form.Offset.Position = offset.Apply(form.Half.Scale(s.Offset))
		return form, planeKind
	}
	form.Skin = skinShare * (form.Half.Least() + form.Radius)
	return form, k
}

// solid is a shape in its place.
type solid struct {
	kind  kind
	form  kernel.Form
	place kernel.Place
}

// newSolid checks a shape and pose that are given for one test, in which
// nothing moves.
func newSolid(s Shape, pose Pose) (solid, error) {
	if err := Check(s); err != nil {
		return solid{}, err
	}
	if err := pose.check(); err != nil {
		return solid{}, err
	}
	form, k := formOf(s, vec.Pose{Rotation: vec.Identity()})
	form.Skin = 0
	p := pose.inner()
	return solid{k, form, kernel.Locate(&form, &contact.Body{Position: p.Position, Rotation: p.Rotation}, &kernel.Step{})}, nil
}

// examine finds where two solids touch, given in a pair's order. It is the
// one place that knows every kind of pair; a space sends those with kernels
// of their own there, eight at a time.
func examine(a, b *solid) (kernel.Finding, kernel.Patch) {
	m := kernel.Meet(&a.place, &b.place)
	switch {
	case b.kind == roundKind:
		m = kernel.MeetRound(&a.place, &b.place)
		return round.Solid(&m, &a.form, &b.form)
	case a.kind == roundKind && b.kind == boxKind:
		return round.Solid(&m, &a.form, &b.form)
	case a.kind == roundKind:
		return round.Plane(&m, &a.form, b.form.Half)
	case b.kind == planeKind:
		return kernel.BoxPlane(&m, a.form.Half, b.form.Half)
	}
	found := kernel.BoxAxis(&m, a.form.Half, b.form.Half)
	if found.Limit < 0 {
		return found, kernel.Patch{}
	}
	return found, kernel.BoxPatch(&found, a.form.Half, b.form.Half)
}

// overlaps reports whether two solids share a point; two planes never do.
func overlaps(a, b *solid) bool {
	if a.kind > b.kind {
		a, b = b, a
	}
	if a.kind == planeKind {
		return false
	}
	found, _ := examine(a, b)
	return found.Gap <= 0
}

// bounds returns the tight bounds, which for a plane are infinite.
func (s *solid) bounds() (low, high vec.V3) {
	if s.kind == planeKind {
		everything := vec.Splat(float32(math.Inf(1)))
		return everything.Neg(), everything
	}
	half := kernel.Extent(&s.form, s.place.Rotation)
	return s.place.Position.Sub(half), s.place.Position.Add(half)
}
