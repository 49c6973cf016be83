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

// watch is the part of an active pair that sifting does not need.
type watch struct {
	pair     graph.PairID
	manifold contact.ID
	route    route
}

// watchList holds the active pairs, with no holes. A pair's Watch is its
// place here, plus 1.
type watchList struct {
	batches []kernel.Watches
	looks   []kernel.Look
	items   []watch
	stirred []contact.GeomID
	once    []graph.PairID // of sleepers, to be examined one time
}

func (l *watchList) lane(i int) (batch *kernel.Watches, lane int) {
	return &l.batches[i/vec.Lanes], i % vec.Lanes
}

// watch makes a pair active, and has its poses compared in the next sifting.
func (s *Space) watch(id graph.PairID) {
	list, pair := &s.watches, s.pairs.Pair(id)
	if pair.Watch != 0 {
		batch, lane := list.lane(int(pair.Watch - 1))
		batch.Spare[lane] = -1
		return
	}
	item := watch{pair: id, manifold: pair.ID}
	if s.geoms[pair.A].kind == boxKind {
		item.route = boxRoute
		if s.geoms[pair.B].kind == planeKind {
			item.route = planeRoute
		}
	}
	if len(list.items)%vec.Lanes == 0 {
		list.batches = push(list.batches, kernel.Watches{})
	}
	batch, lane := list.lane(len(list.items))
	batch.A[lane], batch.B[lane] = int32(pair.A), int32(pair.B)
	batch.Look[lane], batch.Spare[lane] = int32(len(list.items)), -1
	list.items, list.looks = push(list.items, item), push(list.looks, kernel.Look{Slack: -1})
	pair.Watch = int32(len(list.items))
}

func (s *Space) unwatch(id graph.PairID) {
	list, pair := &s.watches, s.pairs.Pair(id)
	if pair.Watch == 0 {
		return
	}
	hole, last := int(pair.Watch-1), len(list.items)-1
	to, i := list.lane(hole)
	from, j := list.lane(last)
	to.A[i], to.B[i], to.Spare[i] = from.A[j], from.B[j], from.Spare[j]
	from.A[j], from.B[j], from.Look[j], from.Spare[j] = 0, 0, 0, 0

	list.items[hole], list.looks[hole] = list.items[last], list.looks[last]
	s.pairs.Pair(list.items[hole].pair).Watch = pair.Watch
	pair.Watch = 0
	list.items, list.looks, list.batches = list.items[:last], list.looks[:last], list.batches[:vec.Batches(last)]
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
