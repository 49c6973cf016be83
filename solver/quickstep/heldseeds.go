package quickstep

import (
	"cmp"
	"slices"

	"github.com/cubes/cubes/internal/store"
)

// A seed lasts for holdSteps after its cause. The store keeps those that do, in order of id.

// ageSeeds drops the seeds that have run out. Now and then it splits the islands of
// the rest, which may then be small enough to solve whole.
func (s *Solver) ageSeeds() {
	bodies := &s.store.Bodies
	kept := bodies.Stiff[:0]
	for _, seed := range bodies.Stiff {
		if seed.Steps--; seed.Steps <= 0 || s.request.sweepsOnly || !bodies.IsAwake(seed.Body) || !bodies.IsDynamic(seed.Body) {
			continue
		}
		kept = append(kept, seed)
		id := bodies.Info[seed.Body].Island
		if island := &s.store.Islands.Info[id]; island.Loose && island.Size > maxWholeMixed && s.store.Tick-island.SplitAt >= retryAfter {
			s.parts = s.store.SplitIsland(id, s.parts[:0])
		}
	}
	bodies.Stiff = kept
}

// holdSeeds adds this step's seeds to the bin's.
func (s *stepper) holdSeeds() {
	seeds := s.bin.seeds
	for _, id := range s.stiff.seeds {
		if s.state.Bodies.IsDynamic(id) {
			seeds = append(seeds, store.StiffSeed{Body: id, Steps: holdSteps})
		}
	}
	sortSeeds(seeds)
	s.bin.seeds = slices.CompactFunc(seeds, func(a, b store.StiffSeed) bool { return a.Body == b.Body })
}

// gatherSeeds gives the store those of all bins.
func (s *Solver) gatherSeeds() {
	bodies := &s.store.Bodies
	bodies.Stiff = bodies.Stiff[:0]
	for k := range s.binning.bins {
		bodies.Stiff = append(bodies.Stiff, s.binning.bins[k].seeds...)
	}
	sortSeeds(bodies.Stiff)
}

// sortSeeds puts a body's longest lasting seed first.
func sortSeeds(seeds []store.StiffSeed) {
	slices.SortFunc(seeds, func(a, b store.StiffSeed) int {
		return cmp.Or(cmp.Compare(a.Body, b.Body), cmp.Compare(b.Steps, a.Steps))
	})
}
