package parallel

import (
	"math/rand/v2"
	"testing"
	"time"
)

func TestConcurrentRunsDoEachItemOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, workers := range []int{1, 2, 7} {
		pool := New(workers)
		for round := range 2000 {
			counts, grain := make([]int, random.IntN(200)), 1+random.IntN(9)
			pool.Run(len(counts), grain, func(lo, hi, worker int) {
				if lo%grain != 0 || worker >= workers {
					t.Errorf("worker %d got a block at %d, with a grain of %d", worker, lo, grain)
				}
				for k := lo; k < hi; k++ {
					counts[k]++
				}
			})
			for k, count := range counts {
				if count != 1 {
					t.Fatalf("item %d of %d was done %d times", k, len(counts), count)
				}
			}
			if round%200 == 0 {
				time.Sleep(5 * patience)
			}
		}
	}
}

func TestIdleWorkersSleep(t *testing.T) {
	pool := New(4)
	pool.Run(100, 1, func(int, int, int) {})
	for tries := 0; pool.crew.sleepers.Load() < 3; tries++ {
		if tries == 30_000 {
			t.Fatalf("only %d of 3 workers sleep", pool.crew.sleepers.Load())
		}
		time.Sleep(time.Millisecond)
	}
}
