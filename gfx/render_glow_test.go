//go:build cgo

package gfx

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestGlowAddsLightThatFadesToItsRadius(t *testing.T) {
	w, f := openTestWindow(t), original()
	f.Views[0].Camera = LookFrom(mgl32.Vec3{0, 2, 0}, mgl32.Vec3{0, 0, -1})
	f.Views[0].Scene.Glow(mgl32.Vec3{0, 12, -30}, 8, color.NRGBA{R: 200, G: 100, A: 255})
	f.Views[0].Scene.Glow(mgl32.Vec3{0, 12, -30}, 8, color.NRGBA{B: 255, A: 51})
	f.Views[0].Scene.Glow(mgl32.Vec3{0, 12, 30}, 80, color.NRGBA{G: 255, A: 255}) // behind the eye
	m, half := drawAndRead(t, w, f), 0.75*0.75*0.75
	expect(t, m, pixelOf(f, 0, 12, -30), 200, 100, 51)
	expect(t, m, pixelOf(f, 4, 12, -30), 200*half, 100*half, 51*half)
	expect(t, m, pixelOf(f, 0, 20.5, -30), 0, 0, 0)
}

func TestFadeTakesWhiteChecksTowardsTheColour(t *testing.T) {
	w, f := openTestWindow(t), original()
	f.Look.CheckFade = 0.75
	m := drawAndRead(t, w, f)
	expect(t, m, image.Pt(435, 229), 204/4.0, (204+3*160)/4.0, (204+3*64)/4.0)
	expect(t, m, image.Pt(365, 229), 0, 160, 64)
}
