//go:build soak

package scene

import (
	"slices"
	"testing"
	"time"
)

// TestSoakShowpieces runs each for two minutes on two workers, and reports what its ticks cost.
func TestSoakShowpieces(t *testing.T) {
	for _, entry := range Catalog() {
		if !entry.Showpiece {
			continue
		}
		t.Run(entry.Name, func(t *testing.T) {
			r, err := load(t, entry.Name).Start(2, Watcher{})
			if err != nil {
				t.Fatal(err)
			}
			var costs []float64
			inspect(t, r, 2*60*60, func() {
				began := time.Now()
				advance(t, r, 1)
				costs = append(costs, time.Since(began).Seconds()*1e3)
			})
			slices.Sort(costs)
			n := len(costs)
			fitting, _ := slices.BinarySearch(costs, 16)
			t.Logf("%d ticks: median %.2f ms, p99 %.2f, worst %.2f; %d took 16 ms or more", n, costs[n/2], costs[n*99/100], costs[n-1], n-fitting)
		})
	}
}
