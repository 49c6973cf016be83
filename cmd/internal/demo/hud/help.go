package hud

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/gfx"
)

// A Section is a titled part of the help.
type Section struct {
	Title   string
	Entries []Entry
}

// An Entry says what some keys do.
type Entry struct{ Keys, Does string }

// Help lists the sections in two columns, as large as fits the window.
func (c *Canvas) Help(sections []Section) {
	// In ems of the text.
	const keysWidth, columnWidth, border, rowHeight, gap = 7.5, 24, 1.5, 1.4, 0.6

	var total float32
	height := func(s Section) float32 { return float32(len(s.Entries)+1)*rowHeight + gap }
	for _, s := range sections {
		total += height(s)
	}
	split, left := 0, float32(0)
	for split < len(sections) && left+height(sections[split])/2 < total/2 {
		left += height(sections[split])
		split++
	}

	wide, tall := float32(2*columnWidth+3*border), max(left, total-left)+2*border-gap
	em := max(6, float32(int(min(16, (c.Area.Width-2*margin)/wide, (c.Area.Height-2*margin)/tall))))
	panel := gfx.Rect{X: (c.Area.Width - wide*em) / 2, Y: (c.Area.Height - tall*em) / 2, Width: wide * em, Height: tall * em}
	c.Overlay.Panel(panel, opaque())

	title, keys, does := style(em, amber(), gfx.AlignLeft), style(em, white(), gfx.AlignLeft), style(em, grey(), gfx.AlignLeft)
	title.Bold, keys.Bold = true, true
	for column, group := range [...][]Section{sections[:split], sections[split:]} {
		x, y := panel.X+(border+float32(column)*(columnWidth+border))*em, panel.Y+border*em
		for _, s := range group {
			c.Overlay.Text(mgl32.Vec2{x, y}, title, s.Title)
			for _, e := range s.Entries {
				y += rowHeight * em
				c.Overlay.Text(mgl32.Vec2{x, y}, keys, e.Keys)
				c.Overlay.Text(mgl32.Vec2{x + keysWidth*em, y}, does, e.Does)
			}
			y += (rowHeight + gap) * em
		}
	}
}
