package graph

import (
	"math/rand/v2"
	"testing"

	"github.com/cubes/cubes/internal/contact"
)

func TestEdgesMirrorPairs(t *testing.T) {
	const geoms, hub = 50, 1
	var g Graph
	for range geoms {
		g.AddGeom()
	}
	r, want := rand.New(rand.NewPCG(1, 1)), map[PairID]contact.Touch{}
	for i := range 30000 {
		a, b := 2+contact.GeomID(r.IntN(geoms-2)), contact.GeomID(hub)
		switch edges := g.Edges(a); {
		case len(edges) == 0 && i%2 == 0:
			g.Release(a)
		case len(edges) == 0 || r.IntN(5) < 3:
			if i%3 == 0 {
				a, b = b, a
			}
			id := g.Add(a, b)
			g.SetManifold(id, contact.ID(i))
			want[id] = contact.Touch{ID: contact.ID(i), A: a, B: b}
		default:
			id := edges[r.IntN(len(edges))].Pair()
			g.Remove(id)
			delete(want, id)
		}
	}

	ends := map[PairID]int{}
	for geom := range contact.GeomID(geoms) {
		for _, e := range g.Edges(geom) {
			if ends[e.Pair()]++; e.Touch(geom) != want[e.Pair()] || g.Pair(e.Pair()).Touch != want[e.Pair()] || ends[e.Pair()] > 2 {
				t.Fatalf("geom %d has %+v, want %+v", geom, e.Touch(geom), want[e.Pair()])
			}
		}
	}
	if g.Len() != len(want) || len(ends) != len(want) || len(g.Edges(hub)) != len(want) || len(want) <= edgesPerPage {
		t.Errorf("%d pairs, %d with edges and %d at the hub; want %d", g.Len(), len(ends), len(g.Edges(hub)), len(want))
	}
}
