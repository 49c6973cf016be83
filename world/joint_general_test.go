package world_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/solver"
	"github.com/cubes/cubes/world"
)

// solverRig keeps all its joints on the least substeps, or makes all their islands stiff.
type solverRig struct {
	rig
	stiff bool
}

func softAndStiff(t *testing.T, name string, test func(*testing.T, solverRig), settings ...setting) {
	for _, stiff := range []bool{false, true} {
		t.Run(fmt.Sprint(name, "/stiff=", stiff), func(t *testing.T) {
			r := inAir(t, append(settings, func(c *world.Config) { c.Solver.SweepsOnly = !stiff })...)
			test(t, solverRig{r, stiff})
			equal(t, "that an island is stiff", r.Stats().StiffSystems > 0, stiff)
		})
	}
}

func (r solverRig) run(ticks int) {
	for range ticks {
		for body := range r.Bodies() {
			if r.stiff && body.Kind() == world.Dynamic {
				body.Stiffen()
			}
		}
		r.rig.run(1)
	}
}

func stops(low, high float32) solver.Axis { return solver.Axis{Low: low, High: high} }

func sprung(target, stiffness, damping float32) solver.Axis {
	axis := solver.DefaultAxis()
	axis.Spring = solver.AxisSpring{Target: target, Stiffness: stiffness, Damping: damping}
	return axis
}

func driven(def world.JointDef, axes ...solver.Axis) world.JointDef {
	for k, axis := range axes {
		*[...]*solver.Axis{&def.Axis1, &def.Axis2, &def.Axis3}[k] = axis
	}
	return def
}

func breakable(def world.JointDef, force, torque float32) world.JointDef {
	def.BreakForce, def.BreakTorque = force, torque
	return def
}

// everyKind returns a joint of each kind, whose axes are perpendicular.
func everyKind(a, b *world.Body, anchor, axis1, axis2 v3) []world.JointDef {
	other := anchor.Add(axis2.Mul(0.7))
	onA, onB := world.Wheel{Center: anchor, Axis: axis1, Radius: 0.3}, world.Wheel{Center: other, Axis: axis1, Radius: 0.4}
	suspended := world.Hinge2(a, b, anchor, axis1, axis2)
	suspended.Suspension = solver.Spring(300, 20, tick)
	return []world.JointDef{
		world.Ball(a, b, anchor), world.Hinge(a, b, anchor, axis1), world.Slider(a, b, axis1), world.Universal(a, b, anchor, axis1, axis2),
		world.Hinge2(a, b, anchor, axis1, axis2), world.Fixed(a, b), world.Distance(a, b, anchor, other), suspended,
		driven(world.ConeTwist(a, b, anchor, axis1), stops(-0.3, 0.3), stops(0, 0.6)), world.Rope(a, b, anchor, other),
		world.Piston(a, b, anchor, axis1), world.PR(a, b, anchor, axis2.Add(axis1), axis1), world.PU(a, b, anchor, axis1, axis2, axis2),
		world.Plane2D(a, b, axis1, axis2), world.DHinge(a, b, anchor, other, axis1), world.AMotor(a, b, axis1, axis2),
		world.EulerMotor(a, b, axis1, axis2), world.LMotor(a, b, axis1, axis2), world.Gears(a, b, onA, onB), world.Chain(a, b, onA, onB),
	}
}

// The two run in different kernels. The substeps are fixed, since a breakable joint asks for more at first.
func TestAJointThatIsTooStrongToBreakMovesAsAPlainOne(t *testing.T) {
	for kind := range 8 {
		for _, substeps := range []int{world.DefaultConfig().Solver.Substeps, 32} {
			r := inAir(t, func(c *world.Config) { c.Solver.Substeps, c.Solver.SweepsOnly = substeps, true })
			var ends [2]*world.Body
			for k := range ends {
				ends[k] = r.add(box(1, 0.5, 0.3), v3{0.5, 0.2, 0.1}, spinning(v3{1, 2, -1}), intangible)
				r.join(breakable(everyKind(ends[k], nil, v3{}, v3{0.6, 0.8, 0}, z)[kind], float32(k)*1e6, 0))
			}
			r.run(40)
			what := fmt.Sprintf("kind %d in %d substeps: ", kind, substeps)
			aboutVec(t, what+"position", ends[1].Position(), ends[0].Position(), 0.002)
			aboutVec(t, what+"spin", ends[1].AngularVelocity(), ends[0].AngularVelocity(), 0.02)
		}
	}
}

func TestAJointBreaksJustPastItsLimit(t *testing.T) {
	const kg, arm = 10, 0.25
	for _, share := range []float32{0.9, 1.1} {
		for name, limits := range map[string][2]float32{"force": {share * kg * g, 0}, "torque": {0, share * kg * g * arm}} {
			softAndStiff(t, fmt.Sprint(name, share), func(t *testing.T, r solverRig) {
				def := breakable(world.Hinge(r.add(cube, x.Mul(arm), mass(kg)), nil, v3{}, x), limits[0], limits[1])
				def.Data = "peg"
				j := r.join(def)
				var events []world.Event
				for range 30 {
					r.run(1)
					events = append(events, r.Events()...)
				}
				if equal(t, "broken", j.Removed(), share < 1); share > 1 {
					equal(t, "events", len(events), 0)
				} else if len(events) != 1 || events[0].Kind != world.Break || events[0].Joint != j || j.Data() != "peg" {
					t.Errorf("the events are %v", events)
				}
			})
		}
	}
}

func TestABreakingDoorTakesOnlyItsLimitFromABall(t *testing.T) {
	const strength, speed = 600, 20
	softAndStiff(t, "door", func(t *testing.T, r solverRig) {
		door, shot := r.add(box(0.1, 2, 1), v3{}, mass(5)), r.add(ball(0.2), x.Mul(-1), mass(10), moving(x.Mul(speed)))
		j := r.join(breakable(world.Fixed(door, nil), strength, 0))
		var passedOn float32
		for range 20 {
			if r.run(1); len(r.Events()) > 0 {
				passedOn = r.Events()[0].Impulse
			}
		}
		equal(t, "broken", j.Removed(), true)
		about(t, "the event's impulse", passedOn, strength*tick, 0.01)
		about(t, "the momentum left", 5*door.Velocity().X()+10*shot.Velocity().X(), 10*speed-strength*tick, 0.05)
	}, weightless)
}

func TestOnlyTheWeakestLinkBreaks(t *testing.T) {
	softAndStiff(t, "chain", func(t *testing.T, r solverRig) {
		var above *world.Body
		var joints []*world.Joint
		for k, strength := range []float32{60, 15, 60} {
			link := r.add(ball(0.2), y.Mul(-float32(k)))
			joints, above = append(joints, r.join(breakable(world.Ball(link, above, y.Mul(0.5-float32(k))), strength, 0))), link
		}
		r.run(30)
		equal(t, "broken", [3]bool{joints[0].Removed(), joints[1].Removed(), joints[2].Removed()}, [3]bool{1: true})
	})
}

func TestABreakIsRolledBackAndSaved(t *testing.T) {
	r := inAir(t)
	def := breakable(world.Fixed(r.add(cube, v3{}), nil), 1, 0)
	def.Data = "peg"
	j := r.join(def)
	before := r.save()
	r.run(1)
	after, data, other := r.save(), r.bytes(), inAir(t)
	must(t, r.Restore(before))
	equal(t, "removed before the step", j.Removed(), false)
	j.SetData("changed")
	must(t, r.Restore(after))
	must(t, other.Restore(after))
	opened, _ := open(t, data)
	equal(t, "the event's joint", r.Events()[0].Joint, j)
	for _, w := range []rig{r, other, opened} {
		e := w.Events()[0]
		equal(t, "a break of the peg", e.Kind == world.Break && e.Joint.Removed() && e.Joint.Data() == "peg", true)
	}
}

func TestASpringActsOnItsOwnAxis(t *testing.T) {
	const kg, stiffness, target = 2, 50, 0.3
	softAndStiff(t, "slide", func(t *testing.T, r solverRig) {
		body := r.add(cube, v3{}, mass(kg))
		j := r.join(driven(world.Slider(body, nil, x), sprung(target, stiffness, 0)))
		for k := range 200 {
			r.run(1)
			about(t, "position", j.Position1(), target*(1-float32(math.Cos(5*float64(k+1)*tick))), 0.004)
		}
		about(t, "sag", body.Position().Y(), 0, 0.001)
	})
	softAndStiff(t, "turn", func(t *testing.T, r solverRig) {
		j := r.join(driven(world.Universal(r.add(cube, v3{}, mass(6)), nil, v3{}, x, y), solver.DefaultAxis(), sprung(1, 25, 10)))
		r.run(30) // critically damped: 1 − (1 + 5t) exp(−5t)
		about(t, "the sprung angle", j.Position2(), 0.7127, 0.005)
		about(t, "the other", j.Position1(), 0, 1e-4)
	})
	softAndStiff(t, "against a motor", func(t *testing.T, r solverRig) {
		axis := sprung(0, stiffness, 20)
		axis.Motor = solver.Motor{Velocity: 5, MaxForce: 10}
		j := r.join(driven(world.Slider(r.add(cube, v3{}, mass(kg)), nil, x), axis))
		r.run(180)
		about(t, "position", j.Position1(), 10.0/stiffness, 0.001)
	})
}

func TestStopsAloneMayBeSoft(t *testing.T) {
	softAndStiff(t, "slider", func(t *testing.T, r solverRig) {
		body := r.add(cube, v3{}, mass(2))
		j := r.join(driven(world.Slider(body, nil, x), solver.Axis{
			Low: -0.1, High: 0.1, Softness: solver.Spring(200, 40, tick), Motor: solver.Motor{Velocity: 0.5, MaxForce: 30},
		}))
		r.run(120)
		about(t, "position", j.Position1(), 0.1+30.0/200, 0.002)
		about(t, "sag", body.Position().Y(), 0, 0.001)
	})
}

func TestAStopBouncesAndThenRests(t *testing.T) {
	softAndStiff(t, "drop", func(t *testing.T, r solverRig) {
		j := r.join(driven(world.Slider(r.add(cube, v3{}), nil, y), solver.Axis{Low: -1, High: 1, Bounce: 0.7}))
		r.run(30)
		top := float32(-1)
		for range 40 {
			r.run(1)
			top = max(top, j.Position1())
		}
		about(t, "the height regained", top+1, 0.49, 0.02)
		r.run(200)
		about(t, "position", j.Position1(), -1, 0.001)
		about(t, "rate", j.Rate1(), 0, 0.001)
	})
}

func TestConeAndTwistStopOnEveryHeading(t *testing.T) {
	for heading := range 5 {
		softAndStiff(t, fmt.Sprint(heading), func(t *testing.T, r solverRig) {
			limb := r.add(box(0.4, 1, 0.4), y.Mul(0.5))
			j := r.join(driven(world.ConeTwist(limb, nil, v3{}, y), stops(-0.2, 0.4), stops(0, 0.7)))
			push := mgl32.QuatRotate(float32(heading), y).Rotate(x).Mul(3)
			for range 90 {
				must(t, limb.AddForce(push.Sub(limb.Velocity().Mul(5))))
				must(t, limb.AddTorque(limb.Position().Mul(0.4)))
				r.run(1)
			}
			about(t, "the limb's height", limb.Position().Y(), 0.5*float32(math.Cos(0.7)), 0.002)
			about(t, "swing", j.Position2(), 0.7, 0.005)
			about(t, "twist", j.Position1(), 0.4, 0.005)
			want := mgl32.QuatBetweenVectors(y, limb.Position().Normalize()).Mul(mgl32.QuatRotate(0.4, y))
			aboutVec(t, "the limb's x", limb.Pose().Rotation.Rotate(x), want.Rotate(x), 0.006)
		})
	}
}

func TestARopePullsButDoesNotPush(t *testing.T) {
	softAndStiff(t, "toss", func(t *testing.T, r solverRig) {
		bob := r.add(ball(0.1), y.Mul(-2), mass(3), moving(y.Mul(8)))
		j := r.join(world.Rope(bob, nil, bob.Position(), v3{}))
		r.run(45)
		about(t, "the speed of free flight, past the peg", bob.Velocity().Y(), 8-0.75*g, 0.001)
		r.run(90)
		force, _ := j.Feedback()
		about(t, "length", j.Position1(), 2, 0.001)
		aboutVec(t, "tension", force, y.Mul(3*g), 0.05)
		must(t, j.SetMotor(1, solver.Motor{Velocity: -1, MaxForce: 100}))
		r.run(60)
		about(t, "the length after winching", j.Position1(), 1, 0.03)
		equal(t, "the stop", j.Axis1().High, 2)
	})
	softAndStiff(t, "swing", func(t *testing.T, r solverRig) {
		bob := r.add(ball(0.1), x.Mul(2))
		r.join(world.Rope(bob, nil, bob.Position(), v3{}))
		r.run(400)
		about(t, "the height that it could reach", peak(bob), 0, 0.03)
	})
}

func TestSuspensionTravelsToItsStops(t *testing.T) {
	softAndStiff(t, "wheel", func(t *testing.T, r solverRig) {
		def := world.Hinge2(r.add(cube, v3{}, mass(10)), nil, v3{}, y, x)
		def.Suspension = solver.Spring(500, 150, tick)
		j := r.join(def)
		r.run(120)
		about(t, "free travel", j.Position3(), -10*g/500, 0.001)
		must(t, j.SetAxis3(stops(-0.3, 0.1)))
		r.run(5)
		about(t, "travel within the stops", j.Position3(), -10*g/500, 0.001)
		must(t, j.SetAxis3(stops(-0.1, 0.1)))
		r.run(120)
		about(t, "travel at the stop", j.Position3(), -0.1, 0.001)
	})
}

func TestAnAMotorsSpringsHoldAPose(t *testing.T) {
	softAndStiff(t, "pose", func(t *testing.T, r solverRig) {
		body, spring := r.add(box(1, 2, 0.5), v3{}, spinning(v3{9, -7, 8})), sprung(0, 20, 4)
		r.join(driven(world.AMotor(body, nil, x, y), spring, sprung(1, 20, 4), spring))
		r.run(150)
		aboutVec(t, "x", body.Pose().Rotation.Rotate(x), mgl32.QuatRotate(1, y).Rotate(x), 0.002)
	}, weightless)
}

func TestAPlanetRollsOnItsSunWithoutDrift(t *testing.T) {
	softAndStiff(t, "planet", func(t *testing.T, r solverRig) {
		carrier, planet := r.add(cube, v3{}, intangible), r.add(ball(0.25), x, intangible)
		arm := r.join(driven(world.Hinge(carrier, nil, v3{}, z), motor(7, 50)))
		pin := r.join(world.Hinge(planet, carrier, x, z))
		r.join(world.Gears(planet, nil, world.Wheel{Center: x, Axis: z, Radius: 0.25}, world.Wheel{Axis: z.Mul(-1), Radius: 0.75}))
		r.run(600)
		about(t, "the planet's spin", planet.AngularVelocity().Z(), 7*4, 0.1)
		about(t, "the drift", float32(math.Remainder(float64(pin.Position1()-3*arm.Position1()), 2*math.Pi)), 0, 0.01)
	}, weightless)
}

func TestAChainPullsItsSprocketsTogether(t *testing.T) {
	for _, torque := range []float32{-3, 3} {
		softAndStiff(t, fmt.Sprint(torque), func(t *testing.T, r solverRig) {
			a := r.add(cube, v3{})
			r.join(driven(world.Hinge(a, nil, v3{}, z), motor(torque, 3)))
			j := r.join(world.Chain(a, nil, world.Wheel{Axis: z, Radius: 0.5}, world.Wheel{Center: x.Mul(2), Axis: z, Radius: 0.5}))
			r.run(30)
			force, _ := j.Feedback()
			aboutVec(t, "the pull", force, x.Mul(6), 0.02)
		}, weightless)
	}
}

func TestAThirdMotorKeepsItsBodyAwake(t *testing.T) {
	r := inAir(t, weightless, sleepy)
	body := r.add(cube, v3{})
	j := r.join(world.LMotor(body, nil, x, y))
	r.run(60)
	equal(t, "awake at rest", body.Awake(), false)
	must(t, j.SetMotor(3, solver.Motor{Velocity: 0.001, MaxForce: 1}))
	r.run(60)
	aboutVec(t, "position", body.Position(), z.Mul(0.001), 1e-5)
}

func TestRandomMechanismsOfEveryKindGainNoEnergy(t *testing.T) {
	t.Parallel()
	seeds := []int{208, 213, 261, 389, 432} // harder than most
	for seed := range 60 {
		seeds = append(seeds, seed)
	}
	for _, seed := range seeds {
		r, d := onGround(t), seededDice(seed)
		spread := float64(d.logarithmic(1, 1e3))
		var bodies []*world.Body
		for k := range 2 + d.IntN(6) {
			a := r.add(box(0.5, 0.3, 0.4), v3{float32(k % 3), float32(2 + k/3), d.within(-0.2, 0.2)}, moving(d.vector().Mul(2)), func(def *world.BodyDef) {
				def.Rotation, def.Mass = d.pose().Rotation, d.logarithmic(1, spread)
				def.Inertia = v3{1, 1, 1}.Add(d.vector().Mul(0.3)).Mul(0.03 * def.Mass)
			})
			b, turn := append(bodies, nil)[d.IntN(k+1)], d.pose().Rotation.Normalize()
			kinds := everyKind(a, b, a.Position().Add(d.vector().Mul(0.4)), turn.Rotate(x), turn.Rotate(y))
			r.join(breakable(kinds[d.IntN(len(kinds))], d.logarithmic(10, 1e6), 0))
			bodies = append(bodies, a)
		}
		start, most := r.energy(), float32(0)
		for range 120 {
			r.run(1)
			most = max(most, r.energy())
		}
		between(t, fmt.Sprint("seed ", seed, ": the most energy, as a share of the first"), most/start, 0, 1.02)
	}
}

// generalJoints has a joint of every kind with all its options, and some break.
func generalJoints(t testing.TB, settings ...setting) rig {
	r := onGround(t, settings...)
	for k := range 40 {
		at := eighths(24*k, 16, 0)
		a := r.add(box(1, 0.5, 0.25), at, askew(k), spinning(eighths(k%9, 7, -k%11)))
		b := r.add(ball(0.25), at.Add(y), mass(float32(1+k/20*500)))
		r.join(world.Ball(a, nil, at.Add(z)))
		def := breakable(everyKind(a, b, at, x, y)[k%20], float32(40*(1+k%7*k)), 900)
		if def.Kind == world.PUJoint || def.Kind == world.AMotorJoint || def.Kind == world.LMotorJoint {
			def = driven(def, sprung(0.25, 30, 1), motor(1, 2), solver.Axis{Low: -0.25, High: 0.25, Bounce: 0.5, Softness: solver.Softness{ERP: 0.5, CFM: 0.001}})
		}
		r.join(def)
	}
	return r
}

func TestGeneralJointsSurviveASnapshot(t *testing.T) {
	r := generalJoints(t)
	r.run(10)
	opened, _ := open(t, r.bytes())
	defs := func(w rig) (all []world.JointDef) {
		for j := range w.Joints() {
			def := j.Def()
			def.A, def.B = nil, nil
			all = append(all, def)
		}
		return all
	}
	equal(t, "the same definitions", slices.Equal(defs(opened), defs(r)), true)
	r.run(30)
	opened.run(30)
	equal(t, "the hash", opened.Hash(), r.Hash())
}

func TestBadGeneralJointsAreRefused(t *testing.T) {
	r := inAir(t)
	a, free := r.add(cube, v3{}), solver.DefaultAxis()
	hinge, wheel := world.Hinge(a, nil, v3{}, x), world.Wheel{Axis: z, Radius: 1}
	with := func(def world.JointDef, change func(*world.JointDef)) world.JointDef { change(&def); return def }
	suspended := everyKind(a, nil, v3{}, x, y)[7]
	for want, def := range map[string]world.JointDef{
		"BreakForce":              breakable(hinge, -1, 0),
		"BreakTorque":             breakable(hinge, 0, nan),
		"Axis1: Spring.Stiffness": driven(hinge, sprung(0, -1, 0)),
		"Spring.Target":           driven(hinge, sprung(inf, 1, 0)),
		"Bounce":                  driven(hinge, solver.Axis{Bounce: 2}),
		"Softness: ERP":           driven(hinge, solver.Axis{Softness: solver.Softness{ERP: 2}}),
		"Axis3: this kind":        driven(hinge, free, free, motor(1, 1)),
		"needs a Suspension":      driven(world.Hinge2(a, nil, v3{}, x, y), free, free, stops(-1, 1)),
		"this axis's spring":      driven(suspended, free, free, sprung(0, 1, 1)),
		"rope's length":           world.Rope(a, nil, x, x),
		"the cone":                driven(world.ConeTwist(a, nil, v3{}, x), free, stops(0, 0)),
		"which is a Hinge":        world.DHinge(a, nil, v3{}, x, x),
		"the axis is":             world.PR(a, nil, v3{}, v3{}, x),
		"has a Slide":             with(hinge, func(d *world.JointDef) { d.Slide = x }),
		"length of Slide":         with(world.Piston(a, nil, v3{}, x), func(d *world.JointDef) { d.Slide[1] = nan }),
		"has Radii":               with(hinge, func(d *world.JointDef) { d.Radii[0] = 1 }),
		"radius of B's wheel":     world.Gears(a, nil, wheel, world.Wheel{Center: x, Axis: z}),
		"on the other's axis":     world.Gears(a, nil, wheel, world.Wheel{Center: z, Axis: z, Radius: 1}),
		"anchors are on one axis": world.DHinge(a, nil, y, y.Mul(2), y),
		"not parallel":            world.Chain(a, nil, wheel, world.Wheel{Center: x, Axis: y, Radius: 1}),
	} {
		if _, err := r.AddJoint(def); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
	}
	equal(t, "joints", r.Stats().Joints, 0)
	j := r.join(hinge)
	for want, number := range map[string]int{"the axis is 4": 4, "no such axis": 2} {
		if err := j.SetMotor(number, solver.Motor{MaxForce: 1}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
	}
}

func TestASuspensionIsLockedOnlyOnPurpose(t *testing.T) {
	r := inAir(t)
	def := world.Hinge2(r.add(cube, v3{}), nil, v3{}, y, x)
	def.Suspension, def.Axis3 = solver.Softness{ERP: 0.2, CFM: 0.01}, solver.Axis{}
	refused(t, second(r.AddJoint(def)), "no travel")
	def.Axis3 = solver.Axis{ZeroStops: true, Motor: solver.Motor{MaxForce: 1}}
	j := r.join(def)
	must(t, j.SetMotor(3, solver.Motor{}))
	equal(t, "the axis", j.Axis3(), solver.Axis{ZeroStops: true})
	r.run(30)
	about(t, "the travel", j.Position3(), 0, 1e-3)
}
