package store

import "github.com/cubes/cubes/internal/vec"

// AwakePairTable holds the pairs that the narrowphase looks at, with no holes.
type AwakePairTable struct {
	Pair    []PairID
	Cache   []CachedPose
	Contact []ContactID // each one's FirstContact, which would be a cache miss away
	Batches []PairBatch // the same pairs, eight at a time
}

// CachedPose is a pair as it was when its manifolds were made.
type CachedPose struct {
	Pose          vec.Pose // of A, in B's frame
	ReuseDistance float32  // how far A may move from there before they are made again
}

// PairBatch is eight awake pairs.
type PairBatch struct {
	A, B, Index vec.Ints
	// Remaining is how much of the reuse distance is surely left. A negative
	// one has the poses compared.
	Remaining vec.Floats
}

func (t *AwakePairTable) lane(index int32) (*PairBatch, uint32) {
	return &t.Batches[uint32(index)/vec.Lanes], uint32(index) % vec.Lanes
}

// Geoms returns those of the pair at an index.
func (t *AwakePairTable) Geoms(index uint32) (a, b GeomID) {
	batch, lane := t.lane(int32(index))
	return GeomID(batch.A[lane]), GeomID(batch.B[lane])
}

// WakePair has the next narrowphase compare a pair's poses.
func (s *Store) WakePair(id PairID) {
	t, pair := &s.AwakePairs, &s.Pairs.Info[id]
	if pair.AwakeAt == 0 {
		if len(t.Pair)%vec.Lanes == 0 {
			t.Batches = Append(t.Batches, PairBatch{})
		}
		t.Pair, t.Cache = Append(t.Pair, id), Append(t.Cache, CachedPose{ReuseDistance: -1})
		t.Contact = Append(t.Contact, pair.FirstContact)
		pair.AwakeAt = int32(len(t.Pair))
	}
	batch, lane := t.lane(pair.AwakeAt - 1)
	batch.A[lane], batch.B[lane], batch.Index[lane], batch.Remaining[lane] = int32(pair.A), int32(pair.B), pair.AwakeAt-1, -1
}

func (s *Store) setFirstContact(pair *Pair, id ContactID) {
	if pair.FirstContact = id; pair.AwakeAt != 0 {
		s.AwakePairs.Contact[pair.AwakeAt-1] = id
	}
}

// ForgetCachedPose has the next narrowphase make an awake pair's manifolds again.
func (s *Store) ForgetCachedPose(id PairID) {
	if at := s.Pairs.Info[id].AwakeAt; at != 0 {
		s.AwakePairs.Cache[at-1].ReuseDistance = -1
		s.WakePair(id)
	}
}

// SleepPair takes a pair out of the narrowphase, if it is there.
func (s *Store) SleepPair(id PairID) {
	t, pair := &s.AwakePairs, &s.Pairs.Info[id]
	if pair.AwakeAt == 0 {
		return
	}
	hole, last := pair.AwakeAt-1, int32(len(t.Pair)-1)
	to, i := t.lane(hole)
	from, j := t.lane(last)
	to.A[i], to.B[i], to.Remaining[i] = from.A[j], from.B[j], from.Remaining[j]
	from.A[j], from.B[j], from.Index[j], from.Remaining[j] = 0, 0, 0, 0
	t.Pair[hole], t.Cache[hole], t.Contact[hole] = t.Pair[last], t.Cache[last], t.Contact[last]
	s.Pairs.Info[t.Pair[hole]].AwakeAt = pair.AwakeAt
	pair.AwakeAt = 0
	t.Pair, t.Cache, t.Contact, t.Batches = t.Pair[:last], t.Cache[:last], t.Contact[:last], t.Batches[:vec.Batches(int(last))]
}
