// Package hud lays out what the demo writes over the picture.
package hud

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/gfx"
)

// Lengths are in points.
const (
	margin  = 5
	padding = 8
)

// A Ruler measures text.
type Ruler interface {
	TextWidth(text string, style gfx.TextStyle) float32
}

// A Canvas draws the parts of the overlay. Drawing the same again allocates nothing.
type Canvas struct {
	Overlay *gfx.Overlay
	Ruler   Ruler
	Area    gfx.Rect

	buffer []byte
}

func white() color.NRGBA    { return color.NRGBA{R: 255, G: 255, B: 255, A: 255} }
func grey() color.NRGBA     { return color.NRGBA{R: 172, G: 180, B: 192, A: 255} }
func amber() color.NRGBA    { return color.NRGBA{R: 255, G: 196, B: 70, A: 255} }
func opaque() color.NRGBA   { return color.NRGBA{R: 14, G: 17, B: 24, A: 245} }
func backdrop() color.NRGBA { return color.NRGBA{R: 14, G: 17, B: 24, A: 222} }

func style(size float32, c color.NRGBA, align gfx.Align) gfx.TextStyle {
	return gfx.TextStyle{Size: size, Color: c, Align: align}
}

// Counter writes the original's "boxes : N" at the top left.
func (c *Canvas) Counter(name string, value int) {
	c.buffer = strconv.AppendInt(append(append(c.buffer[:0], name...), " : "...), int64(value), 10)
	c.Overlay.TextBytes(mgl32.Vec2{margin, margin}, gfx.DefaultTextStyle(), c.buffer)
}

// TickCost writes the recent cost of a tick under the counter.
func (c *Canvas) TickCost(meter *Meter) {
	costs, s := meter.latestTicks(), gfx.DefaultTextStyle()
	s.Color = grey()
	c.buffer = append(strconv.AppendFloat(append(c.buffer[:0], "tick : "...), costs.msPerTick(costs.sum.Cost), 'f', 1, 64), " ms"...)
	c.Overlay.TextBytes(mgl32.Vec2{margin, margin + s.LineHeight()}, s, c.buffer)
}

// Hint writes one line at the foot, just above the timeline. It grows with a large window.
func (c *Canvas) Hint(text string) {
	s := c.fitted(style(max(15, float32(int(c.Area.Height/50))), white(), gfx.AlignCenter), text, c.Area.Width-4*padding)
	c.label(c.Area.Width/2, c.Area.Height-timelineHeight-s.LineHeight()-padding-2, s, text)
}

// Status writes a short state, such as "paused", at the top right.
func (c *Canvas) Status(text string) {
	s := style(14, amber(), gfx.AlignCenter)
	c.label(c.Area.Width-margin-padding-c.Ruler.TextWidth(text, s)/2, margin, s, text)
}

// fitted returns a style that is made smaller, if need be, for a line to fit a width.
func (c *Canvas) fitted(s gfx.TextStyle, text string, width float32) gfx.TextStyle {
	if natural := c.Ruler.TextWidth(text, s); natural > width {
		s.Size = max(1, float32(math.Floor(float64(s.Size*width/natural))))
	}
	return s
}

// label writes one line on a panel of its own, centred on x.
func (c *Canvas) label(x, y float32, s gfx.TextStyle, text string) {
	width := c.Ruler.TextWidth(text, s) + 2*padding
	c.Overlay.Panel(gfx.Rect{X: x - width/2, Y: y, Width: width, Height: s.LineHeight() + padding}, backdrop())
	c.Overlay.Text(mgl32.Vec2{x, y + padding/2}, s, text)
}

// A Notice is a message that shows for a while at the foot of the window.
type Notice struct {
	Text    string
	Warning bool
	High    bool // at the head instead

	// The layout, kept until the window's width changes.
	lines        []string
	width, limit float32
}

// Notice draws a message, wrapped to fit the window.
func (c *Canvas) Notice(n *Notice) {
	s := style(14, white(), gfx.AlignCenter)
	if n.Warning {
		s.Color = amber()
	}
	if limit := min(c.Area.Width, 900) - 4*padding; n.lines == nil || n.limit != limit {
		n.lines, n.limit, n.width = c.wrap(n.Text, s, limit), limit, 0
		for _, line := range n.lines {
			n.width = max(n.width, c.Ruler.TextWidth(line, s))
		}
	}
	width, height := n.width+3*padding, float32(len(n.lines))*s.LineHeight()+1.5*padding
	top := c.Area.Height - height - timelineHeight - margin
	if n.High {
		top = panelTop + 2*padding
	}
	c.Overlay.Panel(gfx.Rect{X: (c.Area.Width - width) / 2, Y: top, Width: width, Height: height}, backdrop())
	for i, line := range n.lines {
		c.Overlay.Text(mgl32.Vec2{c.Area.Width / 2, top + 0.75*padding + float32(i)*s.LineHeight()}, s, line)
	}
}

// wrap breaks text into lines no wider than the limit: at spaces where it can,
// and inside a word, such as a long path, where it must.
func (c *Canvas) wrap(text string, s gfx.TextStyle, limit float32) []string {
	const maxLines = 12
	lines := []string{}
	text = strings.Join(strings.Fields(text), " ")
	for text != "" && len(lines) < maxLines {
		end := len(text)
		previous := 0
		for i := range text + " " {
			if previous > 0 && c.Ruler.TextWidth(text[:i], s) > limit {
				end = previous
				if space := strings.LastIndexByte(text[:previous+1], ' '); space > 0 {
					end = space
				}
				break
			}
			previous = i
		}
		lines = append(lines, text[:end])
		text = strings.TrimPrefix(text[end:], " ")
	}
	return lines
}
