// Package loop turns real time into fixed ticks and a tween fraction.
//
// Call [Loop.Frame] once for each frame. It runs the ticks that are due, and
// says how far between the states before and after the last tick to draw.
// A [Limiter] paces frames where vsync does not. Neither knows about physics
// or graphics, and neither is safe for concurrent use.
package loop

import (
	"fmt"
	"math"
	"time"
)

// maxScale keeps a scaled frame within a Duration.
const maxScale = 1000

// A Loop decides when ticks run.
type Loop struct {
	config   Config
	smoother smoother
	scale    float64
	paused   bool
	steps    int // single steps not yet run

	started bool
	last    time.Duration // the clock at the last frame

	// The picture is `into` of the way through the last tick, which lasts for
	// `span`. A new period starts with the next tick, so that motion already
	// captured plays out at the speed it was made for.
	into, span time.Duration

	totals Totals
}

// A Frame is what one call of [Loop.Frame] did.
type Frame struct {
	Ticks    int           // how many ran
	Fraction float32       // where to draw: 0 is before the last tick, 1 after it
	Elapsed  time.Duration // real time since the previous frame, as the clock read it
	Dropped  time.Duration // real time given up to MaxFrame, MaxTicks or Budget
}

// Totals count from the first frame.
type Totals struct {
	Frames, Ticks int
	Ticked        time.Duration // the periods of all ticks, summed
	Elapsed       time.Duration // real time up to the latest frame
	Dropped       time.Duration
}

// New returns a loop. Its time starts at the first call of [Loop.Frame].
func New(config Config) (*Loop, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	if config.Clock == nil {
		config.Clock = SystemClock()
	}
	return &Loop{config: config, scale: 1}, nil
}

// Frame calls tick once for each tick that is due. The callback may pause the
// loop, which ends the frame's ticks but for those of [Loop.Step], or change
// its period or scale.
func (l *Loop) Frame(tick func()) Frame {
	frame := Frame{Elapsed: l.readClock()}
	l.totals.Frames++

	passed := frame.Elapsed
	if l.config.Smooth {
		passed = l.smoother.smooth(passed)
	}
	for range l.steps {
		l.steps--
		l.into = time.Duration(float64(l.into) / float64(l.span) * float64(l.config.Period))
		l.run(tick, &frame)
	}
	if !l.paused {
		kept := min(passed, l.config.MaxFrame)
		frame.Dropped = passed - kept
		l.advance(kept, tick, &frame)
	}
	l.totals.Dropped += frame.Dropped
	frame.Fraction = float32(float64(l.into) / float64(l.span))
	return frame
}

// readClock returns the real time since it was last called.
func (l *Loop) readClock() time.Duration {
	now := l.config.Clock.Now()
	if !l.started {
		l.Restart()
		l.started, l.last = true, now
	}
	elapsed := max(now-l.last, 0)
	l.last += elapsed
	l.totals.Elapsed += elapsed
	return elapsed
}

// advance runs the ticks that fall due in the given real time, and gives up
// those that the frame cannot afford.
func (l *Loop) advance(passed time.Duration, tick func(), frame *Frame) {
	scale := l.scale
	l.into += time.Duration(math.Round(float64(passed) * scale))
	for l.into >= l.span && !l.paused && l.affordsTick(frame.Ticks) {
		l.into -= l.span
		l.run(tick, frame)
	}
	excess := l.into - l.into%l.span
	l.into -= excess
	if !l.paused {
		frame.Dropped += time.Duration(float64(excess) / scale)
	}
}

func (l *Loop) affordsTick(done int) bool {
	c := &l.config
	if done == 0 {
		return true
	}
	return (c.MaxTicks == 0 || done < c.MaxTicks) && (c.Budget == 0 || c.Clock.Now()-l.last < c.Budget)
}

func (l *Loop) run(tick func(), frame *Frame) {
	l.span = l.config.Period
	l.totals.Ticks++
	l.totals.Ticked += l.span
	frame.Ticks++
	tick()
}

// Skip drops the real time since the last frame. Call it after loading a level
// or waking from idle, and the next frame has nothing to catch up.
func (l *Loop) Skip() {
	if !l.started {
		return
	}
	if elapsed := l.readClock(); !l.paused {
		l.totals.Dropped += elapsed
	}
}

// Restart abandons the tick being shown, however long it had left, and begins
// one of the present period. Call it when a new level brings a new period.
func (l *Loop) Restart() {
	// Starting mid-tick keeps frames away from the ticks' edges when one rate
	// is a multiple of the other: 4, 4, 4 ticks and not 3, 5, 4.
	l.span, l.into = l.config.Period, l.config.Period/2
}

// Totals returns the counts so far. Inside a tick they include that tick.
func (l *Loop) Totals() Totals { return l.totals }

// Period returns the real time between ticks.
func (l *Loop) Period() time.Duration { return l.config.Period }

// SetPeriod changes the tick rate from the next tick on, without a jump.
func (l *Loop) SetPeriod(period time.Duration) error {
	if err := checkPeriod(period); err != nil {
		return err
	}
	l.config.Period = period
	return nil
}

// Scale returns how fast the loop's time runs against the clock.
func (l *Loop) Scale() float64 { return l.scale }

// SetScale makes time run faster or slower: at 0.1, ticks come a tenth as often.
func (l *Loop) SetScale(scale float64) error {
	if scale > 0 && scale <= maxScale {
		l.scale = scale
		return nil
	}
	return fmt.Errorf("loop: scale is %v; it must be positive and at most %d", scale, maxScale)
}

// Paused reports whether time stands still.
func (l *Loop) Paused() bool { return l.paused }

// SetPaused stops or restarts time. The fraction stays where it is.
func (l *Loop) SetPaused(paused bool) { l.paused = paused }

// Step pauses the loop and has the next frame run one tick.
func (l *Loop) Step() {
	l.paused = true
	l.steps++
}
