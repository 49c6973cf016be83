package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/cmd/internal/scene"
	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/world"
)

func check(b *testing.B, err error) {
	if err != nil {
		b.Helper()
		b.Fatal(err)
	}
}

func addSolid(b *testing.B, w *world.World, shape collide.Shape, at mgl32.Vec3, kg float32) *world.Body {
	def := world.DefaultBody(shape)
	def.Position, def.Mass = at, kg
	body, err := w.AddBody(def)
	check(b, err)
	return body
}

func addBall(b *testing.B, w *world.World, body, parent *world.Body, anchor mgl32.Vec3) {
	_, err := w.AddJoint(world.Ball(body, parent, anchor))
	check(b, err)
}

// compare steps two worlds in turn, and reports the ratio of their times and the widest
// joint gap in each. A budget bounds the cost, so a ratio means little without the yield.
func compare(b *testing.B, ticks int, build func(hard bool) *world.World) {
	var times, worst [2]time.Duration
	var gaps [2]float32
	var stiffBodies [2]int
	for b.Loop() {
		worlds := [2]*world.World{build(false), build(true)}
		for range ticks {
			for k, w := range worlds {
				start := time.Now()
				check(b, w.Step(w.Config().ExpectedStep, nil))
				took := time.Since(start)
				times[k], worst[k] = times[k]+took, max(worst[k], took)
				stiffBodies[k] += w.Stats().StiffBodies
				for joint := range w.Joints() {
					onA, onB := joint.Anchors()
					gaps[k] = max(gaps[k], onA.Sub(onB).Len())
				}
			}
		}
	}
	b.ReportMetric(times[1].Seconds()/times[0].Seconds(), "ratio")
	b.ReportMetric(times[1].Seconds()*1e3/float64(b.N*ticks), "ms/tick")
	b.ReportMetric(worst[1].Seconds()*1e3, "ms-worst")
	b.ReportMetric(float64(stiffBodies[0])/float64(b.N*ticks), "stiff-bodies-before")
	b.ReportMetric(float64(stiffBodies[1])/float64(b.N*ticks), "stiff-bodies")
	if gaps != [2]float32{} {
		b.ReportMetric(1e3*float64(gaps[0]), "mm-gap-before")
		b.ReportMetric(1e3*float64(gaps[1]), "mm-gap")
	}
}

func startAfter(b *testing.B, name string, ticks int) *world.World {
	loaded, err := scene.Load(name, scene.DefaultOptions())
	check(b, err)
	run, err := loaded.Start(1, scene.Watcher{})
	check(b, err)
	for range ticks {
		check(b, run.Tick())
	}
	return run.World()
}

func emptyWorld(b *testing.B, sweepsOnly bool) *world.World {
	config := world.DefaultConfig()
	config.Workers, config.AutoDisable.Enabled, config.Solver.SweepsOnly = 1, false, sweepsOnly
	w, err := world.New(config)
	check(b, err)
	return w
}

var unitCube = collide.Box{Size: mgl32.Vec3{1, 1, 1}}

// BenchmarkStiffIsland compares islands with and without a tonne on ten light cubes.
func BenchmarkStiffIsland(b *testing.B) {
	var tonne *world.Body
	compare(b, 300, func(hard bool) *world.World {
		w := startAfter(b, "islands", 1)
		for k := 0; k < 11 && hard; k++ {
			tonne = addSolid(b, w, unitCube, mgl32.Vec3{-100, float32(k) + 0.5, -100}, float32(1+k/10*999))
		}
		return w
	})
	b.ReportMetric(1e3*float64(10.5-tonne.Position().Y()), "mm-sag")
}

// BenchmarkStiffBlock compares the settled pile with and without a block of 2,000 kg.
func BenchmarkStiffBlock(b *testing.B) {
	var block *world.Body
	compare(b, 200, func(hard bool) *world.World {
		w := startAfter(b, "pile", 400)
		var top float32
		for body := range w.Moved() {
			top = max(top, body.Position().Y())
		}
		if hard {
			block = addSolid(b, w, collide.Box{Size: mgl32.Vec3{3, 2, 3}}, mgl32.Vec3{0, top + 2, 0}, 2000)
		}
		return w
	})
	b.ReportMetric(float64(block.Position().Y()), "m-height")
}

// BenchmarkStiffChains swings a hundred loads of a tonne, each on 12 links of 1 kg,
// and compares that with no extra substeps.
func BenchmarkStiffChains(b *testing.B) {
	compare(b, 300, func(hard bool) *world.World {
		w := emptyWorld(b, !hard)
		for chain := range 100 {
			var last *world.Body
			for k := range 13 {
				at := mgl32.Vec3{0.3 * float32(k), -0.4 * float32(k), 2 * float32(chain)}
				link := addSolid(b, w, collide.Sphere{Radius: 0.2}, at.Add(mgl32.Vec3{0.15, -0.2, 0}), float32(1+k/12*999))
				addBall(b, w, link, last, at)
				last = link
			}
		}
		return w
	})
}

// BenchmarkStiffTree hangs a spine, with a leaf on each of its links. The longer ones run
// out of budget, and their gaps show how soft that leaves them.
func BenchmarkStiffTree(b *testing.B) {
	for _, links := range []int{50, 500, 5000} {
		b.Run(fmt.Sprint(links), func(b *testing.B) {
			compare(b, 120, func(hard bool) *world.World {
				w := emptyWorld(b, !hard)
				var last *world.Body
				for k := range links / 2 {
					at := mgl32.Vec3{0, -0.5 * float32(k), 0}
					link := addSolid(b, w, collide.Sphere{Radius: 0.1}, at.Sub(mgl32.Vec3{0, 0.25, 0}), 1)
					addBall(b, w, link, last, at)
					side := mgl32.Vec3{0, -0.25, float32(k%2) - 0.5}
					addBall(b, w, addSolid(b, w, collide.Sphere{Radius: 0.1}, at.Add(side), 30), link, link.Position())
					last = link
				}
				return w
			})
		})
	}
}
