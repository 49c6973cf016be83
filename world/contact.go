package world

import (
	"iter"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/solver"
)

// Contact is where two geoms touch, or may touch within the coming step.
type Contact struct {
	A, B *Geom
	// Manifold is in world axes. Its normal points into A.
	Manifold collide.Manifold
	Surface  solver.Surface
	// Impulse is the normal impulse of the last step, in N s.
	Impulse float32
}

// Near is ODE's near callback. It may change the contact's Surface, or return
// false to reject it for this tick. It may read the world but not change it,
// and must not keep c. Calls come one at a time, in a repeatable order.
// Sensors are not offered.
type Near func(c *Contact) bool

// Contacts ranges over the contacts that the last Collide kept, and those of
// sleepers, at the present poses.
func (w *World) Contacts() iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		for id := range contact.ID(len(w.links)) {
			if w.links[id].accepted && !yield(w.describe(id, w.stepper.Surface(id))) {
				return
			}
		}
	}
}

func (w *World) describe(id contact.ID, surface solver.Surface) Contact {
	l := &w.links[id]
	return Contact{A: l.a, B: l.b, Manifold: w.manifold(id), Surface: surface, Impulse: w.stepper.Impulse(id)}
}

func (w *World) manifold(id contact.ID) collide.Manifold {
	l := &w.links[id]
	return collide.Describe(&w.space.Manifolds()[id], l.a.body.state().Pose(), l.b.body.state().Pose())
}

// review offers near each contact of the awake bodies, and of those that its
// answers wake.
func (w *World) review(near Near) {
	w.inNear = true
	defer func() { w.inNear = false }()
	for k := 0; k < len(w.stepper.Awake()); k++ { //nolint:intrange // the list grows
		for touch := range w.bodies.items[w.stepper.Awake()[k]].touches() {
			if l := &w.links[touch.ID]; l.reviewed != w.tick && !l.senses() {
				l.reviewed = w.tick
				w.offer(touch.ID, near)
			}
		}
	}
}

func (w *World) offer(id contact.ID, near Near) {
	w.unsettle(id)
	mixed := mixSurfaces(w.links[id].a, w.links[id].b)
	w.offered = w.describe(id, mixed)
	keep := near(&w.offered)
	surface := &w.offered.Surface
	if keep && *surface != mixed {
		if err := surface.Check(); err != nil {
			w.nearErr, surface = within("world: the Surface from the near callback", err), &mixed
		}
	}
	if keep {
		w.stepper.SetSurface(id, surface)
	} else {
		w.endTouch(id)
	}
	w.accept(id, keep)
}
