package world_test

import (
	"testing"

	"github.com/cubes/cubes/world"
)

// holds runs a world in which no joint may break, and returns their forces.
func (r rig) holds(joints int) (forces []v3) {
	r.t.Helper()
	for k := range 120 {
		if r.run(1); r.Stats().Joints != joints {
			r.t.Fatalf("after tick %d, %d joints of %d are left", k+1, r.Stats().Joints, joints)
		}
	}
	for joint := range r.Joints() {
		force, _ := joint.Feedback()
		forces = append(forces, force)
	}
	return forces
}

// Each hinge bears about half of 245 N, and a little sideways.
func TestADoorHoldsOnHingesRatedOverItsLoad(t *testing.T) {
	const kg, rating = 25, 175
	hung := func(t *testing.T, ticks int) rig {
		r := inAir(t)
		door := r.add(box(0.9, 2, 0.04), v3{0.45, 1, 0}, mass(kg))
		for _, height := range []float32{0.2, 1.8} {
			r.join(breakable(world.Hinge(door, nil, y.Mul(height), y), rating, 0))
		}
		r.run(ticks)
		return r
	}
	for name, start := range map[string]func(*testing.T) rig{
		"new": func(t *testing.T) rig { return hung(t, 0) },
		"from its definitions": func(t *testing.T) rig {
			r := inAir(t)
			for old := range hung(t, 60).Bodies() {
				door, err := r.AddBody(old.Def())
				must(t, err)
				for hinge := range old.Joints() {
					def := hinge.Def()
					def.A = door
					r.join(def)
				}
			}
			return r
		},
		"from bytes": func(t *testing.T) rig {
			r, _ := open(t, hung(t, 60).bytes())
			return r
		},
		"from another engine's bytes": func(t *testing.T) rig {
			r, _ := open(t, ofAnotherEngine(hung(t, 60).bytes()))
			return r
		},
	} {
		t.Run(name, func(t *testing.T) {
			forces := start(t).holds(2)
			aboutVec(t, "the sum of the hinges' forces", forces[0].Add(forces[1]), y.Mul(kg*g), 1)
		})
	}
}

func TestAChainHoldsAtHalfAgainItsLoad(t *testing.T) {
	const links, load = 30, 30 * g
	r := inAir(t)
	var last *world.Body
	for k := range links {
		top := y.Mul(-0.5 * float32(k))
		link := r.add(box(0.1, 0.5, 0.1), top.Sub(y.Mul(0.25)), mass(1))
		r.join(breakable(world.Ball(link, last, top), 1.5*load, 0))
		last = link
	}
	start := last.Position()
	force := r.holds(links)[0]
	aboutVec(t, "the force at the top", force, y.Mul(load), 0.02*load)
	between(t, "the fall of its end", start.Y()-last.Position().Y(), -0.01, 0.05)
}

func TestAWeldedBeamHoldsAtHalfAgainItsLoad(t *testing.T) {
	const parts, length = 10, 0.5
	const moment = parts * g * parts * length / 2 // at the wall
	r := inAir(t)
	var last *world.Body
	for k := range parts {
		part := r.add(box(length, 0.2, 0.2), x.Mul(length*(float32(k)+0.5)), mass(1))
		r.join(breakable(world.Fixed(part, last), 0, 1.5*moment))
		last = part
	}
	force := r.holds(parts)[0]
	aboutVec(t, "the force at the wall", force, y.Mul(parts*g), 0.02*parts*g)
	between(t, "the fall of its end", -last.Position().Y(), -0.01, 0.05)
}
