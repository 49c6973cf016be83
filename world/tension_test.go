package world_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/cubes/cubes/world"
)

// The top link, of 1 kg, bears 7.75 tonnes, which needs far more substeps than the budget has.
func TestAChainPastItsBudgetOnlyStretches(t *testing.T) {
	const links, length = 250, 0.25
	r := inAir(t)
	var last *world.Body
	for k := range links {
		at := y.Mul(-length * (float32(k) + 0.5))
		link := r.add(ball(0.1), at, mass(1), intangible)
		r.join(world.Ball(link, last, at.Add(y.Mul(length/2))))
		r.join(world.Ball(r.add(ball(0.1), at.Sub(y.Mul(0.1)), mass(30), intangible), link, at))
		last = link
	}
	start, widest, highest := last.Position().Y(), float32(0), -inf
	for range 300 {
		r.run(1)
		widest, highest = max(widest, r.widestGap()), max(highest, last.Position().Y())
	}
	between(t, "the widest gap, in links", widest/length, 0, 0.2)
	between(t, "the highest that its end rose", highest, -inf, start)
	between(t, "its end's distance from the plumb line", sideways(last.Position(), v3{}), 0, 0.01)
}

func TestAChainTooShortForItsAnchorsStaysQuiet(t *testing.T) {
	for _, c := range []struct {
		links     int
		kg, short float32
	}{{6, 1, 0.1}, {6, 1, 1}, {6, 500, 1}, {3, 100, 1}} {
		r := inAir(t)
		end := r.chain(c.links, x, c.kg)
		def := world.Ball(end, nil, end.Position())
		def.FrameB.Position = def.FrameB.Position.Add(x.Mul(c.short))
		r.join(def)
		r.run(120)
		links, fastest := slices.Collect(r.Bodies()), float32(0)
		for range 300 {
			r.run(1)
			fastest = max(fastest, slices.Max(speedsOf(links)))
		}
		between(t, fmt.Sprintf("%+v: the top speed", c), fastest, 0, 0.1)
	}
}
