package parallel

import (
	"sync/atomic"
	"time"

	"github.com/cubes/cubes/internal/clock"
)

// workers is the part of a pool that its goroutines see.
type workers struct {
	ranges []workRange   // by worker
	wake   chan struct{} // for the helpers: the workers besides the caller
	resume chan struct{} // for the caller
	loops  []Loop
	job    SeriesJob
	_      cacheLine

	// round is odd while a series is open. A worker counts itself inside
	// before it looks, so that close knows when none is left.
	round    atomic.Uint32
	inside   atomic.Int32
	sleepers atomic.Int32
	parked   atomic.Bool  // the caller waits on resume
	stalled  atomic.Int64 // nanoseconds for which helpers waited in vain in this series
	_        cacheLine
}

// open posts a series and wakes those who sleep.
func (g *workers) open(loops []Loop, job SeriesJob) {
	g.loops, g.job = loops, job
	for w := range g.ranges {
		g.ranges[w].claims.Store(0)
		g.ranges[w].done.Store(0)
	}
	g.round.Add(1)
	if g.sleepers.Load() > 0 {
		for range g.sleepers.Swap(0) {
			g.wake <- struct{}{}
		}
	}
}

// close returns for how long the last helper stalled it.
func (g *workers) close() time.Duration {
	g.round.Add(1)
	stalled := g.await(func() bool { return g.inside.Load() == 0 })
	g.loops, g.job = nil, nil // or the workers would keep the pool alive
	return stalled
}

func (g *workers) serve(worker int) {
	for {
		round, keptUp := g.round.Load(), true
		if round%2 == 1 {
			if g.inside.Add(1); g.round.Load() == round {
				keptUp = g.follow(worker)
			}
			g.inside.Add(-1)
			g.resumeCaller()
		}
		for wait := (spinner{}); keptUp && g.round.Load() == round; {
			keptUp = wait.spin(idleSpin)
		}
		if keptUp {
			continue
		}
		g.sleepers.Add(1)
		if _, open := <-g.wake; !open {
			return
		}
	}
}

// lead takes the caller through the series, and returns for how long it was stalled.
// It waits for items and not for helpers, so one that comes late, or never, holds
// nobody up.
func (g *workers) lead() (stalled time.Duration) {
	var due int64
	for k, loop := range g.loops {
		due += int64(loop.N)
		g.work(0, k, due)
		if waited := g.await(func() bool { return g.done() >= due }); loop.isFine() {
			stalled += waited
		}
	}
	if g.ranges[0].done.Load() == 0 {
		stalled += idleSpin // the caller lost its core to a helper, which then spun on it
	}
	return stalled
}

// follow takes a helper through the series. One that has to wait long drops out.
func (g *workers) follow(worker int) (keptUp bool) {
	var due int64
	for k, loop := range g.loops {
		due += int64(loop.N)
		g.work(worker, k, due)
		for wait := (spinner{}); g.done() < due; {
			if wait.spin(stallSpin) {
				continue
			}
			if loop.isFine() {
				g.stalled.Add(int64(clock.Since(wait.since)))
			}
			return false
		}
	}
	return true
}
