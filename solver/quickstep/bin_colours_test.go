package quickstep

import (
	"testing"

	"github.com/cubes/cubes/internal/store"
)

func TestEveryColourHasOneTurnAndOverflowTheLast(t *testing.T) {
	var seen [store.Overflow + 1]bool
	for turn := range seen {
		if seen[colourAt(turn)] {
			t.Fatalf("colour %d has a second turn", colourAt(turn))
		}
		seen[colourAt(turn)] = true
	}
	if got := colourAt(store.Overflow); got != store.Overflow {
		t.Errorf("the last turn goes to colour %d", got)
	}
}
