package parallel

import (
	"runtime"
	"sync/atomic"
	"time"
)

// patience bridges the serial gaps within a tick; then a worker sleeps.
const patience = 200 * time.Microsecond

// crew is the part of a pool that its goroutines see.
type crew struct {
	desks []desk // by worker
	alarm chan struct{}
	loops []Loop
	job   SeriesJob
	_     cacheLine

	// round is odd while a series is open. A worker counts itself inside
	// before it looks, so that close knows when none is left.
	round    atomic.Uint32
	inside   atomic.Int32
	sleepers atomic.Int32
	_        cacheLine
}

// open posts a series and wakes those who sleep.
func (c *crew) open(loops []Loop, job SeriesJob) {
	c.loops, c.job = loops, job
	for w := range c.desks {
		c.desks[w].claims.Store(0)
		c.desks[w].done.Store(0)
	}
	c.round.Add(1)
	if c.sleepers.Load() > 0 {
		for range c.sleepers.Swap(0) {
			c.alarm <- struct{}{}
		}
	}
}

func (c *crew) close() {
	c.round.Add(1)
	for wait := (spinner{}); c.inside.Load() > 0; {
		wait.spin()
	}
	c.loops, c.job = nil, nil // or the workers would keep the pool alive
}

func (c *crew) serve(worker int) {
	for {
		round := c.round.Load()
		if round%2 == 1 {
			if c.inside.Add(1); c.round.Load() == round {
				c.work(worker)
			}
			c.inside.Add(-1)
		}
		if c.awaitRoundAfter(round) {
			continue
		}
		c.sleepers.Add(1)
		if _, open := <-c.alarm; !open {
			return
		}
	}
}

// awaitRoundAfter spins until the round changes or patience runs out.
func (c *crew) awaitRoundAfter(round uint32) bool {
	var since time.Time
	for wait := (spinner{}); c.round.Load() == round; {
		switch {
		case !wait.spin():
		case since.IsZero():
			since = time.Now()
		case time.Since(since) > patience:
			return false
		}
	}
	return true
}

// spinner is a busy wait that now and then lets another goroutine run, in case
// there are more workers than processors.
type spinner struct{ spins int }

func (s *spinner) spin() (yielded bool) {
	const spinsPerYield = 1 << 13
	if s.spins++; s.spins%spinsPerYield != 0 {
		return false
	}
	runtime.Gosched()
	return true
}
