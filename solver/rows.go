package solver

import (
	"iter"

	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/colour"
)

// pageBatches is how many batches are allocated together, so that growth
// copies nothing and leaves no garbage. A page also fits the cache, for the
// stages that run two kernels in a row.
const pageBatches = 32

// rows is one sort of constraint: its colouring, and its batches in this step.
type rows[ID ~int32, Batch any] struct {
	graph colour.Graph[ID]
	pages []*[pageBatches]Batch
	count int // batches in use
	sets  []rowSet[ID]
}

// rowSet is the batches of one colour.
type rowSet[ID ~int32] struct {
	ids    []ID
	first  int  // batch
	shared bool // members may share bodies, so lanes must run one at a time
}

// deal gives each colour in use its batches.
func (r *rows[ID, Batch]) deal() {
	r.skip()
	for c := range colour.Overflow + 1 {
		if ids := r.graph.Set(c); len(ids) > 0 {
			r.sets = append(r.sets, rowSet[ID]{ids, r.count, c == colour.Overflow})
			r.count += vec.Batches(len(ids))
		}
	}
	for len(r.pages)*pageBatches < r.count {
		r.pages = append(r.pages, new([pageBatches]Batch))
	}
}

// skip leaves every constraint out of this step.
func (r *rows[ID, Batch]) skip() { r.count, r.sets = 0, r.sets[:0] }

// runs cuts one set's batches from lo up to hi where pages end.
// Each run comes with the ids from its first batch on.
func (r *rows[ID, Batch]) runs(k, lo, hi int) iter.Seq2[[]Batch, []ID] {
	return func(yield func([]Batch, []ID) bool) {
		for set := &r.sets[k]; lo < hi; {
			at := set.first + lo
			run := r.pages[at/pageBatches][at%pageBatches:]
			run = run[:min(len(run), hi-lo)]
			if !yield(run, set.ids[lo*vec.Lanes:]) {
				return
			}
			lo += len(run)
		}
	}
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
