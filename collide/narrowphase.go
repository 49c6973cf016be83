package collide

import (
	"slices"

	"github.com/cubes/cubes/collide/internal/graph"
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/parallel"
)

// narrowphase keeps a manifold for every pair that touches.
type narrowphase struct {
	manifolds    []contact.Manifold
	free         []contact.ID
	began, ended []contact.Touch
	ending       []contact.Touch // to be reported next
	changes      [][]change      // by page, each a part of some examiner's
	examiners    []*examiner     // by worker
	job          parallel.Job
}

// change is a pair's first manifold, or with no points the end of its last.
type change struct {
	pair     graph.PairID
	manifold contact.Manifold
}

// Narrowphase brings the manifolds up to date, and returns those that began
// and ended. The slices, and the records of those that ended, last until the
// next call.
func (s *Space) Narrowphase() (began, ended []contact.Touch) {
	n := &s.narrow
	for _, touch := range n.ended {
		n.free = append(n.free, touch.ID)
	}
	for _, e := range n.examiners {
		if e != nil {
			e.changes = e.changes[:0]
		}
	}
	s.watchStirred()
	pages := (s.watches.count + pageSize - 1) / pageSize
	n.changes = slices.Grow(n.changes[:0], pages)[:pages]
	s.share(pages, 1, n.job)
	s.step.Unsifted = false

	n.prepareForChanges()
	for _, changes := range n.changes {
		for i := range changes {
			if c := &changes[i]; c.manifold.Count > 0 {
				s.beginTouch(c.pair, &c.manifold)
			} else {
				s.endTouch(c.pair)
			}
		}
	}
	clear(n.changes)
	s.dismissSleepers()
	n.ended, n.ending = n.ending, n.ended[:0]
	return n.began, n.ended
}

// prepareForChanges makes room for every change to be a beginning, so that a
// scene's first tick grows the arrays once.
func (n *narrowphase) prepareForChanges() {
	var count int32
	for _, changes := range n.changes {
		count += int32(len(changes))
	}
	have := len(n.manifolds)
	n.manifolds = contact.Cover(n.manifolds, int32(have-len(n.free))+count)[:have]
	n.began = contact.Cover(n.began[:0], count)[:0]
}

func (s *Space) beginTouch(id graph.PairID, m *contact.Manifold) {
	n := &s.narrow
	manifold, reused := pop(&n.free)
	if reused {
		n.manifolds[manifold] = *m
	} else {
		manifold, n.manifolds = contact.ID(len(n.manifolds)), push(n.manifolds, *m)
	}
	s.setManifold(id, manifold)
	n.began = push(n.began, s.pairs.Pair(id).Touch)
}

func (s *Space) endTouch(id graph.PairID) {
	if touch := s.pairs.Pair(id).Touch; touch.ID != 0 {
		s.narrow.ending = append(s.narrow.ending, touch)
		s.setManifold(id, 0)
	}
}

func (s *Space) setManifold(id graph.PairID, manifold contact.ID) {
	s.pairs.SetManifold(id, manifold)
	if at := s.pairs.Pair(id).Watch; at != 0 {
		c := s.watches.cell(at)
		c.items[c.index].manifold = manifold
	}
}
