package world

import (
	"cmp"
	"errors"
	"slices"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// SetDef changes the body in place, and wakes it whatever Asleep says. Start from
// [Body.Def], and change its mass, kind, geoms or anything else.
//
// The body keeps its handle, ID and joints. A geom keeps its handle if its place
// in the list, its Shape, Offset and Sensor stay the same; the others are removed.
// Unless only the mass, motion and data change, each touch ends and begins anew.
func (b *Body) SetDef(def BodyDef) error {
	b.mustBeEditable()
	mass, err := def.checked()
	if err != nil {
		return err
	}
	w, s := b.world, b.world.store
	if err := w.checkPlanes(&def, b.geoms); err != nil {
		return err
	}
	if def.Kind != b.Kind() && b.isJoinedToTakenOut() {
		return errors.New("world: the Kind of a body cannot change while it, or one joined to it, is taken out")
	}
	b.wakeWithNeighbours()
	if def.Kind == b.Kind() && mass.centre == s.Bodies.Mass[b.id].Centre && slices.EqualFunc(b.geoms, def.Geoms, (*Geom).collidesAs) {
		b.setMass(&def, &mass)
		for k, geom := range b.geoms {
			s.Geoms.Material[geom.id].Density = def.Geoms[k].Density
			geom.SetData(def.Geoms[k].Data)
		}
		_ = b.SetPose(def.pose()) // it has been checked
		w.suspendContacts(b.id)   // their forces were those of another mass
	} else {
		b.rebuild(&def, &mass)
	}
	for id := range s.JointsOf(b.id) {
		s.Joints.ForgetImpulses(id)
	}
	if b.setOptions(&def); b.Awake() {
		b.setVelocities(vec.From(def.Velocity), vec.From(def.AngularVelocity))
		b.refit()
	}
	b.SetData(def.Data)
	return nil
}

// rebuild takes the body's geoms out, changes it, and gives it new ones.
func (b *Body) rebuild(def *BodyDef, mass *massProperties) {
	w, s, old := b.world, b.world.store, b.geoms
	kept := make([]bool, len(def.Geoms))
	for k, geom := range old {
		if w.proxies.Remove(geom.id); k < len(kept) {
			kept[k] = geomShape{geom.sensor, geom.Shape(), geom.offset} == def.Geoms[k].geomShape()
		}
	}
	s.RemoveGeoms(b.id)
	w.forgetGeoms(old)
	if def.Kind != b.Kind() {
		s.SetKind(b.id, store.Kind(def.Kind))
	}
	moved := def.pose() != b.Pose() || mass.centre != s.Bodies.Mass[b.id].Centre
	if b.setMass(def, mass); moved {
		b.place(def)
	}
	b.info().PlacedAt = s.Tick
	for id := range s.JointsOf(b.id) {
		c, given := &s.Joints.Constraint[id], &s.Joints.Info[id]
		c.FrameA, c.FrameB = w.bodies[c.A].fromCentre(collide.Pose(given.FrameA)), w.bodies[c.B].fromCentre(collide.Pose(given.FrameB))
	}

	// Users and snapshots may hold the old slice and handles, so neither is reused.
	b.geoms, w.anyRebuilt = make([]*Geom, len(def.Geoms)), true
	for k := range def.Geoms {
		id := w.storeGeom(b, &def.Geoms[k])
		if kept[k] {
			b.geoms[k] = old[k]
		} else {
			b.geoms[k] = &Geom{body: b, id: id, geomShape: def.Geoms[k].geomShape()}
		}
		w.holdGeom(b.geoms[k], def.Geoms[k].Data)
	}
}

// collidesAs reports whether a description differs from the geom in no more than
// its Density and Data.
func (g *Geom) collidesAs(def GeomDef) bool {
	now := g.def()
	return now.geomShape() == def.geomShape() && now.Category == def.Category && now.Mask == def.Mask && now.Events == def.Events &&
		(now.Surface == nil) == (def.Surface == nil) && (now.Surface == nil || *now.Surface == *def.Surface) &&
		slices.Equal(innerSurfaces(now.Surfaces), innerSurfaces(def.Surfaces))
}

// relistGeoms gives each body the geoms that a restored store says it has.
func (w *World) relistGeoms() {
	var room [8]*Geom
	geoms := room[:0]
	for body := range w.Bodies() {
		if geoms = w.appendGeoms(geoms[:0], &w.store.State, body.id); !slices.Equal(geoms, body.geoms) {
			body.geoms = append([]*Geom(nil), geoms...)
		}
	}
}

// TakeOut stops the body and hides it until PutBack: nothing touches, finds,
// wakes or moves it but SetPose and SetDef. It keeps its handle, ID and joints.
// The dynamic bodies that are joined to a dynamic one go with it.
func (b *Body) TakeOut() {
	b.mustBeEditable()
	if b.TakenOut() {
		return
	}
	w := b.world
	assembly := w.store.Assembly(b.id)
	for _, id := range assembly {
		w.bodies[id].wakeUnpaired()
	}
	w.store.TakeOut(assembly)
	w.collectEvents()
}

// PutBack undoes TakeOut, for the dynamic bodies that are joined to a dynamic one
// too. They come back awake and at rest.
func (b *Body) PutBack() {
	b.mustBeEditable()
	if b.TakenOut() {
		b.world.store.PutBack(b.world.store.Assembly(b.id))
	}
}

// TakenOut reports whether the body is between TakeOut and PutBack.
func (b *Body) TakenOut() bool { return b.info().TakenOut }

func (b *Body) isJoinedToTakenOut() bool {
	s := b.world.store
	for id := range s.JointsOf(b.id) {
		if s.Bodies.Info[s.Joints.Other(id, b.id)].TakenOut {
			return true
		}
	}
	return b.TakenOut()
}

// Sleep stops the body and its island at once, until something wakes them. It
// does nothing while a moving kinematic body carries them.
func (b *Body) Sleep() {
	b.mustBeEditable()
	if s := b.world.store; b.Awake() && !s.IsCarried(b.id) {
		s.Stop(b.id)
	}
}

// MoveTo gives a kinematic body the velocities that take it to a pose in h
// seconds, turning the shorter way. It keeps them afterwards, so call MoveTo
// before every step. Unlike SetPose, this carries and shoves other bodies.
func (b *Body) MoveTo(pose collide.Pose, h float32) error {
	b.mustBeEditable()
	if b.Kind() != Kinematic {
		return errors.New("world: MoveTo needs a kinematic body")
	}
	if err := errors.Join(within("world: Pose", checkPose(pose)), checkStep("world: the time", h)); err != nil {
		return err
	}
	from, to := b.state().Pose(), innerPose(pose)
	turn := to.Rotation.Mul(from.Rotation.Inverse())
	var spin vec.V3
	// Less is rounding, which would keep the body and its load awake.
	if sine := turn.V.Len(); sine > 3e-7 {
		spin = turn.V.Scale(2 * vec.Sign(turn.W) * vec.Atan2(sine, vec.Abs(turn.W)) / (sine * h))
	}
	velocity := to.Position.Sub(from.Position).Scale(1 / h)
	if state := b.state(); velocity == state.Velocity && spin == state.Spin {
		return nil
	}
	return cmp.Or(b.SetVelocity(velocity.Mgl()), b.SetAngularVelocity(spin.Mgl()))
}
