package convex

import (
	"math"

	"github.com/cubes/cubes/internal/vec"
)

// vertex is a point of the difference A - B, with the point of B that made it.
type vertex struct {
	w, onB vec.D3
	a, b   uint8 // the corners of each, if they have any
}

// Corners is a simplex by the corners of two polytopes, which outlasts their poses.
// A search that starts from the last one usually ends in a single step.
type Corners struct {
	Count uint8
	A, B  [3]uint8
}

// recall sets the simplex to those corners, if there are any.
func (s *simplex) recall(p *pair, corners *Corners) {
	for i := range min(int(corners.Count), len(corners.A)) {
		a, b := corners.A[i], corners.B[i]
		onB := p.b.corner(b)
		s.vertices[i], s.count = vertex{p.a.corner(a).Sub(onB), onB, a, b}, i+1
	}
}

// face returns the normal of a simplex that is a triangle, on the side of a guess, if the
// origin is over it or under it. It then sets the weights of that point.
func (s *simplex) face(guess vec.D3) (normal vec.D3, ok bool) {
	if s.count != 3 {
		return normal, false
	}
	a, b, c := s.vertices[0].w, s.vertices[1].w, s.vertices[2].w
	normal = b.Sub(a).Cross(c.Sub(a))
	u, v, w := b.Cross(c).Dot(normal), c.Cross(a).Dot(normal), a.Cross(b).Dot(normal)
	if !(u > 0 && v > 0 && w > 0) {
		return normal, false
	}
	per := 1 / (u + v + w)
	s.weights[0], s.weights[1], s.weights[2] = u*per, v*per, w*per
	return normal.Scale(math.Copysign(1, normal.Dot(guess)) / normal.Len()), true
}

func (s *simplex) record(corners *Corners) {
	corners.Count = uint8(min(s.count, len(corners.A)))
	for i := range corners.Count {
		corners.A[i], corners.B[i] = s.vertices[i].a, s.vertices[i].b
	}
}

// simplex is up to four vertices, and the weights that give its nearest point.
type simplex struct {
	vertices [4]vertex
	weights  [4]float64
	count    int
}

func (s *simplex) add(v vertex) {
	s.vertices[s.count] = v
	s.count++
}

// reduce returns the way from a target to the nearest point of the simplex,
// and drops the vertices that this point does not need. If the target is
// inside it returns zero, and drops the last.
func (s *simplex) reduce(target vec.D3) vec.D3 {
	v := &s.vertices
	var nearest vec.D3
	var weights [4]float64
	switch s.count {
	case 1:
		s.weights[0] = 1
		return v[0].w.Sub(target)
	case 2:
		nearest, weights[1] = nearestOnSegment(v[0].w.Sub(target), v[1].w.Sub(target))
		weights[0] = 1 - weights[1]
	case 3:
		nearest, weights[0], weights[1], weights[2] = nearestOnTriangle(v[0].w.Sub(target), v[1].w.Sub(target), v[2].w.Sub(target))
	default:
		// The last vertex brought the simplex nearer, so it is part of the answer.
		apex, least := v[3].w.Sub(target), 1e300
		base := [3]vec.D3{v[0].w.Sub(target), v[1].w.Sub(target), v[2].w.Sub(target)}
		for i, j, k := 1, 2, 0; k < 3; i, j, k = j, k, k+1 {
			normal := base[i].Sub(apex).Cross(base[j].Sub(apex))
			if normal.Dot(apex)*normal.Dot(base[k].Sub(apex)) < 0 {
				continue
			}
			if p, a, b, c := nearestOnTriangle(base[i], base[j], apex); p.LenSq() < least {
				nearest, least = p, p.LenSq()
				weights[i], weights[j], weights[k], weights[3] = a, b, 0, c
			}
		}
		if least == 1e300 {
			s.count = 3
			return vec.D3{}
		}
	}
	kept := 0
	for i, weight := range weights[:s.count] {
		if weight > 0 {
			if kept != i {
				v[kept] = v[i]
			}
			s.weights[kept] = weight
			kept++
		}
	}
	s.count = kept
	return nearest
}

// witness returns the point of B that is part of the nearest point.
func (s *simplex) witness() (onB vec.D3) {
	for i := range s.count {
		onB = onB.AddScaled(s.vertices[i].onB, s.weights[i])
	}
	return onB
}

// nearestOnSegment returns the point nearest the origin, and the weight of b.
func nearestOnSegment(a, b vec.D3) (vec.D3, float64) {
	ab := b.Sub(a)
	along, lengthSq := -a.Dot(ab), ab.LenSq()
	switch {
	case !(along > 0):
		return a, 0
	case along >= lengthSq:
		return b, 1
	}
	t := along / lengthSq
	return a.AddScaled(ab, t), t
}

// nearestOnTriangle returns the point nearest the origin, and the weights of
// the corners. Where the origin's weight for a corner is negative, the point
// may lie on the opposite edge.
func nearestOnTriangle(a, b, c vec.D3) (nearest vec.D3, wa, wb, wc float64) {
	ab, ac := b.Sub(a), c.Sub(a)
	normal := ab.Cross(ac)
	whole, turned := normal.LenSq(), normal.Cross(a)
	v, w := ac.Dot(turned.Neg()), ab.Dot(turned)
	u := whole - v - w
	if u > 0 && v > 0 && w > 0 {
		per := 1 / whole
		return normal.Scale(normal.Dot(a) * per), float64(u * per), float64(v * per), float64(w * per)
	}
	least := 1e300
	if !(w > 0) {
		nearest, wb = nearestOnSegment(a, b)
		wa, least = 1-wb, nearest.LenSq()
	}
	if !(v > 0) {
		if p, t := nearestOnSegment(a, c); p.LenSq() < least {
			nearest, least, wa, wb, wc = p, p.LenSq(), 1-t, 0, t
		}
	}
	if !(u > 0) {
		if p, t := nearestOnSegment(b, c); p.LenSq() < least {
			nearest, wa, wb, wc = p, 0, 1-t, t
		}
	}
	return nearest, wa, wb, wc
}
