package collide

import (
	"github.com/cubes/cubes/collide/internal/kernel"
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/parallel"
	"github.com/cubes/cubes/internal/vec"
)

// refitGrain is the number of batches in a worker's block.
const refitGrain = 32

// awakeList holds the geoms that Refit follows, with no holes.
type awakeList struct {
	batches  []kernel.Movers
	count    int
	drowsy   []contact.GeomID // asleep, but listed until their last pose is known
	outdated bool             // the step has changed since Refit
	job      parallel.Job
}

// SetAwake says whether a geom moves. A pair is examined while either of its
// geoms does.
func (s *Space) SetAwake(g contact.GeomID, awake bool) {
	info, list := &s.geoms[g], &s.awake
	if info.awake == awake || info.static {
		return
	}
	info.awake = awake
	if !awake {
		list.drowsy = append(list.drowsy, g)
		return
	}
	if info.mover == 0 {
		if list.count%vec.Lanes == 0 {
			list.batches = append(list.batches, kernel.Movers{})
		}
		list.set(list.count, g, info.body)
		list.count++
		info.mover = int32(list.count)
	}
	for _, e := range s.pairs.Edges(g) {
		s.watch(e.Pair())
	}
}

func (l *awakeList) set(i int, g contact.GeomID, body contact.BodyID) {
	batch := &l.batches[i/vec.Lanes]
	batch.Geom[i%vec.Lanes], batch.Body[i%vec.Lanes] = int32(g), int32(body)
}

// delist takes a geom off the awake list, if it is there.
func (s *Space) delist(g contact.GeomID) {
	list, mover := &s.awake, s.geoms[g].mover
	if mover == 0 {
		return
	}
	list.count--
	last := contact.GeomID(list.batches[list.count/vec.Lanes].Geom[list.count%vec.Lanes])
	list.set(int(mover-1), last, s.geoms[last].body)
	list.set(list.count, 0, 0)
	list.batches = list.batches[:vec.Batches(list.count)]
	s.geoms[last].mover = mover
	s.geoms[g].mover, s.stir[g] = 0, 0
}

// settle stops following the geoms that have fallen asleep.
func (s *Space) settle() {
	for _, g := range s.awake.drowsy {
		if s.geoms[g].awake {
			continue
		}
		s.delist(g)
		for _, e := range s.pairs.Edges(g) {
			if s.geoms[e.Other].awake {
				s.watch(e.Pair())
			} else {
				s.unwatch(e.Pair())
			}
		}
	}
	s.awake.drowsy = s.awake.drowsy[:0]
}

// Refit follows the awake geoms to their bodies' new poses.
func (s *Space) Refit(bodies []contact.Body) {
	s.bodies = bodies
	s.share(len(s.awake.batches), refitGrain, s.awake.job)
	s.bodies, s.awake.outdated, s.step.Unsifted = nil, false, true
	for i := range s.awake.batches {
		batch := &s.awake.batches[i]
		for lanes := batch.Escaped(); lanes != 0; lanes = lanes.Rest() {
			if g := contact.GeomID(batch.Geom[lanes.First()]); g != 0 {
				s.reseat(g)
			}
		}
	}
	s.flushTrees() // so that queries between steps only read
}

func (s *Space) refitMovers(lo, hi, _ int) {
	for ; lo < hi; lo += refitGrain {
		batches := s.awake.batches[lo:min(lo+refitGrain, hi)]
		kernel.Refit(batches, s.bodies, s.forms, s.places, s.fat, s.stir, &s.step)
		for i := range batches {
			for lanes := batches[i].Escaped(); lanes != 0; lanes = lanes.Rest() {
				s.fatten(contact.GeomID(batches[i].Geom[lanes.First()]))
			}
		}
	}
}
