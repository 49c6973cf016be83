package loop

import (
	"math"
	"time"
)

const (
	maxNoise   = float64(2500 * time.Microsecond) // a reading further from the beat is off it
	maxMissed  = 4                                // beats in one frame; more is a stall
	settled    = 8                                // readings before the beat is trusted
	memory     = 256                              // readings that the fit spans
	maxStrikes = 3                                // odd frames, less even ones, before the beat is given up
	payback    = 0.01                             // share of the standing error repaid each frame
)

// A smoother turns noisy frame lengths into even ones. It fits a line to the
// clock's readings by recursive least squares, hands out whole periods of that
// beat, and keeps account of the difference, so no time is lost or invented.
type smoother struct {
	period   float64       // ns between beats
	phase    float64       // ns from the fitted beat to the last reading
	owed     time.Duration // read from the clock and not yet handed out
	readings int
	strikes  int
}

// smooth returns how much time to count for a frame measured as elapsed.
func (s *smoother) smooth(elapsed time.Duration) time.Duration {
	s.owed += elapsed
	share := s.owed
	if beats, ok := s.follow(float64(elapsed)); ok {
		even := beats * s.period
		share = time.Duration(even + payback*(float64(s.owed)-s.phase-even))
	} else {
		*s = smoother{period: float64(elapsed), owed: s.owed, readings: 2}
	}
	share = max(share, 0)
	s.owed -= share
	return share
}

// follow updates the fit and returns how many beats the frame spanned, or
// false if frames do not keep to the beat.
func (s *smoother) follow(elapsed float64) (beats float64, ok bool) {
	if s.period <= 0 {
		return 0, false
	}
	beats = math.Round((s.phase + elapsed) / s.period)
	if beats < 1 || beats > maxMissed {
		return 0, false
	}
	s.phase += elapsed - beats*s.period

	onBeat := math.Abs(s.phase) <= maxNoise
	if onBeat && beats == 1 {
		s.strikes = max(s.strikes-1, 0)
	} else if s.strikes++; s.strikes > maxStrikes || s.readings < settled {
		return 0, false
	}
	if onBeat {
		s.readings = min(s.readings+1, memory)
		n := float64(s.readings)
		s.period += s.phase / beats * 6 / (n * (n + 1))
		s.phase -= s.phase * 2 * (2*n - 1) / (n * (n + 1))
	}
	return beats, true
}
