package kernel

import "github.com/cubes/cubes/internal/vec"

// A joint passes on no more than its rating times the step, however many substeps that has.
// If it lacks more as the step ends, it breaks. A blow may spend the whole allowance at once.
// A new joint gets it a substep at a time: the first joint that a sweep meets takes all of a
// load, and must hand on to its neighbours what it cannot bear.

// allowance is the size of impulse that a joint may pass on.
type allowance struct {
	left, perSubstep vec.Floats
}

// start takes a rating, or zero for none.
func (a *allowance) start(lane int, rating float32, isNew bool, p *Params) {
	switch a.left[lane], a.perSubstep[lane] = vec.Huge, 0; {
	case !(rating > 0 && rating < vec.Huge):
	case isNew:
		a.left[lane], a.perSubstep[lane] = 0, rating*p.Substep
	default:
		a.left[lane] = rating * p.Step
	}
}

// spend ends a substep, and begins the next.
func (a *allowance) spend(lane int, size float32) {
	a.left[lane] = vec.Max(a.left[lane]-size, 0) + a.perSubstep[lane]
}

// share returns how much of an impulse is within it.
func (a *allowance) share(lane int, size float32) float32 {
	if size > a.left[lane] {
		return a.left[lane] / size
	}
	return 1
}

func (g *GeneralBatch) canBreak(lane int) bool {
	return vec.Min(g.linear.left[lane], g.angular.left[lane]) < vec.Huge/2
}

// sizes returns how large the rows' linear impulse is, and their angular one
// about the anchor.
func (g *GeneralBatch) sizes(lane int, impulses [jointRows]float32) (linear, angular float32) {
	var slides, turns vec.V3
	for k := range jointRows {
		if r := g.rows[k].jacobian(lane); r.isSlide() {
			slides = slides.AddScaled(r.linear, impulses[k])
		} else {
			turns = turns.AddScaled(r.angularA, impulses[k])
		}
	}
	return slides.Len(), turns.Len()
}

func (g *GeneralBatch) spend(lane int) {
	linear, angular := g.sizes(lane, g.impulses(lane))
	g.linear.spend(lane, linear)
	g.angular.spend(lane, angular)
}

// bearable returns the share of a substep's impulses that a joint can still pass on.
func (g *GeneralBatch) bearable(lane int, impulses [jointRows]float32) float32 {
	linear, angular := g.sizes(lane, impulses)
	return vec.Min(g.linear.share(lane, linear), g.angular.share(lane, angular))
}
