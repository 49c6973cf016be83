// Package parallel shares loops among a few goroutines with little delay.
package parallel

import (
	"runtime"
	"sync/atomic"
)

// Job does the items from lo up to hi. Worker is below Pool.Workers, and is
// for choosing scratch space: no result may depend on it.
type Job func(lo, hi, worker int)

// Pool runs one loop at a time. Its goroutines end when it is dropped.
type Pool struct {
	crew    *crew
	started bool
}

// New returns a pool of that many workers, counting the caller.
func New(workers int) *Pool {
	return &Pool{crew: &crew{shares: make([]share, workers), alarm: make(chan struct{}, workers)}}
}

// Workers returns the number of workers.
func (p *Pool) Workers() int { return len(p.crew.shares) }

// Run does n items in blocks of grain and returns when all are done. Each
// block starts at a multiple of grain, but a call of job may span several.
// A worker starts on the same part of the range every time, which is then in
// its cache. Keep job in a field: making a closure for each call allocates.
func (p *Pool) Run(n, grain int, job Job) {
	c := p.crew
	if n <= grain || len(c.shares) == 1 {
		if n > 0 {
			job(0, n, 0)
		}
		return
	}
	if !p.started {
		p.start()
	}
	c.post(n, grain, job)
	c.work(0)
	for spins := 1; c.pending.Load() > 0; spins++ {
		if spins%spinsPerYield == 0 {
			runtime.Gosched()
		}
	}
	c.job = nil // or the workers would keep the job's owner, and so the pool, alive
}

func (p *Pool) start() {
	p.started = true
	for worker := 1; worker < len(p.crew.shares); worker++ {
		go p.crew.serve(worker)
	}
	runtime.AddCleanup(p, func(alarm chan struct{}) { close(alarm) }, p.crew.alarm)
}

// cacheLine keeps counters that different cores write from sharing a line.
type cacheLine [64]byte

// share is one worker's blocks: the next in the low half, the end in the high.
type share struct {
	blocks atomic.Uint64
	_      cacheLine
}

// take claims the first block, or for a thief the last.
func (s *share) take(thief bool) (block int, ok bool) {
	for {
		old := s.blocks.Load()
		next, end := uint32(old), uint32(old>>32)
		switch {
		case next >= end:
			return 0, false
		case thief && s.blocks.CompareAndSwap(old, old-1<<32):
			return int(end - 1), true
		case !thief && s.blocks.CompareAndSwap(old, old+1):
			return int(next), true
		}
	}
}
