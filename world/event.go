package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

// EventKind says whether two geoms met or parted.
type EventKind int

// Each Begin is followed by one End, at the latest when a body is removed.
// A rejection by the near callback is an End; falling asleep is not.
const (
	Begin EventKind = iota
	End
)

// Event tells that two geoms met or parted, of which one is a sensor or has
// GeomDef.Events set. A geom's body may have been removed since.
type Event struct {
	Kind EventKind
	A, B *Geom
	// Position and Normal, which points into A, are zero in an End.
	Position, Normal mgl32.Vec3
	// Impulse is the normal impulse of the meeting, in N s; zero for a sensor.
	Impulse float32
}

// Events returns the last tick's events. The slice lasts until the next step.
func (w *World) Events() []Event { return w.events }

func (w *World) report(kind EventKind, id contact.ID, impulse float32) {
	l := &w.links[id]
	l.touching, l.carried = kind == Begin, 0
	event := Event{Kind: kind, A: l.a, B: l.b, Impulse: impulse}
	if kind == Begin {
		manifold := w.manifold(id)
		event.Position, event.Normal = deepest(&manifold).Position, manifold.Normal
	}
	w.pendingEvents = append(w.pendingEvents, event)
}

// endTouch reports the End that a link owes, after any Begin that was held back.
func (w *World) endTouch(id contact.ID) {
	l := &w.links[id]
	if l.carried > 0 {
		w.report(Begin, id, l.carried)
	}
	if l.touching {
		w.report(End, id, 0)
	}
}

func deepest(m *collide.Manifold) collide.Point {
	best := m.Points[0]
	for _, point := range m.Points[:m.Count] {
		if point.Depth > best.Depth {
			best = point
		}
	}
	return best
}

// watch adds a link to those that publishEvents looks at, or takes it out.
func (w *World) watch(id contact.ID, on bool) {
	switch l := &w.links[id]; {
	case on == (l.watchAt != 0):
	case on:
		w.watched = append(w.watched, id)
		l.watchAt = int32(len(w.watched))
	default:
		last := w.watched[len(w.watched)-1]
		w.watched[l.watchAt-1], w.links[last].watchAt = last, l.watchAt
		w.watched, l.watchAt = w.watched[:len(w.watched)-1], 0
	}
}

func (w *World) publishEvents() {
	if w.collided {
		for _, id := range w.watched {
			w.observe(id)
		}
	}
	clear(w.events)
	w.events, w.pendingEvents = w.pendingEvents, w.events[:0]
}

const (
	// partingGap is the gap, as a share of a body's radius, that ends a touch.
	// Without it a resting contact would flicker.
	partingGap = 0.01
	// closingSpeed, in m/s, marks an impact that the step did not finish.
	closingSpeed = 0.05
)

// observe tells a real touch from a contact that is only near.
func (w *World) observe(id contact.ID) {
	l, manifold, impulse := &w.links[id], w.manifold(id), w.stepper.Impulse(id)
	point, a, b := deepest(&manifold), l.a.body, l.b.body
	at := vec.From(point.Position)
	switch {
	case l.touching:
		radius := min(at.Sub(a.state().Position).Len(), at.Sub(b.state().Position).Len())
		if impulse == 0 && point.Depth < -partingGap*radius {
			w.report(End, id, 0)
		}
	case l.carried > 0:
		w.report(Begin, id, l.carried+impulse)
	case impulse > 0 && a.velocityAt(at).Sub(b.velocityAt(at)).Dot(vec.From(manifold.Normal)) < -closingSpeed:
		l.carried = impulse
	case impulse > 0 || point.Depth > 0:
		w.report(Begin, id, impulse)
	}
}
