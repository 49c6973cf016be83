// Package graph keeps the pairs of geoms that are near each other. Adding or
// removing one takes constant time, however many a geom has.
package graph

import (
	"math/bits"

	"github.com/cubes/cubes/internal/contact"
)

// PairID indexes a pair. It is reused after the pair has gone.
type PairID int32

// Pair is two geoms. Its A is zero once it has been removed.
type Pair struct {
	contact.Touch       // with a zero ID while they do not touch
	Watch         int32 // for the owner's use
	slots         [2]int32
}

// Edge is a pair as one of its geoms sees it.
type Edge struct {
	Other    contact.GeomID
	Manifold contact.ID
	end      int32 // twice the pair, plus 1 if this geom is its B
}

// Pair returns the pair that the edge belongs to.
func (e Edge) Pair() PairID { return PairID(e.end >> 1) }

// Touch names the manifold of an edge of g.
func (e Edge) Touch(g contact.GeomID) contact.Touch {
	if e.end&1 == 0 {
		return contact.Touch{ID: e.Manifold, A: g, B: e.Other}
	}
	return contact.Touch{ID: e.Manifold, A: e.Other, B: g}
}

// list is a geom's run of Graph.edges. Its capacity is a power of two.
type list struct{ start, count, capacity int32 }

const firstCapacity = 8

// Graph holds pairs. The zero value is empty and ready to use.
type Graph struct {
	pairs     []Pair
	freePairs []PairID
	lists     []list // by geom
	edges     []Edge
	freeRuns  [32][]int32 // starts, by the logarithm of the capacity
}

// AddGeom makes room for the next geom id.
func (g *Graph) AddGeom() { g.lists = contact.Cover(g.lists, int32(len(g.lists))) }

// Len returns the number of pairs.
func (g *Graph) Len() int { return len(g.pairs) - len(g.freePairs) }

// Pair returns a pair's record, which moves when another is added.
func (g *Graph) Pair(id PairID) *Pair { return &g.pairs[id] }

// Edges returns a geom's edges, which change when a pair is added or removed.
func (g *Graph) Edges(geom contact.GeomID) []Edge {
	l := g.lists[geom]
	return g.edges[l.start : l.start+l.count]
}

// Add pairs two geoms.
func (g *Graph) Add(a, b contact.GeomID) PairID {
	id := PairID(len(g.pairs))
	if last := len(g.freePairs) - 1; last >= 0 {
		id, g.freePairs = g.freePairs[last], g.freePairs[:last]
	} else {
		g.pairs = contact.Cover(g.pairs, id)
	}
	g.pairs[id] = Pair{
		Touch: contact.Touch{A: a, B: b},
		slots: [2]int32{g.link(a, Edge{Other: b, end: int32(2 * id)}), g.link(b, Edge{Other: a, end: int32(2*id + 1)})},
	}
	return id
}

// Remove parts a pair.
func (g *Graph) Remove(id PairID) {
	p := &g.pairs[id]
	g.unlink(p.A, p.slots[0])
	g.unlink(p.B, p.slots[1])
	*p = Pair{}
	g.freePairs = append(g.freePairs, id)
}

// SetManifold gives a pair a manifold, or with zero takes it away.
func (g *Graph) SetManifold(id PairID, manifold contact.ID) {
	p := &g.pairs[id]
	p.ID = manifold
	g.Edges(p.A)[p.slots[0]].Manifold = manifold
	g.Edges(p.B)[p.slots[1]].Manifold = manifold
}

// Release frees the room that a geom with no pairs left had for them.
func (g *Graph) Release(geom contact.GeomID) {
	g.free(g.lists[geom])
	g.lists[geom] = list{}
}

func (g *Graph) link(geom contact.GeomID, e Edge) (slot int32) {
	l := &g.lists[geom]
	if l.count == l.capacity {
		capacity := max(2*l.capacity, firstCapacity)
		start := g.allocate(capacity)
		copy(g.edges[start:], g.Edges(geom))
		g.free(*l)
		l.start, l.capacity = start, capacity
	}
	g.edges[l.start+l.count] = e
	l.count++
	return l.count - 1
}

func (g *Graph) unlink(geom contact.GeomID, slot int32) {
	l := &g.lists[geom]
	l.count--
	last := g.edges[l.start+l.count]
	g.edges[l.start+slot] = last
	g.pairs[last.Pair()].slots[last.end&1] = slot
}

func (g *Graph) allocate(capacity int32) (start int32) {
	runs := &g.freeRuns[bits.Len32(uint32(capacity))]
	if last := len(*runs) - 1; last >= 0 {
		start, *runs = (*runs)[last], (*runs)[:last]
		return start
	}
	start = int32(len(g.edges))
	g.edges = contact.Cover(g.edges, start+capacity-1)
	return start
}

func (g *Graph) free(l list) {
	if l.capacity > 0 {
		runs := &g.freeRuns[bits.Len32(uint32(l.capacity))]
		*runs = append(*runs, l.start)
	}
}
