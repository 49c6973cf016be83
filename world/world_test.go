package world_test

import (
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/cubes/cubes/world"
)

func workers(n int) setting { return func(c *world.Config) { c.Workers = n } }

// yard is big enough to be shared among workers.
func yard(t testing.TB, settings ...setting) rig {
	r := onGround(t, settings...)
	for k := range 256 {
		stack := r.stack(v3{float32(k%16) * 1.5, 0, float32(k/16) * 1.5}, 3)
		if k%4 == 0 {
			r.join(world.Ball(stack[1], stack[2], stack[2].Position()))
		}
	}
	return r
}

func TestConcurrentWorldsAgreeWhateverTheirWorkers(t *testing.T) {
	var hashes [3]uint64
	var group sync.WaitGroup
	for k, n := range []int{1, 2, 7} {
		r := yard(t, workers(n), bounce(0.3), sleepy)
		r.add(ball(2), v3{-3, 2, 5}, mass(200), moving(x.Mul(20)))
		group.Go(func() {
			for range 40 {
				if err := r.Step(tick, nil); err != nil {
					t.Error(err)
				}
			}
			hashes[k] = r.Hash()
		})
	}
	group.Wait()
	equal(t, "hash with 2 workers", hashes[1], hashes[0])
	equal(t, "hash with 7 workers", hashes[2], hashes[0])
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	for _, near := range []world.Near{nil, func(*world.Contact) bool { return true }} {
		for _, n := range []int{1, 2} {
			r := yard(t, workers(n))
			r.runWith(20, near)
			equal(t, "allocations", testing.AllocsPerRun(10, func() {
				must(t, r.Step(tick, near))
				for body := range r.Moved() {
					body.Pose()
				}
			}), 0)
		}
	}
}

func TestDroppedWorldsLeakNoGoroutine(t *testing.T) {
	before := runtime.NumGoroutine()
	for k := range 1000 {
		if k%50 == 0 {
			yard(t, workers(4)).run(1)
		} else {
			onGround(t, workers(4)).run(1)
		}
	}
	for tries := 0; runtime.NumGoroutine() > before; tries++ {
		if tries == 3000 {
			t.Fatalf("%d goroutines remain, from %d", runtime.NumGoroutine(), before)
		}
		runtime.GC()
		time.Sleep(10 * time.Millisecond)
	}
}

func TestHashShowsAChangeOfAnyNumber(t *testing.T) {
	seen := map[uint64]bool{}
	for k := range 14 {
		var n [14]float32
		n[k] = 1
		r := inAir(t)
		r.add(cube, v3(n[0:3]), moving(v3(n[3:6])), spinning(v3(n[6:9])), func(d *world.BodyDef) { d.Rotation.V, d.Rotation.W = v3(n[9:12]), 1-2*n[12] })
		r.add(cube, v3{}, static)
		seen[r.Hash()] = true
	}
	equal(t, "different hashes", len(seen), 14)
}
