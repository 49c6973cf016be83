package world_test

import (
	"testing"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/world"
)

const woodDensity = 600 // kg/m³

func wooden(b collide.Box) trait { return mass(woodDensity * volumeOf(b)) }

// standsAndSleeps runs a structure of that height and width, and watches its top.
func (r rig) standsAndSleeps(ticks int, top *world.Body, height, width float32) {
	start := top.Position()
	r.run(ticks)
	between(r.t, "the sinking of the top, in heights", (start.Y()-top.Position().Y())/height, -0.002, 0.005)
	between(r.t, "the drift of the top, in widths", sideways(top.Position(), start)/width, 0, 0.05)
	equal(r.t, "bodies awake", r.Stats().Awake, 0)
}

// It is drawn from the top down, with each box well under the centre of mass of those above.
func unlikeStackStands(t testing.TB, d dice) {
	r, unit, densest := onGround(t, sleepy), d.logarithmic(0.03, 3), float64(d.logarithmic(400, 8000))
	shapes, height := make([]collide.Box, d.count(3, 25)), float32(0)
	for k := range shapes {
		shapes[k].Size = v3{d.within(0.7, 1.4), d.within(0.2, 1), d.within(0.7, 1.4)}.Mul(unit)
		height += shapes[k].Size.Y()
	}
	var boxes []*world.Body
	var centre v3
	above, ceiling := float32(0), height
	for _, shape := range shapes {
		kg := volumeOf(shape) * d.logarithmic(200, densest)
		at := v3{centre.X() + unit*d.within(-0.06, 0.06), ceiling - shape.Size.Y()/2, centre.Z() + unit*d.within(-0.06, 0.06)}
		boxes = append(boxes, r.add(shape, at, mass(kg), turned(d.within(-0.4, 0.4), y)))
		above, ceiling = above+kg, ceiling-shape.Size.Y()
		centre = centre.Add(at.Sub(centre).Mul(kg / above))
	}
	r.standsAndSleeps(900, boxes[0], height, unit)
}

// What shares the table joins the column's island, and must not bring it down.
func columnStandsOnATable(t testing.TB, d dice) {
	r, side := onGround(t), d.logarithmic(0.016, 0.3)
	length, kg := max(3, 12*side), woodDensity*side*side*side
	var top *world.Body
	for k := range d.from(5, 20) {
		top = r.add(box(side, side, side), v3{0.02*side*float32(k%3-1) - length/3, side * (float32(k) + 1.5), 0}, mass(kg))
	}
	table := r.add(box(length, side, length), y.Mul(side/2), mass(kg*d.logarithmic(10, 300)))
	switch d.IntN(4) {
	case 1:
		lid := r.add(box(2*side, side/5, 2*side), v3{length / 3, 1.1 * side, 0}, mass(kg))
		hinge := world.Hinge(lid, table, lid.Position().Add(x.Mul(side)), z)
		hinge.Collide = true
		r.join(hinge)
	case 2:
		speed := d.within(0.5, 4)
		r.add(ball(side/2), y.Mul(1.5*side), mass(kg/10), moving(x.Mul(speed)), spinning(z.Mul(-2*speed/side)))
	case 3:
		crate := length / 100
		for k := range d.from(100, 320) {
			r.add(box(crate, crate, crate), v3{length / 70 * float32(k%16+8), side + crate/2, length / 30 * float32(k/16-10)}, mass(kg/2))
		}
	}
	start := top.Position()
	r.run(600)
	between(t, "the move of the top cube, in sides", top.Position().Sub(start).Len()/side, 0, 0.15)
}

// crossedTower returns square storeys of wooden planks, each laid across the one below.
func (r rig) crossedTower(storeys, across int, width, thickness float32) (planks []*world.Body) {
	for k := range storeys * across {
		shape := box(width, thickness, 0.94*width/float32(across))
		at := v3{0, (float32(k/across) + 0.5) * thickness, width * ((float32(k%across)+0.5)/float32(across) - 0.5)}
		if k/across%2 == 1 {
			shape.Size[0], shape.Size[2], at[0], at[2] = shape.Size[2], shape.Size[0], at[2], at[0]
		}
		planks = append(planks, r.add(shape, at, wooden(shape)))
	}
	return planks
}

func masonryBearsABlock(t testing.TB, d dice) {
	r, width, storeys := onGround(t, sleepy), d.logarithmic(0.08, 3), d.count(6, 50)
	thickness := width * d.within(0.08, 0.2)
	planks, height := r.crossedTower(storeys, d.from(2, 8), width, thickness), float32(storeys)*thickness
	kg := d.logarithmic(0.05, 10) * float32(len(planks)) * planks[0].Mass()
	r.standsAndSleeps(600, r.add(box(0.8*width, 0.4*width, 0.8*width), y.Mul(height+0.2*width), mass(kg)), height, width)
}

func triangleStands(t testing.TB, d dice) {
	r, side, base, spacing := onGround(t, sleepy), d.logarithmic(0.03, 3), d.count(4, 30), d.within(1, 1.1)
	shape, starts := box(side, side, side), map[*world.Body]v3{}
	var top *world.Body
	for row := range base {
		for k := range base - row {
			at := v3{spacing * (float32(k) + float32(row-base)/2), float32(row) + 0.5, 0}.Mul(side)
			top = r.add(shape, at, wooden(shape))
			starts[top] = at
		}
	}
	r.run(600)
	var drift float32
	for body, start := range starts {
		drift = max(drift, sideways(body.Position(), start))
	}
	between(t, "the sinking of the top, in heights", (starts[top].Y()-top.Position().Y())/(float32(base)*side), -0.002, 0.005)
	between(t, "the largest drift, in sides", drift/side, 0, 0.1)
	equal(t, "bodies awake", r.Stats().Awake, 0)
}
