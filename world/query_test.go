package world_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/world"
)

func place(position v3) collide.Pose { return collide.Pose{Position: position} }

// probes returns one convex shape of each type, all 1 m high and wide.
func probes(t testing.TB) []collide.Shape {
	var corners []v3
	for k := range 8 {
		corners = append(corners, v3{float32(k&1) - 0.5, float32(k>>1&1) - 0.5, float32(k>>2) - 0.5})
	}
	hull, err := collide.NewHull(corners)
	must(t, err)
	return []collide.Shape{cube, ball(0.5), collide.Capsule{Radius: 0.5, Length: 1}, collide.Cylinder{Radius: 0.5, Length: 1}, hull}
}

// sheets returns a height field of 16 m a side, and the same as a mesh.
func sheets(t testing.TB, height func() float32) []collide.Shape {
	const side = 33
	var heights []float32
	var vertices []v3
	var triangles [][3]int32
	for i := range int32(side * side) {
		heights = append(heights, height())
		vertices = append(vertices, v3{float32(i%side) / 2, heights[i], float32(i/side) / 2})
		if i%side < side-1 && i/side < side-1 {
			triangles = append(triangles, [3]int32{i, i + side, i + 1}, [3]int32{i + 1, i + side, i + side + 1})
		}
	}
	field, err := collide.NewHeightField(side, side, mgl32.Vec2{0.5, 0.5}, heights, nil)
	must(t, err)
	mesh, err := collide.NewMesh(vertices, triangles, nil)
	must(t, err)
	return []collide.Shape{field, mesh}
}

// levelFloors returns a world for each way to make a floor at y = 0.
func levelFloors(t testing.TB) []rig {
	floors := []rig{onGround(t), inAir(t)}
	for k := range 256 {
		floors[1].add(cube, v3{float32(k%16) - 7.5, -0.5, float32(k/16) - 7.5}, static)
	}
	for _, sheet := range sheets(t, func() float32 { return 0 }) {
		r := inAir(t)
		r.add(sheet, v3{-8, 0, -8}, static)
		floors = append(floors, r)
	}
	return floors
}

func TestSweepAndClosestGiveKnownAnswers(t *testing.T) {
	for _, r := range levelFloors(t) {
		q := r.Query(world.Filter{})
		for _, shape := range probes(t) {
			hit, ok, err := q.Sweep(shape, place(v3{0.1, 3.5, 0.2}), v3{8, -6, 0})
			must(t, err)
			equal(t, "a hit", ok, true)
			about(t, "the distance", hit.Distance, 5, 2e-4)
			aboutVec(t, "the normal", hit.Normal, y, 1e-3)
			aboutVec(t, "the point", hit.Position, v3{4.1, 0, 0.2}, 0.71)
			about(t, "its height", hit.Position.Y(), 0, 1e-5)
			_, ok, _ = q.Sweep(shape, place(v3{0.1, 3.5, 0.2}), v3{0, -2.99, 0})
			equal(t, "a hit from a sweep that falls short", ok, false)

			hit, _, err = q.Closest(shape, place(v3{0.1, 3.5, 0.2}), inf)
			must(t, err)
			about(t, "the gap", hit.Distance, 3, 1e-5)
			aboutVec(t, "its normal", hit.Normal, y, 1e-3)
			hit, _, _ = q.Closest(shape, place(v3{0.1, 0.49, 0.2}), 0)
			about(t, "the overlap", hit.Distance, -0.01, 1e-4)
			_, ok, _ = q.Closest(shape, place(v3{0.1, 3.5, 0.2}), 2.9)
			equal(t, "a geom out of reach", ok, false)
		}
	}
}

func TestASweepInTouchHitsOnlyWhenItMovesIn(t *testing.T) {
	for floor, r := range levelFloors(t) {
		for _, shape := range probes(t) {
			for _, height := range []float32{0.5, 0.50001, 0.4998} {
				start := place(v3{0.5, height, 0})
				for _, way := range []v3{{6, 0, 0}, {-3, 0, 5}, {0, 0, 0.001}, {1, 0.01, 0}, y, {}} {
					if hit, ok, _ := r.Query(world.Filter{}).Sweep(shape, start, way); ok {
						t.Errorf("floor %d: a %T at %v going %v hits: %+v", floor, shape, height, way, hit.Hit)
					}
				}
				for _, way := range []v3{{0, -1e-4, 0}, {3, -1, 0}} {
					if hit, ok, _ := r.Query(world.Filter{}).Sweep(shape, start, way); !ok || hit.Distance != 0 || hit.Normal.Y() < 0.99 {
						t.Errorf("floor %d: a %T at %v going %v gives %v, %+v", floor, shape, height, way, ok, hit.Hit)
					}
				}
			}
		}
	}
}

// clutter returns random shapes over rough ground, with a source of poses above that.
func clutter(t testing.TB, seed uint64) (r rig, pose func() collide.Pose) {
	random := rand.New(rand.NewPCG(seed, 7))
	number := func() float32 { return 2*random.Float32() - 1 }
	pose = func() collide.Pose {
		rotation := mgl32.Quat{W: number(), V: v3{number(), number(), number()}}.Normalize()
		return collide.Pose{Position: v3{6 * number(), 4 + 2*number(), 6 * number()}, Rotation: rotation}
	}
	r = inAir(t)
	r.add(sheets(t, random.Float32)[seed%2], v3{-8, 0, -8}, static, turned(0.1, v3{1, 1, 0}))
	r.add(collide.Plane{Normal: v3{1, 0.2, 0}, Offset: -8}, v3{}, static)
	for k := range 25 {
		at := pose()
		r.add(probes(t)[k%5], at.Position, func(d *world.BodyDef) { d.Rotation, d.Kind = at.Rotation, world.Kind(k%3) })
	}
	return r, pose
}

func TestSweepsAgreeWithSmallStepsOfOverlap(t *testing.T) {
	const steps, graze = 250, 2e-3
	hits := 0
	for seed := range uint64(4) {
		r, pose := clutter(t, seed)
		q, shapes := r.Query(world.Filter{}), probes(t)
		for k := range 150 {
			shape, start := shapes[k%5], pose()
			way := pose().Position.Sub(v3{0, 3, 0}).Sub(start.Position)
			at := func(distance float32) collide.Pose {
				return collide.Pose{Position: start.Position.Add(way.Normalize().Mul(distance)), Rotation: start.Rotation}
			}
			depth := func(distance float32) (deepest float32) {
				found, err := q.Overlap(nil, shape, at(distance))
				must(t, err)
				for _, geom := range found {
					m, err := collide.Pair(shape, at(distance), geom.Shape(), geom.Pose(), 0)
					must(t, err)
					for _, point := range m.Points[:m.Count] {
						deepest = max(deepest, point.Depth)
					}
				}
				return deepest
			}
			if depth(0) > 0 {
				continue
			}
			hit, ok, err := q.Sweep(shape, start, way)
			must(t, err)
			free := way.Len()
			if ok {
				free = hit.Distance
				hits++
				m, _ := collide.Pair(shape, at(free), hit.Geom.Shape(), hit.Geom.Pose(), 1e-3)
				if m.Count == 0 || hit.Normal.Dot(way) >= 0 {
					t.Errorf("seed %d: a %T touches nothing at its hit %+v", seed, shape, hit.Hit)
				}
				if m, _ := collide.Pair(ball(1e-3), place(hit.Position), shape, at(free), 1e-3); m.Count == 0 {
					t.Errorf("seed %d: the hit %+v is not on the %T", seed, hit.Hit, shape)
				}
			}
			for step := range steps + 1 {
				if d := depth(free * float32(step) / steps); d > graze {
					t.Fatalf("seed %d: a %T is %v deep at step %d, before its hit %+v", seed, shape, d, step, hit.Hit)
				}
			}
		}
	}
	between(t, "the number of hits", float32(hits), 150, 500)
}

func TestClosestAgreesWithEveryPair(t *testing.T) {
	r, pose := clutter(t, 1)
	for k := range 100 {
		shape, at := probes(t)[k%5], pose()
		hit, _, err := r.Query(world.Filter{}).Closest(shape, at, inf)
		must(t, err)
		if hit.Distance < 0.01 {
			continue
		}
		for body := range r.Bodies() {
			geom := body.Geoms()[0]
			// A ball that stops just short of the two points fits between the shapes.
			gap := collide.Sphere{Radius: hit.Distance / 2 * 0.99}
			middle := place(hit.Position.Add(hit.Normal.Mul(hit.Distance / 2)))
			inGeom, _ := collide.Pair(gap, middle, geom.Shape(), geom.Pose(), 0)
			inShape, _ := collide.Pair(gap, middle, shape, at, 0)
			nearShape, _ := collide.Pair(gap, middle, shape, at, 0.01*hit.Distance)
			if inGeom.Count > 0 || inShape.Count > 0 || nearShape.Count == 0 {
				t.Errorf("a %T's nearest point %+v is wrong by a %T", shape, hit.Hit, geom.Shape())
			}
			if m, _ := collide.Pair(shape, at, geom.Shape(), geom.Pose(), 0.5*hit.Distance); m.Count > 0 && geom != hit.Geom && -m.Points[0].Depth > 0 {
				own, _, _ := r.Query(world.Filter{Accept: func(g *world.Geom) bool { return g == geom }}).Closest(shape, at, inf)
				between(t, "the distance of another geom", own.Distance, hit.Distance, inf)
			}
		}
	}
}

func TestFiltersHideGeoms(t *testing.T) {
	r := inAir(t)
	trigger := r.add(cube, v3{2, 0, 0}, sensor, static)
	twin := r.add(cube, v3{4, 0, 0}, func(d *world.BodyDef) { d.Geoms = append(d.Geoms, d.Geoms[0]) })
	other := r.add(cube, v3{6, 0, 0}, func(d *world.BodyDef) { d.Geoms[0].Category = 2 })
	for _, c := range []struct {
		filter world.Filter
		want   []*world.Body
	}{
		{world.Filter{}, []*world.Body{twin, other}},
		{world.Filter{Sensors: true}, []*world.Body{trigger, twin, other}},
		{world.Filter{Skip: twin}, []*world.Body{other}},
		{world.Filter{Mask: 2}, []*world.Body{other}},
		{world.Filter{Accept: func(g *world.Geom) bool { return g.Pose().Position.X() > 5 }}, []*world.Body{other}},
	} {
		q := r.Query(c.filter)
		ray, _, _ := q.CastRay(collide.Ray{Direction: x, Length: inf})
		swept, _, _ := q.Sweep(ball(0.1), place(v3{}), v3{9, 0, 0})
		near, _, _ := q.Closest(ball(0.1), place(v3{}), 9)
		bodies, _ := q.OverlapBodies(nil, ball(9), place(v3{}))
		if !slices.Equal(bodies, c.want) || ray.Geom.Body() != c.want[0] || swept.Geom != ray.Geom || near.Geom != ray.Geom {
			t.Errorf("%+v finds %d bodies, and %v, %v and %v", c.filter, len(bodies), ray, swept, near)
		}
	}
}

func refused(t testing.TB, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("the error is %v, want one about %q", err, cause)
	}
}

func TestBadQueriesNameTheCause(t *testing.T) {
	q := onGround(t).Query(world.Filter{})
	third := func(_ world.RayHit, _ bool, err error) error { return err }
	refused(t, third(q.Sweep(cube, place(y), v3{nan, 0, 0})), "displacement")
	refused(t, third(q.Sweep(collide.Plane{Normal: y}, place(y), x)), "must be a Box")
	refused(t, third(q.Sweep(ball(-1), place(y), x)), "Sphere.Radius")
	refused(t, third(q.Closest(cube, place(v3{inf, 0, 0}), 1)), "Pose.Position")
	refused(t, third(q.Closest(cube, place(y), -1)), "distance")
}

func TestQueriesAllocateNothing(t *testing.T) {
	for seed := range uint64(2) {
		r, pose := clutter(t, seed)
		bodies, asked := make([]*world.Body, 0, 99), 0
		equal(t, "allocations", testing.AllocsPerRun(50, func() {
			q, at := r.Query(world.Filter{Accept: func(*world.Geom) bool { asked++; return true }}), pose()
			shape := collide.Capsule{Radius: 0.3, Length: float32(math.Abs(float64(at.Rotation.W)))}
			_, _, _ = q.CastRay(collide.Ray{Origin: at.Position, Direction: v3{1, -1, 0}, Length: 99})
			_, _, _ = q.Sweep(shape, at, v3{5, -9, 0})
			_, _, _ = q.Closest(shape, at, inf)
			_, _ = q.OverlapBodies(bodies, shape, at)
		}), 0)
	}
}

func TestConcurrentQueriesAgreeBetweenTicks(t *testing.T) {
	r, pose := clutter(t, 0)
	var saved world.Snapshot
	for round := range 24 {
		r.run(1)
		// Each of these leaves the trees with work to do.
		switch round % 4 {
		case 0:
			r.add(cube, pose().Position)
			r.Save(&saved)
		case 1:
			for range 20 {
				r.add(ball(0.1), pose().Position, static)
			}
		case 2:
			_, _, _ = r.Query(world.Filter{}).CastRay(collide.Ray{Direction: x})
			must(t, r.Restore(&saved))
		}
		at, q := pose(), r.Query(world.Filter{Accept: func(g *world.Geom) bool { return g.Body().ID() != 3 }})
		var answers [8]struct {
			ray, swept, near world.RayHit
			bodies           int
		}
		var group sync.WaitGroup
		for k := range answers {
			group.Go(func() {
				a := &answers[k]
				a.ray, _, _ = q.CastRay(collide.Ray{Origin: at.Position, Direction: v3{0, -1, 0}, Length: inf})
				a.swept, _, _ = q.Sweep(cube, at, v3{1, -9, 0})
				a.near, _, _ = q.Closest(cube, at, inf)
				bodies, _ := q.OverlapBodies(nil, ball(4), at)
				a.bodies = len(bodies)
			})
		}
		group.Wait()
		for _, answer := range answers {
			equal(t, "an answer", answer, answers[0])
		}
		equal(t, "a hit", answers[0].swept.Geom != nil, true)
	}
}
