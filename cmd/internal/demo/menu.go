package demo

import (
	"path/filepath"
	"slices"

	"github.com/cubes/cubes/cmd/internal/demo/hud"
	"github.com/cubes/cubes/cmd/internal/scene"
	"github.com/cubes/cubes/gfx"
)

const menuKey = 'J'

// A menu offers every built-in scene, and the files that have been opened.
type menu struct {
	hud.Menu
	names []string
}

func groupOf(e scene.Entry) string {
	switch {
	case e.Showpiece || e.Name == scene.Default:
		return "Showpieces"
	case e.Benchmark || e.Huge:
		return "Benchmarks"
	}
	return "Toys"
}

func (a *app) openMenu() {
	m := new(menu)
	for _, group := range []string{"Showpieces", "Toys", "Benchmarks"} {
		for _, e := range scene.DemoCatalog() {
			if groupOf(e) == group {
				m.Add(group, e.Name, e.About)
				m.names = append(m.names, e.Name)
			}
		}
	}
	for _, s := range a.opened {
		if !slices.Contains(m.names, s.name) {
			m.Add("Files", filepath.Base(s.name), s.name)
			m.names = append(m.names, s.name)
		}
	}
	m.Selected = max(0, slices.Index(m.names, a.source.name))
	a.menu, a.screen.showHelp, a.screen.notices.until = m, false, 0
	a.letGo()
	a.trace.note("Menu")
}

// menuTakes gives the open menu an event, and reports whether that was meant for it.
func (a *app) menuTakes(event gfx.Event) bool {
	m := a.menu
	if event.Kind == gfx.Move {
		m.Point(a.window.Area(), event.Pointer)
	}
	if event.Kind != gfx.Press && event.Kind != gfx.Repeat || event.Alt {
		return false
	}
	switch event.Key {
	case gfx.KeyUp:
		m.Move(0, -1)
	case gfx.KeyDown:
		m.Move(0, +1)
	case gfx.KeyLeft:
		m.Move(-1, 0)
	case gfx.KeyRight:
		m.Move(+1, 0)
	case gfx.KeyEnter, gfx.MouseLeft:
		if a.menu = nil; event.Key == gfx.KeyEnter || m.Point(a.window.Area(), event.Pointer) {
			a.goTo(m.names[m.Selected])
		}
	case gfx.KeyEscape, menuKey:
		if event.Kind == gfx.Press {
			a.menu = nil
		}
	default:
		return false
	}
	return true
}
