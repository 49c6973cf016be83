package world_test

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/world"
)

func (r rig) change(b *world.Body, traits ...trait) {
	r.t.Helper()
	def := b.Def()
	for _, apply := range traits {
		apply(&def)
	}
	must(r.t, b.SetDef(def))
}

func dynamic(d *world.BodyDef) { d.Kind = world.Dynamic }

// weight returns the force with which a body's contacts push it up.
func weight(b *world.Body) (newtons float32) {
	for c := range b.Contacts() {
		if c.B.Body() == b {
			c.Impulse = -c.Impulse
		}
		newtons += c.Impulse * c.Manifold.Normal.Y() / tick
	}
	return newtons
}

func TestANewMassKeepsTheBodyWhereItRests(t *testing.T) {
	r := onGround(t)
	b := r.add(cube, v3{0, 0.5, 0}, mass(1000), reporting)
	r.add(cube, v3{5, 0.5, 0})
	geom := b.Geoms()[0]
	r.run(30)
	about(t, "the weight", weight(b), 1000*g, 10)
	r.change(b, mass(2))
	for range 30 {
		r.run(1)
		equal(t, "events", len(r.Events()), 0)
		about(t, "the height", b.Position().Y(), 0.5, 1e-3)
	}
	about(t, "the new weight", weight(b), 2*g, 0.02)
	equal(t, "the geom", b.Geoms()[0], geom)
}

func TestEveryChangeOfKindKeepsJointsAndLoads(t *testing.T) {
	r := inAir(t, sleepy)
	deck := r.add(box(4, 1, 4), v3{}, static)
	load, lamp := r.add(cube, y), r.add(ball(0.2), v3{0, -2, 0})
	cord := r.join(world.Ball(lamp, deck, v3{}))
	for _, kind := range []trait{kinematic, dynamic, static, dynamic, kinematic, static} {
		r.run(40)
		r.change(deck, kind, moving(v3{}))
		if deck.Kind() != world.Dynamic {
			must(t, load.SetVelocity(v3{}))
			must(t, lamp.SetVelocity(v3{}))
		}
		from := deck.Position().Y()
		r.run(30)
		fall := float32(0)
		if deck.Kind() == world.Dynamic {
			fall = g * 0.5 * 0.5 / 2
		}
		about(t, "the fall", from-deck.Position().Y(), fall, 0.02)
		aboutVec(t, "the load", load.Position().Sub(deck.Position()), y, 0.01)
		aboutVec(t, "the lamp", lamp.Position().Sub(deck.Position()), v3{0, -2, 0}, 0.01)
		equal(t, "the joints", slices.Equal(slices.Collect(deck.Joints()), []*world.Joint{cord}), true)
	}
}

func TestANewGeomMovesTheCentreOfMassButNotTheJoint(t *testing.T) {
	r := inAir(t)
	b := r.add(cube, v3{0, 5, 0})
	first, joint := b.Geoms()[0], r.join(world.Ball(b, nil, v3{0, 6, 0}))
	var saved world.Snapshot
	r.Save(&saved)
	r.change(b, func(d *world.BodyDef) {
		d.Geoms = append(d.Geoms, world.DefaultGeom(cube))
		d.Geoms[1].Offset.Position = v3{0, -2, 0}
	})
	second := b.Geoms()[1]
	r.run(30)
	aboutVec(t, "the centre", b.CenterOfMass(), v3{0, 4, 0}, 1e-3)
	anchor, _ := joint.Anchors()
	aboutVec(t, "the anchor", anchor, v3{0, 6, 0}, 1e-3)
	hit, _, _ := r.Query(world.Filter{}).CastRay(collide.Ray{Direction: y, Length: 9})
	equal(t, "the geom that a ray finds", hit.Geom, second)

	must(t, r.Restore(&saved))
	equal(t, "the geoms after a restore", slices.Equal(b.Geoms(), []*world.Geom{first}), true)
	equal(t, "the new geom is removed", second.Removed(), true)
	equal(t, "the panic", panicOf(func() { second.Bounds() }), "world: the geom has been removed")
}

func TestABadDefChangesNothing(t *testing.T) {
	r := onGround(t)
	b := r.add(cube, y)
	def := b.Def()
	def.Position, def.Mass = x, -1
	refused(t, b.SetDef(def), "Mass")
	equal(t, "the position", b.Position(), y)
	refused(t, b.MoveTo(place(x), tick), "kinematic")
	refused(t, r.add(cube, x, kinematic).MoveTo(place(x), 0), "the time")
	refused(t, r.Blast(v3{}, -1, 1, world.Filter{}), "radius")

	b.TakeOut()
	def.Mass, def.Kind = 1, world.Static
	refused(t, b.SetDef(def), "taken out")
	refused(t, b.SetVelocity(x), "taken out")
	_, err := r.AddJoint(world.Fixed(b, nil))
	refused(t, err, "taken out")
}

func TestATakenOutAssemblyIsGoneUntilItIsPutBack(t *testing.T) {
	r := onGround(t, sleepy)
	column := r.stack(v3{}, 3, reporting)
	weld := r.join(world.Fixed(column[0], column[1]))
	r.run(60)
	column[0].TakeOut()
	must(t, column[1].AddImpulse(x))
	column[1].Wake()
	r.run(1)
	equal(t, "ends", len(r.Events()), 2)
	r.run(120)
	about(t, "what it held up", column[2].Position().Y(), 0.5, 0.01)
	aboutVec(t, "its partner", column[1].Position(), v3{0, 1.5, 0}, 0.01)
	found, _ := r.Query(world.Filter{}).OverlapBodies(nil, ball(0.1), place(v3{0, 1.5, 0}))
	equal(t, "bodies found there", len(found), 0)

	for k, b := range column[:2] {
		must(t, b.SetPose(place(v3{0, 3 + float32(k), 0})))
	}
	column[1].PutBack()
	r.run(120)
	about(t, "its height on the other", column[0].Position().Y(), 1.5, 0.01)
	equal(t, "the joint is removed", weld.Removed(), false)
}

func TestMoveToArrivesAndCarries(t *testing.T) {
	r := inAir(t, sleepy)
	lift, load := r.add(box(4, 1, 4), v3{}, kinematic), r.add(cube, y)
	for k := range 60 {
		must(t, lift.MoveTo(place(v3{0, float32(k*k) / 3481, 0}), tick))
		r.run(1)
	}
	aboutVec(t, "the load", load.Position(), v3{0, 2, 0}, 0.01)
	load.Remove()
	for _, angle := range []float32{0.01, 1, 3, -2.5, 6} {
		to := collide.Pose{Position: v3{angle, 2, 3}, Rotation: mgl32.QuatRotate(angle, v3{1, angle, 3}.Normalize())}
		must(t, lift.MoveTo(to, tick))
		r.run(1)
		aboutVec(t, "a corner", lift.Pose().ToWorld(v3{1, 1, -1}), to.ToWorld(v3{1, 1, -1}), 1e-4)
	}
	to := lift.Pose()
	for range 30 {
		must(t, lift.MoveTo(to, tick))
		r.run(1)
	}
	equal(t, "a lift that has arrived is awake", lift.Awake(), false)
}

func TestOneBodyStaysAwakeOrSleepsAtOnce(t *testing.T) {
	r := onGround(t, sleepy)
	plain, watchful := r.stack(v3{}, 2), r.stack(v3{3, 0, 0}, 2)
	r.change(watchful[1], func(d *world.BodyDef) { d.StayAwake = true })
	r.run(90)
	equal(t, "who is awake", [...]bool{plain[0].Awake(), watchful[0].Awake()}, [...]bool{false, true})
	watchful[0].Sleep()
	r.run(5)
	equal(t, "awake after Sleep", r.Stats().Awake, 0)
}

func TestABlastPushesByExposedArea(t *testing.T) {
	const distance, radius, impulse = 20, 40, 100
	for _, c := range []struct {
		name  string
		shape collide.Shape
		wall  float32 // where its top edge is, halfway there
		area  float32
		front float32
	}{
		{"a plate face on", box(0.1, 2, 2), -5, 4, 0.05},
		{"a plate edge on", box(2, 2, 0.5), -5, 1, 1},
		{"a ball", ball(0.5), -5, math.Pi / 4, 1.0 / 3},
		{"half a plate", box(0.1, 2, 2), 0, 2, 0.05},
		{"a sheltered plate", box(0.1, 2, 2), 5, 0, 0},
	} {
		r := inAir(t, weightless)
		b := r.add(c.shape, v3{distance, 0, 0}, mass(10), asleep)
		r.add(box(0.1, 20, 20), v3{distance / 2, c.wall - 10, 0}, static)
		must(t, r.Blast(v3{}, radius, impulse, world.Filter{}))
		want := impulse * c.area * (1 - (distance-c.front)/radius) / 10
		about(t, c.name+": the speed", b.Velocity().X(), want, 0.08*want)
		equal(t, c.name+": it spins", b.AngularVelocity().Len() > 0.01, c.wall == 0)
		equal(t, c.name+": it wakes", b.Awake(), c.area > 0)
	}
}

func labelled(name string) trait {
	return func(d *world.BodyDef) { d.Data, d.Geoms[0].Data = name, name+"'s geom" }
}

func TestDataOutlivesItsBodyAndItsID(t *testing.T) {
	r := onGround(t)
	crate := r.add(cube, v3{0, 0.5, 0}, reporting, labelled("crate"))
	def := world.Slider(crate, nil, y)
	def.Data = 7
	joint := r.join(def)
	r.run(5)
	crate.Remove()
	equal(t, "the next body's ID", r.add(cube, v3{0, 9, 0}, labelled("barrel")).ID(), crate.ID())
	r.run(1)
	var saved world.Snapshot
	r.Save(&saved)
	data, err := saved.MarshalBinary()
	must(t, err)
	must(t, saved.UnmarshalBinary(data))
	other := inAir(t)
	must(t, other.Restore(&saved))
	for _, w := range []rig{r, other} {
		end := w.Events()[0]
		equal(t, "the data", [...]any{end.Kind, end.A.Data(), end.A.Body().Data(), end.B.Data()}, [...]any{world.End, "crate's geom", "crate", nil})
	}
	equal[any](t, "the joint's", joint.Data(), 7)
}

func TestRemovingBodiesInAnswerToEventsIsSafe(t *testing.T) {
	r := onGround(t)
	for k := range 3 {
		r.add(cube, v3{float32(k) * 0.99, 0.499, 0}, reporting, labelled("bomb"))
	}
	r.run(1)
	named := 0
	for _, e := range r.Events() {
		for _, b := range []*world.Body{e.A.Body(), e.B.Body()} {
			if b.Data() == "bomb" {
				b.Remove()
				r.add(cube, v3{0, 9, 0}, static)
				named++
			}
		}
	}
	equal(t, "times that a bomb was named", named, 7)
	equal(t, "bodies", r.Stats().Bodies, 1+7)
}

func TestConcurrentMarshalWhileHandlesChange(t *testing.T) {
	r := onGround(t)
	gone, kept := r.add(cube, v3{0, 0.5, 0}, reporting, labelled("gone")), r.add(cube, v3{3, 0.5, 0}, reporting)
	r.run(2)
	var before, after world.Snapshot
	r.Save(&before)
	gone.Remove()
	r.Save(&after)
	want, err := after.MarshalBinary()
	must(t, err)
	var group sync.WaitGroup
	group.Go(func() {
		for range 20 {
			if got, _ := after.MarshalBinary(); !slices.Equal(got, want) {
				t.Error("the bytes have changed")
			}
		}
	})
	for k := range 50 {
		must(t, r.Restore(&before))
		gone.SetData(k)
		r.change(kept, func(d *world.BodyDef) { d.Geoms[0].Shape = ball(1) })
		gone.Remove()
	}
	group.Wait()
	must(t, r.Restore(&after))
	equal[any](t, "the data of the removed body", gone.Data(), "gone")
}
