package hud

import (
	"image/color"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/gfx"
)

// In ems of the menu's text.
const (
	menuColumn = 9
	menuRow    = 1.7
	menuBorder = 1.2
	menuFoot   = 3.6
)

const (
	menuRows    = 10
	longestName = 14 // characters
)

// A Menu lists scenes in columns. The zero value is empty.
type Menu struct {
	Selected int

	items         []menuItem
	columns, rows int
}

type menuItem struct {
	title       string // over its column
	name, about string
	column, row int
}

// Add appends an item. One of another group than the last begins a column.
func (m *Menu) Add(group, name, about string) {
	if n := utf8.RuneCountInString(name); n > longestName {
		name = "…" + string([]rune(name)[n-longestName+1:])
	}
	item := menuItem{title: group, name: name, about: about, column: m.columns}
	if n := len(m.items); n > 0 && m.items[n-1].title == group && m.items[n-1].row+1 < menuRows {
		item.column, item.row = m.items[n-1].column, m.items[n-1].row+1
	}
	m.items, m.columns, m.rows = append(m.items, item), item.column+1, max(m.rows, item.row+1)
}

// Move selects the item so many columns to the right and places further on, going round at the ends.
func (m *Menu) Move(right, down int) {
	from := m.items[m.Selected]
	for i, item := range m.items {
		if item.column == (from.column+right+m.columns)%m.columns && item.row <= from.row {
			m.Selected = i
		}
	}
	m.Selected = (m.Selected + down + len(m.items)) % len(m.items)
}

// layout returns the menu's panel, as large as fits the area, and the size of its text.
func (m *Menu) layout(area gfx.Rect) (panel gfx.Rect, em float32) {
	wide, tall := float32(max(m.columns, 4))*menuColumn+2*menuBorder, float32(m.rows+1)*menuRow+menuFoot+2*menuBorder
	em = max(6, float32(int(min(18, (area.Width-2*margin)/wide, (area.Height-2*margin)/tall))))
	return gfx.Rect{X: (area.Width - wide*em) / 2, Y: (area.Height - tall*em) / 2, Width: wide * em, Height: tall * em}, em
}

// Cell returns where an item is drawn.
func (m *Menu) Cell(area gfx.Rect, index int) gfx.Rect {
	panel, em := m.layout(area)
	item := &m.items[index]
	return gfx.Rect{
		X: panel.X + (menuBorder+float32(item.column)*menuColumn)*em, Y: panel.Y + (menuBorder+float32(item.row+1)*menuRow)*em,
		Width: (menuColumn - 0.5) * em, Height: menuRow * em,
	}
}

// Point selects the item at a point of the area, and reports whether there is one.
func (m *Menu) Point(area gfx.Rect, at mgl32.Vec2) bool {
	for i := range m.items {
		if m.Cell(area, i).Contains(at) {
			m.Selected = i
			return true
		}
	}
	return false
}

// Menu draws a menu, with what the selected item is about at its foot.
func (c *Canvas) Menu(m *Menu) {
	panel, em := m.layout(c.Area)
	c.Overlay.Panel(panel, opaque())
	c.Overlay.Panel(m.Cell(c.Area, m.Selected), color.NRGBA{R: 52, G: 104, B: 186, A: 255})
	title, name := style(em, amber(), gfx.AlignLeft), style(em, white(), gfx.AlignLeft)
	title.Bold = true
	for i, item := range m.items {
		cell := m.Cell(c.Area, i)
		at := mgl32.Vec2{cell.X + em/2, cell.Y + (cell.Height-name.LineHeight())/2}
		c.Overlay.Text(at, name, item.name)
		if i == 0 || item.title != m.items[i-1].title {
			c.Overlay.Text(at.Sub(mgl32.Vec2{0, cell.Height}), title, item.title)
		}
	}
	const keys = "Click, or use the arrows and Enter. A takes the tour, and Esc goes back"
	about, width := m.items[m.Selected].about, panel.Width-2*menuBorder*em
	foot := mgl32.Vec2{c.Area.Width / 2, panel.Y + panel.Height - (menuBorder+menuFoot-0.8)*em}
	c.Overlay.Text(foot, c.fitted(style(em-2, white(), gfx.AlignCenter), about, width), about)
	c.Overlay.Text(foot.Add(mgl32.Vec2{0, menuRow * em}), c.fitted(style(em-4, grey(), gfx.AlignCenter), keys, width), keys)
}
