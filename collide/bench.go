package collide

import (
	"github.com/cubes/cubes/collide/internal/kernel"
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

const (
	// examineGrain is the number of batches in a worker's block.
	examineGrain = 64
	// slots is one for each pair of a block, after slot 0 for spare lanes.
	slots = examineGrain*vec.Lanes + 1
)

// bench is where a worker examines a block of pairs. Each stage packs the
// pairs that need the next into full batches.
type bench struct {
	used     int32
	watches  [slots]int32 // each slot's place in the watch list
	findings [slots]kernel.Finding
	made     [slots]contact.Manifold
	due      [routes]testList
	close    testList // boxes that no axis separates
	changes  []change
}

type test struct{ a, b, manifold, slot int32 }

type testList struct {
	batches [examineGrain]kernel.Tests
	count   uint
}

func (l *testList) set(i uint, t test) {
	batch, lane := &l.batches[i/vec.Lanes%examineGrain], i%vec.Lanes
	batch.A[lane], batch.B[lane], batch.Manifold[lane], batch.Slot[lane] = t.a, t.b, t.manifold, t.slot
}

func (l *testList) at(i uint) test {
	batch, lane := &l.batches[i/vec.Lanes%examineGrain], i%vec.Lanes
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
	for ; lo < hi; lo += examineGrain {
		before := len(b.changes)
		if b.sift(s, lo, min(lo+examineGrain, hi)) {
			b.examineBoxes(s)
			b.examinePlanes(s)
			b.examineOthers(s)
		}
		n.changes[lo/examineGrain] = b.changes[before:]
	}
}

// sift sorts the pairs that are due for a look, and reports whether any is.
func (b *bench) sift(s *Space, lo, hi int) bool {
	kernel.Sift(s.watches.batches[lo:hi], s.stir, s.places, s.watches.looks)
	b.used, b.close.count = 0, 0
	for r := range b.due {
		b.due[r].count = 0
	}
	for i := lo; i < hi; i++ {
		batch := &s.watches.batches[i]
		for lanes := batch.Due(); lanes != 0; lanes = lanes.Rest() {
			lane := lanes.First()
			at := i*vec.Lanes + lane
			item := &s.watches.items[at]
			b.used++
			b.watches[b.used] = int32(at)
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
		b.remember(s, t)
		switch {
		case b.findings[t.slot].Limit >= 0:
			b.close.add(t)
		case t.manifold != 0:
			b.made[t.slot].Count = 0
			b.deliver(s, t)
		}
	}
	kernel.Clip(b.close.padded(), s.forms, b.findings[:], s.narrow.manifolds, b.made[:])
	for i := range b.close.count {
		b.deliver(s, b.close.at(i))
	}
}

func (b *bench) examinePlanes(s *Space) {
	due := &b.due[planeRoute]
	kernel.Land(due.padded(), s.forms, s.places, s.narrow.manifolds, b.findings[:], b.made[:])
	for i := range due.count {
		b.remember(s, due.at(i))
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
		b.remember(s, t)
		b.deliver(s, t)
	}
}

// remember keeps the pose at which a pair was examined, for sifting.
func (b *bench) remember(s *Space, t test) {
	s.watches.looks[b.watches[t.slot]] = b.findings[t.slot].Look
}

// deliver replaces a pair's manifold. One that begins or ends must wait for
// the serial part, where ids are handed out.
func (b *bench) deliver(s *Space, t test) {
	switch made := &b.made[t.slot]; {
	case made.Count > 0 && t.manifold != 0:
		s.narrow.manifolds[t.manifold] = *made
	case made.Count > 0 || t.manifold != 0:
		b.changes = push(b.changes, change{s.watches.items[b.watches[t.slot]].pair, *made})
	}
}
