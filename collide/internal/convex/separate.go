package convex

import (
	"math"

	"github.com/cubes/cubes/internal/vec"
)

// These are shares of a pair's size.
const (
	// A distance is good once it is known to within precision.
	precision = 4e-6
	// Cores nearer than touching have no direction between them.
	touching = 1e-8
	// clearance is how far overlapping cores are lifted apart, to be measured.
	clearance = 1e-4
	// An overlap past shallow may have a shorter way out in another direction.
	shallow = 0.03
)

const maxIterations, maxDescents = 48, 12

// separation is the gap between two solids along an axis.
type separation struct {
	normal vec.D3 // from B to A
	gap    float64
	onB    vec.D3 // the witness; A's lies gap along the normal from it
	// far says that the axis keeps the solids out of range for the rest of the
	// step. The search ended there, so gap is only a lower bound.
	far bool
}

// pair is two solids, of which A is on its way.
type pair struct {
	a, b         *Solid
	displacement vec.D3  // in what is left of the step
	reach        float64 // the widest gap that is of interest
	size         float64
	last         *Corners // of the last search; nil unless both are polytopes
}

func newPair(a, b *Solid, displacement vec.D3, reach float64) pair {
	size := lesser(a.inner, b.inner)
	if size == 0 {
		size = greater(greater(a.inner, b.inner), 1e-3*lesser(a.outer, b.outer))
	}
	return pair{a, b, displacement, reach, size, nil}
}

// Unlike the builtins, these spend no time on NaN and signed zero.
func lesser(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

func greater(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

// lowest returns the point of the difference that lies least far along an axis.
func (p *pair) lowest(axis vec.D3) vertex {
	onB := p.b.support(axis)
	onA := p.a.support(axis.Neg())
	return vertex{onA.Sub(onB), onB, p.a.vertex, p.b.vertex}
}

// gapAlong returns the gap between the solids' shadows on a unit axis.
func (p *pair) gapAlong(axis vec.D3) float64 {
	return p.lowest(axis).w.Dot(axis) - (p.a.radius + p.b.radius)
}

// closing returns what the rest of the step takes off the gap along an axis.
func (p *pair) closing(axis vec.D3) float64 { return greater(-p.displacement.Dot(axis), 0) }

func (p *pair) isFar(axis vec.D3, gap float64) bool { return gap-p.closing(axis) > p.reach }

// separate returns the axis with the widest gap, starting from a unit guess.
func (p *pair) separate(guess vec.D3) separation {
	// A cylinder that is deep on its side may have a shorter way out past a cap.
	if s, ok := p.separateRound(guess); ok && s.gap+p.a.radius+p.b.radius > -shallow*p.size {
		return s
	}
	return p.polishSide(p.search(guess))
}

func (p *pair) search(guess vec.D3) separation {
	var s simplex
	if p.last != nil {
		s.recall(p, p.last)
	}
	face, onFace := s.face(guess)
	if onFace {
		guess = face
	}
	first, radii := p.lowest(guess), p.a.radius+p.b.radius
	best := separation{normal: guess, gap: first.w.Dot(guess)}
	if p.isFar(guess, best.gap-radii) {
		return separation{normal: guess, gap: best.gap - radii, far: true}
	}
	if s.count == 0 {
		s.add(first)
	}
	deep := -shallow * p.size
	switch {
	case onFace && best.gap > deep && s.vertices[0].w.Dot(face)-best.gap <= precision*p.size:
		best.onB = s.witness() // the same features still meet
	case (best.gap <= 0 && best.gap > deep) || !p.gjk(&s, vec.D3{}, &best):
		p.descend(&s, &best)
	}
	if best.gap < deep && p.expand(&best) {
		s = simplex{vertices: [4]vertex{p.lowest(best.normal)}, count: 1}
		p.descend(&s, &best)
	}
	if p.last != nil {
		s.record(p.last)
	}
	best.gap, best.onB = best.gap-radii, best.onB.AddScaled(best.normal, p.b.radius)
	return best
}

// gjk is the method of Gilbert, Johnson and Keerthi, for the cores. It finds
// the point of the difference that is nearest a target, and puts the gap along
// that direction in best. If the target is inside it returns false, and leaves
// in best the widest gap that it saw.
func (p *pair) gjk(s *simplex, target vec.D3, best *separation) bool {
	radii, previous := p.a.radius+p.b.radius, math.Inf(1)
	for i := 0; ; i++ {
		nearest := s.reduce(target)
		distance := nearest.Len()
		if !(distance > touching*p.size) {
			return false
		}
		axis := nearest.Scale(1 / distance)
		next := p.lowest(axis)
		gap := next.w.Dot(axis)
		if p.isFar(axis, gap-radii) {
			*best = separation{normal: axis, gap: gap, far: true}
			return true
		}
		if gap > best.gap {
			best.normal, best.gap = axis, gap
		}
		converged := distance-(gap-target.Dot(axis)) <= precision*p.size
		if converged {
			best.normal, best.gap = axis, gap
		}
		if converged || distance >= previous || i == maxIterations {
			best.onB = s.witness()
			return true
		}
		previous = distance
		s.add(next)
	}
}

// descend finds the nearest way out for cores that overlap. It lifts A clear
// along the best axis so far, and takes the direction between the two as the
// next. The gap along that is never less, and for flat faces it is soon exact.
func (p *pair) descend(s *simplex, best *separation) {
	for range maxDescents {
		from, lift := best.normal, float64(clearance*p.size)-lesser(best.gap, 0)
		if !p.gjk(s, from.Scale(-lift), best) {
			best.onB = p.b.support(best.normal)
			return
		}
		if best.far || best.gap > 0 && p.gjk(s, vec.D3{}, best) {
			return
		}
		if lift*best.normal.Sub(from).Len() <= clearance*p.size {
			return
		}
	}
}
