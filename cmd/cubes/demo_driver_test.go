package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"
)

const (
	commandVariable = "CUBES_TEST_AS_COMMAND"
	// patience ends a command that hangs. No test relies on being quicker.
	patience = 3 * time.Minute
)

// TestMain lets the test binary stand in for the command.
func TestMain(m *testing.M) {
	if os.Getenv(commandVariable) != "" {
		main()
	}
	os.Exit(m.Run())
}

// asCommand prepares to run cubes as a process of its own.
func asCommand(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, self, args...)
	cmd.Env = append(os.Environ(), commandVariable+"=1")
	return cmd
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// complete runs cubes to its end, and returns what it printed.
func complete(t *testing.T, args ...string) []byte {
	t.Helper()
	cmd := asCommand(t, args...)
	var log strings.Builder
	cmd.Stderr = &log
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("cubes %s: %v\n%s", strings.Join(args, " "), err, log.String())
	}
	return out
}

func readJSON[T any](t *testing.T, path string) (value T) {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	must(t, json.Unmarshal(text, &value))
	return value
}

func readPNG(t *testing.T, path string) image.Image {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	picture, err := png.Decode(bytes.NewReader(data))
	must(t, err)
	return picture
}

// A player works the demo's real window with xdotool, and follows its trace.
type player struct {
	t      *testing.T
	cmd    *exec.Cmd
	trace  *bufio.Scanner
	log    strings.Builder
	window string

	ticks, frames int
	fraction      float64
}

func startPlayer(t *testing.T, args ...string) *player {
	t.Helper()
	p := &player{t: t, cmd: asCommand(t, append(args, "--trace")...)}
	p.cmd.Stderr = &p.log
	out, err := p.cmd.StdoutPipe()
	must(t, err)
	p.trace = bufio.NewScanner(out)
	must(t, p.cmd.Start())
	t.Cleanup(func() { _ = p.cmd.Wait() }) // The test's context has killed it, if it was left running.
	p.awaitFrames(1)
	p.window = strings.TrimSpace(p.xdotool("search", "--name", "^cubes: "))
	p.xdotool("windowfocus", "--sync", p.window)
	return p
}

func (p *player) xdotool(args ...string) string {
	p.t.Helper()
	out, err := exec.CommandContext(p.t.Context(), "xdotool", args...).CombinedOutput()
	if err != nil {
		p.t.Fatalf("xdotool %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func (p *player) moveTo(x, y int) {
	p.t.Helper()
	p.xdotool("mousemove", "--window", p.window, strconv.Itoa(x), strconv.Itoa(y))
}

// until reads the trace until a line satisfies the condition, and returns it.
func (p *player) until(what string, done func(line string) bool) string {
	p.t.Helper()
	for p.trace.Scan() {
		line := p.trace.Text()
		switch words := strings.Fields(line); words[0] {
		case "tick":
			p.ticks++
		case "frame":
			p.frames++
			_, err := fmt.Sscan(words[len(words)-1], &p.fraction)
			must(p.t, err)
		}
		if done(line) {
			return line
		}
	}
	p.t.Fatalf("the demo ended (%v) before %s\n%s", p.cmd.Wait(), what, p.log.String())
	return ""
}

// awaitNote returns the rest of the next message that starts with the text.
func (p *player) awaitNote(text string) string {
	p.t.Helper()
	prefix := `note  "` + text
	line := p.until("the message "+text, func(line string) bool { return strings.HasPrefix(line, prefix) })
	return strings.TrimSuffix(strings.TrimPrefix(line, prefix), `"`)
}

func (p *player) awaitFrames(n int) {
	p.t.Helper()
	goal := p.frames + n
	p.until("more frames", func(string) bool { return p.frames >= goal })
}

func (p *player) awaitTicks(n int) {
	p.t.Helper()
	goal := p.ticks + n
	p.until("more ticks", func(string) bool { return p.ticks >= goal })
}

// press types a key and waits for the message that answers it.
func (p *player) press(key, answer string) string {
	p.t.Helper()
	p.xdotool("key", key)
	return p.awaitNote(answer)
}

// wait reads the trace to its end, and returns the exit status.
func (p *player) wait() int {
	for p.trace.Scan() {
		continue
	}
	_ = p.cmd.Wait() // The status tells.
	return p.cmd.ProcessState.ExitCode()
}
