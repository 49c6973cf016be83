package collide

import (
	"math/bits"
	"slices"

	"github.com/cubes/cubes/internal/vec"
)

// push appends, and doubles a full slice. Append's smaller steps would copy a
// large scene's arrays five times over while it is built.
func push[T any](s []T, item T) []T {
	if len(s) == cap(s) {
		s = slices.Grow(s, len(s))
	}
	return append(s, item)
}

func pop[T any](s *[]T) (item T, ok bool) {
	last := len(*s) - 1
	if last < 0 {
		return item, false
	}
	item, *s = (*s)[last], (*s)[:last]
	return item, true
}

func without[T comparable](s []T, item T) []T {
	i := slices.Index(s, item)
	return slices.Delete(s, i, i+1)
}

// laneSet has a bit for each lane of a batch.
type laneSet uint8

// flagged returns the lanes that hold 1, of flags that are 0 or 1.
func flagged(f *vec.Ints) laneSet {
	return laneSet(f[0] | f[1]<<1 | f[2]<<2 | f[3]<<3 | f[4]<<4 | f[5]<<5 | f[6]<<6 | f[7]<<7)
}

func (s laneSet) first() int    { return bits.TrailingZeros8(uint8(s)) & (vec.Lanes - 1) }
func (s laneSet) rest() laneSet { return s & (s - 1) }
