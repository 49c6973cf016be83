package world_test

import (
	"fmt"
	"testing"

	"github.com/cubes/cubes/world"
)

// exhibit adds one of five small scenes, each of which takes its own path through the solver.
func (r rig) exhibit(k int) []*world.Body {
	at := v3{float32(k%8) * 16, 0, float32(k/8) * 16}
	switch k % 5 {
	case 0: // a stiff island
		return append(r.stack(at, 3), r.add(cube, at.Add(y.Mul(3.5)), mass(1000)))
	case 1: // on a kinematic body
		r.add(box(4, 1, 4), at.Add(y.Mul(0.5)), kinematic, spinning(y))
		return r.stack(at.Add(v3{1, 1, 0}), 2)
	case 2: // a fast pair
		return []*world.Body{r.add(box(2, 0.25, 0.25), at.Add(y.Mul(0.75)), spinning(z.Mul(40)))}
	case 3:
		a, b := r.add(ball(0.5), at.Add(y)), r.add(cube, at.Add(v3{1.5, 0.5, 0}))
		r.join(world.Ball(a, b, at.Add(v3{0.75, 1, 0})))
		return []*world.Body{a, b}
	default:
		var wall []*world.Body
		for column := range 20 {
			wall = append(wall, r.stack(at.Add(eighths(column%4*8, 0, column/4*8)), 4)...)
		}
		return wall
	}
}

func TestConcurrentBinsStepEachIslandAsIfAlone(t *testing.T) {
	const exhibits, ticks = 45, 8 // about 800 bodies
	r := onGround(t, workers(2))
	var all [exhibits][]*world.Body
	for k := range all {
		all[k] = r.exhibit(k)
	}
	r.run(ticks)
	equal(t, "stiff systems", r.Stats().StiffSystems >= exhibits/5, true)
	equal(t, "fewer barriers than sweeps", r.Stats().Barriers < 12, true)
	for _, k := range []int{0, 1, 2, 3, 24, 40, 41, 42, 43, 44} {
		alone := onGround(t)
		bodies := alone.exhibit(k)
		alone.run(ticks)
		for i, body := range bodies {
			equal(t, fmt.Sprint("the pose of body ", i, " in exhibit ", k), all[k][i].Pose(), body.Pose())
		}
	}
}
