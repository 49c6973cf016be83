package loop

import (
	"fmt"
	"time"
)

// Config sets up a [Loop]. Start from [DefaultConfig].
type Config struct {
	// Period is the real time between ticks. How much simulated time a tick
	// stands for is the caller's business.
	Period time.Duration

	// MaxFrame is the most real time that one frame contributes; the rest of
	// a longer frame is dropped.
	MaxFrame time.Duration

	// MaxTicks is the most ticks that one frame runs. Zero means no cap.
	MaxTicks int

	// Budget is the real time after which a frame starts no further tick, so
	// that slow ticks cannot freeze the window. Zero means no budget.
	Budget time.Duration

	// Smooth takes timer noise out of frames that come on a steady beat, as
	// they do under vsync. It loses no time, and leaves uneven frames alone.
	Smooth bool

	// Clock is the source of time. Nil means [SystemClock].
	Clock Clock
}

// DefaultConfig returns 60 smoothed ticks a second, with frames clamped at
// 0.25 s and a budget of 50 ms.
func DefaultConfig() Config {
	return Config{
		Period:   Hz(60),
		MaxFrame: 250 * time.Millisecond,
		Budget:   50 * time.Millisecond,
		Smooth:   true,
	}
}

func (c Config) check() error {
	switch {
	case c.MaxFrame <= 0 || c.MaxFrame > maxPeriod:
		return fmt.Errorf("loop: MaxFrame is %v; it must be positive and at most %v", c.MaxFrame, maxPeriod)
	case c.MaxTicks < 0:
		return fmt.Errorf("loop: MaxTicks is %d; it must not be negative", c.MaxTicks)
	case c.Budget < 0:
		return fmt.Errorf("loop: Budget is %v; it must not be negative", c.Budget)
	}
	return checkPeriod(c.Period)
}
