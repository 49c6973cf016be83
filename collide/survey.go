package collide

import (
	"slices"

	"github.com/cubes/cubes/collide/internal/kernel"
	"github.com/cubes/cubes/collide/internal/tree"
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

// scout is a worker's means of finding one geom's new neighbours.
type scout struct {
	space  *Space
	geom   contact.GeomID
	known  []uint64 // a bit for the geom and for each that it is paired with
	found  []contact.GeomID
	search tree.Search
}

func (s *Space) scout(worker int) *scout {
	if s.broad.scouts[worker] == nil {
		s.broad.scouts[worker] = &scout{space: s}
	}
	sc := s.broad.scouts[worker]
	for len(sc.known)*64 < len(s.geoms) {
		sc.known = append(sc.known, 0)
	}
	return sc
}

func (s *Space) surveyQueue(lo, hi, worker int) {
	sc := s.scout(worker)
	for ; lo < hi; lo += surveyGrain {
		kept := &s.broad.reports[lo/surveyGrain]
		r := report{kept.stale[:0], kept.fresh[:0], kept.crowded[:0]}
		for _, g := range s.broad.wave[lo:min(lo+surveyGrain, hi)] {
			if s.geoms[g].body != 0 {
				sc.survey(g, &r)
			}
		}
		*kept = r
	}
}

// survey reports the pairs that a geom has lost and gained.
func (sc *scout) survey(g contact.GeomID, r *report) {
	s := sc.space
	info, edges := &s.geoms[g], s.pairs.Edges(g)
	for _, e := range edges {
		if !s.near(g, e.Other) || info.refiltered && !s.allowed(info, &s.geoms[e.Other]) {
			r.stale = append(r.stale, e.Pair())
		}
	}
	sc.begin(g)
	limit := len(edges) + crowd
	// Statics come first, so that even a crowd keeps its floor.
	if sc.findStatic(limit) > limit || sc.findMoving(limit) > limit {
		r.crowded = append(r.crowded, g)
	}
	for _, other := range sc.end() {
		r.fresh = append(r.fresh, proposal{g, other})
	}
}

func (sc *scout) begin(g contact.GeomID) {
	sc.geom, sc.found = g, sc.found[:0]
	sc.known[g>>6] |= 1 << (g & 63)
	for _, e := range sc.space.pairs.Edges(g) {
		sc.known[e.Other>>6] |= 1 << (e.Other & 63)
	}
}

// end returns the new neighbours. They are sorted so that the simulation does
// not depend on the trees' shape, which a query can change.
func (sc *scout) end() []contact.GeomID {
	sc.known[sc.geom>>6] = 0
	for _, e := range sc.space.pairs.Edges(sc.geom) {
		sc.known[e.Other>>6] = 0
	}
	slices.Sort(sc.found)
	return sc.found
}

// findStatic and findMoving return how many geoms they came across. If that
// is over the limit, they keep none.
func (sc *scout) findStatic(limit int) int {
	s := sc.space
	if s.geoms[sc.geom].static {
		return 0
	}
	for _, plane := range s.planes {
		if s.reaches(plane, &s.fat[sc.geom]) {
			sc.consider(plane)
		}
	}
	return sc.findIn(&s.static, limit)
}

func (sc *scout) findMoving(limit int) int {
	s := sc.space
	if s.geoms[sc.geom].kind != planeKind {
		return sc.findIn(&s.moving, limit)
	}
	if len(s.geoms) <= limit {
		for g := range contact.GeomID(len(s.geoms)) {
			if info := &s.geoms[g]; info.body != 0 && !info.static && s.reaches(sc.geom, &s.fat[g]) {
				sc.consider(g)
			}
		}
	}
	return len(s.geoms)
}

func (sc *scout) findIn(t *tree.Tree, limit int) int {
	fat := &sc.space.fat[sc.geom]
	ids := sc.search.Overlaps(t, fat.Min, fat.Max, limit)
	if len(ids) <= limit {
		for _, id := range ids {
			sc.consider(contact.GeomID(id))
		}
	}
	return len(ids)
}

func (sc *scout) consider(other contact.GeomID) {
	if sc.known[other>>6]&(1<<(other&63)) == 0 && sc.claims(other) {
		sc.found = append(sc.found, other)
	}
}

// claims reports whether a new pair is allowed, and this geom's to make. When
// both are surveyed, it falls to the one that can move, or else the earlier.
func (sc *scout) claims(other contact.GeomID) bool {
	a, b := &sc.space.geoms[sc.geom], &sc.space.geoms[other]
	if b.queued && !b.static && (a.static || other < sc.geom) {
		return false
	}
	return sc.space.allowed(a, b)
}

// near reports whether two geoms' fat boxes overlap.
func (s *Space) near(a, b contact.GeomID) bool {
	p, q := &s.fat[a], &s.fat[b]
	switch {
	case s.geoms[a].kind == planeKind:
		return s.reaches(a, q)
	case s.geoms[b].kind == planeKind:
		return s.reaches(b, p)
	}
	return p.Min.X <= q.Max.X && q.Min.X <= p.Max.X &&
		p.Min.Y <= q.Max.Y && q.Min.Y <= p.Max.Y &&
		p.Min.Z <= q.Max.Z && q.Min.Z <= p.Max.Z
}

// reaches reports whether any of a box is inside a plane.
func (s *Space) reaches(plane contact.GeomID, box *kernel.Bounds) bool {
	place := &s.places[plane]
	normal := place.Rotation.Rotate(s.forms[plane].Half)
	low, high := box.Min.Sub(place.Position).Mul(normal), box.Max.Sub(place.Position).Mul(normal)
	return low.Min(high).Dot(vec.Splat(1)) <= 0
}
