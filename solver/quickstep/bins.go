package quickstep

import (
	"github.com/cubes/cubes/internal/store"
)

// binSize is how many bodies make a bin. Their rows then fit in one core's cache.
const binSize = 256

// bin is whole islands that are stepped together. No constraint joins two bins, so
// workers need no barrier between them. Kinematic bodies, and the islands that touch
// them, are in the first.
type bin struct {
	bodies []store.BodyID
	fast   []store.FastPair
	seeds  []store.StiffSeed // held from earlier steps, and then for later ones
	size   int

	// What the step found.
	lost, stiffBodies []store.BodyID
	stiffSystems      int
}

// isLarge reports whether the bin has work enough for all workers to share.
func (b *bin) isLarge() bool { return len(b.bodies) >= 2*binSize }

// binning deals the awake bodies and their constraints into bins. That follows from
// the state alone, whatever the number of workers.
type binning struct {
	bins     []bin
	contacts binnedColours[store.ContactID]
	joints   [3]binnedColours[store.JointID] // as store.JointTable.Colourings

	ofIsland []int32          // one past its bin, while islands are being dealt
	ofBody   []int32          // of those that are awake
	islandOf []store.IslandID // by place in the awake list
	islands  []store.IslandID // those dealt
	bodies   []store.BodyID
}

func (b *binning) deal(s *store.State, withContacts bool) {
	b.dealIslands(s)
	b.dealBodies(s)
	if b.contacts.clear(); withContacts {
		b.contacts.deal(&s.Contacts.Colouring, len(b.bins), b.ofBody)
	}
	for k, colouring := range s.Joints.Colourings() {
		b.joints[k].deal(colouring, len(b.bins), b.ofBody)
	}
	for _, seed := range s.Bodies.Stiff {
		home := &b.bins[b.binOf(seed.Body)]
		home.seeds = append(home.seeds, seed)
	}
	if withContacts {
		b.dealFastPairs(s)
	}
}

func (b *binning) binOf(body store.BodyID) int32 {
	if len(b.bins) == 1 {
		return 0
	}
	return b.ofBody[body]
}

// dealIslands fills one bin after another, in the order of the awake bodies.
func (b *binning) dealIslands(s *store.State) {
	b.bins, b.islands = b.bins[:0], b.islands[:0]
	b.open()
	left := len(s.Bodies.Awake)
	if left < binSize+binSize/2 || left-int(s.Islands.Info[s.Bodies.Info[s.Bodies.Awake[left/2]].Island].Size) < binSize/2 {
		return // too few, or nearly all in one island
	}
	b.ofIsland, b.islandOf = store.Cover(b.ofIsland, int32(len(s.Islands.Info))), store.Sized(b.islandOf, left)
	for k, id := range s.Bodies.Awake {
		b.islandOf[k] = s.Bodies.Info[id].Island
	}
	add := func(island store.IslandID) {
		size, last := int(s.Islands.Info[island].Size), &b.bins[len(b.bins)-1]
		b.ofIsland[island], b.islands = int32(len(b.bins)), append(b.islands, island)
		last.size, left = last.size+size, left-size
	}
	for k, id := range s.Bodies.Awake {
		if b.islandOf[k] != 0 {
			continue
		}
		b.bins[0].size, left = b.bins[0].size+1, left-1
		for next := range s.Neighbours(id) {
			if island := s.Bodies.Info[next].Island; island != 0 && s.Bodies.IsAwake(next) && b.ofIsland[island] == 0 {
				add(island)
			}
		}
	}
	for k := 0; left > 0; k++ {
		island := b.islandOf[k]
		if island == 0 || b.ofIsland[island] != 0 {
			continue
		}
		if b.bins[len(b.bins)-1].size >= binSize && left >= binSize/2 {
			b.open()
		}
		add(island)
	}
}

// open adds an empty bin, with the memory of the last that stood there.
func (b *binning) open() {
	if len(b.bins) == cap(b.bins) {
		b.bins = append(b.bins, bin{})
		return
	}
	b.bins = b.bins[:len(b.bins)+1]
	old := &b.bins[len(b.bins)-1]
	*old = bin{fast: old.fast[:0], seeds: old.seeds[:0], lost: old.lost[:0], stiffBodies: old.stiffBodies[:0]}
}

func (b *binning) dealBodies(s *store.State) {
	awake := s.Bodies.Awake
	if b.bins[0].bodies = awake; len(b.bins) > 1 {
		b.ofBody, b.bodies = store.Cover(b.ofBody, int32(len(s.Bodies.Info))), store.Sized(b.bodies, len(awake))
		free := b.bodies
		for k := range b.bins {
			b.bins[k].bodies, free = free[:0], free[b.bins[k].size:]
		}
		for k, id := range awake {
			at := max(b.ofIsland[b.islandOf[k]]-1, 0)
			b.ofBody[id], b.bins[at].bodies = at, append(b.bins[at].bodies, id)
		}
	}
	for _, island := range b.islands {
		b.ofIsland[island] = 0
	}
}

// dealFastPairs leaves out those with no contact to solve.
func (b *binning) dealFastPairs(s *store.State) {
	for _, fast := range s.Pairs.Fast {
		if s.Pairs.Info[fast.Pair].Given {
			continue // it has the id of one that has gone
		}
		for id := range s.ContactsOfPair(fast.Pair) {
			if colouring := &s.Contacts.Colouring; colouring.Has(id) {
				home := &b.bins[b.binOf(colouring.Place[id].Body)]
				home.fast = append(home.fast, fast)
				break
			}
		}
	}
}
