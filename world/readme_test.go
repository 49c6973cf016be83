package world_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestReadmeProgramRuns(t *testing.T) {
	readme, err := os.ReadFile("../README.md")
	must(t, err)
	_, program, _ := strings.Cut(strings.ReplaceAll(string(readme), "\r\n", "\n"), "```go\n")
	program, _, _ = strings.Cut(program, "```")
	between(t, "lines", float32(strings.Count(program, "\n")), 1, 39)

	file := filepath.Join(t.TempDir(), "main.go")
	must(t, os.WriteFile(file, []byte(program), 0o600))
	output, err := exec.CommandContext(t.Context(), "go", "run", file).CombinedOutput()
	if err != nil || string(output) != "asleep at a height of 0.50 m\n" {
		t.Errorf("it printed %q and ended with %v", output, err)
	}
}
