package store

import "iter"

// IslandTable holds the islands. An island is a list of dynamic bodies that are
// awake or asleep together, and every constraint between two dynamic bodies lies
// within one. Attaching a constraint merges two islands at once. Detaching one
// only marks its island as loose, since finding out whether it has come apart
// takes a search. The scheme is that of Erin Catto's "Simulation Islands".
type IslandTable struct {
	Info []Island
	Free []IslandID
}

// Island is a list of bodies, linked by Body.Next.
type Island struct {
	First, Last BodyID
	Size        int32  // zero in a free row
	Loose       bool   // it may have come apart
	SplitAt     uint64 // the tick in which it was last known to be connected
	Stiffness   Stiffness
}

// MaxSubsteps is the most that an island takes. In shorter ones, rounding loses small forces.
const MaxSubsteps = 1024

// Stiffness is the solver's memory of how many substeps an island takes. The zero value
// is for one that needs no more than the settings give.
type Stiffness struct {
	Substeps int32
	Need     float32 // the most that recent steps have needed, fading
	Strained bool    // it yielded too far in its last attempt at a step
}

func (t *IslandTable) add(tick uint64) IslandID {
	id := takeID(&t.Free, len(t.Info))
	t.Info = Cover(t.Info, id)
	t.Info[id].SplitAt = tick
	return id
}

func (t *IslandTable) remove(id IslandID) { t.Info[id], t.Free = Island{}, append(t.Free, id) }

// joinIsland puts a body at the end of an island's list.
func (s *Store) joinIsland(id IslandID, body BodyID) {
	island, info := &s.Islands.Info[id], &s.Bodies.Info[body]
	info.Island, info.Previous, info.Next = id, island.Last, 0
	if island.Last == 0 {
		island.First = body
	} else {
		s.Bodies.Info[island.Last].Next = body
	}
	island.Last = body
	island.Size++
}

func (s *Store) leaveIsland(body BodyID) {
	info := &s.Bodies.Info[body]
	island := &s.Islands.Info[info.Island]
	if info.Previous == 0 {
		island.First = info.Next
	} else {
		s.Bodies.Info[info.Previous].Next = info.Next
	}
	if info.Next == 0 {
		island.Last = info.Previous
	} else {
		s.Bodies.Info[info.Next].Previous = info.Previous
	}
	if island.Size--; island.Size == 0 {
		s.Islands.remove(info.Island)
	}
}

// mergeIslands moves the smaller of two bodies' islands into the larger.
func (s *Store) mergeIslands(a, b BodyID) {
	t, large, small := &s.Islands, s.Bodies.Info[a].Island, s.Bodies.Info[b].Island
	if large == small || large == 0 || small == 0 {
		return
	}
	if t.Info[large].Size < t.Info[small].Size {
		large, small = small, large
	}
	for body := t.Info[small].First; body != 0; {
		next := s.Bodies.Info[body].Next
		s.joinIsland(large, body)
		body = next
	}
	t.Info[large].Loose = t.Info[large].Loose || t.Info[small].Loose
	t.remove(small)
}

func (s *Store) loosenIsland(a, b BodyID) {
	if s.Bodies.IsDynamic(a) && s.Bodies.IsDynamic(b) {
		s.Islands.Info[s.Bodies.Info[a].Island].Loose = true
	}
}

// SplitIsland replaces an island by its connected parts, and appends them to parts.
func (s *Store) SplitIsland(id IslandID, parts []IslandID) []IslandID {
	search := &s.search
	for body := range s.BodiesOf(id) {
		search.Visit(&s.State, body)
	}
	stiffness := s.Islands.Info[id].Stiffness
	s.Islands.remove(id)
	for bodies := range search.Components() {
		part := s.Islands.add(s.Tick)
		s.Islands.Info[part].Stiffness = stiffness
		for _, body := range bodies {
			s.joinIsland(part, body)
		}
		parts = append(parts, part)
	}
	search.Reset()
	return parts
}

// BodiesOf ranges over an island's bodies.
func (s *State) BodiesOf(id IslandID) iter.Seq[BodyID] {
	return func(yield func(BodyID) bool) {
		for body := s.Islands.Info[id].First; body != 0 && yield(body); {
			body = s.Bodies.Info[body].Next
		}
	}
}
