package parallel

import "sync/atomic"

// cacheLine keeps what different cores write apart. Processors fetch lines in pairs.
type cacheLine [128]byte

// desk is one worker's share of each loop. The owner takes blocks from the
// front, and a worker who has finished takes them from the back.
type desk struct {
	claims atomic.Uint64 // the loop, then the blocks taken from each end
	_      cacheLine
	done   atomic.Int64 // items that this worker has done in the series
	_      cacheLine
}

const (
	endBits = 26
	endMask = 1<<endBits - 1
)

// claim takes half of the blocks that remain of a share, so that claims are few
// and yet the last are small.
func (d *desk) claim(loop, blocks int, thief bool) (first, count int) {
	for {
		old := d.claims.Load()
		claims := max(old, uint64(loop)<<(2*endBits))
		front, back := int(claims&endMask), int(claims>>endBits&endMask)
		left := blocks - front - back
		if int(claims>>(2*endBits)) != loop || left <= 0 {
			return 0, 0
		}
		first, count = front, (left+1)/2
		taken := uint64(count)
		if thief {
			first, taken = blocks-back-count, taken<<endBits
		}
		if d.claims.CompareAndSwap(old, claims+taken) {
			return first, count
		}
	}
}

// work takes a worker through the series. It waits for items and not for
// workers, so one that comes late, or never, holds nobody up.
func (c *crew) work(worker int) {
	workers := len(c.desks)
	var due int64
	for k, loop := range c.loops {
		due += int64(loop.N)
		c.help(worker, worker, k)
		// A single block is the caller's, who is always there.
		for next := 1; next < workers && loop.N > loop.Grain && c.done() < due; next++ {
			c.help(worker, (worker+next)%workers, k)
		}
		for wait := (spinner{}); c.done() < due; {
			wait.spin()
		}
	}
}

// help does what is left of an owner's share of loop k.
func (c *crew) help(worker, owner, k int) {
	loop, workers := c.loops[k], len(c.desks)
	blocks := (loop.N + loop.Grain - 1) / loop.Grain
	start, end := (blocks*owner+workers-1)/workers, (blocks*(owner+1)+workers-1)/workers
	items := 0
	for {
		first, count := c.desks[owner].claim(k, end-start, worker != owner)
		if count == 0 {
			break
		}
		lo, hi := (start+first)*loop.Grain, min((start+first+count)*loop.Grain, loop.N)
		c.job(k, lo, hi, worker)
		items += hi - lo
	}
	if items > 0 {
		c.desks[worker].done.Add(int64(items))
	}
}

func (c *crew) done() (items int64) {
	for w := range c.desks {
		items += c.desks[w].done.Load()
	}
	return items
}
