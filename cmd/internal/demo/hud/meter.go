package hud

import "time"

const (
	graphFrames = 100
	// Figures are averaged for this long, since ones that change every frame cannot be read.
	averagingTime = 500 * time.Millisecond
)

// A Phase is a part of a tick.
type Phase int

// The phases, in the order shown.
const (
	Broadphase Phase = iota
	Narrowphase
	Prepare
	Solve
	Integrate
	Islands
	phaseCount
)

// A Tick is what one tick cost, in all and by phase.
type Tick struct {
	Cost   time.Duration
	Phases [phaseCount]time.Duration
}

// A Meter keeps the recent past of frames and ticks. The zero value is ready.
type Meter struct {
	history  [graphFrames]sample // a ring
	next     int
	ticking  time.Duration // in the frame under way
	fraction float32

	open, shown tally
	ticked      tally // the last whole one that had a tick
}

type sample struct{ frame, ticks time.Duration }

type tally struct {
	frames, ticks int
	partTicks     float64 // the change in fraction, without which a steady rate would flicker
	elapsed       time.Duration
	sum           Tick
}

// AddTick counts a tick of the frame under way.
func (m *Meter) AddTick(tick Tick) {
	m.ticking += tick.Cost
	m.open.ticks++
	m.open.sum.Cost += tick.Cost
	for i, d := range tick.Phases {
		m.open.sum.Phases[i] += d
	}
}

// AddFrame ends a frame that took the given time, and was drawn at the given
// fraction of its last tick.
func (m *Meter) AddFrame(elapsed time.Duration, fraction float32) {
	m.open.partTicks += float64(fraction - m.fraction)
	m.fraction = fraction
	m.history[m.next] = sample{frame: elapsed, ticks: m.ticking}
	m.next, m.ticking = (m.next+1)%graphFrames, 0
	m.open.frames++
	m.open.elapsed += elapsed
	if m.open.elapsed >= averagingTime {
		if m.open.ticks > 0 {
			m.ticked = m.open
		}
		m.shown, m.open = m.open, tally{}
	}
}

// Skip keeps the ticks so far out of the frame under way, and leaves their mean cost on show.
func (m *Meter) Skip() { m.ticked, m.open, m.ticking = m.open, tally{}, 0 }

// latest returns the last whole tally, or at the start what there is so far.
func (m *Meter) latest() tally {
	if m.shown.frames == 0 {
		return m.open
	}
	return m.shown
}

// latestTicks is like latest, but holds the cost of the last ticks through a pause.
func (m *Meter) latestTicks() tally {
	if m.ticked.ticks == 0 {
		return m.open
	}
	return m.ticked
}

// FrameRate returns the recent frames a second.
func (m *Meter) FrameRate() float64 {
	t := m.latest()
	return t.perSecond(float64(t.frames))
}

// graphTop doubles from twice the budget until every recent frame fits.
func (m *Meter) graphTop(budget time.Duration) time.Duration {
	top := max(2*budget, 1)
	for _, s := range m.history {
		for top < max(s.frame, s.ticks) {
			top *= 2
		}
	}
	return top
}

func (t *tally) perSecond(count float64) float64 {
	return count / max(t.elapsed, time.Millisecond).Seconds()
}

func (t *tally) msPerTick(total time.Duration) float64 {
	return total.Seconds() * 1e3 / float64(max(t.ticks, 1))
}
