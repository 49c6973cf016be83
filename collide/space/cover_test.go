package space

import (
	"testing"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

func TestBoxesThatLieInEachOtherAreNotAllTriedAsCovers(t *testing.T) {
	cube := collide.Box{Size: vec3{1, 1, 1}}
	for _, count := range []int{2 * fewNeighbours, 2 * fewEdges} {
		r := newRig(1)
		boxes := []store.GeomID{r.add(cube, collide.Pose{}, dynamic())}
		add := func(offset vec.V3) {
			p := dynamic()
			p.offset.Position = offset
			boxes = append(boxes, r.addTo(r.owner(boxes[0]), cube, p))
		}
		for k := 1; k < count; k++ {
			add(vec.V3{Z: float32(k) / 1000})
		}
		add(vec.V3{X: 1})
		other := r.add(cube, collide.Pose{Position: vec3{0.5, 1, 0}}, dynamic())
		r.collide(t)

		c := collider{state: r.Store, trees: &r.Trees}
		const slack = 0.002
		for _, probe := range []struct {
			face    face
			centre  vec.V3
			covered bool
			tried   int
		}{
			{face{boxes[0], 1, false}, vec.V3{Y: 0.5 + slack}, false, 0},
			{face{boxes[0], 0, true}, vec.V3{X: -0.5 - slack}, false, 0},
			{face{boxes[0], 0, false}, vec.V3{X: 0.5 + slack}, true, 1},
			{face{boxes[0], 2, true}, vec.V3{Z: -0.5 - slack}, false, 0},
			{face{boxes[5], 2, true}, vec.V3{Z: -0.5 - 0.0015}, true, 5},
		} {
			if covered := c.isCovered(probe.face, other, probe.centre, slack/2); covered != probe.covered || len(c.neighbours) != probe.tried {
				t.Errorf("among %d boxes, %+v: got %v, with %d to try", count, probe, covered, len(c.neighbours))
			}
		}
	}
}
