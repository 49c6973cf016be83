package quickstep

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// arrangeContacts puts the contacts of one point side by side, so that their batches
// take the quicker kernel. The order within a colour changes no result. It sorts within halves,
// quarters or smaller parts, so that each worker's share stays in its own slabs.
func (s *stepper) arrangeContacts(_ stage, _, lo, hi int) {
	for _, colour := range s.contacts.colours[lo:hi] {
		count, parts := vec.Batches(len(colour.ids)), 1
		for count > parts*pageBatches || parts == 1 && s.bin.isLarge() {
			parts *= 2
		}
		for k := 0; k < parts && !colour.overflow; k++ {
			from, to := k*count/parts, (k+1)*count/parts
			putSinglesFirst(colour.ids[from*vec.Lanes:min(to*vec.Lanes, len(colour.ids))], s.state.Contacts.Points)
		}
	}
}

// putSinglesFirst is a stable partition of up to a page of contacts, with no branch to mispredict.
func putSinglesFirst(ids []store.ContactID, points []uint8) {
	var rest [pageBatches * vec.Lanes]store.ContactID
	singles := 0
	for k, id := range ids {
		ids[singles], rest[k-singles] = id, id
		singles += 2 - int(min(points[id], 2))
	}
	copy(ids[singles:], rest[:])
}
