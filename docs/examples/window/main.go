// Window rains boxes on a floor. The world ticks only 30 times a second, and
// tweening makes it smooth at any frame rate. Drag to orbit; scroll to zoom.
package main

import (
	"image/color"
	"log"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/gfx"
	"github.com/cubes/cubes/gfx/tween"
	"github.com/cubes/cubes/world"
	"github.com/cubes/cubes/world/loop"
)

const step = 1.0 / 30 // seconds

func main() {
	w := must(world.New(world.DefaultConfig()))
	must(w.AddStatic(collide.Plane{Normal: mgl32.Vec3{0, 1, 0}}, collide.Pose{}))
	for i := range 100 {
		box := world.DefaultBody(collide.Box{Size: mgl32.Vec3{1, 1, 1}})
		box.Position = mgl32.Vec3{4*rand.Float32() - 2, 2 + 1.1*float32(i/2), 1.1 * float32(i%2)}
		must(w.AddBody(box))
	}

	var poses tween.Set
	for b := range w.Bodies() {
		poses.Before(b.ID(), tween.Pose(b.Pose()))
	}
	tick := func() {
		poses.Begin(step)
		check(w.Step(step, nil))
		for b := range w.Moved() {
			poses.After(b.ID(), tween.Pose(b.Pose()), b.AngularVelocity())
		}
	}
	timing := loop.DefaultConfig()
	timing.Period = loop.Hz(1 / step)
	clock := must(loop.New(timing))

	window := must(gfx.Open(gfx.DefaultConfig()))
	defer window.Close()
	frame := gfx.Frame{Look: window.DefaultLook(), Views: []gfx.View{{Scene: new(gfx.Scene)}}}
	frame.Look.CheckSize = 2
	view := &frame.Views[0]
	view.Camera = gfx.Camera{Target: mgl32.Vec3{0, 2, 0}, Distance: 20, Pitch: 0.3, FieldOfView: 0.8}

	for !window.Closing() {
		for _, event := range window.Poll() {
			switch {
			case event.Key == gfx.KeyEscape:
				return
			case event.Kind == gfx.Move && window.Down(gfx.MouseLeft):
				view.Camera.Orbit(event.Delta)
			case event.Kind == gfx.Scroll:
				view.Camera.Zoom(event.Delta.Y())
			}
		}
		fraction := clock.Frame(tick).Fraction
		view.Scene.Reset()
		for b := range w.Bodies() {
			id := b.ID()
			paint := color.NRGBA{R: uint8(40 + 97*id), G: uint8(150 + 41*id), B: uint8(220 + 67*id), A: 255}
			view.Scene.Add(b.Geoms()[0].Shape(), collide.Pose(poses.At(id, fraction)), paint)
		}
		check(window.Draw(&frame))
		window.Swap()
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
