package collide

import (
	"math"
	"slices"

	"github.com/cubes/cubes/collide/internal/graph"
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/parallel"
)

const (
	// surveyGrain is the number of geoms in a worker's block.
	surveyGrain = 32
	// A geom with more new neighbours than crowd waits until all others have
	// had their turn. With waveSize geoms at a time, that bounds the memory
	// in use when thousands share one spot.
	crowd, waveSize = 256, 4096
	// Crowds leave 1/reserveDivisor of the pairs for the rest of the world.
	reserveDivisor = 8
	// maxFutile is how many neighbours to visit only to count what is dropped.
	maxFutile = 1 << 20
)

// broadphase keeps a pair for every two geoms whose fat boxes overlap.
type broadphase struct {
	queue   []contact.GeomID // those whose fat box or filter has changed
	wave    []contact.GeomID // the part of the queue in hand
	reports []report         // by block
	scouts  []*scout         // by worker
	crowded []contact.GeomID
	retry   []contact.GeomID // those with a pair that found no room
	dropped int
	job     parallel.Job
}

// report is what one block of a wave found.
type report struct {
	stale   []graph.PairID
	fresh   []proposal
	crowded []contact.GeomID
}

type proposal struct{ finder, other contact.GeomID }

func (s *Space) enqueue(g contact.GeomID) {
	if !s.geoms[g].queued {
		s.geoms[g].queued = true
		s.broad.queue = push(s.broad.queue, g)
	}
}

// Broadphase brings the pairs up to date with the fat boxes and filters.
func (s *Space) Broadphase(bodies []contact.Body) {
	if s.awake.outdated {
		s.Refit(bodies)
	}
	s.settle()
	s.flushTrees()
	b := &s.broad
	b.crowded, b.retry, b.dropped = b.crowded[:0], b.retry[:0], 0
	for wave := range slices.Chunk(b.queue, waveSize) {
		s.surveyWave(wave)
	}
	s.pairCrowds()

	for _, g := range b.queue {
		s.geoms[g].queued, s.geoms[g].refiltered = false, false
	}
	b.queue = b.queue[:0]
	for _, g := range b.retry {
		s.enqueue(g)
	}
}

func (s *Space) flushTrees() {
	s.moving.Flush()
	s.static.Flush()
}

// surveyWave surveys geoms in parallel, and then applies the reports in order.
func (s *Space) surveyWave(wave []contact.GeomID) {
	b := &s.broad
	blocks := (len(wave) + surveyGrain - 1) / surveyGrain
	b.wave, b.reports = wave, slices.Grow(b.reports[:0], blocks)[:blocks]
	s.pool.Run(len(wave), surveyGrain, b.job)
	for i := range b.reports {
		for _, id := range b.reports[i].stale {
			if pair := s.pairs.Pair(id); pair.A != 0 { // both geoms may report it
				s.endTouch(id)
				s.part(id)
			}
		}
	}
	for i := range b.reports {
		for _, p := range b.reports[i].fresh {
			s.propose(p, s.maxPairs)
		}
		b.crowded = append(b.crowded, b.reports[i].crowded...)
	}
}

// pairCrowds finishes, one by one, the surveys that were cut short.
func (s *Space) pairCrowds() {
	b, futile := &s.broad, 0
	for _, g := range b.crowded {
		room := s.maxPairs
		if !s.geoms[g].static {
			room -= room / reserveDivisor
		}
		full := s.pairs.Len() >= room
		if full && futile > maxFutile {
			s.drop(g)
			continue
		}
		scout := s.scout(0)
		scout.begin(g)
		visited := scout.findMoving(math.MaxInt)
		scout.findStatic(math.MaxInt)
		for _, other := range scout.end() {
			s.propose(proposal{g, other}, room)
		}
		if full {
			futile += visited
		}
	}
}

// propose makes a pair if there are fewer than room.
func (s *Space) propose(p proposal, room int) {
	if s.pairs.Len() >= room {
		s.drop(p.finder)
		return
	}
	a, b := p.other, p.finder
	kindA, kindB := s.geoms[a].kind, s.geoms[b].kind
	if kindA > kindB || kindA == kindB && s.places[a].Reach > s.places[b].Reach {
		a, b = b, a
	}
	s.watchOnce(s.pairs.Add(a, b))
}

func (s *Space) drop(finder contact.GeomID) {
	b := &s.broad
	b.dropped++
	if len(b.retry) == 0 || b.retry[len(b.retry)-1] != finder {
		b.retry = append(b.retry, finder)
	}
}

func (s *Space) part(id graph.PairID) {
	s.unwatch(id)
	s.pairs.Remove(id)
}
