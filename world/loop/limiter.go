package loop

import (
	"fmt"
	"time"
)

// A Limiter holds frames to a fixed rate. It waits for absolute deadlines, so
// a late frame shortens the next wait and the average rate stays exact.
type Limiter struct {
	clock    Clock
	period   time.Duration
	deadline time.Duration // of the last frame
	started  bool
}

// NewLimiter returns a limiter that lets one frame through each period.
// A nil clock means [SystemClock].
func NewLimiter(period time.Duration, clock Clock) (*Limiter, error) {
	if clock == nil {
		clock = SystemClock()
	}
	l := &Limiter{clock: clock}
	if err := l.SetPeriod(period); err != nil {
		return nil, err
	}
	return l, nil
}

// SetPeriod changes the rate, from the next Wait on.
func (l *Limiter) SetPeriod(period time.Duration) error {
	if err := checkPeriod(period); err != nil {
		return err
	}
	l.period = period
	return nil
}

// Wait blocks until the next frame is due, and returns how long it slept past
// that moment. The first call does not block. Nor does one that comes more
// than a period late: it starts the schedule afresh, so no frames are rushed.
func (l *Limiter) Wait() (oversleep time.Duration) {
	now := l.clock.Now()
	l.deadline += l.period
	if !l.started || now > l.deadline+l.period {
		l.started, l.deadline = true, now
	}
	if now >= l.deadline {
		return 0
	}
	l.clock.SleepUntil(l.deadline)
	return l.clock.Now() - l.deadline
}

// maxPeriod keeps sums of periods far from overflow.
const maxPeriod = 24 * time.Hour

func checkPeriod(period time.Duration) error {
	if period <= 0 || period > maxPeriod {
		return fmt.Errorf("loop: period is %v; it must be positive and at most %v", period, maxPeriod)
	}
	return nil
}
