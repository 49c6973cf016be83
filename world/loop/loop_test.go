package loop_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/cubes/cubes/world/loop"
)

const ms = time.Millisecond

// A rig is a loop on a manual clock that has had its first frame.
type rig struct {
	*loop.Loop
	clock loop.ManualClock
	tick  func()
	span  time.Duration // of the last tick
	frame loop.Frame
}

func newRig(t *testing.T, rate float64, options ...func(*loop.Config)) *rig {
	t.Helper()
	r := &rig{tick: func() {}, span: loop.Hz(rate)}
	config := loop.DefaultConfig()
	config.Period, config.Clock = loop.Hz(rate), &r.clock
	for _, option := range options {
		option(&config)
	}
	var err error
	if r.Loop, err = loop.New(config); err != nil {
		t.Fatal(err)
	}
	r.clock.Advance(time.Hour) // A clock need not start at zero.
	r.after(0)
	return r
}

// after runs a frame when d has passed.
func (r *rig) after(d time.Duration) loop.Frame {
	r.clock.Advance(d)
	r.frame = r.Frame(func() {
		r.span = r.Period()
		r.tick()
	})
	return r.frame
}

// drawn is the moment that the last frame showed, in seconds.
func (r *rig) drawn() float64 {
	return r.Totals().Ticked.Seconds() - float64(1-r.frame.Fraction)*r.span.Seconds()
}

func TestFourTicksAFrame(t *testing.T) {
	r := newRig(t, 240)
	for i := range 36000 {
		if got := r.after(loop.Hz(60)).Ticks; got != 4 {
			t.Fatalf("frame %d ran %d ticks", i, got)
		}
	}
}

func TestTickCountFollowsTheClock(t *testing.T) {
	for _, fps := range []float64{5, 20, 30, 59.94, 72, 144, 1000} {
		r := newRig(t, 60)
		for range int(math.Round(600 * fps)) {
			r.after(loop.Hz(fps))
		}
		if got := r.Totals(); got.Ticks != 36000 || got.Dropped != 0 {
			t.Errorf("%v frames a second: %+v", fps, got)
		}
	}
}

func TestLongFrameIsClamped(t *testing.T) {
	r := newRig(t, 100)
	if got := r.after(2 * time.Second); got.Ticks != 25 || got.Dropped != 1750*ms || got.Elapsed != 2*time.Second {
		t.Errorf("stalled frame: %+v", got)
	}
	if got := r.after(10 * ms); got.Ticks != 1 || got.Dropped != 0 {
		t.Errorf("next frame: %+v", got)
	}
}

func TestMaxTicks(t *testing.T) {
	r := newRig(t, 100, func(c *loop.Config) { c.MaxTicks = 3 })
	if got := r.after(102 * ms); got.Ticks != 3 || got.Dropped != 70*ms || got.Fraction != 0.7 {
		t.Errorf("got %+v", got)
	}
}

func TestSkip(t *testing.T) {
	r := newRig(t, 100)
	r.clock.Advance(time.Minute)
	r.Skip()
	if got := r.after(10 * ms); got.Ticks != 1 || r.Totals().Dropped != time.Minute {
		t.Errorf("got %+v, %+v", got, r.Totals())
	}
}

func TestRestartDoesNotWaitOutALongTick(t *testing.T) {
	r := newRig(t, 0.001)
	if err := r.SetPeriod(10 * ms); err != nil {
		t.Fatal(err)
	}
	r.Restart()
	if got := r.after(30 * ms); got.Ticks != 3 {
		t.Errorf("got %+v", got)
	}
}

func TestOverloadNeitherFreezesNorLingers(t *testing.T) {
	for _, cost := range []time.Duration{5 * ms, 40 * ms, 400 * ms} {
		r := newRig(t, 240)
		for range 100 {
			r.after(loop.Hz(60))
		}
		r.tick = func() { r.clock.Advance(cost) }
		for range 100 {
			if got := r.after(loop.Hz(60)); got.Ticks == 0 || got.Elapsed > loop.Hz(60)+50*ms+cost {
				t.Fatalf("ticks of %v: %+v", cost, got)
			}
		}
		if r.Totals().Dropped == 0 {
			t.Errorf("ticks of %v: no dropped time reported", cost)
		}
		r.tick = func() {}
		r.after(loop.Hz(60))
		r.after(loop.Hz(60))
		for range 100 {
			if got := r.after(loop.Hz(60)); got.Ticks != 4 || got.Dropped != 0 {
				t.Fatalf("after ticks of %v: %+v", cost, got)
			}
		}
	}
}

func TestPauseAndStep(t *testing.T) {
	r := newRig(t, 100)
	fraction := r.after(23 * ms).Fraction
	r.SetPaused(true)
	if got := r.after(time.Minute); got.Ticks != 0 || got.Dropped != 0 || got.Fraction != fraction {
		t.Errorf("paused: %+v", got)
	}
	r.Step()
	r.Step()
	if got := r.after(100 * ms); got.Ticks != 2 || got.Fraction != fraction || !r.Paused() {
		t.Errorf("two steps: %+v", got)
	}
	r.SetPaused(false)
	if got := r.after(10 * ms); got.Ticks != 1 {
		t.Errorf("resumed: %+v", got)
	}
}

func TestPauseInsideATickEndsTheFrame(t *testing.T) {
	r := newRig(t, 100)
	r.tick = func() { r.SetPaused(r.Totals().Ticks == 2) }
	if got := r.after(100 * ms); got.Ticks != 2 || got.Dropped != 0 || got.Fraction > 1 {
		t.Errorf("got %+v", got)
	}
}

func TestStepInsideATickWaitsForTheNextFrame(t *testing.T) {
	r := newRig(t, 100)
	r.tick = r.Step
	for range 3 {
		if got := r.after(100 * ms); got.Ticks != 1 {
			t.Fatalf("got %+v", got)
		}
	}
}

func TestScale(t *testing.T) {
	for scale, want := range map[float64]int{0.1: 60, 4: 2400} {
		r := newRig(t, 60)
		if err := r.SetScale(scale); err != nil || r.Scale() != scale {
			t.Fatal(r.Scale(), err)
		}
		for range 1000 {
			r.after(10 * ms)
		}
		if got := r.Totals().Ticks; got != want {
			t.Errorf("scale %v: %d ticks, want %d", scale, got, want)
		}
	}
}

func TestChangingTheRateMakesNoJump(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	r := newRig(t, 10)
	for i := range 5000 {
		if i%7 == 0 {
			if err := r.SetPeriod(loop.Hz(math.Pow(1000, random.Float64()))); err != nil {
				t.Fatal(err)
			}
		}
		before := r.drawn()
		r.after(10 * ms)
		if moved := r.drawn() - before; math.Abs(moved-0.01) > 1e-6 {
			t.Fatalf("frame %d moved %v s, want 0.01", i, moved)
		}
	}
}

func TestEveryMomentIsTickedOrDropped(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	r := newRig(t, 120, func(c *loop.Config) { c.MaxTicks = 8 })
	for range 3000 {
		length, noise := random.ExpFloat64()*0.03, random.Float64()*random.Float64()
		for range random.IntN(60) {
			before := r.drawn()
			frame := r.after(time.Duration(length * (1 + noise*random.NormFloat64()) * 1e9))
			if frame.Fraction < 0 || frame.Fraction > 1 || (frame.Dropped == 0 && r.drawn() < before-1e-6) {
				t.Fatalf("frame %+v went from %v to %v", frame, before, r.drawn())
			}
		}
	}
	r.after(time.Hour)
	if got := r.Totals(); (got.Ticked + got.Dropped - got.Elapsed).Abs() > r.Period() {
		t.Errorf("totals do not add up: %+v", got)
	}
}

func TestFrameAllocatesNothing(t *testing.T) {
	r := newRig(t, 240)
	if got := testing.AllocsPerRun(100, func() { r.after(16 * ms) }); got != 0 {
		t.Errorf("%v allocations", got)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for name, spoil := range map[string]func(*loop.Config){
		"period":   func(c *loop.Config) { c.Period = 0 },
		"MaxFrame": func(c *loop.Config) { c.MaxFrame = 0 },
		"MaxTicks": func(c *loop.Config) { c.MaxTicks = -1 },
		"Budget":   func(c *loop.Config) { c.Budget = -1 },
	} {
		config := loop.DefaultConfig()
		spoil(&config)
		if _, err := loop.New(config); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	r := newRig(t, 60)
	for _, bad := range []float64{0, -1, math.NaN(), math.Inf(1), 1e300} {
		_, err := loop.NewLimiter(loop.Hz(bad), nil)
		if err == nil || r.SetScale(bad) == nil || r.SetPeriod(loop.Hz(bad)) == nil {
			t.Errorf("%v was accepted", bad)
		}
	}
	if r.Scale() != 1 || r.Period() != loop.Hz(60) {
		t.Error("a refused setting changed the loop")
	}
}
