package demo

import (
	"fmt"
	"time"

	"github.com/cubes/cubes/cmd/internal/demo/pacing"
	"github.com/cubes/cubes/gfx"
	"github.com/cubes/cubes/world/loop"
)

// pace is the demo's timing: when frames and ticks happen, and how that went.
type pace struct {
	ticks   *loop.Loop
	clock   filmClock
	tick    func()        // made once, since a method value allocates
	stall   time.Duration // a frame longer than this is one
	limiter *loop.Limiter

	origin    time.Duration // the ticks' clock at the first frame
	began     time.Duration // the real clock at the latest frame
	length    time.Duration // of the frame before it
	resting   bool          // the time since the latest frame does not count
	limited   bool          // the limiter held the latest frame back
	steps     int           // single steps asked of the coming frame
	fraction  float32
	oversleep time.Duration

	frames   pacing.Histogram
	vsync    pacing.VsyncWatch
	fellBack bool // to the limiter, because the driver ignores vsync
	distrust bool // it has been seen to
}

func (a *app) initPace() (err error) {
	p := &a.pace
	p.clock, p.tick = filmClock{real: a.clock, rolling: a.options.Record != ""}, a.tick
	config := loop.DefaultConfig()
	config.Clock, p.stall = &p.clock, config.MaxFrame
	if p.ticks, err = loop.New(config); err != nil {
		return err
	}
	p.limiter, err = loop.NewLimiter(loop.Hz(pacing.DefaultRefresh), a.clock)
	return err
}

// rest leaves out the time since the last frame, which went on something else.
func (p *pace) rest() { p.resting = true }

// lead is simulated minus real time: the periods of all ticks, less the clock.
func (p *pace) lead() time.Duration { return p.ticks.Totals().Ticked - (p.clock.Now() - p.origin) }

func (a *app) refreshRate() float64 {
	if rate := a.window.RefreshRate(); rate > 0 {
		return rate
	}
	return pacing.DefaultRefresh
}

// frameLimit returns the rate that the limiter holds, or zero for none.
func (a *app) frameLimit() float64 {
	switch limit := a.options.MaxFPS; {
	case a.pace.clock.rolling:
		return recordingRate
	case limit == 0 && a.pace.fellBack:
		return a.refreshRate()
	case a.pace.fellBack:
		return min(limit, a.refreshRate())
	default:
		return limit
	}
}

// frameBudget returns how long a frame may take at the rate aimed for.
func (a *app) frameBudget() time.Duration {
	rate := a.refreshRate()
	if limit := a.frameLimit(); limit > 0 && (limit < rate || !a.options.Window.Vsync) {
		rate = limit
	}
	return loop.Hz(rate)
}

// awaitFrame comes before input is read, so that waiting adds no lag to it.
func (a *app) awaitFrame() {
	p := &a.pace
	p.limited = false
	if limit := a.frameLimit(); limit > 0 && p.limiter.SetPeriod(loop.Hz(limit)) == nil {
		before := a.clock.Now()
		p.oversleep += p.limiter.Wait()
		p.limited = a.clock.Now()-before > loop.Hz(limit)/100
	}
}

// advance measures the frame that has just ended, and runs this one's ticks.
func (a *app) advance() {
	p := &a.pace
	now := a.clock.Now()
	length, first := now-p.began, p.ticks.Totals().Frames == 0
	if first {
		p.origin, length = p.clock.Now(), 0
	}
	// A lone stall is dropped whole, so no burst follows. When every frame is
	// that slow, the loop's clamp keeps the scene moving.
	if p.resting || length > p.stall && p.length <= p.stall {
		p.ticks.Skip()
	}
	if !first && !p.resting {
		p.frames.Add(length)
		a.screen.meter.AddFrame(length, p.fraction)
		a.watchVsync(length)
	}
	if !first && p.clock.rolling {
		p.clock.SleepUntil(p.clock.Now() + loop.Hz(recordingRate))
	}
	p.began, p.length, p.resting = now, length, false

	frame := p.ticks.Frame(p.tick)
	p.fraction, p.steps = frame.Fraction, 0
	a.screen.plot.AddFrame(a.fraction())
	a.trace.frame(p.ticks.Totals().Frames, p.lead(), frame, a.fraction())
}

// fraction returns how far through the last tick the picture is drawn.
// The last frame of --ticks shows the whole of the last tick, so that it repeats.
func (a *app) fraction() float32 {
	if a.outOfTicks() || !a.options.Tween && !a.options.Compare {
		return 1
	}
	return a.pace.fraction
}

// probeVsync times a few empty frames on a software renderer, whose real ones
// are often too slow to show whether the swap waits.
func (a *app) probeVsync() error {
	if !a.window.Driver().Software || a.pace.clock.rolling {
		return nil
	}
	empty := gfx.Frame{Look: gfx.ClassicLook()}
	for range pacing.VerdictFrames {
		start := a.clock.Now()
		if err := a.present(&empty); err != nil {
			return err
		}
		a.watchVsync(a.clock.Now() - start)
	}
	return nil
}

func (a *app) watchVsync(length time.Duration) {
	p := &a.pace
	p.vsync.Observe(length, p.limited, a.window.RefreshRate())
	ignored := a.options.Window.Vsync && p.vsync.Swaps() == pacing.SwapsFree
	if ignored && !p.fellBack {
		a.remark(fmt.Sprintf("The driver ignores vsync: a timer holds frames to %.4g a second", a.refreshRate()))
	}
	p.fellBack, p.distrust = ignored, p.distrust || ignored
}
