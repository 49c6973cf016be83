package loop_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/cubes/cubes/world/loop"
)

// A display shows frames evenly, but the clock is read up to 1 ms either side.
type display struct {
	*rig
	random *rand.Rand
	shown  time.Duration
}

func newDisplay(t *testing.T, seed uint64) *display {
	t.Helper()
	r := newRig(t, 60)
	return &display{rig: r, random: rand.New(rand.NewPCG(seed, 0)), shown: r.clock.Now()}
}

// show presents a frame after the given time, and returns the relative error
// in how far a steady body moved.
func (d *display) show(length, late time.Duration) float64 {
	before := d.drawn()
	d.shown += length
	d.clock.SleepUntil(d.shown + late + time.Duration(d.random.Int64N(int64(2*ms))) - ms)
	d.after(0)
	return (d.drawn()-before)/length.Seconds() - 1
}

// unevenness is the RMS of show's error over some seconds.
func (d *display) unevenness(rate, seconds float64) float64 {
	frames, sum := int(rate*seconds), 0.0
	for range frames {
		e := d.show(loop.Hz(rate), 0)
		sum += e * e
	}
	return math.Sqrt(sum / float64(frames))
}

func TestNoisyClockGivesEvenMotionWithoutDrift(t *testing.T) {
	for _, rate := range []float64{59.94, 60, 75, 144, 165} {
		for seed := range uint64(20) {
			d := newDisplay(t, seed)
			d.unevenness(rate, 1) // It takes a few frames to find the beat.
			if got := d.unevenness(rate, 5); got > 0.005 {
				t.Errorf("%v Hz, seed %d: %.2f%% uneven", rate, seed, 100*got)
			}
		}
		d := newDisplay(t, 99)
		if got := d.unevenness(rate, 3600); got > 0.005 {
			t.Errorf("%v Hz for an hour: %.2f%% uneven", rate, 100*got)
		}
		if got := d.Totals(); (got.Ticked-got.Elapsed).Abs() > d.Period() || got.Dropped != 0 {
			t.Errorf("%v Hz for an hour: %+v", rate, got)
		}
	}
}

func TestMissedFrameAndLateReadingKeepTheBeat(t *testing.T) {
	d := newDisplay(t, 1)
	d.unevenness(60, 5)
	for i := range 600 {
		length, late := loop.Hz(60), time.Duration(0)
		switch i % 10 {
		case 3:
			length *= 2
		case 7:
			late = 5 * ms
		}
		if got := d.show(length, late); math.Abs(got) > 0.005 {
			t.Fatalf("frame %d is off by %.2f%%", i, 100*got)
		}
	}
}

func TestNewRefreshRateIsFound(t *testing.T) {
	d := newDisplay(t, 1)
	for _, rate := range []float64{60, 144, 72, 75, 30, 60, 59.94, 165} {
		d.unevenness(rate, 2)
		if got := d.unevenness(rate, 5); got > 0.005 {
			t.Errorf("%v Hz: %.2f%% uneven", rate, 100*got)
		}
	}
}

func TestUnsmoothedLoopFollowsEachReading(t *testing.T) {
	r := newRig(t, 60, func(c *loop.Config) { c.Smooth = false })
	for i := range 100 {
		length, before := 16*ms+time.Duration(i%2)*ms, r.drawn()
		r.after(length)
		if moved := r.drawn() - before; math.Abs(moved-length.Seconds()) > 1e-6 {
			t.Fatalf("a frame of %v moved %v s", length, moved)
		}
	}
}
