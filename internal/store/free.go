package store

import (
	"cmp"
	"slices"
)

// sortFreeIDs has the lowest ids taken first, once half the bodies have gone. The order of
// the free ids decides later bits, so a snapshot must keep it, and this one takes no room.
func (s *State) sortFreeIDs() {
	if 2*s.Bodies.Len() > int(s.Bodies.Peak) {
		return
	}
	s.Bodies.Peak = 0
	sortFree(s.Bodies.Free)
	sortFree(s.Geoms.Free)
	sortFree(s.Pairs.Free)
	sortFree(s.Contacts.Free)
	sortFree(s.Joints.Free)
	sortFree(s.Islands.Free)

	t := &s.Geoms
	for _, id := range t.MoveBuffer {
		t.Info[id].Buffered = t.Info[id].Body != 0
	}
	for _, list := range [...]*[]GeomID{&t.MoveBuffer, &t.Deferred, &t.Edited} {
		*list = slices.DeleteFunc(*list, func(id GeomID) bool { return t.Info[id].Body == 0 })
	}
}

// sortFree leaves alone the start of the list that is in its place from the last time.
func sortFree[ID ~int32](free []ID) {
	sorted := 1
	for sorted < len(free) && free[sorted-1] > free[sorted] {
		sorted++
	}
	if sorted < len(free) {
		descending := func(a, b ID) int { return cmp.Compare(b, a) }
		settled, _ := slices.BinarySearchFunc(free[:sorted], slices.Max(free[sorted:]), descending)
		slices.SortFunc(free[settled:], descending)
	}
}

// clearUnused zeroes what free rows hold of their last owners, and packs the edges.
// No later step can tell.
func (s *State) clearUnused() {
	bodies, geoms, contacts, pairs := &s.Bodies, &s.Geoms, &s.Contacts, &s.Pairs
	clearRows(bodies.Options, bodies.Free)
	clearRows(geoms.Material, geoms.Free)
	clearRows(geoms.Geometry, geoms.Free)
	clearRows(geoms.Transform, geoms.Free)
	clearRows(geoms.FatBox, geoms.Free)
	clearRows(contacts.Manifold, contacts.Free)
	clearRows(contacts.Points, contacts.Free)
	clearRows(contacts.Constraint, contacts.Free)
	clearRows(contacts.Anisotropy, contacts.Free)

	var pool []Edge
	for geom := range GeomID(len(pairs.Runs)) {
		if run := &pairs.Runs[geom]; run.Cap > 0 {
			start := int32(len(pool))
			pool = Cover(append(pool, pairs.Edges(geom)...), start+run.Cap-1)
			run.Start = start
		}
	}
	pairs.EdgePool, pairs.FreeRuns = pool, [runSizes][]int32{}
}

// clearRows takes a column that may be shorter than its table.
func clearRows[Row any, ID ~int32](column []Row, ids []ID) {
	for _, id := range ids {
		if within(id, column) {
			column[id] = *new(Row)
		}
	}
}
