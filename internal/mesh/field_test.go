package mesh

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cubes/cubes/internal/testutil"
	"github.com/cubes/cubes/internal/vec"
)

func TestAHoleTakesOutTheTrianglesAtItsSample(t *testing.T) {
	f, err := NewField(3, 3, 1, 2, []float32{0, 0, 0, 0, hole, 0, 0, 0, 5}, numbered(8))
	testutil.Must(t, err)
	testutil.Same(t, "triangles", everyTriangle(f), []Triangle{
		{[3]vec.V3{{}, {Z: 2}, {X: 1}}, [3]int32{0, 3, 1}, allEdges, 0},
		{[3]vec.V3{{X: 2, Z: 2}, {X: 1, Z: 4}, {X: 2, Y: 5, Z: 4}}, [3]int32{5, 7, 8}, allEdges, 7},
	})
	low, high := f.Bounds()
	testutil.Same(t, "bounds", box{low, high}, box{high: vec.V3{X: 2, Y: 5, Z: 4}})
}

func TestAFieldHasTheActiveEdgesOfItsMesh(t *testing.T) {
	for seed := range 30 {
		f, s := newDice(seed).field(t)
		want := map[[3]vec.V3]Edges{}
		for _, triangle := range everyTriangle(meshOf(t, slices.DeleteFunc(s.corners, func(c [3]vec.V3) bool { return !exists(c) })...)) {
			want[triangle.Corners] = triangle.Edges
		}
		for _, triangle := range everyTriangle(f) {
			if triangle.Edges != want[triangle.Corners] {
				t.Fatalf("seed %d: %v has the edges %06b, want %06b", seed, triangle.Corners, triangle.Edges, want[triangle.Corners])
			}
		}
	}
}

func TestAPatchedFieldIsAsIfBuiltAfresh(t *testing.T) {
	// As text, since a hole does not equal itself.
	state := func(f *Field) string { return fmt.Sprint(f.Heights(), f.blocks, f.bounds) }
	for seed := range 200 {
		d := newDice(seed)
		f, _ := d.field(t)
		before := state(f)
		columns, rows := f.Size()
		column, row := d.IntN(columns), d.IntN(rows)
		if seed%2 == 0 { // on the line between two blocks
			column, row = min(blockSide, columns-1), min(blockSide, rows-1)
		}
		width, depth := 1+d.IntN(columns-column), 1+d.IntN(rows-row)
		patch, heights := d.heights(width*depth), f.Heights()
		for i := range patch {
			patch[i] *= 9
			heights[(row+i/width)*columns+column+i%width] = patch[i]
		}
		patched, err := f.Patched(column, row, width, patch)
		testutil.Must(t, err)
		afresh, err := NewField(columns, rows, f.spacingX, f.spacingZ, heights, nil)
		testutil.Must(t, err)
		if state(patched) != state(afresh) || state(f) != before {
			t.Fatalf("seed %d: the patched field is wrong, or the first has changed", seed)
		}
	}
}

func TestBadFieldsAndPatchesNameTheCause(t *testing.T) {
	level := make([]float32, 4)
	f, err := NewField(2, 2, 1, 1, level, nil)
	testutil.Must(t, err)
	failure := func(_ *Field, err error) error { return err }
	for want, err := range map[string]error{
		"1 columns and 4 rows":        failure(NewField(1, 4, 1, 1, level, nil)),
		"needs 6 heights, not 4":      failure(NewField(2, 3, 1, 1, level, nil)),
		"1 materials for 2 triangles": failure(NewField(2, 2, 1, 1, level, []uint8{0})),
		"height 2 is -2e+09":          failure(NewField(2, 2, 1, 1, []float32{0, 0, -2e9, 0}, nil)),
		"whole rows of 3 columns":     failure(f.Patched(0, 0, 3, level)),
		"column 1, row 0 does not":    failure(f.Patched(1, 0, 2, level)),
		"column 0, row -1 does not":   failure(f.Patched(0, -1, 2, level)),
		"height 0 is 2e+09":           failure(f.Patched(0, 0, 1, []float32{2e9})),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Such are the bounds of a body that blows up within a step.
func TestBoundsThatAreNoNumbersStayInsideAField(t *testing.T) {
	f, err := NewField(40, 40, 1, 1, make([]float32, 1600), nil)
	testutil.Must(t, err)
	for _, box := range [][2]vec.V3{{vec.Splat(hole), vec.Splat(hole)}, {{X: 30, Z: 30}, {X: hole, Z: 31}}, {{X: 30, Z: hole}, {X: 31, Z: 31}}} {
		if found := f.Append(nil, box[0], box[1]); len(found) > 2 {
			t.Errorf("%v meets %d triangles", box, len(found))
		}
	}
}
