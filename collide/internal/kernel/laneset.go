package kernel

import (
	"math"
	"math/bits"

	"github.com/cubes/cubes/internal/vec"
)

// LaneSet has a bit for each lane of a batch.
type LaneSet uint8

// First returns the lowest lane of a set that is not empty.
func (s LaneSet) First() int { return bits.TrailingZeros8(uint8(s)) & (vec.Lanes - 1) }

// Rest returns the set without its first lane.
func (s LaneSet) Rest() LaneSet { return s & (s - 1) }

func negatives(f *vec.Floats) LaneSet {
	sign := func(lane int) uint32 { return math.Float32bits(f[lane]) >> 31 << lane }
	return LaneSet(sign(0) | sign(1) | sign(2) | sign(3) | sign(4) | sign(5) | sign(6) | sign(7))
}
