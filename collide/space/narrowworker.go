package space

import (
	"slices"

	"github.com/cubes/cubes/collide/internal/kernel"
	"github.com/cubes/cubes/collide/internal/round"
	"github.com/cubes/cubes/collide/internal/shape"
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// Two lists of pairs are not those of one routine.
const (
	convexList = shape.ConvexConvex // and all the routines after it
	sphereList = convexList + 1     // those of shape.RoundRound that have no capsule
	listCount  = sphereList + 1
)

// pairKernel makes the one manifold of each pair in a list.
type pairKernel func(tests []kernel.TestBatch, geometries []store.Geometry, transforms []store.SweptTransform,
	old []store.Manifold, results []kernel.SATResult, made []store.Manifold)

// narrowWorker updates the contacts of a block of pairs. Each stage packs the
// pairs that need the next into full batches.
type narrowWorker struct {
	collider

	// One for each pair that is due, after the first, which serves spare lanes.
	due     [blockSize + 1]uint32 // its place among the awake pairs
	results [blockSize + 1]kernel.SATResult
	made    [blockSize + 1]store.Manifold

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
		w.updateOthers()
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
		list := min(shape.Dispatch(geoms.Info[a].Type, geoms.Info[b].Type), convexList)
		if list == shape.RoundRound && geoms.Geometry[a].Half.Z+geoms.Geometry[b].Half.Z == 0 {
			list = sphereList
		}
		w.lists[list].add(test{a, b, awake.Contact[due[k]], int32(k)})
	}
	return true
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
		if w.results[t.result].Unfinished != 0 || routine == shape.RoundBox && w.mayBeGhost(t) {
			w.updateScalar(t)
		} else {
			w.updateContact(t)
		}
		w.noteResult(t)
	}
}

func (w *narrowWorker) updateOthers() {
	others := &w.lists[convexList]
	// In a loop of their own, the reads of scattered manifolds overlap.
	for i := range others.count {
		t := others.at(i)
		w.made[t.result] = w.state.Contacts.Manifold[t.contact]
	}
	for i := range others.count {
		if t := others.at(i); !shape.Roll(&w.state.State, t.a, t.b, t.contact, &w.state.AwakePairs.Cache[w.due[t.result]]) {
			w.updateScalar(t)
			w.noteResult(t)
		}
	}
}

func (w *narrowWorker) updateScalar(t test) {
	a, b := memberOf(w.state, t.a), memberOf(w.state, t.b)
	result, locals := w.collide(&a, &b, t.contact)
	result.MayBeFast = kernel.MayBeFast(&a.Geometry, &b.Geometry, &a.Transform, &b.Transform, len(locals) > 0)
	w.results[t.result], w.state.AwakePairs.Cache[w.due[t.result]] = result, result.CachedPose
	w.updateContacts(t, &a, &b, locals)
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
	for id := t.contact; id != 0; id = contacts.Info[id].Next {
		w.unmatched = append(w.unmatched, id)
	}
	lone := len(locals) == 1 && len(w.unmatched) == 1 && locals[0].Material == int32(contacts.Info[t.contact].Material)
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
