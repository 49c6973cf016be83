package world_test

import (
	"math"
	"slices"
	"testing"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/solver"
	"github.com/cubes/cubes/world"
)

// keptShare runs a world, and returns the share that it keeps of its energy over the least.
func (r rig) keptShare(ticks int, least float32) float32 {
	start := r.energyOfSolids()
	r.run(ticks)
	return (r.energyOfSolids() - least) / (start - least)
}

// The ropes start slack, with a bead of 1 kg between each two.
func ropesCatchALoad(t testing.TB, d dice) {
	r, ropes := inAir(t), d.from(1, 12)
	length := d.logarithmic(1, 10) / float32(ropes)
	stride := d.rotation().Rotate(x).Mul(length * d.within(0.3, 0.9))
	var last *world.Body
	var least float32
	for k := range ropes {
		kg, at := float32(1), stride.Mul(float32(k+1))
		if k == ropes-1 {
			kg = d.logarithmic(1, 1000)
		}
		bead := r.add(ball(length/20), at, mass(kg), intangible)
		r.join(driven(world.Rope(bead, last, at, stride.Mul(float32(k))), stops(0, length)))
		last, least = bead, least-kg*g*length*float32(k+1)
	}
	between(t, "the share of its energy", r.keptShare(d.from(100, 300), least), -0.02, 1.02)
	between(t, "the longest rope, over its length", r.widestGap()/length, 0, 1.01)
}

// One wall in three only bears its weight. A ball hits the others, and may break their welds.
func weldedWallGainsNoEnergy(t testing.TB, d dice) {
	r, columns, rows, unit := onGround(t), d.from(2, 12), d.from(3, 12), d.logarithmic(0.1, 1)
	kg := 1000 * unit * unit * unit
	strength := g * kg * float32(rows) * d.logarithmic(3, 1000)
	place := func(k int) v3 {
		return v3{float32(k%columns) - float32(columns-1)/2, float32(k/columns) + 0.5, 0}.Mul(unit)
	}
	var bricks []*world.Body
	for k := range columns * rows {
		brick := r.add(box(unit, unit, unit/2), place(k), mass(kg))
		var below *world.Body
		if k >= columns {
			below = bricks[k-columns]
		}
		r.join(breakable(world.Fixed(brick, below), strength, 0))
		if k%columns > 0 {
			r.join(breakable(world.Fixed(brick, bricks[k-1]), strength, 0))
		}
		bricks = append(bricks, brick)
	}
	if d.IntN(3) > 0 {
		speed := d.logarithmic(5, 40)
		at := v3{0, unit * float32(rows) / 2, -2*unit - speed*tick*d.Float32()}
		r.add(ball(unit), at, mass(kg*d.logarithmic(1, 30)), moving(z.Mul(speed)))
		between(t, "the share of its energy", r.keptShare(d.from(15, 40), 0), 0, 1.02)
		return
	}
	between(t, "the share of its energy", r.keptShare(300, 0), 0, 1.02)
	var move float32
	for k, brick := range bricks {
		move = max(move, brick.Position().Sub(place(k)).Len())
	}
	between(t, "the largest move, in bricks", move/unit, 0, 0.02)
}

// It coasts round a bend at under half its grip.
func carFollowsItsSteering(t testing.TB, d dice) {
	const wheelbase = 2.6
	r, kg, speed, radius := onGround(t, friction(1)), d.logarithmic(600, 8000), d.logarithmic(8, 40), d.within(0.3, 0.5)
	wheelMass, steer := kg/d.logarithmic(15, 100), wheelbase*d.within(0.1, 0.4)*g/(speed*speed)
	tyre := []collide.Shape{ball(radius), collide.Cylinder{Radius: radius, Length: 0.2}}[d.IntN(2)]
	chassis := r.add(box(4, 0.4, 1.4), y.Mul(radius+0.2), mass(kg), moving(x.Mul(speed)))
	for k := range 4 {
		at := v3{(0.5 - float32(k/2)) * wheelbase, radius, 0.95 * float32(k%2*2-1)}
		wheel := r.add(tyre, at, mass(wheelMass), moving(x.Mul(speed)), spinning(z.Mul(-speed/radius)))
		def := world.Hinge2(chassis, wheel, at, y.Mul(-1), z)
		def.Suspension, def.Axis1 = solver.Spring(30*kg, 3*kg, tick), solver.Axis{ZeroStops: true, Motor: solver.Motor{MaxForce: 10 * kg}}
		if at.X() > 0 {
			def.Axis1.High, def.Axis1.Motor.Velocity = steer, 0.1
		}
		r.join(def)
	}
	between(t, "the share of its energy", r.keptShare(d.from(240, 360), 0), 0.7, 1.02)
	steered := chassis.Velocity().Len() * float32(math.Tan(float64(steer))) / wheelbase
	between(t, "the yaw rate, over the steering's", chassis.AngularVelocity().Y()/steered, 0.75, 1.25)
}

func chainSwingsALoad(t testing.TB, d dice) {
	r, links, pitch, angle, hinged := inAir(t), d.count(3, 40), d.logarithmic(0.08, 1), d.within(0.3, 1.2), d.IntN(2) == 0
	sin, cos := sinCos(angle)
	stride := v3{sin, -cos, 0}.Mul(pitch)
	var last *world.Body
	var least float32
	for k := range links + 1 {
		var body *world.Body
		anchor := stride.Mul(float32(k))
		if k < links {
			body = r.add(box(pitch, pitch/5, pitch/5), anchor.Add(stride.Mul(0.5)), mass(1), turned(angle-math.Pi/2, z))
		} else {
			body = r.add(ball(pitch), anchor.Add(stride), mass(d.logarithmic(1, 3000)))
		}
		if hinged {
			r.join(world.Hinge(body, last, anchor, z))
		} else {
			r.join(world.Ball(body, last, anchor))
		}
		last, least = body, least-body.Mass()*g*body.Position().Len()
	}
	between(t, "the share of its energy", r.keptShare(d.from(240, 360), least), 0.9, 1.02)
	between(t, "the widest gap, in links", r.widestGap()/pitch, 0, 0.01)
}

// A tree of 4 to 60 rods, on balls and on hinges with stops, falls on the ground.
func linkageSettles(t testing.TB, d dice) {
	r, unit, heaviest := inAir(t, sleepy), d.logarithmic(0.15, 1.5), float64(d.logarithmic(1, 300))
	shape, floor := box(0.6*unit, unit/8, unit/8), collide.Plane{Normal: y, Offset: inf}
	var rods []*world.Body
	var solids []cuboid
	var tips []v3
	for tries := 0; tries < 2000 && len(rods) < 60 && (len(rods) < 4 || d.Float32() >= 0.06); tries++ {
		var parent *world.Body
		var anchor v3
		if len(rods) > 0 {
			k := d.from(max(0, len(rods)-4), len(rods)-1)
			parent, anchor = rods[k], tips[k]
		}
		q := d.rotation()
		at := anchor.Add(q.Rotate(x).Mul(unit / 2))
		padded := cuboidAt(at, shape.Size.Mul(1.1), q)
		if slices.ContainsFunc(solids, func(other cuboid) bool { return padded.overlap(other) > 0 }) {
			continue
		}
		rod := r.add(shape, at, oriented(q), mass(d.logarithmic(1, heaviest)))
		if parent != nil {
			hinge := driven(world.Hinge(rod, parent, anchor, q.Rotate(z)), stops(-d.within(0.2, 1.5), d.within(0.2, 1.5)))
			r.join([]world.JointDef{world.Ball(rod, parent, anchor), hinge, hinge}[d.IntN(3)])
		}
		rods, solids, tips = append(rods, rod), append(solids, cuboidAt(at, shape.Size, q)), append(tips, at.Mul(2).Sub(anchor))
		floor.Offset = min(floor.Offset, at.Y()-unit)
	}
	r.add(floor, v3{}, static)
	r.run(1200)
	between(t, "the widest gap, in rods", r.widestGap()/unit, 0, 0.01)
	between(t, "the deepest overlap, in thicknesses", deepestShare(rods, floor), 0, 0.1)
	between(t, "the median speed", medianSpeed(rods), 0, 0.02)
}
