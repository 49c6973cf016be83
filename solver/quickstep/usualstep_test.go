package quickstep

import (
	"testing"

	"github.com/cubes/cubes/internal/store"
)

func TestTheUsualStepIgnoresAnOddOneAndFollowsANewRate(t *testing.T) {
	const tick = 1.0 / 60
	for _, h := range []float32{1.0 / 240, 1.0 / 30} {
		usual := store.UsualStep{Seconds: tick}
		if got := followStep(&usual, h); got != tick {
			t.Errorf("one step of %v makes the usual one %v", h, got)
		}
		for range 300 {
			followStep(&usual, h)
		}
		if usual.Seconds != h {
			t.Errorf("300 steps of %v make the usual one %v", h, usual.Seconds)
		}
	}
}

func TestNoSubstepIsLongerThanAUsualOne(t *testing.T) {
	for h, want := range map[float32]int{0.001: 6, 0.02: 6, 0.021: 7, 0.04: 12} {
		if got := countSubsteps(6, h, 0.02); got != want {
			t.Errorf("a step of %v has %d substeps, want %d", h, got, want)
		}
	}
}
