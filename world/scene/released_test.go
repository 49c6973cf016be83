package scene

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/cubes/cubes/internal/testutil"
)

// holds reports whether every key and item of one JSON value is in another, with the same value.
func holds(whole, part any) bool {
	switch part := part.(type) {
	case map[string]any:
		object, _ := whole.(map[string]any)
		for key := range part {
			if !holds(object[key], part[key]) {
				return false
			}
		}
		return object != nil
	case []any:
		list, _ := whole.([]any)
		for i := range min(len(list), len(part)) {
			if !holds(list[i], part[i]) {
				return false
			}
		}
		return len(list) == len(part)
	}
	return whole == part
}

// Releases saved the files in testdata/released. Never save them again.
func TestFilesOfTheReleaseOpenWhole(t *testing.T) {
	files, _ := filepath.Glob("testdata/released/*.json")
	testutil.Same(t, "files", len(files), 5)
	for _, file := range files {
		s := load(t, file)
		var saved, again any
		if err := json.Unmarshal([]byte(testutil.ReadFile(t, file)), &saved); err != nil {
			t.Fatal(err)
		}
		if text := written(t, s); json.Unmarshal([]byte(text), &again) != nil || !holds(again, saved) {
			t.Errorf("%s is written back as\n%s", file, text)
		}
		if r := advance(t, start(t, s), 30); r.world.Stats().Joints != len(s.Joints) || len(r.world.Lost()) > 0 {
			t.Errorf("%s has lost joints or bodies", file)
		}
	}
}
