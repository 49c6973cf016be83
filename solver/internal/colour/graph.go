// Package colour sorts constraints into sets whose members share no body, so
// that a set can be solved in any order, or all at once.
package colour

import (
	"math/bits"

	"github.com/cubes/cubes/internal/contact"
)

// Overflow is the set of constraints for which no colour was free. Its members
// may share bodies, and must be solved one by one.
const Overflow = 64

// Graph is a colouring that lasts from step to step. The zero value is empty.
type Graph[ID ~int32] struct {
	sets   [Overflow + 1][]ID
	places []place  // by ID
	taken  []uint64 // by body: the colours of its constraints
	count  int
	churn  int // additions since Sort
	spare  []ID
	keys   []uint8
}

type place struct {
	a, b    contact.BodyID
	index   int32
	colour  uint8
	present bool
}

// Len returns the number of constraints.
func (g *Graph[ID]) Len() int { return g.count }

// Set returns the members of a colour, or of Overflow.
func (g *Graph[ID]) Set(colour int) []ID { return g.sets[colour] }

// Has reports whether a constraint is in the graph.
func (g *Graph[ID]) Has(id ID) bool { return int(id) < len(g.places) && g.places[id].present }

// Add colours a constraint. Give zero for a body that cannot be pushed: any
// number may share it. Such constraints take the last colours, so that the
// ground has the last word in a sweep.
func (g *Graph[ID]) Add(id ID, a, b contact.BodyID) {
	g.places = contact.Cover(g.places, id)
	g.taken = contact.Cover(g.taken, max(a, b))
	free := ^(g.taken[a] | g.taken[b])
	colour := bits.TrailingZeros64(free)
	if free != 0 && (a == 0 || b == 0) {
		colour = bits.Len64(free) - 1
	}
	g.taken[a] |= 1 << colour
	g.taken[b] |= 1 << colour
	g.taken[0] = 0
	g.places[id] = place{a, b, int32(len(g.sets[colour])), uint8(colour), true}
	g.sets[colour] = append(g.sets[colour], id)
	g.count++
	g.churn++
}

// Remove takes out a constraint that is in the graph.
func (g *Graph[ID]) Remove(id ID) {
	p := g.places[id]
	g.taken[p.a] &^= 1 << p.colour
	g.taken[p.b] &^= 1 << p.colour
	set := g.sets[p.colour]
	last := set[len(set)-1]
	set[p.index], g.places[last].index = last, p.index
	g.sets[p.colour] = set[:len(set)-1]
	g.places[id].present = false
	g.count--
}
