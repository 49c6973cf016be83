package quickstep

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// arrangeContacts puts like contacts of some colours side by side, so that most batches
// have a simple form. The order within a colour changes no result. It sorts within halves,
// quarters or smaller parts, so that each worker's share stays in its own slabs.
func (s *stepper) arrangeContacts(_ stage, _, lo, hi int) {
	for _, colour := range s.contacts.colours[lo:hi] {
		count, parts := vec.Batches(len(colour.ids)), 1
		for count > parts*pageBatches || parts == 1 && s.bin.isLarge() {
			parts *= 2
		}
		single := s.singlePoints[colour.first:][:count]
		clear(single)
		for k := 0; k < parts && !colour.overflow; k++ {
			from, to := k*count/parts, (k+1)*count/parts
			ids := colour.ids[from*vec.Lanes : min(to*vec.Lanes, len(colour.ids))]
			if singles := sortByPoints(ids, s.state.Contacts.Points); singles < len(ids) {
				to = from + singles/vec.Lanes
			}
			for at := from; at < to; at++ {
				single[at] = true
			}
		}
	}
}

// sortByPoints puts up to a page of contacts in groups: of one point, two, and more.
// It returns the size of the first.
func sortByPoints(ids []store.ContactID, points []uint8) (singles int) {
	var groups [pageBatches * vec.Lanes]uint8
	var counts uint64 // 16 bits for each group, so that no load waits for another
	for k, id := range ids {
		groups[k] = min(points[id], 3) - 1
		counts += 1 << (16 * groups[k] & 63)
	}
	if counts == uint64(len(ids))<<(16*groups[0]) {
		return int(uint16(counts))
	}
	var sorted [len(groups)]store.ContactID
	next := counts<<16 + counts<<32
	for k, id := range ids {
		shift := 16 * groups[k] & 63
		sorted[uint16(next>>shift)] = id
		next += 1 << shift
	}
	copy(ids, sorted[:])
	return int(uint16(counts))
}
