package parallel

import (
	"runtime"
	"time"

	"github.com/cubes/cubes/internal/clock"
)

const (
	// idleSpin bridges the serial gaps within a tick; then a helper sleeps.
	idleSpin = 300 * time.Microsecond
	// stallSpin is longer than a wait for a worker that has a core, and shorter
	// than a scheduler's time slice.
	stallSpin = 400 * time.Microsecond
)

// spinner is a busy wait with a limit.
type spinner struct {
	spins int
	since time.Duration
}

// spin reports whether the wait is still within limit. Now and then it lets another
// goroutine run, in case the program has more of them than processors.
func (s *spinner) spin(limit time.Duration) bool {
	const spinsPerLook = 1 << 13
	if s.spins++; s.spins%spinsPerLook != 0 {
		return true
	}
	runtime.Gosched()
	if s.spins == spinsPerLook {
		s.since = clock.Now()
	}
	return clock.Since(s.since) < limit
}

// await holds the caller until ready. After a short spin it gives up its core, which
// the helper that it waits for may need. It returns how long it waited if it did.
func (g *workers) await(ready func() bool) (stalled time.Duration) {
	var wait spinner
	for !ready() {
		if wait.spin(stallSpin) {
			continue
		}
		for g.parked.Store(true); !ready(); g.parked.Store(true) {
			<-g.resume
		}
		g.parked.Store(false)
		return clock.Since(wait.since)
	}
	return 0
}

// resumeCaller follows whatever the caller may be waiting for.
func (g *workers) resumeCaller() {
	if g.parked.Load() && g.parked.Swap(false) {
		select {
		case g.resume <- struct{}{}:
		default: // one is there already
		}
	}
}
