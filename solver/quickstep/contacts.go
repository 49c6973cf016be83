package quickstep

import (
	"iter"

	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// arrangeContacts puts like contacts of some colours side by side, so that most batches
// have a simple form. The order within a colour changes no result. It sorts within halves,
// quarters or smaller parts, so that each worker's share stays in its own slabs.
func (s *stepper) arrangeContacts(_ stage, _, lo, hi int) {
	for _, colour := range s.contacts.colours[lo:hi] {
		count, parts := vec.Batches(len(colour.ids)), 1
		for count > parts*pageBatches || parts == 1 && len(s.bin.bodies) >= 2*binSize {
			parts *= 2
		}
		for k := 0; k < parts && !colour.overflow; k++ {
			if from, to := k*count/parts*vec.Lanes, min((k+1)*count/parts*vec.Lanes, len(colour.ids)); to-from > vec.Lanes {
				sortByPoints(colour.ids[from:to], s.state.Contacts.Manifold)
			}
		}
	}
}

// sortByPoints puts up to a page of contacts in groups: of one point, two, and more.
func sortByPoints(ids []store.ContactID, manifolds []store.Manifold) {
	var groups [pageBatches * vec.Lanes]uint8
	var counts uint64 // 16 bits for each group, so that no load waits for another
	for k, id := range ids {
		groups[k] = uint8(min(max(manifolds[id].Count, 1), 3) - 1)
		counts += 1 << (16 * groups[k] & 63)
	}
	if counts == uint64(len(ids))<<(16*groups[0]) {
		return
	}
	var sorted [len(groups)]store.ContactID
	next := counts<<16 + counts<<32
	for k, id := range ids {
		shift := 16 * groups[k] & 63
		sorted[uint16(next>>shift)] = id
		next += 1 << shift
	}
	copy(ids, sorted[:])
}

// runContacts runs a stage on part of a colour.
func (s *stepper) runContacts(stage stage, colour, lo, hi int) {
	t, p, overflow := &s.state.Contacts, &s.params, s.contacts.colours[colour].overflow
	allNeeds := s.batchNeeds[s.contacts.colours[colour].first+lo:]
	for batches, ids := range s.contacts.runs(colour, lo, hi) {
		needs := allNeeds[:len(batches)]
		allNeeds = allNeeds[len(batches):]
		switch stage {
		case prepare:
			for k := range batches {
				batches[k].ID = lanesOf(ids, k)
			}
			kernel.Prepare(batches, t.Manifold, t.Constraint, s.state.Bodies.State, s.slots, s.inertias, p)
			pick(overflow, kernel.WarmStartGo, kernel.WarmStart)(batches, s.velocities)
			s.noteNeeds(batches, needs)
		case follow:
			for from, to := range needing(needs, kernel.NeedsFollow) {
				kernel.Follow(batches[from:to], s.velocities, s.displacements, p)
			}
		case bounce:
			for from, to := range needing(needs, kernel.NeedsBounce) {
				pick(overflow, kernel.BounceGo, kernel.Bounce)(batches[from:to], s.velocities, s.free, s.displacements, p)
				s.noteNeeds(batches[from:to], nil)
			}
		default:
			s.sweepByForm(stage, batches, needs, overflow)
		}
		if (stage == relax || stage == relaxAndStore) && s.anyNeeds(kernel.NeedsRoll) {
			for from, to := range needing(needs, kernel.NeedsRoll) {
				pick(overflow, kernel.RollGo, kernel.Roll)(batches[from:to], s.velocities)
			}
		}
		if stage == relaxAndStore {
			kernel.StoreContacts(batches, t.Manifold, t.Constraint, p)
		}
	}
}

// sweepByForm gives each run of batches of one form to its own kernel.
func (s *stepper) sweepByForm(stage stage, batches []kernel.ContactBatch, needs []kernel.Needs, overflow bool) {
	for from, to := 0, 0; from < len(batches); from = to {
		form := needs[from].Form()
		for to < len(batches) && (needs[to] == needs[from] || needs[to].Form() == form) {
			to++
		}
		sweeps := pick(overflow, kernel.Sweeps{Solve: kernel.SolveContactsGo, Relax: kernel.RelaxContactsGo}, needs[from].Sweeps())
		if stage == solveWithBias {
			sweeps.Solve(batches[from:to], s.velocities, s.displacements, &s.params)
		} else {
			sweeps.Relax(batches[from:to], s.velocities, &s.params)
		}
	}
}

// needing ranges over the runs of batches that have a need.
func needing(needs []kernel.Needs, need kernel.Needs) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from, to := 0, 0; from < len(needs); from = to + 1 {
			for to = from; to < len(needs) && needs[to]&need != 0; {
				to++
			}
			if to > from && !yield(from, to) {
				return
			}
		}
	}
}

// noteNeeds adds the batches' needs to the bin's, and keeps each one's if there is room.
func (s *stepper) noteNeeds(batches []kernel.ContactBatch, each []kernel.Needs) {
	var all kernel.Needs
	for k := range batches {
		n := &batches[k].Needs
		needs := n[0] | n[1] | n[2] | n[3] | n[4] | n[5] | n[6] | n[7]
		if all |= needs; each != nil {
			each[k] = needs
		}
	}
	if int32(all)&^s.needs.Load() != 0 {
		s.needs.Or(int32(all))
	}
}

// anyNeeds reports whether some contact needs a kernel. Running one on a contact
// that does not changes nothing, so no island affects another.
func (s *stepper) anyNeeds(needs kernel.Needs) bool { return kernel.Needs(s.needs.Load())&needs != 0 }
