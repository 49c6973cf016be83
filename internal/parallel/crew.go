package parallel

import (
	"runtime"
	"sync/atomic"
	"time"
)

const (
	// patience bridges the serial gaps within a tick; then a worker sleeps.
	patience      = 200 * time.Microsecond
	spinsPerYield = 1 << 13
)

// crew is the part of a pool that its goroutines see.
type crew struct {
	shares []share
	alarm  chan struct{}
	_      cacheLine

	// A worker reads the loop only while it holds an unfinished block.
	job      Job
	n, grain int
	round    atomic.Uint32
	sleepers atomic.Int32
	_        cacheLine

	pending atomic.Int32 // blocks
	_       cacheLine
}

// post deals out a loop and wakes those who sleep.
func (c *crew) post(n, grain int, job Job) {
	c.job, c.n, c.grain = job, n, grain
	blocks, workers := (n+grain-1)/grain, len(c.shares)
	c.pending.Store(int32(blocks))
	for w := range c.shares {
		first, end := (blocks*w+workers-1)/workers, (blocks*(w+1)+workers-1)/workers
		c.shares[w].blocks.Store(uint64(end)<<32 | uint64(first))
	}
	c.round.Add(1)
	if c.sleepers.Load() > 0 {
		for range c.sleepers.Swap(0) {
			c.alarm <- struct{}{}
		}
	}
}

// work does the worker's own share, then helps with the others'.
func (c *crew) work(worker int) {
	var done int32
	for k := range c.shares {
		from := &c.shares[(worker+k)%len(c.shares)]
		for block, ok := from.take(k > 0); ok; block, ok = from.take(k > 0) {
			c.job(block*c.grain, min((block+1)*c.grain, c.n), worker)
			done++
		}
	}
	if done > 0 {
		c.pending.Add(-done)
	}
}

func (c *crew) serve(worker int) {
	for {
		round := c.round.Load()
		c.work(worker)
		if c.awaitRoundAfter(round) {
			continue
		}
		c.sleepers.Add(1)
		if _, open := <-c.alarm; !open {
			return
		}
	}
}

// awaitRoundAfter spins until new work is posted or patience runs out.
func (c *crew) awaitRoundAfter(round uint32) bool {
	var since time.Time
	for spins := 1; c.round.Load() == round; spins++ {
		if spins%spinsPerYield != 0 {
			continue
		}
		if since.IsZero() {
			since = time.Now()
		} else if time.Since(since) > patience {
			return false
		}
		runtime.Gosched()
	}
	return true
}
