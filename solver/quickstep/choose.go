package quickstep

import (
	"iter"

	"github.com/cubes/cubes/internal/store"
)

// The budget. An island of up to maxWhole bodies is solved whole; with both joints
// and contacts between them, up to maxWholeMixed. Of a larger one, only the joints
// and the strained contacts near the cause are, among up to maxRegion more bodies.
const (
	maxWhole, maxWholeMixed, maxRegion = 200, 32, 48
	// alwaysWhole bodies are too few to be costly.
	alwaysWhole = 8
	// In products of blocks for one factorization: of a system beyond what a chain
	// of its size takes, and of all systems in a bin.
	maxFillCost, maxTotalCost = 3000, 60_000
	// retryAfter is how many ticks a large island waits, to be split or to be
	// tried again after it cost too much.
	retryAfter = 64
)

// chooser finds the constraints that need the direct solver.
type chooser struct {
	systems []*stiffSystem // in use; more lie in wait past its length
	cost    int

	seeds     []store.BodyID
	islands   []islandLoad // by island
	surveyed  []store.IslandID
	indexOf   []int32     // by body: one past its place in the system in hand
	taken     []bool      // by body: it is in some system
	contactAt []stiffLane // by contact
}

// stiffLane is where a contact is in a system.
type stiffLane struct {
	system *stiffSystem
	index  int
}

// islandLoad sums up a small island.
type islandLoad struct {
	known   bool
	jointed bool
	driven  bool    // a motor works in it
	weight  float32 // the most that can press on a contact for long, in newtons
	top     float32 // the height of its highest body
	// tumbling says that its bodies rush past each other, so it is no stack.
	tumbling bool
	unlike   bool // its masses differ by over kernel.MaxMassRatio
	heap     bool // see isHeap
}

// choose takes the stiff constraints out of the prepared batches.
func (s *stepper) choose() {
	if s.reviewJoints(); s.request.sweepsOnly {
		return
	}
	c, bodies := &s.stiff, &s.state.Bodies
	s.seedFromContacts()
	c.forgetSurveys()
	if s.holdSeeds(); len(s.bin.seeds) == 0 {
		return
	}
	c.indexOf, c.taken = store.Cover(c.indexOf, int32(len(bodies.Info))), store.Cover(c.taken, int32(len(bodies.Info)))
	c.contactAt = store.Cover(c.contactAt, int32(len(s.state.Contacts.Info)))
	for _, seed := range s.bin.seeds {
		if !c.taken[seed.Body] {
			s.growSystem(seed.Body)
		}
	}
	for _, system := range c.systems {
		for _, id := range system.bodies {
			c.taken[id] = false
		}
	}
}

// forgetSystems drops a bin's systems, once it has noted their bodies.
func (s *stepper) forgetSystems() {
	c := &s.stiff
	s.bin.stiffSystems = len(c.systems)
	for _, system := range c.systems {
		s.bin.stiffBodies = append(s.bin.stiffBodies, system.bodies[:len(system.Bodies)]...)
		for _, id := range system.contacts {
			c.contactAt[id] = stiffLane{}
		}
	}
	c.systems, c.cost, c.seeds = c.systems[:0], 0, c.seeds[:0]
}

// ForgetStiff forgets which bodies the direct solver took in the last step.
func (s *Solver) ForgetStiff() { s.binning.bins = s.binning.bins[:0] }

// StiffBodies ranges over the bodies that the direct solver took in the last step.
func (s *Solver) StiffBodies() iter.Seq[store.BodyID] {
	return func(yield func(store.BodyID) bool) {
		for k := range s.binning.bins {
			for _, id := range s.binning.bins[k].stiffBodies {
				if !yield(id) {
					return
				}
			}
		}
	}
}

// StiffCounts returns how many systems the last step had, and how many bodies in all.
func (s *Solver) StiffCounts() (systems, bodies int) {
	for k := range s.binning.bins {
		systems, bodies = systems+s.binning.bins[k].stiffSystems, bodies+len(s.binning.bins[k].stiffBodies)
	}
	return systems, bodies
}
