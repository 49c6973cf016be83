package colour

import (
	"math/rand/v2"
	"testing"

	"github.com/cubes/cubes/internal/contact"
)

func TestNoColourHoldsABodyTwice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var graph Graph[contact.ID]
	ends := map[contact.ID][2]contact.BodyID{}
	keys := []uint8{0, 9, 3, 200, 255, 7, 7, 1, 80, 2, 60, 5}
	for step := range 5000 {
		if step%100 == 0 {
			graph.Sort(keys)
		}
		id := contact.ID(1 + random.IntN(1000))
		if graph.Has(id) {
			graph.Remove(id)
			delete(ends, id)
			continue
		}
		a := contact.BodyID(random.IntN(12))
		ends[id] = [2]contact.BodyID{a, (a + 1 + contact.BodyID(random.IntN(11))) % 12}
		graph.Add(id, ends[id][0], ends[id][1])
	}

	members := len(graph.Set(Overflow))
	if members == 0 {
		t.Error("so dense a graph should overflow")
	}
	for colour := range Overflow {
		seen := map[contact.BodyID]bool{}
		for _, id := range graph.Set(colour) {
			members++
			for _, body := range ends[id] {
				if seen[body] && body != 0 {
					t.Fatalf("colour %d holds body %d twice", colour, body)
				}
				seen[body] = true
			}
		}
	}
	if members != len(ends) || graph.Len() != len(ends) {
		t.Errorf("%d members and a Len of %d, want %d", members, graph.Len(), len(ends))
	}
}
