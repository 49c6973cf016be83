package quickstep

import "github.com/cubes/cubes/internal/store"

// binnedColours is the colours of one sort of constraint, each cut by bin.
type binnedColours[ID ~int32] struct {
	sets     [][]ID // for each colour in use, one for each bin
	overflow bool   // the last of those colours is store.Overflow

	ids        []ID
	bins, ends []int32
}

func (c *binnedColours[ID]) clear() { c.sets, c.overflow = c.sets[:0], false }

// deal sorts each colour by bin, and keeps the order within one.
func (c *binnedColours[ID]) deal(colouring *store.Colouring[ID], count int, ofBody []int32) {
	if c.clear(); colouring.Count == 0 {
		return
	}
	c.overflow = len(colouring.Sets[store.Overflow]) > 0
	if count > 1 {
		c.ids, c.ends = store.Sized(c.ids, int(colouring.Count)), store.Sized(c.ends, count)
	}
	free := c.ids
	for _, set := range &colouring.Sets {
		switch {
		case len(set) == 0:
		case count == 1:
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
}
