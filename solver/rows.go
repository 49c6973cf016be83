package solver

import (
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/colour"
)

// rows is one sort of constraint: its colouring, and its batches in this step.
type rows[ID ~int32, Batch any] struct {
	graph   colour.Graph[ID]
	batches []Batch
	sets    []rowSet[ID, Batch]
	current *rowSet[ID, Batch]
}

// rowSet is the batches of one colour.
type rowSet[ID ~int32, Batch any] struct {
	ids     []ID
	batches []Batch
	shared  bool // members may share bodies, so lanes must run one at a time
}

// deal gives each colour in use its batches.
func (r *rows[ID, Batch]) deal() {
	total := 0
	for c := range colour.Overflow + 1 {
		total += vec.Batches(len(r.graph.Set(c)))
	}
	r.batches, r.sets = resized(r.batches, total), r.sets[:0]
	rest := r.batches
	for c := range colour.Overflow + 1 {
		if ids := r.graph.Set(c); len(ids) > 0 {
			n := vec.Batches(len(ids))
			r.sets = append(r.sets, rowSet[ID, Batch]{ids, rest[:n], c == colour.Overflow})
			rest = rest[n:]
		}
	}
}

// skip leaves every constraint out of this step.
func (r *rows[ID, Batch]) skip() { r.batches, r.sets = r.batches[:0], r.sets[:0] }

// resized returns n batches of scratch space, with room to grow.
func resized[Batch any](batches []Batch, n int) []Batch {
	if n > cap(batches) {
		return make([]Batch, n, 2*n)
	}
	return batches[:n]
}

// lanesOf returns the ids of one batch, with zero in the spare lanes.
func lanesOf[ID ~int32](ids []ID, batch int) (lanes [vec.Lanes]ID) {
	ids = ids[batch*vec.Lanes:]
	if len(ids) >= vec.Lanes {
		return [vec.Lanes]ID(ids)
	}
	copy(lanes[:], ids)
	return lanes
}

// pick chooses between a kernel's lane-by-lane form and its vector form.
func pick[Kernel any](shared bool, byLane, vector Kernel) Kernel {
	if shared {
		return byLane
	}
	return vector
}
