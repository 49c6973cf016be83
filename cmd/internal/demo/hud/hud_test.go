package hud

import (
	"reflect"
	"slices"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/cubes/cubes/gfx"
)

type monospace struct{}

func (monospace) TextWidth(text string, _ gfx.TextStyle) float32 {
	return float32(utf8.RuneCountInString(text))
}

func TestWrap(t *testing.T) {
	c := Canvas{Ruler: monospace{}}
	for _, test := range []struct {
		text  string
		limit float32
		want  []string
	}{
		{"", 7, nil},
		{"one two three", 7, []string{"one two", "three"}},
		{"a\n\tb", 7, []string{"a b"}},
		{"in /très/long/chemin", 7, []string{"in", "/très/l", "ong/che", "min"}},
		{"éa", -1, []string{"é", "a"}},
	} {
		if got := c.wrap(test.text, gfx.TextStyle{}, test.limit); !slices.Equal(got, test.want) {
			t.Errorf("%q: got %q, want %q", test.text, got, test.want)
		}
	}
}

func TestMeterAverages(t *testing.T) {
	var m Meter
	for i := range 75 {
		for range 2 {
			m.AddTick(Tick{Cost: time.Duration(1+i%2*2) * time.Millisecond})
		}
		m.AddFrame(10*time.Millisecond, 0)
	}
	got := m.latest()
	if got.perSecond(float64(got.frames)) != 100 || got.ticks != 100 || got.msPerTick(got.sum.Cost) != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestPanelGivesWayInASmallWindow(t *testing.T) {
	for area, want := range map[gfx.Rect]bool{
		{Width: 800, Height: 600}: true, {Width: 640, Height: 360}: true,
		{Width: 320, Height: 600}: false, {Width: 800, Height: 200}: false,
	} {
		c := Canvas{Overlay: new(gfx.Overlay), Area: area}
		c.Panel(&Readings{Physics: true, Budget: time.Second / 60}, new(Meter))
		if drawn := !reflect.ValueOf(*c.Overlay).IsZero(); drawn != want {
			t.Errorf("in %v the panel is drawn: %t", area, drawn)
		}
	}
}

func TestMeterHoldsATicksCostThroughAPause(t *testing.T) {
	var m Meter
	for _, cost := range []time.Duration{3 * time.Millisecond, 7 * time.Millisecond} {
		m.AddTick(Tick{Cost: cost})
		for range 200 {
			m.AddFrame(10*time.Millisecond, 0)
		}
		if got := m.latestTicks(); got.ticks != 1 || got.sum.Cost != cost || m.latest().ticks != 0 {
			t.Errorf("two seconds after a step of %v it shows %+v", cost, got)
		}
	}
}

func TestGraphGrowsToHoldSlowFrames(t *testing.T) {
	const budget = 10 * time.Millisecond
	var m Meter
	m.AddFrame(7*budget, 0)
	grown := m.graphTop(budget)
	for range graphFrames {
		m.AddFrame(budget, 0)
	}
	if later := m.graphTop(budget); grown != 8*budget || later != 2*budget {
		t.Errorf("the top is %v, and once the slow frame has passed %v", grown, later)
	}
}

func TestPlotHasStairsBesideALine(t *testing.T) {
	var p Plot
	for tick := range 25 {
		p.AddTick(float64(tick*tick), float64((tick+1)*(tick+1)))
	}
	// The plot begins with tick 15, which goes from 225 to 256.
	for time, want := range map[float64][2]float64{0: {256, 225}, 0.5: {256, 240.5}, 1: {289, 256}, plotTicks: {625, 625}} {
		if got := [2]float64{p.at(time, false), p.at(time, true)}; got != want {
			t.Errorf("%v ticks in, raw and tweened are %v, want %v", time, got, want)
		}
	}
}
