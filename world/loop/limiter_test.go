package loop_test

import (
	"testing"
	"time"

	"github.com/cubes/cubes/world/loop"
)

// A drowsyClock wakes late from every sleep.
type drowsyClock struct {
	loop.ManualClock
	late time.Duration
}

func (c *drowsyClock) SleepUntil(deadline time.Duration) { c.ManualClock.SleepUntil(deadline + c.late) }

func newLimiter(tb testing.TB, rate float64, clock loop.Clock) *loop.Limiter {
	tb.Helper()
	limiter, err := loop.NewLimiter(loop.Hz(rate), clock)
	if err != nil {
		tb.Fatal(err)
	}
	limiter.Wait()
	return limiter
}

func TestOversleepIsReportedAndDoesNotAddUp(t *testing.T) {
	clock := &drowsyClock{late: 700 * time.Microsecond}
	limiter := newLimiter(t, 240, clock)
	for i := range 2400 {
		clock.Advance(time.Duration(i%3) * ms)
		if got := limiter.Wait(); got != clock.late {
			t.Fatalf("overslept %v, want %v", got, clock.late)
		}
		if want := time.Duration(i+1)*loop.Hz(240) + clock.late; clock.Now() != want {
			t.Fatalf("frame at %v, want %v", clock.Now(), want)
		}
	}
}

func TestLimiterRushesNoFramesAfterAStall(t *testing.T) {
	var clock loop.ManualClock
	limiter := newLimiter(t, 100, &clock)
	clock.Advance(time.Second)
	limiter.Wait()
	limiter.Wait()
	if err := limiter.SetPeriod(30 * ms); err != nil {
		t.Fatal(err)
	}
	limiter.Wait()
	if want := 1040 * ms; clock.Now() != want {
		t.Errorf("frame at %v, want %v", clock.Now(), want)
	}
}

func TestSystemClockNeverWakesEarly(t *testing.T) {
	clock := loop.SystemClock()
	for _, wait := range []time.Duration{-ms, ms / 10, 3 * ms} {
		deadline := clock.Now() + wait
		if clock.SleepUntil(deadline); clock.Now() < deadline {
			t.Errorf("woke early from %v", wait)
		}
	}
}
