package tree

import (
	"slices"

	"github.com/cubes/cubes/internal/vec"
)

// Search is the scratch space of one goroutine's searches.
type Search struct{ nodes, found []int32 }

// Overlaps returns the ids of the boxes that meet the given one, give or take
// a rounding. It stops soon after finding more than limit. The result lasts
// until the next search.
func (s *Search) Overlaps(t *Tree, low, high vec.V3, limit int) []int32 {
	if t.root == 0 {
		return nil
	}
	p := newProbe(low, high)
	nodes, found := append(s.nodes[:0], t.root), s.found[:0]
	for i := 0; i < len(nodes) && len(found) <= limit; i++ {
		if n := &t.nodes[nodes[i]]; n.twig {
			found = n.appendHits(found, p)
		} else {
			nodes = n.appendHits(nodes, p)
		}
	}
	s.nodes, s.found = nodes, found
	return found
}

// appendHits writes every child and keeps those that hit, with no branch.
func (n *node) appendHits(to []int32, p probe) []int32 {
	to = slices.Grow(to, width)
	out := (*[width]int32)(to[len(to) : len(to)+width])
	hits := 0
	for i := 0; i < width; i += 4 {
		out[hits&(width-1)] = n.children[i]
		hits += p.hits(&n.boxes[i])
		out[hits&(width-1)] = n.children[i+1]
		hits += p.hits(&n.boxes[i+1])
		out[hits&(width-1)] = n.children[i+2]
		hits += p.hits(&n.boxes[i+2])
		out[hits&(width-1)] = n.children[i+3]
		hits += p.hits(&n.boxes[i+3])
	}
	return to[:len(to)+hits]
}

// Each calls visit with the id of each box that meets the given one.
func (t *Tree) Each(low, high vec.V3, visit func(id int32)) {
	if t.root != 0 {
		t.each(&t.nodes[t.root], newProbe(low, high), visit)
	}
}

func (t *Tree) each(n *node, p probe, visit func(id int32)) {
	for i, child := range n.children[:n.count] {
		switch {
		case p.hits(&n.boxes[i]) == 0:
		case n.twig:
			visit(child)
		default:
			t.each(&t.nodes[child], p, visit)
		}
	}
}
