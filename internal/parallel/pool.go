// Package parallel shares loops among a few goroutines with little delay.
package parallel

import (
	"runtime"
	"time"

	"github.com/cubes/cubes/internal/clock"
)

// Job does the items from lo up to hi. Worker is below Pool.Workers, and is
// for choosing scratch space: no result may depend on it.
type Job func(lo, hi, worker int)

// Loop is N items, to be shared out in multiples of Grain.
type Loop struct{ N, Grain int }

// isFine reports whether the blocks are short, so that a long wait for one is a stall.
// A Grain of 1 is for items that may take any time.
func (l Loop) isFine() bool { return l.Grain > 1 && l.N > l.Grain }

// SeriesJob is a Job that is also told which loop of a series it is in.
type SeriesJob func(loop, lo, hi, worker int)

// MaxSeries is the most loops in a series.
const MaxSeries = 1 << 12

// Pool runs one loop or series at a time. Its goroutines end when it is dropped.
type Pool struct {
	workers  *workers
	started  bool
	backoff  backoff
	shared   time.Duration
	barriers int

	// For Run, which is a series of one.
	only    [1]Loop
	job     Job
	onlyJob SeriesJob
}

// New returns a pool of that many workers, counting the caller, but of no more than
// Go will run at once.
func New(count int) *Pool {
	count = min(count, runtime.GOMAXPROCS(0))
	p := &Pool{workers: &workers{ranges: make([]workRange, count), wake: make(chan struct{}, count), resume: make(chan struct{}, 1)}}
	p.onlyJob = func(_, lo, hi, worker int) { p.job(lo, hi, worker) }
	return p
}

// Workers returns the number of workers.
func (p *Pool) Workers() int { return len(p.workers.ranges) }

// IsSharing reports whether loops are shared at present.
func (p *Pool) IsSharing() bool { return p.Workers() > 1 && !p.backoff.isPaused(clock.Now()) }

// Run does n items and returns when all are done. Each call of job starts at a
// multiple of grain. A worker starts on the same part of the range every time,
// which is then in its cache. Keep job in a field: a new closure allocates.
func (p *Pool) Run(n, grain int, job Job) {
	if n <= grain || p.Workers() == 1 {
		if n > 0 {
			job(0, n, 0)
		}
		return
	}
	p.only[0], p.job = Loop{n, grain}, job
	p.RunSeries(p.only[:], p.onlyJob)
}

// RunSeries runs loops in order, each finished before the next begins. It is
// much quicker than calling Run for each, since the workers need no new orders.
func (p *Pool) RunSeries(loops []Loop, job SeriesJob) {
	if !p.IsSharing() {
		for k, loop := range loops {
			if loop.N > 0 {
				job(k, 0, loop.N, 0)
			}
		}
		return
	}
	if !p.started {
		p.start()
	}
	start := clock.Now()
	p.workers.open(loops, job)
	stalled := p.workers.lead() + p.workers.close()
	now, share := clock.Now(), 1-float64(p.workers.ranges[0].done.Load())/float64(max(p.workers.done(), 1))
	p.shared, p.barriers = p.shared+now-start, p.barriers+len(loops)
	p.backoff.note(now, now-start, max(stalled, time.Duration(p.workers.stalled.Swap(0))), share)
}

// Tally returns the time spent in shared loops since the last call, and their number.
func (p *Pool) Tally() (shared time.Duration, barriers int) {
	shared, barriers, p.shared, p.barriers = p.shared, p.barriers, 0, 0
	return shared, barriers
}

func (p *Pool) start() {
	p.started = true
	for worker := 1; worker < p.Workers(); worker++ {
		go p.workers.serve(worker)
	}
	runtime.AddCleanup(p, func(wake chan struct{}) { close(wake) }, p.workers.wake)
}
