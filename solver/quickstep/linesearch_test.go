package quickstep

import (
	"testing"

	"github.com/cubes/cubes/solver/internal/kernel"
)

func TestBestScale(t *testing.T) {
	for name, c := range map[string]struct {
		kernel.Search
		least    float32
		strained bool
		want     float32
	}{
		"converged":                  {Search: kernel.Search{Curvature: 4}, want: 1},
		"still stopping a blow":      {Search: kernel.Search{Slope: -1, Curvature: 4}, want: 1},
		"throwing the load back":     {Search: kernel.Search{Slope: 1, Curvature: 4}, want: 0.75},
		"no lower than its weight":   {Search: kernel.Search{Slope: 3, Curvature: 4}, least: 0.5, want: 0.5},
		"bearing only its weight":    {Search: kernel.Search{Slope: 3, Curvature: 4}, least: 1.3, want: 1},
		"pushing out":                {Search: kernel.Search{Slope: 1, Curvature: 4, PushOut: -1}, want: 1},
		"pushing out under a strain": {Search: kernel.Search{Slope: 1, Curvature: 4, PushOut: -1}, strained: true, want: 0.75},
		"swinging":                   {Search: kernel.Search{Slope: 2, Curvature: 4, Arc: -2}, want: 1},
		"swinging too wildly":        {Search: kernel.Search{Slope: 3, Curvature: 4, Arc: -3}, want: 0.75},
	} {
		if got := bestScale(c.Search, c.least, c.strained); got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}
