package collide

import (
	"github.com/cubes/cubes/collide/internal/kernel"
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

// slots is one for each pair of a page, after slot 0 for spare lanes.
const slots = pageSize + 1

// examiner is a worker's means of examining a page of pairs. Each stage packs the
// pairs that need the next into full batches.
type examiner struct {
	page     *watchPage
	cells    [slots]uint32 // each slot's place in the page
	findings [slots]kernel.Finding
	made     [slots]contact.Manifold
	due      [routes]testList
	near     testList // boxes that no axis separates
	changes  []change
}

type test struct{ a, b, manifold, slot int32 }

type testList struct {
	batches [pageBatches]kernel.Tests
	count   uint
}

func (l *testList) set(i uint, t test) {
	batch, lane := &l.batches[i/vec.Lanes%pageBatches], i%vec.Lanes
	batch.A[lane], batch.B[lane], batch.Manifold[lane], batch.Slot[lane] = t.a, t.b, t.manifold, t.slot
}

func (l *testList) at(i uint) test {
	batch, lane := &l.batches[i/vec.Lanes%pageBatches], i%vec.Lanes
	return test{batch.A[lane], batch.B[lane], batch.Manifold[lane], batch.Slot[lane]}
}

func (l *testList) add(t test) {
	l.set(l.count, t)
	l.count++
}

// padded returns the batches in use, with their spare lanes made inert.
func (l *testList) padded() []kernel.Tests {
	end := l.count
	for ; end%vec.Lanes != 0; end++ {
		l.set(end, test{})
	}
	return l.batches[:end/vec.Lanes]
}

func (s *Space) examineWatches(lo, hi, worker int) {
	n := &s.narrow
	if n.examiners[worker] == nil {
		n.examiners[worker] = new(examiner)
	}
	e := n.examiners[worker]
	for page := lo; page < hi; page++ {
		if cap(e.changes)-len(e.changes) < pageSize {
			// Earlier pages keep their part of the old array, so nothing is copied.
			e.changes = make([]change, 0, 2*max(cap(e.changes), pageSize))
		}
		before := len(e.changes)
		e.page = s.watches.pages[page]
		if e.sift(s, min(s.watches.count-page*pageSize, pageSize)) {
			e.examineBoxes(s)
			e.examinePlanes(s)
			e.examineOthers(s)
		}
		n.changes[page] = e.changes[before:]
	}
}

// sift gives a slot and a route to each pair that is due for a look, and
// reports whether any is.
func (e *examiner) sift(s *Space, pairs int) bool {
	batches := e.page.batches[:vec.Batches(pairs)]
	kernel.Sift(batches, s.stir, s.places, e.page.looks[:])
	used := kernel.AppendDue(e.cells[:1], batches)
	for r := range e.due {
		e.due[r].count = 0
	}
	for slot := 1; slot < len(used); slot++ {
		cell := used[slot] % pageSize
		batch, lane, item := &e.page.batches[cell/vec.Lanes], cell%vec.Lanes, &e.page.items[cell]
		e.due[item.route].add(test{batch.A[lane], batch.B[lane], int32(item.manifold), int32(slot)})
	}
	return len(used) > 1
}

func (e *examiner) examineBoxes(s *Space) {
	due := &e.due[boxRoute]
	kernel.Separate(due.padded(), s.forms, s.places, e.findings[:])
	e.near.count = 0
	for i := range due.count {
		t := due.at(i)
		e.remember(t)
		// Whether a pair is near cannot be predicted, so this does not branch on it.
		var near uint
		if e.findings[t.slot].Limit >= 0 {
			near = 1
		}
		e.near.set(e.near.count, t)
		e.near.count += near
		if t.manifold&(int32(near)-1) != 0 {
			e.made[t.slot].Count = 0
			e.deliver(s, t)
		}
	}
	kernel.Clip(e.near.padded(), s.forms, e.findings[:], s.narrow.manifolds, e.made[:])
	for i := range e.near.count {
		e.deliver(s, e.near.at(i))
	}
}

func (e *examiner) examinePlanes(s *Space) {
	due := &e.due[planeRoute]
	kernel.Land(due.padded(), s.forms, s.places, s.narrow.manifolds, e.findings[:], e.made[:])
	for i := range due.count {
		e.remember(due.at(i))
		e.deliver(s, due.at(i))
	}
}

func (e *examiner) examineOthers(s *Space) {
	due := &e.due[scalarRoute]
	for i := range due.count {
		t := due.at(i)
		first, second := s.solid(contact.GeomID(t.a)), s.solid(contact.GeomID(t.b))
		found, patch := examine(&first, &second)
		e.findings[t.slot], e.made[t.slot].Count = found, 0
		if patch.Count > 0 {
			e.made[t.slot] = kernel.Anchor(&patch, found.Pose, &first.form, &second.form, &s.narrow.manifolds[t.manifold])
		}
		e.remember(t)
		e.deliver(s, t)
	}
}

// remember keeps the pose at which a pair was examined, for sifting.
func (e *examiner) remember(t test) {
	e.page.looks[e.cells[t.slot]] = e.findings[t.slot].Look
}

// deliver replaces a pair's manifold. One that begins or ends must wait for
// the serial part, where ids are handed out.
func (e *examiner) deliver(s *Space, t test) {
	switch made := &e.made[t.slot]; {
	case made.Count > 0 && t.manifold != 0:
		s.narrow.manifolds[t.manifold] = *made
	case made.Count > 0 || t.manifold != 0:
		e.changes = append(e.changes, change{e.page.items[e.cells[t.slot]].pair, *made})
	}
}
