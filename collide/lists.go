package collide

import (
	"slices"

	"github.com/cubes/cubes/internal/contact"
)

// push appends with the growth of contact.Cover. Append's smaller steps would
// copy a large scene's arrays five times over while it is built.
func push[T any](s []T, item T) []T {
	s = contact.Cover(s, int32(len(s)))
	s[len(s)-1] = item
	return s
}

func pop[T any](s *[]T) (item T, ok bool) {
	last := len(*s) - 1
	if last < 0 {
		return item, false
	}
	item, *s = (*s)[last], (*s)[:last]
	return item, true
}

// without removes the first such item, if there is one.
func without[T comparable](s []T, item T) []T {
	if i := slices.Index(s, item); i >= 0 {
		return slices.Delete(s, i, i+1)
	}
	return s
}
