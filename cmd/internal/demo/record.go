package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/cubes/cubes/cmd/internal/record"
	"github.com/cubes/cubes/cmd/internal/safefile"
	"github.com/cubes/cubes/world/loop"
)

const (
	recordingRate    = 25               // frames a second; a GIF counts time in hundredths
	defaultRecording = 10 * time.Second // when no number of ticks is given
	longestRecording = 2 * time.Minute  // by the key, so that a forgotten one does not fill the disk
)

// A filmClock is the ticks' clock. It keeps step with the real one, except while
// recording: then it moves one even frame at a time, however long the frame takes.
type filmClock struct {
	real    loop.Clock
	rolling bool
	offset  time.Duration // from the real clock, or while rolling from zero
}

func (c *filmClock) Now() time.Duration {
	if c.rolling {
		return c.offset
	}
	return c.real.Now() + c.offset
}

func (c *filmClock) SleepUntil(deadline time.Duration) {
	if c.rolling {
		c.offset = max(c.offset, deadline)
	} else {
		c.real.SleepUntil(deadline - c.offset)
	}
}

// roll starts or stops the film, with no jump in the time.
func (c *filmClock) roll(on bool) {
	now := c.Now()
	c.rolling = on
	c.offset += now - c.Now()
}

func (a *app) toggleRecording() {
	if a.options.Record != "" {
		a.done = true // The run is for that recording.
		return
	}
	a.recording = !a.recording
}

// recordAll writes the whole run to the file that a flag named.
func (a *app) recordAll(ctx context.Context) error {
	return safefile.Write(a.options.Record, func(w io.Writer) error { return a.film(ctx, w, a.reportProgress) })
}

// recordPart records from one press of the key to the next. A file that cannot be written does not end the run.
func (a *app) recordPart(ctx context.Context) error {
	panel := a.screen.showPanel
	a.pace.clock.roll(true)
	a.screen.showPanel, a.screen.status = false, "Recording: F9 stops"
	a.trace.note("Recording")
	end := a.pace.clock.Now() + longestRecording
	used, err := safefile.WriteNew(recordingFile, func(w io.Writer) error {
		return a.film(ctx, w, func() { a.recording = a.recording && a.pace.clock.Now() < end })
	})
	a.pace.clock.roll(false)
	a.recording, a.screen.showPanel, a.screen.status = false, panel, ""
	if !a.screen.panelChosen {
		a.screen.showPanel = a.panelSuits() // The scene may be another by now.
	}
	a.pace.rest()
	switch {
	case err == nil:
		a.announce("Saved " + used)
	case errors.Is(err, context.Canceled) || a.err != nil:
		return err
	default:
		a.warn(err.Error())
	}
	return nil
}

// film plays for as long as the recording lasts, and writes every frame to a GIF.
func (a *app) film(ctx context.Context, w io.Writer, eachFrame func()) error {
	film, err := record.NewGIF(w, recordingRate)
	if err != nil {
		return err
	}
	err = a.play(ctx, func() error {
		eachFrame()
		picture, err := a.window.Screenshot(a.compose(false))
		if err != nil {
			return err
		}
		return film.Add(picture)
	})
	if err != nil {
		return err
	}
	return film.Close()
}

func (a *app) reportProgress() {
	done := int64(a.pace.ticks.Totals().Ticks)
	for percent := int(100 * done / int64(max(a.options.Ticks, 1))); a.recorded < percent; a.recorded++ {
		a.options.Progress()
		a.screen.status = fmt.Sprintf("Recording: %d%%", percent)
	}
}
