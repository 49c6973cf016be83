package quickstep

import (
	"math/bits"

	"github.com/cubes/cubes/internal/store"
)

// binnedColours is the colours of one sort of constraint, each cut by bin.
type binnedColours[ID ~int32] struct {
	sets     [][]ID // for each colour in use, one for each bin
	overflow bool   // the last of those colours is store.Overflow

	ids        []ID
	bins, ends []int32
}

func (c *binnedColours[ID]) clear() { c.sets, c.overflow = c.sets[:0], false }

// deal sorts each colour by bin, and keeps the order within one. It leaves out the
// constraints of bodies whose bin is count. With no ofBody, all are in the first.
func (c *binnedColours[ID]) deal(colouring *store.Colouring[ID], count int, ofBody []int32) {
	if c.clear(); colouring.Count == 0 {
		return
	}
	c.overflow = len(colouring.Sets[store.Overflow]) > 0
	if ofBody != nil {
		c.ids, c.ends = store.Sized(c.ids, int(colouring.Count)), store.Sized(c.ends, count+1)
	}
	free := c.ids
	for turn := range colouring.Sets {
		switch set := colouring.Sets[colourAt(turn)]; {
		case len(set) == 0:
		case ofBody == nil:
			c.sets = append(c.sets, set)
		default:
			c.bins = store.Sized(c.bins, len(set))
			for k, id := range set {
				c.bins[k] = ofBody[colouring.Place[id].Body]
			}
			c.sortInto(free, set)
			free = free[len(set):]
		}
	}
}

// colourAt returns the colour that sweeps take in some turn. A body's contacts tend to get their
// colours in order round it, and sweeping them so would drive it round. So the order is
// bit-reversed, but for the last colours, which are those of the ground.
func colourAt(turn int) int {
	switch {
	case turn < 32:
		return int(bits.Reverse8(uint8(turn)) >> 3)
	case turn < 48:
		return 32 + int(bits.Reverse8(uint8(turn))>>4)
	default:
		return turn
	}
}

// sortInto is a counting sort.
func (c *binnedColours[ID]) sortInto(sorted, set []ID) {
	clear(c.ends)
	for _, at := range c.bins {
		c.ends[at]++
	}
	var start int32
	for at, size := range c.ends {
		c.sets = append(c.sets, sorted[start:start+size])
		c.ends[at], start = start, start+size
	}
	for k, at := range c.bins {
		sorted[c.ends[at]] = set[k]
		c.ends[at]++
	}
	c.sets = c.sets[:len(c.sets)-1]
}
