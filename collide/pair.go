package collide

import (
	"cmp"
	"errors"
	"slices"

	"github.com/cubes/cubes/collide/internal/kernel"
	"github.com/cubes/cubes/internal/contact"
)

// Pair returns where two shapes overlap, or face each other across a gap of
// at most margin. At most one of them may be a plane. Swapping the shapes only
// flips the normal.
func Pair(a Shape, poseA Pose, b Shape, poseB Pose, margin float32) (Manifold, error) {
	first, errA := newSolid(a, poseA)
	second, errB := newSolid(b, poseB)
	if err := errors.Join(errA, errB, checkRange("margin", margin, 0)); err != nil {
		return Manifold{}, err
	}
	if first.kind == planeKind && second.kind == planeKind {
		return Manifold{}, errors.New("collide: both shapes are planes; at most one may be")
	}
	first.place.Margin, second.place.Margin = margin, margin
	swapped := compare(&first, &second) > 0
	if swapped {
		first, second, poseA, poseB = second, first, poseB, poseA
	}

	found, patch := examine(&first, &second)
	if patch.Count == 0 {
		return Manifold{}, nil
	}
	anchored := kernel.Anchor(&patch, found.Pose, &first.form, &second.form, &contact.Manifold{})
	m := Describe(&anchored, poseA.inner(), poseB.inner())
	if swapped {
		m.Normal = m.Normal.Mul(-1)
	}
	return m, nil
}

// compare orders two solids as a pair, whichever way round they were given.
func compare(a, b *solid) int {
	traits := func(s *solid) []float32 {
		h, p, q := s.form.Half, s.place.Position, s.place.Rotation
		return []float32{s.place.Reach, s.form.Radius, p.X, p.Y, p.Z, q.W, q.V.X, q.V.Y, q.V.Z, h.X, h.Y, h.Z}
	}
	return cmp.Or(cmp.Compare(a.kind, b.kind), slices.Compare(traits(a), traits(b)))
}
