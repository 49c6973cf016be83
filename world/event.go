package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/internal/store"
)

// EventKind says whether two geoms met or parted, or a joint broke.
type EventKind int

// Each Begin is followed by one End, at the latest when a body is removed.
// A rejection by the near callback is an End; falling asleep is not.
const (
	Begin EventKind = iota
	End
	// Break comes only from a joint with a BreakForce or a BreakTorque.
	Break
)

// Event tells that two geoms met or parted, of which one is a sensor or has
// GeomDef.Events set. Either may have been removed since, and still has its Data.
// In a Break, A and B are nil.
type Event struct {
	Kind EventKind
	A, B *Geom
	// Joint is the one that broke. It has been removed, and still has its Data.
	Joint *Joint
	// Position and Normal, which points into A, are zero in an End. A Break's
	// Position is the anchor.
	Position, Normal mgl32.Vec3
	// Impulse is the normal impulse of the meeting, in N s; zero for a sensor. In a
	// Break it is what the joint passed on in its last step.
	Impulse float32
}

// Events returns the last tick's events. The slice lasts until the next step.
func (w *World) Events() []Event { return w.events }

// collectEvents gives the store's events their handles, while the ids are good.
func (w *World) collectEvents() {
	for _, e := range w.store.Events {
		event := Event{A: w.geoms[e.A], B: w.geoms[e.B], Position: e.Point.Position.Mgl(), Normal: e.Point.Normal.Mgl(), Impulse: e.Impulse}
		if e.End {
			event.Kind = End
		}
		w.pendingEvents = append(w.pendingEvents, event)
	}
	w.store.Events = w.store.Events[:0]
}

func (w *World) publishEvents() {
	if w.collided {
		for _, id := range w.store.Pairs.Reporting {
			w.updateTouch(id)
		}
	}
	w.collectEvents()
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

// updateTouch tells a real touch from a contact that is only near.
func (w *World) updateTouch(id store.PairID) {
	s := w.store
	var impulse float32
	for contact := range s.ContactsOfPair(id) {
		if s.Contacts.Info[contact].Attached {
			impulse += s.Contacts.Constraint[contact].Impulse
		}
	}
	pair, point := &s.Pairs.Info[id], s.DeepestPoint(id)
	a, b, at := &s.Bodies.State[s.Geoms.Info[pair.A].Body], &s.Bodies.State[s.Geoms.Info[pair.B].Body], point.Position
	switch {
	case pair.Touching:
		radius := min(at.Sub(a.Position).Len(), at.Sub(b.Position).Len())
		if impulse == 0 && point.Depth < -partingGap*radius {
			s.EndTouch(id)
		}
	case pair.HeldImpulse > 0:
		s.BeginTouch(id, pair.HeldImpulse+impulse)
	case impulse > 0 && a.VelocityAt(at).Sub(b.VelocityAt(at)).Dot(point.Normal) < -closingSpeed:
		pair.HeldImpulse = impulse
	case impulse > 0 || point.Depth > 0:
		s.BeginTouch(id, impulse)
	}
}
