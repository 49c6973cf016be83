package world_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/solver"
	"github.com/cubes/cubes/world"
)

// instant is a step so short that J and M hardly change in it.
const instant = 1e-4

// sweeps makes a step one solve for velocities alone, of so many iterations.
func sweeps(iterations int) setting {
	return func(c *world.Config) {
		c.Gravity, c.ExpectedStep = v3{}, instant
		c.Solver.Substeps, c.Solver.Iterations, c.Solver.ERP = 1, iterations, 0
	}
}

// randomJoint joins a to b, and returns the rows of J that its kind stands for.
func randomJoint(d dice, kind world.JointKind, s denseSystem, a, b *world.Body) (world.JointDef, []stacked) {
	frame, far := d.pose(), d.vector().Add(x.Mul(2))
	anchor, axis1, axis2 := frame.Position, frame.Rotation.Rotate(x), frame.Rotation.Rotate(y)
	at, first, second, third := double(anchor), double(axis1), double(axis2), double(axis1.Cross(axis2))
	turns := []stacked{s.around(first, a, b), s.around(second, a, b), s.around(third, a, b)}
	switch kind {
	case world.HingeJoint:
		return world.Hinge(a, b, anchor, axis1), append(s.pinned(a, b, at), turns[1:]...)
	case world.SliderJoint:
		return world.Slider(a, b, axis1), append(turns, s.along(second, a, at, b, at), s.along(third, a, at, b, at))
	case world.UniversalJoint:
		return world.Universal(a, b, anchor, axis1, axis2), append(s.pinned(a, b, at), turns[2])
	case world.Hinge2Joint:
		return world.Hinge2(a, b, anchor, axis1, axis2), append(s.pinned(a, b, at), turns[2])
	case world.FixedJoint:
		return world.Fixed(a, b), append(s.pinned(a, b, at), turns...)
	case world.DistanceJoint:
		return world.Distance(a, b, anchor, far), []stacked{s.along(at.Sub(double(far)).Normalize(), a, at, b, double(far))}
	default:
		return world.Ball(a, b, anchor), s.pinned(a, b, at)
	}
}

func intangible(d *world.BodyDef) { d.Geoms[0].Mask = 0 }

// A joint is solved as one block, so one iteration must do.
func TestJointsMatchADenseSolve(t *testing.T) {
	for _, kind := range []world.JointKind{world.BallJoint, world.HingeJoint, world.SliderJoint, world.UniversalJoint, world.Hinge2Joint, world.FixedJoint, world.DistanceJoint} {
		for seed := range 60 {
			r, d := inAir(t, sweeps(1)), seededDice(seed)
			a := r.add(cube, v3{}, intangible, d.body(d.pose()))
			var b *world.Body
			s := denseSystemOf(a)
			if seed%3 > 0 {
				b = r.add(cube, v3{}, intangible, d.body(d.pose()))
				s = denseSystemOf(a, b)
			}
			def, rows := randomJoint(d, kind, s, a, b)
			if seed%2 == 0 && (kind == world.HingeJoint || kind == world.SliderJoint) {
				// A brake leaves nothing free.
				def.Axis1.Motor = solver.Motor{MaxForce: 1e9}
				_, rows = randomJoint(d, world.FixedJoint, s, a, b)
			}
			joint, before := r.join(def), s.velocities()
			want, _ := s.solve(before, rows)
			r.run(1)

			what := fmt.Sprintf("kind %d, seed %d: ", kind, seed)
			between(t, what+"the miss", s.miss(before, want), 0, 5e-4)
			change := want.plus(before, -1)
			force, torque := joint.Feedback()
			aboutVec(t, what+"the impulse", force.Mul(instant), single(s.mass[0].Mul3x1(change[0])), 2e-3)
			aboutVec(t, what+"the angular impulse", torque.Mul(instant), single(s.mass[1].Mul3x1(change[1])), 2e-3)
		}
	}
}

func TestIterationsBringAChainToTheDenseSolve(t *testing.T) {
	for seed := range 10 {
		r, d := inAir(t, sweeps(500)), seededDice(seed)
		links := make([]*world.Body, 8)
		for k := range links {
			links[k] = r.add(cube, v3{}, intangible, d.body(d.pose()))
		}
		s := denseSystemOf(links...)
		var all []stacked
		for k, kind := range d.Perm(len(links) - 1) {
			def, rows := randomJoint(d, world.JointKind(kind), s, links[k], links[k+1])
			r.join(def)
			all = append(all, rows...)
		}
		before := s.velocities()
		want, _ := s.solve(before, all)
		r.run(1)
		between(t, fmt.Sprint("the miss for seed ", seed), s.miss(before, want), 0, 1e-3)
	}
}

// boxOnSlab presses a box into a slab, both in a random frame, so that they touch
// at so many points: by a corner, an edge, a face that overhangs, or a whole face.
func boxOnSlab(r rig, d dice, points int, slabIsStatic bool) denseSystem {
	const depth = 1e-3
	half := v3{d.within(0.4, 0.6), d.within(0.4, 0.6), d.within(0.4, 0.6)}
	pose := collide.Pose{Position: v3{d.within(-0.5, 0.5), 0, d.within(-0.5, 0.5)}, Rotation: mgl32.QuatRotate(d.within(0, 6), y)}
	switch points {
	case 1:
		pose.Rotation = pose.Rotation.Mul(mgl32.QuatRotate(d.within(0.4, 0.8), v3{1, 0, 1}.Normalize()))
	case 2:
		pose.Rotation = pose.Rotation.Mul(mgl32.QuatRotate(d.within(0.3, 1.2), x))
	case 3:
		pose.Position[0], pose.Rotation = d.within(2.2, 2.3), mgl32.QuatRotate(d.within(0.7, 0.9), y)
	}
	up := pose.Rotation.Inverse().Rotate(y)
	pose.Position[1] = 0.5 - depth + mgl32.Abs(up[0])*half[0] + mgl32.Abs(up[1])*half[1] + mgl32.Abs(up[2])*half[2]

	frame := d.pose()
	top := r.add(collide.Box{Size: half.Mul(2)}, v3{}, d.body(frame.Mul(pose)))
	if slabIsStatic {
		r.add(box(4, 1, 4), v3{}, d.body(frame), static)
		return denseSystemOf(top)
	}
	return denseSystemOf(top, r.add(box(4, 1, 4), v3{}, d.body(frame)))
}

// touching returns the one contact of a world, and those of its points that overlap.
func (r rig) touching(want int) (contact world.Contact, points []d3) {
	r.t.Helper()
	r.Collide(nil)
	r.ClearContacts()
	for contact = range r.Contacts() {
		for _, point := range contact.Manifold.Points[:contact.Manifold.Count] {
			if point.Depth > 0 {
				points = append(points, double(point.Position))
			}
		}
	}
	if len(points) != want {
		r.t.Fatalf("the bodies touch at %d points, want %d", len(points), want)
	}
	return contact, points
}

func TestFrictionlessContactsMatchADenseSolve(t *testing.T) {
	for count := 1; count <= 4; count++ {
		for seed := range 60 {
			r, d := inAir(t, sweeps(500), friction(0)), seededDice(seed)
			s := boxOnSlab(r, d, count, seed%3 == 0)
			c, points := r.touching(count)
			var rows []stacked
			for _, at := range points {
				rows = append(rows, s.along(double(c.Manifold.Normal), c.A.Body(), at, c.B.Body(), at))
			}
			// Most of the points close, and some open.
			before := s.velocities().plus(s.response(rows[0]), -float64(d.within(0, 1)))
			s.setVelocities(r, before)
			want := s.solveUnilateral(before, rows)
			r.run(1)
			between(t, fmt.Sprintf("the miss at %d points, seed %d", count, seed), s.miss(before, want), 0, 1e-3)
		}
	}
}

func TestStickingContactsMatchADenseSolve(t *testing.T) {
	for count := 1; count <= 4; count++ {
		for seed := range 60 {
			r, d := inAir(t, sweeps(500), friction(1)), seededDice(seed)
			s := boxOnSlab(r, d, count, seed%3 == 0)
			c, points := r.touching(count)
			a, b, normal := c.A.Body(), c.B.Body(), double(c.Manifold.Normal)
			var rows []stacked
			for _, at := range points {
				rows = append(rows, s.pinned(a, b, at)...)
			}
			// The points stick if impulses well inside their friction cones can stop them.
			before, _ := s.solve(s.velocities(), rows)
			for _, at := range points {
				impulse := normal.Add(double(d.vector()).Mul(0.15))
				before = before.plus(s.response(s.along(impulse, a, at, b, at)), -float64(d.within(0.2, 0.5)))
			}
			s.setVelocities(r, before)
			want, _ := s.solve(before, rows)
			r.run(1)
			between(t, fmt.Sprintf("the miss at %d points, seed %d", count, seed), s.miss(before, want), 0, 2e-3)
		}
	}
}

// A sweep with over-relaxation ω leaves 1 - ω of a lone point's approach, if its
// effective mass is right. Each iteration sweeps once before the move and once after.
func TestEachSweepLeavesItsShareOfAnApproach(t *testing.T) {
	for _, omega := range []float32{0.25, 0.5, 1, 1.5} {
		for iterations := 1; iterations <= 3; iterations++ {
			for seed := range 5 {
				r := inAir(t, sweeps(iterations), friction(0), func(c *world.Config) { c.Solver.OverRelaxation = omega })
				s := boxOnSlab(r, seededDice(seed), 1, false)
				c, points := r.touching(1)
				row := s.along(double(c.Manifold.Normal), c.A.Body(), points[0], c.B.Body(), points[0])
				response := s.response(row)
				s.setVelocities(r, s.velocities().plus(response, (-1-row.dot(s.velocities()))/row.dot(response)))
				r.run(1)
				about(t, fmt.Sprintf("the approach left by %d iterations at %v", iterations, omega),
					float32(-row.dot(s.velocities())), float32(math.Pow(1-float64(omega), float64(2*iterations))), 1e-3)
			}
		}
	}
}
