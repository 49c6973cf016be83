package space

import (
	"cmp"
	"slices"

	"github.com/cubes/cubes/collide/internal/kernel"
	"github.com/cubes/cubes/internal/store"
)

// Recollider serves the solver, within a step. Several may work on one store at once.
type Recollider struct {
	store    *store.Store
	collider collider
	touching []store.ContactID
}

// NewRecollider returns one for a store.
func NewRecollider(s *store.Store) *Recollider {
	return &Recollider{store: s, collider: collider{state: s}}
}

// Recollide makes a fast pair's manifolds again, with its bodies in the given
// states and for the coming substep. It returns the contacts that got one, until
// the next call. The rest keep their old ones, but do not touch.
func (c *Recollider) Recollide(fast store.FastPair, stateA, stateB *store.BodyState, substep float32) []store.ContactID {
	s, pair := c.store, &c.store.Pairs.Info[fast.Pair]
	ahead := store.Lookahead{Step: substep, Fall: s.Lookahead.Fall}
	a, b := memberOf(s, pair.A), memberOf(s, pair.B)
	a.Transform, b.Transform = kernel.TransformOf(&a.Geometry, stateA, &ahead), kernel.TransformOf(&b.Geometry, stateB, &ahead)
	launch := float32(fast.Launch * (substep / s.Lookahead.Step))
	a.Transform.Margin += launch
	b.Transform.Margin += launch
	result, locals := c.collider.collide(&a, &b, pair.FirstContact)

	// There may be more manifolds than contacts, so those that will be nearest come first.
	if len(locals) > 1 {
		displacement := b.Transform.Rotation.Unrotate(kernel.RelativeDisplacement(&a.Transform, &b.Transform))
		gap := func(m *kernel.LocalManifold) float32 { return leastGap(m) + min(displacement.Dot(m.Normal), 0) }
		slices.SortStableFunc(locals, func(p, q kernel.LocalManifold) int { return cmp.Compare(gap(&p), gap(&q)) })
	}
	c.touching = slices.AppendSeq(c.touching[:0], s.ContactsOfPair(fast.Pair))
	count := min(len(locals), len(c.touching))
	for k := range count {
		match := k + max(nearestNormal(s, c.touching[k:], &b, &locals[k]), 0)
		c.touching[k], c.touching[match] = c.touching[match], c.touching[k]
		manifold := &s.Contacts.Manifold[c.touching[k]]
		*manifold = toBodies(&locals[k], result.Pose, &a, &b, manifold)
	}
	return c.touching[:count]
}
