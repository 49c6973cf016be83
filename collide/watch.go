package collide

import (
	"github.com/cubes/cubes/collide/internal/graph"
	"github.com/cubes/cubes/collide/internal/kernel"
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

// route is the code that examines a pair.
type route uint8

const (
	scalarRoute route = iota
	boxRoute
	planeRoute
	routes
)

func routeOf(a, b kind) route {
	switch {
	case a == boxKind && b == boxKind:
		return boxRoute
	case a == boxKind && b == planeKind:
		return planeRoute
	}
	return scalarRoute
}

// watch is the part of an active pair that sifting does not need.
type watch struct {
	pair     graph.PairID
	manifold contact.ID
	route    route
}

// A page of active pairs is a worker's block.
const (
	pageBatches = 64
	pageSize    = pageBatches * vec.Lanes
)

type watchPage struct {
	batches [pageBatches]kernel.Watches
	looks   [pageSize]kernel.Look
	items   [pageSize]watch
}

// watchList holds the active pairs, with no holes. A pair's Watch is its
// place here, plus 1.
type watchList struct {
	pages   []*watchPage
	count   int
	stirred []contact.GeomID // given to Moved since the last narrowphase
	once    []graph.PairID   // of sleepers, to be examined one time
}

// cell is one pair's place in a page.
type cell struct {
	*watchPage
	batch       *kernel.Watches
	index, lane uint32
}

func (l *watchList) cell(watch int32) cell {
	page, index := l.pages[uint32(watch-1)/pageSize], uint32(watch-1)%pageSize
	return cell{page, &page.batches[index/vec.Lanes], index, index % vec.Lanes}
}

// watch makes a pair active, and has its poses compared in the next sifting.
func (s *Space) watch(id graph.PairID) {
	list, pair := &s.watches, s.pairs.Pair(id)
	if pair.Watch != 0 {
		c := list.cell(pair.Watch)
		c.batch.Spare[c.lane] = -1
		return
	}
	if list.count == len(list.pages)*pageSize {
		list.pages = append(list.pages, new(watchPage))
	}
	list.count++
	pair.Watch = int32(list.count)
	c := list.cell(pair.Watch)
	c.batch.A[c.lane], c.batch.B[c.lane] = int32(pair.A), int32(pair.B)
	c.batch.Look[c.lane], c.batch.Spare[c.lane] = int32(c.index), -1
	c.looks[c.index] = kernel.Look{Slack: -1}
	c.items[c.index] = watch{id, pair.ID, routeOf(s.geoms[pair.A].kind, s.geoms[pair.B].kind)}
}

func (s *Space) unwatch(id graph.PairID) {
	list, pair := &s.watches, s.pairs.Pair(id)
	if pair.Watch == 0 {
		return
	}
	hole, last := list.cell(pair.Watch), list.cell(int32(list.count))
	to, i, from, j := hole.batch, hole.lane, last.batch, last.lane
	to.A[i], to.B[i], to.Spare[i] = from.A[j], from.B[j], from.Spare[j]
	from.A[j], from.B[j], from.Spare[j] = 0, 0, 0
	hole.items[hole.index], hole.looks[hole.index] = last.items[last.index], last.looks[last.index]
	s.pairs.Pair(last.items[last.index].pair).Watch = pair.Watch
	pair.Watch = 0
	list.count--
}

// watchOnce has the next Narrowphase look at a pair, even one of sleepers.
func (s *Space) watchOnce(id graph.PairID) {
	if pair := s.pairs.Pair(id); !s.geoms[pair.A].awake && !s.geoms[pair.B].awake {
		s.watches.once = append(s.watches.once, id)
	}
	s.watch(id)
}

// watchStirred has the pairs of geoms that the user moved looked at.
func (s *Space) watchStirred() {
	for _, g := range s.watches.stirred {
		s.geoms[g].stirred = false
		for _, e := range s.pairs.Edges(g) {
			s.watchOnce(e.Pair())
		}
	}
	s.watches.stirred = s.watches.stirred[:0]
}

// dismissSleepers ends the watches that watchOnce began.
func (s *Space) dismissSleepers() {
	for _, id := range s.watches.once {
		if pair := s.pairs.Pair(id); !s.geoms[pair.A].awake && !s.geoms[pair.B].awake {
			s.unwatch(id)
		}
	}
	s.watches.once = s.watches.once[:0]
}
