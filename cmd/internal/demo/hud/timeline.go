package hud

import (
	"image/color"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/gfx"
)

const (
	timelineHeight = 28
	timelineInset  = 62 // on either side, for the times
)

// TimelineArea returns the strip at the foot of a window that the timeline lies in.
func TimelineArea(window gfx.Rect) gfx.Rect {
	return gfx.Rect{Y: window.Height - timelineHeight, Width: window.Width, Height: timelineHeight}
}

// TimelineShare returns how far along the timeline a point is, from 0 to 1.
func TimelineShare(window gfx.Rect, at mgl32.Vec2) float64 {
	return float64(mgl32.Clamp((at.X()-timelineInset)/max(1, window.Width-2*timelineInset), 0, 1))
}

// Timeline draws the span of time that can be gone back to, with a knob at the moment shown.
func (c *Canvas) Timeline(first, shown, last time.Duration) {
	const thickness, knob = 4, 14
	strip := TimelineArea(c.Area)
	c.Overlay.Fill(strip, backdrop())
	share := float32(1)
	if last > first {
		share = max(0, float32(shown-first)/float32(last-first))
	}
	middle, length := strip.Y+strip.Height/2, max(0, strip.Width-2*timelineInset)
	c.Overlay.Fill(gfx.Rect{X: timelineInset, Y: middle - thickness/2, Width: length, Height: thickness}, color.NRGBA{R: 255, G: 255, B: 255, A: 60})
	c.Overlay.Fill(gfx.Rect{X: timelineInset, Y: middle - thickness/2, Width: share * length, Height: thickness}, amber())
	c.Overlay.Panel(gfx.Rect{X: timelineInset + share*length - knob/2, Y: middle - knob/2, Width: knob, Height: knob}, white())

	seconds := func(x float32, d time.Duration, s gfx.TextStyle) {
		c.buffer = append(strconv.AppendFloat(c.buffer[:0], d.Seconds(), 'f', 1, 64), " s"...)
		c.Overlay.TextBytes(mgl32.Vec2{x, middle - s.LineHeight()/2}, s, c.buffer)
	}
	seconds(timelineInset-knob, first, style(textSize, grey(), gfx.AlignRight))
	seconds(timelineInset+length+knob, shown, style(textSize, white(), gfx.AlignLeft))
}
