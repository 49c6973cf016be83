// Package tree finds which of many boxes meet a box or a ray.
//
// It is a bounding volume hierarchy with eight children to a node. A box that
// stays among its siblings moves in place, and a stray is inserted afresh, as
// in Guttman's R-tree. When many changes have worn the tree, it is rebuilt.
package tree

import (
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

const (
	width = 8
	// stretch is how much a twig may grow before a moving box must leave it.
	stretch = 1.4
	// lifetime is how many changes for each box a tree takes between builds.
	lifetime = 4
	// waiting is the node of a box that has not been inserted yet.
	waiting = -1
)

type node struct {
	boxes    [width]box
	children [width]int32 // ids in a twig, and otherwise nodes
	count    int32
	twig     bool
	above    seat
	maxGirth float32
}

// seat is a place for a box: a slot of a node, or an index of Tree.pending.
type seat struct{ node, slot int32 }

// item is a box with its id or node.
type item struct {
	box   box
	child int32
}

// Tree holds boxes by small ids. The zero value is empty and ready to use.
type Tree struct {
	nodes   []node // node 0 stands for none
	free    []int32
	root    int32
	seats   []seat // by id
	pending []item
	size    int
	wear    int
	builder builder
}

// Add puts in a box, which searches find after the next Flush.
func (t *Tree) Add(id int32, low, high vec.V3) {
	last := int32(len(t.pending))
	t.seats, t.pending = contact.Cover(t.seats, id), contact.Cover(t.pending, last)
	t.seats[id], t.pending[last] = seat{waiting, last}, item{pack(low, high), id}
	t.size++
}

// Remove takes out a box.
func (t *Tree) Remove(id int32) {
	t.size--
	at := t.seats[id]
	if at.node != waiting {
		t.wear++
		t.vacate(at)
		return
	}
	last := t.pending[len(t.pending)-1]
	t.pending[at.slot], t.seats[last.child] = last, at
	t.pending = t.pending[:len(t.pending)-1]
}

// Move changes a box.
func (t *Tree) Move(id int32, low, high vec.V3) {
	b, at := pack(low, high), t.seats[id]
	if at.node == waiting {
		t.pending[at.slot].box = b
		return
	}
	t.wear++
	twig := &t.nodes[at.node]
	twig.boxes[at.slot] = b
	if all := twig.bounds(); twig.count > 1 && all.girth() <= twig.maxGirth {
		t.refit(twig, all)
		return
	}
	t.vacate(at)
	t.insert(item{b, id})
}

// Flush readies the tree for searches. It writes nothing if nothing changed.
func (t *Tree) Flush() {
	switch {
	case len(t.pending) > t.size/4 || t.wear > lifetime*t.size:
		t.rebuild()
	case len(t.pending) > 0:
		for _, it := range t.pending {
			t.insert(it)
		}
		t.wear += len(t.pending)
		t.pending = t.pending[:0]
	}
}

func (n *node) bounds() box {
	b := &n.boxes
	return b[0].union(b[1]).union(b[2].union(b[3])).union(b[4].union(b[5]).union(b[6].union(b[7])))
}

func (n *node) clear() {
	n.count = 0
	for i := range n.boxes {
		n.boxes[i] = box{nothing, nothing, nothing}
	}
}

// refit passes a node's new bounds up the tree.
func (t *Tree) refit(n *node, bounds box) {
	for n.above.node != 0 {
		parent := &t.nodes[n.above.node]
		if parent.boxes[n.above.slot] == bounds {
			return
		}
		parent.boxes[n.above.slot] = bounds
		n, bounds = parent, parent.bounds()
	}
}

func (t *Tree) newNode(twig bool) int32 {
	var index int32
	if last := len(t.free) - 1; last >= 0 {
		index, t.free = t.free[last], t.free[:last]
	} else {
		index = max(int32(len(t.nodes)), 1)
		t.nodes = contact.Cover(t.nodes, index)
	}
	n := &t.nodes[index]
	n.twig, n.above = twig, seat{}
	n.clear()
	return index
}

// put seats an item.
func (t *Tree) put(at seat, it item) {
	n := &t.nodes[at.node]
	n.boxes[at.slot], n.children[at.slot] = it.box, it.child
	if n.twig {
		t.seats[it.child] = at
	} else {
		t.nodes[it.child].above = at
	}
}

// adopt gives an item to a node that has room.
func (t *Tree) adopt(index int32, it item) {
	t.put(seat{index, t.nodes[index].count}, it)
	t.nodes[index].count++
}

// seal returns a node whose children have changed as an item for its parent.
func (t *Tree) seal(index int32) item {
	n := &t.nodes[index]
	bounds := n.bounds()
	n.maxGirth = stretch * bounds.girth()
	return item{bounds, index}
}

// vacate empties a seat, and frees the nodes that this leaves empty.
func (t *Tree) vacate(at seat) {
	n := &t.nodes[at.node]
	n.count--
	t.put(at, item{n.boxes[n.count], n.children[n.count]})
	n.boxes[n.count] = box{nothing, nothing, nothing}
	if n.count > 0 {
		t.refit(n, n.bounds())
		return
	}
	t.free = append(t.free, at.node)
	if at.node == t.root {
		t.root = 0
	} else {
		t.vacate(n.above)
	}
}
