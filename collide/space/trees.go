package space

import (
	"sync"
	"sync/atomic"

	"github.com/cubes/cubes/collide/internal/tree"
	"github.com/cubes/cubes/internal/store"
)

// Trees index the fat boxes of all geoms but planes. No result depends on their
// shape, so they may be copied or built afresh. The zero value is empty.
type Trees struct {
	moving, static tree.Tree

	searchable atomic.Bool // a query has flushed them since they last changed
	flushing   sync.Mutex
}

// CopyFrom makes t the same as from.
func (t *Trees) CopyFrom(from *Trees) {
	t.searchable.Store(false)
	t.moving.CopyFrom(&from.moving)
	t.static.CopyFrom(&from.static)
}

// Build makes the trees anew from a state.
func (t *Trees) Build(s *store.State) {
	*t = Trees{}
	for id := range store.GeomID(len(s.Geoms.Info)) {
		if s.Geoms.Info[id].Body != 0 {
			t.add(s, id)
		}
	}
	t.flush()
}

func (t *Trees) add(s *store.State, id store.GeomID) {
	if fat := &s.Geoms.FatBox[id]; s.Geoms.Info[id].Type != store.PlaneShape {
		t.of(s, id).Add(int32(id), fat.Min, fat.Max, s.Geoms.Info[id].Category)
	}
}

// of returns a geom's tree, in order to change it.
func (t *Trees) of(s *store.State, id store.GeomID) *tree.Tree {
	if t.searchable.Load() {
		t.searchable.Store(false)
	}
	return t.holding(s, id)
}

func (t *Trees) holding(s *store.State, id store.GeomID) *tree.Tree {
	if s.KindOf(id) == store.Static {
		return &t.static
	}
	return &t.moving
}

func (t *Trees) flush() {
	t.moving.Flush()
	t.static.Flush()
}

// flushOnce is flush for queries, of which many may run at once. The first after
// a change does the work, while the others wait.
func (t *Trees) flushOnce() {
	if t.searchable.Load() {
		return
	}
	t.flushing.Lock()
	defer t.flushing.Unlock()
	if !t.searchable.Load() {
		t.flush()
		t.searchable.Store(true)
	}
}
