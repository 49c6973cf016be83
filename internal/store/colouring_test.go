package store

import (
	"math/rand/v2"
	"testing"
)

func TestNoTwoOfAColourShareABody(t *testing.T) {
	const bodies, constraints = 12, 2000
	random := rand.New(rand.NewPCG(1, 1))
	var c Colouring[JointID]
	var ends [constraints][2]BodyID
	for range 5 * constraints {
		id := JointID(random.IntN(constraints))
		if !c.Has(id) {
			a := BodyID(1 + random.IntN(bodies))
			ends[id] = [2]BodyID{a, BodyID(random.IntN(int(a)))}
		}
		c.set(id, ends[id][0], ends[id][1], !c.Has(id))
	}
	count := len(c.Sets[Overflow])
	for colour, set := range c.Sets[:Overflow] {
		var taken [bodies + 1]bool
		for index, id := range set {
			a, b := ends[id][0], ends[id][1]
			if taken[a] || b != 0 && taken[b] || c.Place[id] != (Place{int32(index), a, uint8(colour), true}) {
				t.Fatalf("constraint %d is wrongly in colour %d", id, colour)
			}
			taken[a], taken[b] = true, true
		}
		count += len(set)
	}
	if count != int(c.Count) || len(c.Sets[Overflow]) == 0 {
		t.Errorf("%d of %d are listed, and %d overflow", count, c.Count, len(c.Sets[Overflow]))
	}
}

func TestGroundIsColouredLast(t *testing.T) {
	var c Colouring[JointID]
	c.add(1, 1, 0)
	c.add(2, 1, 2)
	c.add(3, 0, 2)
	if c.Place[1].Colour <= c.Place[2].Colour || c.Place[3].Colour <= c.Place[2].Colour {
		t.Errorf("the places are %v", c.Place[1:])
	}
}
