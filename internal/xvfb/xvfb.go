// Package xvfb gives a test an X server of its own.
package xvfb

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"
)

// Start runs Xvfb on a free display until the test ends, and points the
// environment at it, with Mesa held to OpenGL 4.1 as macOS is. Without Xvfb the
// test is skipped, or fails if CI is set.
func Start(t testing.TB, width, height int) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("windows are tested on Linux, under Xvfb")
	}
	Need(t, "Xvfb")
	// With -displayfd it picks a display, and prints the number once it is ready.
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
		"-screen", "0", fmt.Sprintf("%dx%dx24", width, height))
	var complaints strings.Builder
	server.Stderr = &complaints
	output, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatalf("starting Xvfb: %v", err)
	}
	stop := func() {
		_ = server.Process.Signal(os.Interrupt) // it may have gone already
		_ = server.Wait()
	}
	patience := time.AfterFunc(time.Minute, func() { _ = server.Process.Kill() })
	display, err := bufio.NewReader(output).ReadString('\n')
	patience.Stop()
	if err != nil {
		stop()
		t.Fatalf("Xvfb did not start: %v\n%s", err, complaints.String())
	}
	t.Cleanup(stop)
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(display))
	t.Setenv("LIBGL_ALWAYS_SOFTWARE", "1")
	t.Setenv("MESA_GL_VERSION_OVERRIDE", "4.1")
	t.Setenv("MESA_GLSL_VERSION_OVERRIDE", "410")
}

// Need skips the test if a program is not installed, or fails it if CI is set.
func Need(t testing.TB, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatal(err)
		}
		t.Skipf("%s is not installed; make test installs it", program)
	}
}
