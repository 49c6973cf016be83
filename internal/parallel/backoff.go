package parallel

import "time"

// backoff keeps the caller on its own while sharing loses. That is when there are
// more threads than free cores: a worker loses its core while it holds items, and
// the others stall until it is back. Only the speed depends on these times.
type backoff struct {
	saved time.Duration // lately, by sharing
	pause time.Duration // the last that was taken
	until time.Duration // on the clock
}

const (
	// maxSaved is how much stalling a good run excuses.
	maxSaved = 30 * time.Millisecond
	// maxLost is how much a trial of sharing may lose.
	maxLost            = time.Millisecond
	minPause, maxPause = 50 * time.Millisecond, 3 * time.Second
)

// note takes in a shared series: when it ended, how long it took, how much of that
// was a stall, and the helpers' share of the items.
func (b *backoff) note(now, took, stalled time.Duration, share float64) {
	b.saved += time.Duration(float64(max(took-stalled, 0))*min(share, 1-share)) - stalled
	switch {
	case b.saved >= maxSaved:
		b.saved, b.pause = maxSaved, 0
	case b.saved < -maxLost:
		b.saved, b.pause = 0, min(max(2*b.pause, minPause), maxPause)
		b.until = now + b.pause
	}
}

func (b *backoff) isPaused(now time.Duration) bool { return now < b.until }
