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

const (
	// Pairs and edges are allocated a page at a time, so growth copies nothing
	// and leaves no garbage.
	pairsPerPage, edgesPerPage = 512, 2048
	firstCapacity              = 8
)

// Graph holds pairs. The zero value is empty and ready to use.
type Graph struct {
	pages     []*[pairsPerPage]Pair
	count     int
	freePairs []PairID
	edges     [][]Edge     // by geom; each capacity is a power of two
	unused    []Edge       // the rest of the last page
	freeRuns  [32][][]Edge // by the bit length of the capacity
}

// AddGeom makes room for the next geom id.
func (g *Graph) AddGeom() { g.edges = contact.Cover(g.edges, int32(len(g.edges))) }

// Len returns the number of pairs.
func (g *Graph) Len() int { return g.count }

// Pair returns a pair's record.
func (g *Graph) Pair(id PairID) *Pair {
	return &g.pages[uint32(id)/pairsPerPage][uint32(id)%pairsPerPage]
}

// Edges returns a geom's edges, which change when a pair is added or removed.
func (g *Graph) Edges(geom contact.GeomID) []Edge { return g.edges[geom] }

// Add pairs two geoms.
func (g *Graph) Add(a, b contact.GeomID) PairID {
	id := PairID(g.count)
	if last := len(g.freePairs) - 1; last >= 0 {
		id, g.freePairs = g.freePairs[last], g.freePairs[:last]
	} else if id%pairsPerPage == 0 {
		g.pages = append(g.pages, new([pairsPerPage]Pair))
	}
	g.count++
	*g.Pair(id) = Pair{
		Touch: contact.Touch{A: a, B: b},
		slots: [2]int32{g.link(a, Edge{Other: b, end: int32(2 * id)}), g.link(b, Edge{Other: a, end: int32(2*id + 1)})},
	}
	return id
}

// Remove parts a pair.
func (g *Graph) Remove(id PairID) {
	p := g.Pair(id)
	g.unlink(p.A, p.slots[0])
	g.unlink(p.B, p.slots[1])
	*p = Pair{}
	g.count--
	g.freePairs = append(g.freePairs, id)
}

// SetManifold gives a pair a manifold, or with zero takes it away.
func (g *Graph) SetManifold(id PairID, manifold contact.ID) {
	p := g.Pair(id)
	p.ID = manifold
	g.edges[p.A][p.slots[0]].Manifold = manifold
	g.edges[p.B][p.slots[1]].Manifold = manifold
}

// Release frees the room that a geom had for its edges.
func (g *Graph) Release(geom contact.GeomID) {
	if run := g.edges[geom]; run != nil {
		runs := &g.freeRuns[bits.Len32(uint32(cap(run)))]
		*runs, g.edges[geom] = append(*runs, run[:0]), nil
	}
}

func (g *Graph) link(geom contact.GeomID, e Edge) (slot int32) {
	if old := g.edges[geom]; len(old) == cap(old) {
		g.Release(geom)
		g.edges[geom] = append(g.allocate(max(2*cap(old), firstCapacity)), old...)
	}
	g.edges[geom] = append(g.edges[geom], e)
	return int32(len(g.edges[geom]) - 1)
}

func (g *Graph) unlink(geom contact.GeomID, slot int32) {
	edges := &g.edges[geom]
	last := (*edges)[len(*edges)-1]
	(*edges)[slot] = last
	*edges = (*edges)[:len(*edges)-1]
	g.Pair(last.Pair()).slots[last.end&1] = slot
}

// allocate returns an empty run of edges.
func (g *Graph) allocate(capacity int) (run []Edge) {
	runs := &g.freeRuns[bits.Len32(uint32(capacity))]
	if last := len(*runs) - 1; last >= 0 {
		run, *runs = (*runs)[last], (*runs)[:last]
		return run
	}
	if len(g.unused) < capacity {
		g.unused = make([]Edge, max(capacity, edgesPerPage))
	}
	run, g.unused = g.unused[:0:capacity], g.unused[capacity:]
	return run
}
