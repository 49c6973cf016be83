package world

import (
	"github.com/cubes/cubes/internal/contact"
)

// link is the world's view of a manifold. It lasts while two geoms touch or
// nearly do. Bodies that an accepted link joins are awake or asleep together.
type link struct {
	a, b     *Geom  // nil when the slot is free
	reviewed uint64 // the tick in which near last saw it
	accepted bool
	listed   bool // in World.unsettled; outlives the link

	touching bool    // Begin was reported, and End not yet
	watchAt  int32   // one past its place in World.watched, or zero
	carried  float32 // impulse of an impact that a tick cut in two
}

func (l *link) senses() bool { return l.a.sensor || l.b.sensor }

// other returns the body at the far end.
func (l *link) other(body *Body) *Body {
	if l.a.body == body {
		return l.b.body
	}
	return l.a.body
}

// relink follows the narrowphase's changes. Waking walks every manifold of an
// island, so nothing may wake until each has its link.
func (w *World) relink(began, ended []contact.Touch) {
	for _, touch := range began {
		w.link(touch)
	}
	for _, touch := range ended {
		w.release(&w.links[touch.ID])
		w.unlink(touch.ID)
	}
	for _, touch := range began {
		if l := &w.links[touch.ID]; !l.senses() {
			w.intrude(l.a.body, l.b.body)
			w.intrude(l.b.body, l.a.body)
		}
	}
}

// intrude wakes a sleeper that an obstacle was put against, but not one that
// was loaded together with it.
func (w *World) intrude(obstacle, sleeper *Body) {
	if obstacle.kind != Dynamic && obstacle.isNew() && !sleeper.isNew() {
		w.rouse(sleeper)
	}
}

func (w *World) link(touch contact.Touch) {
	w.links = contact.Cover(w.links, touch.ID)
	l := &w.links[touch.ID]
	*l = link{a: w.geoms[touch.A], b: w.geoms[touch.B], listed: l.listed}
	w.stepper.SetContact(touch.ID, l.a.body.id, l.b.body.id)
	if l.senses() {
		w.report(Begin, touch.ID, 0)
	} else {
		w.unsettle(touch.ID)
	}
}

// release wakes whatever a link that is ending may have held up.
func (w *World) release(l *link) {
	if l.accepted || l.listed && !l.senses() {
		w.rouse(l.a.body)
		w.rouse(l.b.body)
	}
}

func (w *World) unlink(id contact.ID) {
	l := &w.links[id]
	w.endTouch(id)
	l.accepted = false
	w.activate(id, false)
	l.a, l.b = nil, nil
}

// accept makes a link a contact joint, or stops it being one.
func (w *World) accept(id contact.ID, accepted bool) {
	l := &w.links[id]
	l.accepted = accepted
	a, b := l.a.body, l.b.body
	if accepted && (a.stirs() || b.stirs()) {
		w.rouse(a)
		w.rouse(b)
	}
	w.activate(id, accepted && (a.simulated() || b.simulated()))
}

// activate says whether steps solve a link.
func (w *World) activate(id contact.ID, active bool) {
	w.stepper.ActivateContact(id, active)
	if l := &w.links[id]; l.a.events || l.b.events {
		w.watch(id, active)
	}
}

// unsettle asks the next Collide to look at a link's surface again.
func (w *World) unsettle(id contact.ID) {
	if l := &w.links[id]; !l.listed {
		l.listed = true
		w.unsettled = append(w.unsettled, id)
	}
}

// settle accepts the unsettled links with their geoms' surfaces. It is all
// that Collide does for a nil callback, so steady contacts cost nothing.
func (w *World) settle() {
	kept := w.unsettled[:0]
	for _, id := range w.unsettled {
		l := &w.links[id]
		l.listed = false
		if l.a == nil || l.senses() {
			continue
		}
		surface := mixSurfaces(l.a, l.b)
		w.stepper.SetSurface(id, &surface)
		w.accept(id, true)
		if l.a.isTurningBelt() || l.b.isTurningBelt() {
			l.listed = true
			kept = append(kept, id)
		}
	}
	w.unsettled = kept
}

// suspendContacts sets a body's contacts aside until the next Collide, and
// forgets their forces, because its pose or motion has jumped.
func (w *World) suspendContacts(body *Body) {
	for touch := range body.touches() {
		l := &w.links[touch.ID]
		w.accept(touch.ID, false)
		w.stepper.SetContact(touch.ID, l.a.body.id, l.b.body.id)
		w.space.Manifolds()[touch.ID].Push = [contact.MaxPoints]float32{}
		w.unsettle(touch.ID)
	}
}
