package demo

import (
	"os"
	"time"
)

// reloadInterval is the time between looks at a scene's files. Looking works on
// every kind of disk, and however an editor saves.
const reloadInterval = 250 * time.Millisecond

// A stamp tells one version of a file from another.
type stamp struct {
	path string
	file os.FileInfo // nil if it is missing, or is a pipe or the like
}

func stampOf(path string) stamp {
	if file, err := os.Stat(path); err == nil && file.Mode().IsRegular() {
		return stamp{path, file}
	}
	return stamp{path: path}
}

func (s stamp) same(other stamp) bool {
	if s.file == nil || other.file == nil {
		return s.file == other.file
	}
	return s.file.Size() == other.file.Size() && s.file.ModTime().Equal(other.file.ModTime()) && os.SameFile(s.file, other.file)
}

// A watch follows the files of a source: its own first, then those of its shapes.
type watch struct {
	stamps  []stamp
	changed bool // at the last look
	due     time.Duration
}

// look reports whether the files have changed, and then been left alone since the look before.
func (w *watch) look() bool {
	settled := w.changed
	w.changed = false
	for i, old := range w.stamps {
		if w.stamps[i] = stampOf(old.path); !w.stamps[i].same(old) {
			w.changed = true
		}
	}
	// A file that is gone may be in the middle of a save. Its return is a change.
	return settled && !w.changed && w.stamps[0].file != nil
}

// reloadIfChanged starts the scene again from its file, under the same view. A bad edit leaves it running.
func (a *app) reloadIfChanged() {
	w := a.source.watch
	if w == nil || a.clock.Now() < w.due {
		return
	}
	if w.due = a.clock.Now() + reloadInterval; !w.look() {
		return
	}
	next, err := load(a.source.name, a.options.Load)
	if err == nil {
		err = a.open(next)
	}
	if err != nil {
		a.warn(err.Error())
		a.pace.rest()
		return
	}
	a.announce("Reloaded " + next.name)
	a.warnOfSource()
}
