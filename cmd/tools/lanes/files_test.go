package lanes_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestStaleFilesAreFoundAndReplaced(t *testing.T) {
	dir := newModule(t)
	expectStale := func(want ...string) {
		t.Helper()
		files := generate(t, dir)
		got, err := files.Stale(dir)
		check(t, err)
		if !slices.Equal(got, want) {
			t.Errorf("stale: got %v, want %v", got, want)
		}
		check(t, files.Write(dir))
	}
	glue := []string{"lanes_gen.go", "lanes_gen_amd64.go", "lanes_gen_arm64.go", "lanes_gen_other.go"}
	run := []string{"run_avx512_gen_amd64.s", "run_gen_amd64.s", "run_gen_arm64.s"}

	write(t, dir, "k.go", lineNine("//", "b.X[lane] = 1"))
	write(t, dir, "user_gen.go", "package sample\n\nvar _, _, _ = Run, RunGo, Name\n")
	expectStale(slices.Concat(glue, run)...)
	expectStale()

	write(t, dir, "k.go", lineNine("//", "b.X[lane] = 2"))
	expectStale(run...)

	// The old glue now names a function and a type that have gone.
	check(t, os.Remove(filepath.Join(dir, "user_gen.go")))
	write(t, dir, "k.go", strings.NewReplacer("Run", "Walk", "run", "walk", "batch", "rows").Replace(lineNine("//", "")))
	expectStale(slices.Concat(glue, run, []string{"walk_avx512_gen_amd64.s", "walk_gen_amd64.s", "walk_gen_arm64.s"})...)
	expectStale()
}
