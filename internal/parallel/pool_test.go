package parallel

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	runtime.GOMAXPROCS(7)
	m.Run()
}

func TestConcurrentRunsDoEachItemOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, workers := range []int{1, 2, 7} {
		pool := New(workers)
		for round := range 2000 {
			counts, grain := make([]int, random.IntN(200)), 1+random.IntN(9)
			pool.backoff = backoff{}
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
				time.Sleep(5 * idleSpin)
			}
		}
	}
}

func TestConcurrentSeriesKeepsItsOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, workers := range []int{1, 2, 7} {
		pool := New(workers)
		for _, length := range []int{1, 30, 30, 30, MaxSeries} {
			loops, marks := make([]Loop, length), make([][]int, length)
			for k := range loops {
				loops[k] = Loop{N: random.IntN(40), Grain: 1 + random.IntN(9)}
				marks[k] = make([]int, loops[k].N)
			}
			once := func(marks []int) bool { return !slices.ContainsFunc(marks, func(m int) bool { return m != 1 }) }
			pool.backoff = backoff{}
			pool.RunSeries(loops, func(k, lo, hi, _ int) {
				if k > 0 && !once(marks[k-1]) {
					t.Errorf("loop %d began before the last had done each item once", k)
				}
				for item := lo; item < hi; item++ {
					marks[k][item]++
				}
			})
			if !once(marks[length-1]) {
				t.Error("the series returned before its end")
			}
		}
	}
}

func TestIdleWorkersSleep(t *testing.T) {
	pool := New(4)
	pool.Run(100, 1, func(int, int, int) {})
	for tries := 0; pool.workers.sleepers.Load() < 3; tries++ {
		if tries == 30_000 {
			t.Fatalf("only %d of 3 workers sleep", pool.workers.sleepers.Load())
		}
		time.Sleep(time.Millisecond)
	}
}

func TestConcurrentStallsEndTheSharing(t *testing.T) {
	pool := New(2)
	for tries := 0; pool.backoff.until == 0; tries++ {
		if tries == 1000 {
			t.Fatal("it still shares with a helper that keeps it waiting")
		}
		var holding atomic.Bool
		pool.Run(4, 2, func(_, _, worker int) {
			if worker == 1 {
				holding.Store(true)
				time.Sleep(20 * stallSpin) // as if it had lost its core
			}
			for k := 0; k < 100 && !holding.Load(); k++ {
				time.Sleep(idleSpin)
			}
		})
	}
	pool.backoff.until += time.Hour
	calls := 0
	pool.Run(100, 2, func(lo, hi, worker int) {
		if calls++; lo != 0 || hi != 100 || worker != 0 {
			t.Errorf("worker %d got items %d to %d", worker, lo, hi)
		}
	})
	if calls != 1 {
		t.Errorf("%d calls, want 1", calls)
	}
}

func TestPausesDoubleUntilSharingGains(t *testing.T) {
	var b backoff
	const slice = 3 * time.Millisecond
	for _, want := range []time.Duration{minPause, 2 * minPause, 4 * minPause} {
		if b.note(time.Hour, slice, slice, 0.5); !b.isPaused(time.Hour+want-1) || b.isPaused(time.Hour+want) {
			t.Fatalf("paused for %v, want %v", b.until-time.Hour, want)
		}
	}
	b.note(2*time.Hour, time.Second, 0, 0.5)
	if b.note(2*time.Hour, slice, slice, 0.5); b.isPaused(2 * time.Hour) {
		t.Error("one stall after a good run ended the sharing")
	}
	if b.note(2*time.Hour, time.Second, time.Second, 0.5); b.pause != minPause {
		t.Errorf("after a good run the pause is %v, want %v", b.pause, minPause)
	}
}
