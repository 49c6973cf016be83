package collide

import (
	"github.com/cubes/cubes/collide/internal/kernel"
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

// slots is one for each pair of a page, after slot 0 for spare lanes.
const slots = pageSize + 1

// bench is where a worker examines a page of pairs. Each stage packs the
// pairs that need the next into full batches.
type bench struct {
	page     *watchPage
	used     int32
	cells    [slots]int32 // each slot's place in the page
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
	if n.benches[worker] == nil {
		n.benches[worker] = new(bench)
	}
	b := n.benches[worker]
	for page := lo; page < hi; page++ {
		before := len(b.changes)
		b.page = s.watches.pages[page]
		if b.sift(s, min(s.watches.count-page*pageSize, pageSize)) {
			b.examineBoxes(s)
			b.examinePlanes(s)
			b.examineOthers(s)
		}
		n.changes[page] = b.changes[before:]
	}
}

// sift sorts the pairs that are due for a look, and reports whether any is.
func (b *bench) sift(s *Space, pairs int) bool {
	batches := b.page.batches[:vec.Batches(pairs)]
	kernel.Sift(batches, s.stir, s.places, b.page.looks[:])
	b.used, b.near.count = 0, 0
	for r := range b.due {
		b.due[r].count = 0
	}
	for i := range batches {
		batch := &batches[i]
		for lanes := batch.Due(); lanes != 0; lanes = lanes.Rest() {
			lane := lanes.First()
			item := &b.page.items[batch.Look[lane]]
			b.used++
			b.cells[b.used] = batch.Look[lane]
			b.due[item.route].add(test{batch.A[lane], batch.B[lane], int32(item.manifold), b.used})
		}
	}
	return b.used > 0
}

func (b *bench) examineBoxes(s *Space) {
	due := &b.due[boxRoute]
	kernel.Separate(due.padded(), s.forms, s.places, b.findings[:])
	for i := range due.count {
		t := due.at(i)
		b.remember(t)
		switch {
		case b.findings[t.slot].Limit >= 0:
			b.near.add(t)
		case t.manifold != 0:
			b.made[t.slot].Count = 0
			b.deliver(s, t)
		}
	}
	kernel.Clip(b.near.padded(), s.forms, b.findings[:], s.narrow.manifolds, b.made[:])
	for i := range b.near.count {
		b.deliver(s, b.near.at(i))
	}
}

func (b *bench) examinePlanes(s *Space) {
	due := &b.due[planeRoute]
	kernel.Land(due.padded(), s.forms, s.places, s.narrow.manifolds, b.findings[:], b.made[:])
	for i := range due.count {
		b.remember(due.at(i))
		b.deliver(s, due.at(i))
	}
}

func (b *bench) examineOthers(s *Space) {
	due := &b.due[scalarRoute]
	for i := range due.count {
		t := due.at(i)
		first, second := s.solid(contact.GeomID(t.a)), s.solid(contact.GeomID(t.b))
		found, patch := examine(&first, &second)
		b.findings[t.slot], b.made[t.slot].Count = found, 0
		if patch.Count > 0 {
			b.made[t.slot] = kernel.Anchor(&patch, found.Pose, &first.form, &second.form, &s.narrow.manifolds[t.manifold])
		}
		b.remember(t)
		b.deliver(s, t)
	}
}

// remember keeps the pose at which a pair was examined, for sifting.
func (b *bench) remember(t test) {
	b.page.looks[b.cells[t.slot]] = b.findings[t.slot].Look
}

// deliver replaces a pair's manifold. One that begins or ends must wait for
// the serial part, where ids are handed out.
func (b *bench) deliver(s *Space, t test) {
	switch made := &b.made[t.slot]; {
	case made.Count > 0 && t.manifold != 0:
		s.narrow.manifolds[t.manifold] = *made
	case made.Count > 0 || t.manifold != 0:
		b.changes = push(b.changes, change{b.page.items[b.cells[t.slot]].pair, *made})
	}
}
