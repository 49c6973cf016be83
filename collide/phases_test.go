package collide

import (
	"testing"

	"github.com/cubes/cubes/internal/contact"
)

func reportEach(b *testing.B, items int, unit string) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(items), "ns/"+unit)
}

// newCloud returns tumbling boxes, as closely packed as in a heap.
func newCloud(side int) *rig {
	d, r := newDice(1), newRig(1)
	for i := range side * side * side {
		pose := d.pose(0.1)
		pose.Position = pose.Position.Add(vec3{float32(i % side), float32(i / side % side), float32(i / side / side)}.Mul(1.05))
		g := r.add(Box{vec3{0.8, 0.8, 0.8}.Add(d.point(0.3))}, pose, dynamic())
		r.throw(g, vec3{0, -5, 0}.Add(d.point(0.01)), d.point(1))
	}
	return r
}

func BenchmarkAdd(b *testing.B) {
	const geoms = 20000
	bodies := []contact.Body{{}, {Rotation: Pose{}.inner().Rotation}}
	def := dynamic()
	def.Body = 1
	for b.Loop() {
		s := newRig(1)
		for range geoms {
			s.Add(cube, def, bodies)
		}
	}
	reportEach(b, b.N*geoms, "geom")
}

func BenchmarkRefit(b *testing.B) {
	r := newWall(100)
	r.collide(b)
	for b.Loop() {
		r.Refit(r.bodies)
	}
	reportEach(b, b.N*len(r.parts), "geom")
}

// Each geom that leaves its fat box moves in the tree and looks for pairs.
func BenchmarkBroadphase(b *testing.B) {
	r, escaped := newCloud(16), 0
	r.collide(b)
	for b.Loop() {
		b.StopTimer()
		r.drift()
		b.StartTimer()
		r.Refit(r.bodies)
		escaped += len(r.broad.queue)
		r.Broadphase(r.bodies)
	}
	reportEach(b, max(escaped, 1), "escape")
}

func BenchmarkNarrowphase(b *testing.B) {
	for name, r := range map[string]*rig{"resting": newWall(100), "tumbling": newCloud(16)} {
		b.Run(name, func(b *testing.B) {
			r.collide(b)
			for b.Loop() {
				r.Narrowphase()
			}
			reportEach(b, b.N*r.Counts().Pairs, "pair")
			b.ReportMetric(float64(len(r.live))/float64(r.Counts().Pairs), "touching/pair")
		})
	}
}

func BenchmarkCast(b *testing.B) {
	d, r := newDice(1), newCloud(16)
	for b.Loop() {
		if err := r.Cast(Ray{d.point(20), d.point(1), infinity}, everything, func(contact.GeomID, Hit) bool { return true }); err != nil {
			b.Fatal(err)
		}
	}
}
