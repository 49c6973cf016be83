package space

import (
	"slices"

	"github.com/cubes/cubes/collide/internal/cylinder"
	"github.com/cubes/cubes/collide/internal/kernel"
	"github.com/cubes/cubes/collide/internal/round"
	"github.com/cubes/cubes/collide/internal/shape"
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// Each routine has a list of pairs, except as follows.
const (
	convexList        = shape.ConvexConvex + iota // and all the routines after it
	sphereList                                    // those of RoundRound that have no capsule
	cylinderList                                  // those of ConvexConvex that are two cylinders
	cylinderPlaneList                             // those of ConvexPlane that are a cylinder
	listCount
)

// pairKernel makes the one manifold of each pair in a list.
type pairKernel func(tests []kernel.TestBatch, geometries []store.Geometry, transforms []store.SweptTransform,
	old []store.Manifold, results []kernel.SATResult, made []store.Manifold)

// narrowWorker updates the contacts of a block of pairs. Each stage packs the
// pairs that need the next into full batches.
type narrowWorker struct {
	collider

	// One for each pair that is due, after the first, which serves spare lanes.
	due        [blockSize + 1]uint32 // its place among the awake pairs
	results    [blockSize + 1]kernel.SATResult
	made       [blockSize + 1]store.Manifold
	encounters [blockSize + 1]kernel.Encounter
	a, b       member // the pair in hand

	lists [listCount]testList // by routine
	near  testList            // boxes that no axis separates

	unmatched  []store.ContactID
	changes    []change
	candidates []store.PairID
}

// updateBlock returns what it leaves to the serial part.
func (w *narrowWorker) updateBlock(block int) blockResult {
	if cap(w.changes)-len(w.changes) < blockSize {
		// Earlier blocks keep their part of the old array, so nothing is copied.
		w.changes = make([]change, 0, 2*max(cap(w.changes), blockSize))
	}
	changes, candidates := len(w.changes), len(w.candidates)
	if w.dispatch(block) {
		w.updateBoxes()
		w.updateWith(kernel.CollidePlane, shape.BoxPlane)
		w.updateWith(round.CollideSpheres, sphereList)
		w.updateWith(round.CollideCapsules, shape.RoundRound)
		w.updateWith(round.CollideBox, shape.RoundBox)
		w.updateWith(round.CollidePlane, shape.RoundPlane)
		w.updateWith(cylinder.CollidePair, cylinderList)
		w.updateWith(cylinder.CollidePlane, cylinderPlaneList)
		w.updateSolids()
	}
	return blockResult{w.changes[changes:], w.candidates[candidates:]}
}

// dispatch lists by routine the pairs that cannot reuse their contacts, and
// reports whether there are any.
func (w *narrowWorker) dispatch(block int) bool {
	geoms, awake := &w.state.Geoms, &w.state.AwakePairs
	batches := awake.Batches[block*blockBatches : min((block+1)*blockBatches, len(awake.Batches))]
	kernel.CheckReuse(batches, geoms.MotionBound, geoms.Geometry, geoms.Transform, awake.Cache)
	due := kernel.AppendDue(w.due[:1], batches)
	if len(due) == 1 {
		return false
	}
	for i := range w.lists {
		w.lists[i].count = 0
	}
	for k := 1; k < len(due); k++ {
		a, b := awake.Geoms(due[k])
		hint := &awake.Hint[due[k]]
		w.lists[listOf(geoms, a, b, hint.Several)].add(test{a, b, hint.FirstContact, int32(k)})
	}
	return true
}

// listOf sends no pair with several contacts to a kernel, nor any cylinders that a
// neighbour may cover.
func listOf(geoms *store.GeomTable, a, b store.GeomID, several bool) shape.Routine {
	p, q := &geoms.Info[a], &geoms.Info[b]
	routine := shape.Dispatch(p.Type, q.Type)
	switch {
	case routine == shape.RoundRound && geoms.Geometry[a].Half.Z+geoms.Geometry[b].Half.Z == 0:
		return sphereList
	case p.Type != store.CylinderShape || several || p.Sensor || q.Sensor:
	case q.Type == store.CylinderShape && !p.Composite && !q.Composite:
		return cylinderList
	case q.Type == store.PlaneShape:
		return cylinderPlaneList
	}
	return min(routine, convexList)
}

func (w *narrowWorker) updateBoxes() {
	geoms, boxes := &w.state.Geoms, &w.lists[shape.BoxBox]
	kernel.FindAxis(boxes.padded(), geoms.Geometry, geoms.Transform, w.results[:])
	w.near.count = 0
	for i := range boxes.count {
		t := boxes.at(i)
		w.noteResult(t)
		// Whether a pair is near cannot be predicted, so this does not branch on it.
		var near uint
		if w.results[t.result].Limit >= 0 {
			near = 1
		}
		w.near.set(w.near.count, t)
		w.near.count += near
		if int32(t.contact)&(int32(near)-1) != 0 {
			w.changes = append(w.changes, change{remove: t.contact})
		}
	}
	kernel.Clip(w.near.padded(), geoms.Geometry, w.results[:], w.state.Contacts.Manifold, w.made[:])
	for i := range w.near.count {
		if t := w.near.at(i); w.mayBeGhost(t) {
			w.updateScalar(t)
		} else {
			w.updateContact(t)
		}
	}
}

func (w *narrowWorker) updateWith(collide pairKernel, routine shape.Routine) {
	geoms, list := &w.state.Geoms, &w.lists[routine]
	if list.count == 0 {
		return
	}
	collide(list.padded(), geoms.Geometry, geoms.Transform, w.state.Contacts.Manifold, w.results[:], w.made[:])
	for i := range list.count {
		t := list.at(i)
		switch unfinished := w.results[t.result].Unfinished != 0; {
		case unfinished && routine > sphereList:
			w.lists[convexList].add(t)
			continue
		case unfinished || routine == shape.RoundBox && w.mayBeGhost(t):
			w.updateScalar(t)
		default:
			w.updateContact(t)
		}
		w.noteResult(t)
	}
}

// updateSolids takes the pairs whose routines are scalar.
func (w *narrowWorker) updateSolids() {
	s, list := w.state, &w.lists[convexList]
	all := list.count
	list.count = 0
	for i := range all {
		t := list.at(i)
		if hint := w.hintOf(t); hint.RollDistance <= 0 || !shape.Roll(&s.State, t.a, t.b, hint, &s.AwakePairs.Cache[w.due[t.result]]) {
			list.add(t)
		}
	}
	kernel.Introduce(list.padded(), s.Geoms.Geometry, s.Geoms.Transform, s.Contacts.Manifold, w.encounters[:])
	for i := range list.count {
		w.updateSolid(list.at(i))
	}
}

func (w *narrowWorker) updateSolid(t test) {
	a, b, hint, encounter, result := &w.a, &w.b, w.hintOf(t), &w.encounters[t.result], &w.results[t.result]
	a.load(w.state, t.a)
	b.load(w.state, t.b)
	w.begin(a, b, encounter.LastNormal, hint.Simplex)
	*result, w.locals = w.scratch.CollideSolids(&a.Shape, &b.Shape, encounter.RelativeMotion, w.locals[:0])
	hint.Simplex, hint.RollDistance = w.scratch.Simplex, 0
	locals := w.withoutGhosts(a, b, result)
	if len(locals) > 0 {
		hint.RollDistance = shape.RollDistance(&a.Shape, &b.Shape, &encounter.RelativeMotion)
	}
	result.MayBeFast = encounter.MayBeFast[min(len(locals), 1)]
	w.noteResult(t)
	w.updateContacts(t, a, b, locals)
}

// updateScalar does over what a kernel could not finish.
func (w *narrowWorker) updateScalar(t test) {
	a, b := &w.a, &w.b
	a.load(w.state, t.a)
	b.load(w.state, t.b)
	result, locals := w.collide(a, b, t.contact)
	result.MayBeFast = kernel.MayBeFast(&a.Geometry, &b.Geometry, &a.Transform, &b.Transform, len(locals) > 0)
	w.results[t.result], w.state.AwakePairs.Cache[w.due[t.result]] = result, result.CachedPose
	w.updateContacts(t, a, b, locals)
}

// mayBeGhost reports whether a kernel's manifold on a box must be checked. One
// that is well within a face of B needs no check, unless A may be covered.
func (w *narrowWorker) mayBeGhost(t test) bool {
	geoms := &w.state.Geoms
	if !geoms.Info[t.a].Composite && !geoms.Info[t.b].Composite || w.made[t.result].Count == 0 {
		return false
	}
	result := &w.results[t.result]
	room := geoms.Geometry[t.b].Half.Sub(result.Pose.Position.Add(result.Shift).Abs()).AddScaled(result.Normal.Abs(), vec.Huge)
	within := result.Normal.Abs().Greatest() == 1 && room.Least() > geoms.Geometry[t.a].BoundingRadius+geoms.Geometry[t.a].Radius
	return !within && w.mayBeCovered(t.b, t.a) || w.mayBeCovered(t.a, t.b)
}

func (w *narrowWorker) pairOf(t test) store.PairID { return w.state.AwakePairs.Pair[w.due[t.result]] }

func (w *narrowWorker) hintOf(t test) *store.PairHint {
	return &w.state.AwakePairs.Hint[w.due[t.result]]
}

func (w *narrowWorker) noteResult(t test) {
	w.state.AwakePairs.Cache[w.due[t.result]] = w.results[t.result].CachedPose
	if w.results[t.result].MayBeFast != 0 {
		w.candidates = append(w.candidates, w.pairOf(t))
	}
}

// updateContact takes the one manifold that a kernel has made, if it has points.
func (w *narrowWorker) updateContact(t test) {
	switch made := &w.made[t.result]; {
	case made.Count > 0 && t.contact != 0:
		w.state.Contacts.Manifold[t.contact] = *made
	case made.Count > 0:
		w.changes = append(w.changes, change{pair: w.pairOf(t), manifold: *made})
	case t.contact != 0:
		w.changes = append(w.changes, change{remove: t.contact})
	}
}

// updateContacts takes any number of manifolds. Each replaces the old one whose
// normal is nearest its own, so that the contact keeps its impulses and colour.
func (w *narrowWorker) updateContacts(t test, a, b *member, locals []kernel.LocalManifold) {
	contacts := &w.state.Contacts
	w.unmatched = w.unmatched[:0]
	if w.hintOf(t).Several {
		w.unmatched = slices.AppendSeq(w.unmatched, w.state.ContactsOfPair(w.pairOf(t)))
	} else if t.contact != 0 {
		w.unmatched = append(w.unmatched, t.contact)
	}
	lone := len(locals) == 1 && len(w.unmatched) == 1 && (b.Type != store.MeshShape || locals[0].Material == int32(contacts.Info[t.contact].Material))
	for k := range locals {
		match, id := 0, store.ContactID(0)
		if !lone {
			match = nearestNormal(w.state, w.unmatched, b, &locals[k])
		}
		if match >= 0 {
			id = w.unmatched[match]
			w.unmatched = slices.Delete(w.unmatched, match, match+1)
		}
		w.made[t.result] = toBodies(&locals[k], w.results[t.result].Pose, a, b, &contacts.Manifold[id])
		if w.updateContact(test{contact: id, result: t.result}); id == 0 {
			w.changes[len(w.changes)-1].material = uint8(locals[k].Material)
		}
	}
	for _, id := range w.unmatched {
		w.changes = append(w.changes, change{remove: id})
	}
}

// nearestNormal returns the place of the contact of the same material that faces
// most nearly as a manifold does, or -1 if none is near enough.
func nearestNormal(s *store.Store, contacts []store.ContactID, b *member, local *kernel.LocalManifold) int {
	normal := b.Geometry.Offset.Rotation.Rotate(local.Normal)
	match, best := -1, float32(kernel.NormalTolerance)
	for k, id := range contacts {
		if cosine := s.Contacts.Manifold[id].Normal.Dot(normal); cosine > best && int32(s.Contacts.Info[id].Material) == local.Material {
			match, best = k, cosine
		}
	}
	return match
}
