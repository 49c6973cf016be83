package world_test

import (
	"fmt"
	"testing"

	"github.com/cubes/cubes/world"
)

// BenchmarkSleepers times a tick of ten awake boxes beside a field of sleepers.
func BenchmarkSleepers(b *testing.B) {
	for _, sleepers := range []int{0, 100_000} {
		b.Run(fmt.Sprint(sleepers), func(b *testing.B) {
			r := onGround(b, sleepy)
			for k := range sleepers / 2 {
				r.stack(v3{float32(k%250)*3 + 9, 0, float32(k/250) * 3}, 2)
			}
			r.run(30)
			equal(b, "awake", r.Stats().Awake, 0)
			awake := r.stack(v3{}, 10)[0]
			for b.Loop() {
				awake.Wake()
				r.run(1)
			}
		})
	}
}

// BenchmarkAddBody fills worlds with 10,000 boxes each.
func BenchmarkAddBody(b *testing.B) {
	var r rig
	def := world.DefaultBody(cube)
	for k := 0; b.Loop(); k = (k + 1) % 10_000 {
		if k == 0 {
			r = onGround(b)
		}
		def.Position = v3{float32(k%100) * 2, 1, float32(k/100) * 2}
		must(b, second(r.AddBody(def)))
	}
}
