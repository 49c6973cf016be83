package world_test

import (
	"slices"
	"testing"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/world"
)

func geomAt(shape collide.Shape, at v3) world.GeomDef {
	geom := world.DefaultGeom(shape)
	geom.Offset.Position = at
	return geom
}

func (r rig) attach(b *world.Body, def world.GeomDef) *world.Geom {
	r.t.Helper()
	geom, err := b.AddGeom(def)
	must(r.t, err)
	return geom
}

func TestALevelLosesAndGainsOneTile(t *testing.T) {
	r := inAir(t, sleepy)
	floor := r.add(cube, v3{}, static)
	var loads []*world.Body
	for k := range 3 {
		if k > 0 {
			r.attach(floor, geomAt(cube, x.Mul(float32(3*k))))
		}
		loads = append(loads, r.add(cube, v3{float32(3 * k), 1, 0}, reporting))
	}
	tiles := floor.Geoms()
	r.run(40)
	before := r.save()

	must(t, floor.RemoveGeom(tiles[1]))
	must(t, floor.RemoveGeom(tiles[1]))
	r.run(1)
	equal(t, "the geoms", slices.Equal(floor.Geoms(), []*world.Geom{tiles[0], tiles[2]}), true)
	equal(t, "who is awake", [...]bool{loads[0].Awake(), loads[1].Awake(), loads[2].Awake()}, [...]bool{false, true, false})
	if events := r.Events(); len(events) != 1 || events[0].Kind != world.End || events[0].A != tiles[1] && events[0].B != tiles[1] {
		t.Errorf("the events are %+v", events)
	}
	lower := r.attach(floor, geomAt(cube, v3{3, -1, 0}))
	r.run(90)
	about(t, "the height on the new tile", loads[1].Position().Y(), 0, 0.01)
	r.attach(floor, geomAt(cube, y.Mul(0.1)))
	r.run(1)
	equal(t, "who a raised tile wakes", [...]bool{loads[0].Awake(), loads[1].Awake(), loads[2].Awake()}, [...]bool{true, false, false})

	must(t, r.Restore(before))
	equal(t, "the geoms after a restore", slices.Equal(floor.Geoms(), tiles), true)
	equal(t, "the later tile being removed", lower.Removed(), true)
}

func TestAGeomComesAndGoesWithoutMovingItsBody(t *testing.T) {
	r := inAir(t, weightless)
	b := r.add(cube, y, mass(2), moving(x), spinning(z))
	joint := r.join(world.Ball(b, nil, y.Mul(2)))
	added := r.attach(b, geomAt(cube, x.Mul(2)))
	check := func(centre v3) {
		t.Helper()
		anchor, _ := joint.Anchors()
		aboutVec(t, "the anchor", anchor, y.Mul(2), 1e-6)
		aboutVec(t, "the origin", b.Position(), y, 1e-6)
		aboutVec(t, "the origin's velocity", b.VelocityAt(y), x, 1e-6)
		aboutVec(t, "the centre of mass", b.CenterOfMass(), centre, 1e-6)
		equal(t, "the mass", b.Mass(), 2)
	}
	check(v3{1, 1, 0})
	must(t, b.RemoveGeom(firstGeom(b)))
	check(v3{2, 1, 0})
	hit, _, _ := r.Query(world.Filter{}).CastRay(collide.Ray{Origin: v3{-5, 1, 0}, Direction: x, Length: 9})
	equal(t, "the geom that a ray finds", hit.Geom, added)
	about(t, "where it finds it", hit.Position.X(), 1.5, 1e-5)
}

func TestANewGeomLeavesTheTouchesOfTheOthers(t *testing.T) {
	r := onGround(t, sleepy)
	b := r.add(cube, y.Mul(0.5), reporting, turned(1, y))
	r.run(40)
	feeler := geomAt(ball(0.25), y)
	feeler.Sensor = true
	must(t, b.RemoveGeom(r.attach(b, feeler)))
	equal(t, "awake after a sensor has come and gone", b.Awake(), false)
	r.attach(b, geomAt(box(0.5, 1, 0.25), v3{0.25, 1, 0}))
	equal(t, "awake after a solid geom", b.Awake(), true)
	for range 30 {
		r.run(1)
		equal(t, "events", len(r.Events()), 0)
		aboutVec(t, "the position", b.Position(), y.Mul(0.5), 1e-3)
	}
}

func TestABadGeomEditChangesNothing(t *testing.T) {
	r := onGround(t)
	b, other := r.add(cube, y), r.add(cube, y.Mul(3))
	before := r.bytes()
	refused(t, second(b.AddGeom(world.DefaultGeom(collide.Plane{Normal: y}))), "static")
	refused(t, second(b.AddGeom(world.DefaultGeom(ball(-1)))), "Radius")
	refused(t, b.RemoveGeom(firstGeom(b)), "needs an Inertia")
	refused(t, b.RemoveGeom(firstGeom(other)), "not one of this body's")
	refused(t, b.RemoveGeom(nil), "not one of this body's")
	def := b.Def()
	def.CenterOfMass = &v3{nan}
	refused(t, b.SetDef(def), "CenterOfMass")
	equal(t, "the bytes being the same", slices.Equal(r.bytes(), before), true)
}

func centred(at v3) trait { return func(d *world.BodyDef) { d.CenterOfMass = &at } }

func TestABallWithALowCentreOfMassRightsItself(t *testing.T) {
	r := onGround(t, func(c *world.Config) { c.Solver.AngularDamping = 0.05 })
	b := r.add(ball(0.5), y.Mul(0.5), centred(y.Mul(-0.25)), turned(2, z))
	r.run(600)
	aboutVec(t, "its up", b.Rotation().Rotate(y), y, 0.02)
	about(t, "the height of its centre of mass", b.CenterOfMass().Y(), 0.25, 0.002)
}

func TestMomentsAreTakenAboutTheCentreOfMassThatIsGiven(t *testing.T) {
	for moment, inertia := range map[float32]v3{6*(1.0/6) + 6*4: {}, 5: {3, 4, 5}} {
		r := inAir(t, weightless)
		b := r.add(cube, y, mass(6), centred(x.Mul(2)), func(d *world.BodyDef) { d.Inertia = inertia })
		must(t, b.AddImpulseAt(y, y))
		about(t, "the spin", b.AngularVelocity().Z(), -2/moment, 1e-5)
		aboutVec(t, "the velocity", b.Velocity(), y.Mul(1.0/6), 1e-6)
	}
}

func TestAGivenCentreOfMassLasts(t *testing.T) {
	r := inAir(t)
	b := r.add(cube, y, centred(x))
	r.change(b, static)
	aboutVec(t, "a static body's", b.CenterOfMass(), y, 0)
	r.change(b, dynamic)
	r.attach(b, geomAt(cube, z))
	for _, data := range [][]byte{r.bytes(), ofAnotherEngine(r.bytes())} {
		opened, _ := open(t, data)
		b := slices.Collect(opened.Bodies())[0]
		equal(t, "that in the Def", *b.Def().CenterOfMass, x)
		aboutVec(t, "that in the world", b.CenterOfMass(), x.Add(y), 1e-6)
	}
}
