package world

import "iter"

// slots gives small ids to things, and reuses them. Zero is never given.
type slots[ID ~int32, T any] struct {
	items []*T
	free  []ID
}

func (s *slots[ID, T]) add(item *T) ID {
	if n := len(s.free); n > 0 {
		id := s.free[n-1]
		s.free, s.items[id] = s.free[:n-1], item
		return id
	}
	if len(s.items) == 0 {
		s.items = append(s.items, nil)
	}
	s.items = append(s.items, item)
	return ID(len(s.items) - 1)
}

func (s *slots[ID, T]) remove(id ID) {
	s.items[id] = nil
	s.free = append(s.free, id)
}

func (s *slots[ID, T]) len() int { return max(len(s.items)-1, 0) - len(s.free) }

// all tolerates removal, and does not run on into what the loop adds.
func (s *slots[ID, T]) all() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for id := range len(s.items) {
			if item := s.items[id]; item != nil && !yield(item) {
				return
			}
		}
	}
}
