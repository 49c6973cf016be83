package world

import (
	"iter"
	"slices"

	"github.com/cubes/cubes/internal/store"
)

// Contacts ranges over those of [World.Contacts] that the body has, as A or as B.
// The loop may change the world.
func (b *Body) Contacts() iter.Seq[Contact] {
	return func(yield func(Contact) bool) { b.eachContact(yield) }
}

func (b *Body) eachContact(yield func(Contact) bool) {
	b.mustExist()
	w, t := b.world, &b.world.store.Contacts
	var room [32]store.ContactID
	ids := room[:0]
	for id := range w.store.ContactsOf(b.id) {
		ids = append(ids, id)
	}
	slices.Sort(ids)
	for _, id := range ids {
		if b.Removed() || int(id) >= len(t.Info) {
			return
		}
		if c := &t.Constraint[id]; t.Info[id].Attached && (c.A == b.id || c.B == b.id) && !yield(w.describe(id, new(t.SurfaceOf(id)))) {
			return
		}
	}
}

// Joints ranges over the body's joints, oldest first. The loop may change the
// world, and does not come to the joints that it adds or removes.
func (b *Body) Joints() iter.Seq[*Joint] {
	return func(yield func(*Joint) bool) {
		b.mustExist()
		var room [8]*Joint
		joints := room[:0]
		for id := range b.world.store.JointsOf(b.id) {
			joints = append(joints, b.world.joints[id])
		}
		for _, joint := range joints {
			if !joint.Removed() && !yield(joint) {
				return
			}
		}
	}
}
