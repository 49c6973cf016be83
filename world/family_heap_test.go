package world_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/world"
)

// brick and convex return a shape that fits in a ball of that diameter, and its volume.
func (d dice) brick(diameter float32) (collide.Shape, float32) {
	b := collide.Box{Size: v3{d.within(0.2, 1), d.within(0.2, 1), d.within(0.2, 1)}.Normalize().Mul(diameter)}
	return b, volumeOf(b)
}

func (d dice) convex(diameter float32) (collide.Shape, float32) {
	sin, cos := sinCos(d.within(0.25, 1.3))
	cubed := diameter * diameter * diameter
	switch d.IntN(5) {
	case 0:
		return ball(diameter / 2), math.Pi / 6 * cubed
	case 1:
		c := collide.Cylinder{Radius: diameter / 2 * sin, Length: diameter * cos}
		return c, math.Pi * c.Radius * c.Radius * c.Length
	case 2:
		radius := 0.3 * diameter * sin
		return collide.Capsule{Radius: radius, Length: diameter - 2*radius}, math.Pi * radius * radius * (diameter - 2*radius/3)
	case 3:
		radii := v3{d.within(0.31, 0.5), d.within(0.31, 0.5), d.within(0.31, 0.5)}.Mul(diameter)
		var points []v3
		for range 8 { // in opposite pairs, so that its centre is its origin
			point := mgl32.Diag3(radii).Mul3x1(d.vector().Normalize())
			points = append(points, point, point.Mul(-1))
		}
		return built(collide.NewHull(points)), 0.15 * cubed
	}
	return d.brick(diameter)
}

// lattice is layers of cells over the origin, from which bodies are poured.
type lattice struct {
	columns, rows int
	pitch         float32
}

func (l lattice) halfWidth() float32 { return l.pitch * float32(l.columns) / 2 }

func (l lattice) cell(k int, d dice) v3 {
	across := func(n, of int) float32 {
		if of == 1 {
			return 0
		}
		return float32(n%of) - float32(of-1)/2 + d.within(-0.04, 0.04)
	}
	return v3{across(k, l.columns), 0.6 + float32(k/(l.columns*l.rows)), across(k/l.columns, l.rows)}.Mul(l.pitch)
}

// pour adds about twelve layers of things, of materials from cork to steel.
func (d dice) pour(r rig, count int, largest float32, draw func(float32) (collide.Shape, float32)) (things []*world.Body, halfWidth float32) {
	sizes, densest := float64(d.logarithmic(1.5, 5)), float64(d.logarithmic(400, 8000))
	side := max(2, int(math.Round(math.Sqrt(float64(count)/12))))
	cells := lattice{side, side, 1.1 * largest}
	for k := range count {
		shape, volume := draw(largest / d.logarithmic(1, sizes))
		things = append(things, r.add(shape, cells.cell(k, d), mass(volume*d.logarithmic(200, densest)), oriented(d.rotation())))
	}
	return things, cells.halfWidth()
}

func (r rig) boxesSettle(boxes []*world.Body, walls []collide.Plane) {
	r.run(1200)
	between(r.t, "the deepest overlap, in thicknesses", deepestShare(boxes, append(walls, collide.Plane{Normal: y})...), 0, 0.05)
	equal(r.t, "bodies awake", r.Stats().Awake, 0)
}

func rubbleSettles(t testing.TB, d dice) {
	r := onGround(t, sleepy)
	boxes, half := d.pour(r, d.count(15, 300), d.logarithmic(0.3, 2), d.brick)
	r.boxesSettle(boxes, r.fence(half, x, z))
}

func clutterStaysInItsBin(t testing.TB, d dice) {
	r, largest := inAir(t), d.logarithmic(0.3, 2)
	things, half := d.pour(r, d.count(15, 200), largest, d.convex)
	r.fence(half, x, z)
	r.add(new(soup).grid(-1.1*half, -1.1*half, 2.2*half, []int{2, 7, 20}[d.IntN(3)], level).mesh(), v3{}, static)
	r.run(900)
	lowest, farthest := inf, float32(0)
	for _, thing := range things {
		at := thing.Position()
		lowest, farthest = min(lowest, at.Y()), max(farthest, at.X(), -at.X(), at.Z(), -at.Z())
	}
	between(t, "the lowest centre, in sizes", lowest/largest, 0.005, 1)
	between(t, "the farthest centre, in half widths", farthest/half, 0, 1)
	between(t, "the median speed", medianSpeed(things), 0, 0.01)
}

func flatlandSettles(t testing.TB, d dice) {
	r := onGround(t, sleepy, bounce(0.3*float32(d.IntN(2))))
	count, largest, densest := d.count(15, 300), d.logarithmic(0.3, 2), float64(d.logarithmic(400, 8000))
	cells := lattice{max(3, count/12), 1, 1.1 * largest}
	var boxes []*world.Body
	for k := range count {
		shape := box(largest*d.within(0.21, 0.7), largest*d.within(0.21, 0.7), largest)
		boxes = append(boxes, r.add(shape, cells.cell(k, d), mass(volumeOf(shape)*d.logarithmic(200, densest)),
			turned(d.within(0, 3), z), locked(world.LockZ|world.LockRX|world.LockRY)))
	}
	r.boxesSettle(boxes, r.fence(cells.halfWidth(), x))
}

// doll lies along z: eleven capsules, with hinges at the waist, the knees and the elbows.
func (r rig) doll(at v3) (parts []*world.Body) {
	limb := func(parent *world.Body, from v3, length, radius, kg float32, hinge ...float32) *world.Body {
		anchor := at.Add(from)
		part := r.add(collide.Capsule{Radius: radius, Length: mgl32.Abs(length) - 2*radius}, anchor.Add(z.Mul(length/2)), mass(kg))
		if hinge != nil {
			r.join(driven(world.Hinge(part, parent, anchor, x), stops(hinge[0], hinge[1])))
		} else if parent != nil {
			r.join(world.Ball(part, parent, anchor))
		}
		parts = append(parts, part)
		return part
	}
	pelvis := limb(nil, v3{}, 0.25, 0.12, 15)
	chest := limb(pelvis, z.Mul(0.3), 0.3, 0.13, 20, -0.5, 0.5)
	limb(chest, z.Mul(0.65), 0.25, 0.1, 5)
	for _, side := range []float32{-1, 1} {
		thigh := limb(pelvis, v3{0.11 * side, 0, 0}, -0.45, 0.075, 8)
		limb(thigh, v3{0.11 * side, 0, -0.45}, -0.45, 0.06, 4, 0, 2)
		arm := limb(chest, v3{0.25 * side, 0, 0.55}, -0.3, 0.05, 2)
		limb(arm, v3{0.25 * side, 0, 0.25}, -0.3, 0.045, 1.5, -2, 0)
	}
	return parts
}

func dollsBearFurniture(t testing.TB, d dice) {
	r, side := onGround(t, sleepy), d.from(1, 2)
	var bodies []*world.Body
	for k := range side * side * d.from(1, 2) {
		at := v3{3 * float32(k%side), 0.5 + 0.6*float32(k/(side*side)), 3 * float32(k/side%side)}
		bodies = append(bodies, r.doll(at.Add(v3{d.within(0, 0.5), 0, d.within(0, 0.5)}))...)
	}
	limbs := len(bodies)
	for k := range d.from(1, 6) {
		shape, _ := d.brick(d.within(0.5, 1.2))
		at := v3{d.within(0, 0.5), 2.2 + 1.25*float32(k), d.within(-0.3, 0.8)}
		bodies = append(bodies, r.add(shape, at, mass(d.logarithmic(2, 300)), oriented(d.rotation())))
	}
	r.run(1200)
	var deepest float32
	for _, limb := range bodies[:limbs] {
		deepest = max(deepest, 1-limb.Position().Y()/limb.Def().Geoms[0].Shape.(collide.Capsule).Radius)
	}
	between(t, "the widest gap", r.widestGap(), 0, 0.005)
	between(t, "the deepest limb, in radii", deepest, 0, 0.1)
	between(t, "the median speed", medianSpeed(bodies), 0, 0.02)
}
