package collide

import (
	"maps"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/cubes/cubes/collide/internal/graph"
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

func (r *rig) ids() []contact.GeomID { return slices.Sorted(maps.Keys(r.parts)) }

// addAny adds a geom of any sort within reach of the origin.
func (r *rig) addAny(d dice, reach float32) {
	def, shape := dynamic(), d.shape()
	switch d.IntN(12) {
	case 0:
		def = static()
		if d.IntN(8) == 0 {
			shape = Plane{d.point(1), -reach}
		}
	case 1:
		def.Dynamic = false
	case 2:
		def.Awake = false
	case 3:
		def.Offset = d.pose(1).inner()
	}
	def.Sensor = d.IntN(12) == 0
	if g := r.add(shape, d.pose(reach), def); def.Awake {
		r.throw(g, d.point(5), d.point(3))
	}
}

// meddle makes one random change of those that a world can.
func (r *rig) meddle(d dice, reach float32) {
	ids := r.ids()
	g := ids[d.IntN(len(ids))]
	p := r.parts[g]
	switch d.IntN(6) {
	case 0:
		r.addAny(d, reach)
	case 1:
		r.remove(g)
	case 2:
		r.teleport(g, d.pose(reach))
	case 3:
		p.Category, p.Mask = 1<<d.IntN(2), 1+d.Uint32N(3)
		r.SetFilter(g, p.Category, p.Mask)
	default:
		if p.Awake = !p.Static && d.IntN(2) == 0; p.Awake {
			r.throw(g, d.point(20), d.point(5))
		} else {
			r.throw(g, vec3{}, vec3{})
		}
		r.SetAwake(g, p.Awake)
	}
}

func mayTouch(a, b *part) bool {
	return a.Category&b.Mask != 0 && b.Category&a.Mask != 0 && (!a.Sensor || !b.Sensor) &&
		(a.Dynamic || b.Dynamic || a.Sensor && !b.Static || b.Sensor && !a.Static)
}

// checkAgainstBruteForce tests every two geoms.
func (r *rig) checkAgainstBruteForce(t *testing.T) (touching int) {
	t.Helper()
	ids, listed := r.ids(), 0
	for i, a := range ids {
		for touch := range r.Touching(a) {
			if listed++; r.live[touch.ID] != touch {
				t.Fatalf("%v was not reported", touch)
			}
		}
		for _, b := range ids[:i] {
			pairs := 0
			for _, e := range r.pairs.Edges(a) {
				if e.Other == b {
					pairs++
				}
			}
			if !mayTouch(r.parts[a], r.parts[b]) {
				if pairs != 0 {
					t.Fatalf("%d and %d are paired, against their filters", a, b)
				}
				continue
			}
			if pairs > 1 || (pairs == 1) != r.near(a, b) {
				t.Fatalf("%d and %d have %d pairs", a, b, pairs)
			}
			if exact := mustPair(t, r.parts[a].shape, r.pose(a), r.parts[b].shape, r.pose(b), 0); exact.deepest() > 0.03 {
				if touching++; r.manifold(a, b).Count == 0 {
					t.Fatalf("%v and %v overlap by %g, but have no manifold", r.parts[a], r.parts[b], exact.deepest())
				}
			}
		}
	}
	if listed != 2*len(r.live) {
		t.Fatalf("%d manifolds were reported, and %d are listed", len(r.live), listed/2)
	}
	return touching
}

func TestSpaceFindsWhatBruteForceFinds(t *testing.T) {
	const reach = 5
	for seed := range uint64(3) {
		d, r, touching := newDice(seed), newRig(1), 0
		for range 100 {
			r.addAny(d, reach)
		}
		for range 100 {
			r.drift()
			r.Refit(r.bodies)
			for range d.IntN(20) {
				r.meddle(d, reach)
			}
			r.collide(t)
			touching += r.checkAgainstBruteForce(t)
		}
		if touching < 1000 {
			t.Errorf("only %d pairs touched", touching)
		}
	}
}

func (r *rig) castAll(t *testing.T, ray Ray, mask uint32) map[contact.GeomID]Hit {
	t.Helper()
	hits := map[contact.GeomID]Hit{}
	if err := r.Cast(ray, mask, func(g contact.GeomID, hit Hit) bool { hits[g] = hit; return false }); err != nil {
		t.Fatal(err)
	}
	return hits
}

func TestQueriesAgreeWithBruteForce(t *testing.T) {
	const reach, mask = 8, 1
	d, r, hits, overlapping := newDice(7), newRig(1), 0, 0
	for range 300 {
		r.addAny(d, reach)
	}
	for range 300 {
		r.step(t)
		r.meddle(d, reach)
		ray, probe, pose := Ray{d.point(reach), d.point(1), d.between(0, 40)}, d.shape(), d.pose(reach)
		all, found, closest := r.castAll(t, ray, mask), map[contact.GeomID]bool{}, infinity
		if err := r.Overlap(probe, pose, mask, func(g contact.GeomID) { found[g] = true }); err != nil {
			t.Fatal(err)
		}
		if err := r.Cast(ray, mask, func(_ contact.GeomID, hit Hit) bool { closest = hit.Distance; return true }); err != nil {
			t.Fatal(err)
		}
		nearest := infinity
		for g, p := range r.parts {
			want, ok, _ := Cast(ray, p.shape, r.pose(g))
			if got, hit := all[g]; hit != (ok && p.Category&mask != 0) || hit && !closeTo(got.Position, want.Position, 1e-3) {
				t.Fatalf("%v on %v: got %v, want %v", ray, p, got, want)
			} else if hit {
				nearest = min(nearest, got.Distance)
			}
			depth := mustPair(t, probe, pose, p.shape, r.pose(g), 0).deepest()
			if found[g] != (depth >= 0 && p.Category&mask != 0) {
				t.Fatalf("%v at %v, %g deep in %v: found is %v", probe, pose, depth, p, found[g])
			}
		}
		if closest != nearest {
			t.Fatalf("%v: the closest hit is at %g, not %g", ray, nearest, closest)
		}
		hits, overlapping = hits+len(all), overlapping+len(found)
	}
	if hits < 100 || overlapping < 100 {
		t.Errorf("only %d hits and %d overlaps", hits, overlapping)
	}
}

func TestResultsDependOnNeitherWorkersNorQueries(t *testing.T) {
	const reach = 12
	type history struct {
		Touches   []contact.Touch
		Manifolds []contact.Manifold
	}
	run := func(workers int, query bool) (h history) {
		d, r := newDice(8), newRig(workers)
		for range 2000 {
			if r.addAny(d, reach); query && len(r.parts)%100 == 0 {
				r.castAll(t, Ray{Direction: xAxis, Length: 1}, everything)
			}
		}
		for range 20 {
			r.meddle(d, reach)
			began, ended := r.collide(t)
			h.Touches = slices.Concat(h.Touches, began, ended)
			r.drift()
			r.Refit(r.bodies)
		}
		h.Manifolds = r.Manifolds()
		return h
	}
	want := run(1, false)
	for _, workers := range []int{1, 2, 7} {
		if !reflect.DeepEqual(run(workers, true), want) {
			t.Errorf("%d workers with queries differ from one without", workers)
		}
	}
}

func TestGeomsOfOneBodyNeverPair(t *testing.T) {
	r := newRig(1)
	r.Add(ball, r.parts[r.add(cube, Pose{}, dynamic())].Geom, r.bodies)
	if r.collide(t); r.Counts().Pairs != 0 {
		t.Error("they were paired")
	}
}

func TestIgnoringIsCounted(t *testing.T) {
	r := newRig(1)
	a, b := r.add(cube, Pose{}, dynamic()), r.add(cube, at(0, 1, 0), dynamic())
	r.collide(t)
	for i, c := range []struct{ ignore, touch bool }{{true, false}, {true, false}, {false, false}, {false, true}} {
		r.Ignore(r.parts[a].Body, r.parts[b].Body, []contact.GeomID{a}, c.ignore)
		if r.collide(t); (r.manifold(a, b).Count > 0) != c.touch {
			t.Errorf("after call %d, touching is %v", i, !c.touch)
		}
		a, b = b, a
	}
}

func TestSensorTouchesOnlyWhileOverlapping(t *testing.T) {
	for _, shape := range []Shape{cube, ball} {
		r, def := newRig(1), static()
		def.Sensor = true
		sensor, g := r.add(cube, Pose{}, def), r.add(shape, at(-2.01, 0, 0), dynamic())
		r.throw(g, vec3{6, 0, 0}, vec3{})
		for range 40 {
			r.step(t)
			if x := r.body(g).Position.X; (r.manifold(g, sensor).Count > 0) != (vec.Abs(x) < 1) {
				t.Fatalf("%v at %g: %v", shape, x, r.manifold(g, sensor))
			}
		}
	}
}

func TestSleepersCostNothingButKeepTheirManifolds(t *testing.T) {
	r := newRig(1)
	floor := r.add(ground, Pose{}, static())
	lower, upper := r.add(cube, at(0, 0.5, 0), dynamic()), r.add(cube, at(0, 1.5, 0), dynamic())
	r.collide(t)
	r.SetAwake(lower, false)
	r.SetAwake(upper, false)
	r.body(upper).Position.X = 0.005
	r.step(t)
	if r.watches.count != 0 || r.awake.count != 0 || len(r.live) != 2 {
		t.Errorf("%d pairs and %d geoms are active, with %d manifolds", r.watches.count, r.awake.count, len(r.live))
	}
	if got := r.Bounds(upper); !closeTo(got.Max, vec3{0.505, 2, 0.5}, 1e-6) {
		t.Errorf("the last step was missed: %v", got)
	}
	r.teleport(floor, at(0, -0.05, 0))
	if _, ended := r.collide(t); len(ended) != 1 || r.watches.count != 0 {
		t.Errorf("lowering the floor ended %v, and left %d pairs active", ended, r.watches.count)
	}
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	r := newWall(30)
	for _, g := range r.ids() {
		if !r.parts[g].Static {
			r.throw(g, vec3{5, 0, 0}, vec3{0, 0.001, 0})
		}
	}
	once := func() {
		r.drift()
		r.Refit(r.bodies)
		r.Broadphase(r.bodies)
		r.Narrowphase()
		for range r.Touching(2) {
			break
		}
		_ = r.Cast(Ray{yAxis, xAxis, 10}, everything, func(contact.GeomID, Hit) bool { return true })
		_ = r.Overlap(Sphere{1}, Pose{}, everything, func(contact.GeomID) {})
	}
	for range 200 {
		once()
	}
	if allocations := testing.AllocsPerRun(50, once); allocations != 0 {
		t.Errorf("%g allocations", allocations)
	}
}

func TestDroppedPairsAreCountedAndFoundAgain(t *testing.T) {
	r := newRig(1)
	r.Configure(r.pool, 30, contact.Lookahead{Step: tick})
	for range 10 {
		r.add(cube, Pose{}, dynamic())
	}
	for range 2 {
		if r.step(t); r.Counts() != (contact.Counts{Pairs: 30, Dropped: 15}) {
			t.Fatalf("of 45 pairs: %+v", r.Counts())
		}
	}
	r.teleport(1, at(9, 0, 0))
	r.remove(2)
	if r.step(t); r.Counts() != (contact.Counts{Pairs: 28}) {
		t.Errorf("of 28 pairs: %+v", r.Counts())
	}
}

func TestCrowdKeepsItsFloorAndLeavesRoom(t *testing.T) {
	const maxPairs = 20000
	r := newRig(2)
	r.Configure(r.pool, maxPairs, contact.Lookahead{Step: tick})
	floor := r.add(ground, Pose{}, static())
	for range 5000 {
		r.add(cube, at(0, 0.5, 0), dynamic())
	}
	r.collide(t)
	lower, upper := r.add(cube, at(9, 0.5, 0), dynamic()), r.add(cube, at(9, 1.5, 0), dynamic())
	r.step(t)
	if c := r.Counts(); c.Pairs > 5002+maxPairs/crowdDivisor || c.Dropped < maxPairs {
		t.Errorf("%+v", c)
	}
	if onFloor := len(slices.Collect(r.Touching(floor))); onFloor != 5001 || r.manifold(lower, upper).Count != 4 {
		t.Errorf("%d boxes are on the floor, and the stack aside has %v", onFloor, r.manifold(lower, upper))
	}
}

func TestCrowdWithRoomIsPairedInFull(t *testing.T) {
	const n = crowd + 50
	r := newRig(1)
	for range n {
		r.add(ball, Pose{}, dynamic())
	}
	r.collide(t)
	r.add(ground, Pose{}, static())
	r.add(cube, Pose{}, static())
	if r.collide(t); r.Counts() != (contact.Counts{Pairs: n*(n-1)/2 + 2*n}) {
		t.Errorf("%+v", r.Counts())
	}
}

func TestWildMotionLeavesManifoldsFinite(t *testing.T) {
	d, r := newDice(9), newRig(1)
	r.add(ground, Pose{}, static())
	for range 100 {
		r.add(d.shape(), d.pose(3), dynamic())
	}
	for range 30 {
		for _, g := range r.ids()[1:20] {
			speed := float32(math.Pow(10, 38*d.Float64()))
			r.throw(g, d.point(speed), d.point(speed))
			r.teleport(g, d.pose([]float32{3, 1e9}[d.IntN(2)]))
		}
		r.Refit(r.bodies)
		r.collide(t)
		for id := range r.live {
			m := &r.Manifolds()[id]
			for i := range contact.MaxPoints {
				if !m.OnA[i].Finite() || !m.OnB[i].Finite() || !(vec.Abs(m.Normal.Len()-1) < 1e-3) {
					t.Fatalf("%+v", m)
				}
			}
		}
	}
	if !slices.ContainsFunc(r.pairs.Edges(1), func(e graph.Edge) bool { return e.Manifold != 0 }) {
		t.Error("nothing touches the ground")
	}
}
