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
	// Such geoms may have 1/crowdDivisor of all pairs among themselves. Nearly
	// every one of those touches, and so costs many times the usual.
	crowdDivisor = 16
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
		info := &s.geoms[g]
		info.queued, info.refiltered, info.crowded = false, false, false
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
	s.share(len(wave), surveyGrain, b.job)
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
			s.propose(p)
		}
		b.crowded = append(b.crowded, b.reports[i].crowded...)
	}
}

// pairCrowds finishes, one by one, the surveys that were cut short.
func (s *Space) pairCrowds() {
	b, ends, futile := &s.broad, 0, 0
	for _, g := range b.crowded {
		if info := &s.geoms[g]; !info.static {
			info.crowded = true
			ends += len(s.pairs.Edges(g))
		}
	}
	room := s.maxPairs/crowdDivisor - ends/2
	for _, g := range b.crowded {
		if futile > maxFutile {
			s.drop(g)
			continue
		}
		scout, dropped := s.scout(0), b.dropped
		scout.begin(g)
		visited := scout.findMoving(math.MaxInt) + scout.findStatic(math.MaxInt)
		for _, other := range scout.end() {
			if s.geoms[g].crowded && s.geoms[other].crowded {
				if room--; room < 0 {
					s.drop(g)
					continue
				}
			}
			s.propose(proposal{g, other})
		}
		if b.dropped > dropped {
			futile += visited
		}
	}
}

// propose makes a pair if there is room.
func (s *Space) propose(p proposal) {
	if s.pairs.Len() >= s.maxPairs {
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
