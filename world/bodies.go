package world

import (
	"iter"
	"slices"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

// AddBody adds a body, at any time outside a callback.
func (w *World) AddBody(def BodyDef) (*Body, error) {
	w.mustBeIdle()
	if err := def.check(); err != nil {
		return nil, within("world: BodyDef", err)
	}
	mass, err := def.massProperties()
	if err != nil {
		return nil, within("world: BodyDef", err)
	}
	body := &Body{world: w, kind: def.Kind, mass: def.Mass, inertia: def.Inertia, centre: mass.centre, placed: w.tick}
	body.id = w.bodies.add(body)
	body.awake = def.Kind != Static && !def.Asleep
	pose := body.centreAt(innerPose(def.pose()))
	state := contact.Body{Position: pose.Position, Rotation: pose.Rotation}
	if body.awake {
		state.Velocity, state.Spin = vec.From(def.Velocity), vec.From(def.AngularVelocity)
	}
	w.stepper.SetBody(body.id, state, mass.inverse)
	if body.awake {
		w.stepper.Wake(body.id)
	}
	body.geoms = body.geomsOfOne[:0]
	for k := range def.Geoms {
		w.addGeom(body, &def.Geoms[k])
	}
	return body, nil
}

// AddStatic adds a body of one shape that never moves by itself.
func (w *World) AddStatic(shape collide.Shape, pose collide.Pose) (*Body, error) {
	def := DefaultBody(shape)
	def.Kind, def.Position, def.Rotation = Static, pose.Position, pose.Rotation
	return w.AddBody(def)
}

// Remove takes the body and its joints out of the world, and wakes whatever
// it held up. Afterwards only ID and Removed may be called.
func (b *Body) Remove() {
	b.mustBeEditable()
	w := b.world
	for len(b.joints) > 0 {
		b.joints[len(b.joints)-1].Remove()
	}
	// Waking walks the links, so it must be over before the first one ends.
	for touch := range b.touches() {
		w.release(&w.links[touch.ID])
	}
	for touch := range b.touches() {
		w.unlink(touch.ID)
	}
	if b.awake {
		w.stepper.Sleep(b.id)
	}
	for _, geom := range b.geoms {
		w.space.Remove(geom.id)
		w.geoms[geom.id] = nil
	}
	w.bodies.remove(b.id)
	b.awake, b.removed = false, true
}

// Bodies ranges over every body, in order of ID. The loop may remove bodies.
func (w *World) Bodies() iter.Seq[*Body] { return w.bodies.all() }

// Awake ranges over the bodies that are awake as the loop starts. Sleepers
// cost it nothing. The loop may change the world.
func (w *World) Awake() iter.Seq[*Body] {
	return func(yield func(*Body) bool) { w.visitAwake(nil, yield) }
}

// Moved is like Awake, but adds the bodies that fell asleep at the end of the
// last step: it covers every pose that the step changed.
func (w *World) Moved() iter.Seq[*Body] {
	return func(yield func(*Body) bool) { w.visitAwake(w.islands.dozed, yield) }
}

func (w *World) visitAwake(sleepers []*Body, yield func(*Body) bool) {
	// The buffer is borrowed, so that loops can nest.
	list := slices.Grow(w.snapshot[:0], len(w.stepper.Awake())+len(sleepers))
	w.snapshot = nil
	for _, id := range w.stepper.Awake() {
		list = append(list, w.bodies.items[id])
	}
	for _, body := range sleepers {
		if !body.awake {
			list = append(list, body)
		}
	}
	for _, body := range list {
		if !body.removed && !yield(body) {
			break
		}
	}
	w.snapshot = list
}
