package world

import (
	"errors"
	"reflect"

	"github.com/cubes/cubes/collide/space"
	"github.com/cubes/cubes/internal/store"
)

// Snapshot is all that a world's later steps depend on. The zero value is ready
// for [World.Save]. Keep one and save into it again, and neither call allocates.
//
// Many goroutines may restore or marshal one snapshot at once, and its own world
// may be running meanwhile.
type Snapshot struct {
	// EncodeData, unless nil, gives MarshalBinary the bytes of each Data whose type is
	// your own. DecodeData gives UnmarshalBinary the value back.
	EncodeData func(data any) ([]byte, error)
	DecodeData func(bytes []byte) (any, error)

	owner   *World // whose handles it holds
	state   store.State
	shared  []store.Shared
	trees   space.Trees
	handles handles
	remains []remains
	status  status
	inexact bool
}

// Save makes s a copy of the world, at any time outside a callback.
func (w *World) Save(s *Snapshot) {
	w.mustBeIdle()
	s.owner, s.status, s.inexact = w, w.status, false
	s.state.CopyFrom(&w.store.State)
	s.shared = append(s.shared[:0], w.store.Shared...)
	s.trees.CopyFrom(&w.proxies.Trees)
	s.handles.copyFrom(&w.handles)
	s.remains = w.appendRemains(s.remains[:0])
}

// Restore puts the world back as it was saved, with its Config apart from
// Workers. From there the same calls give the same bits, events and answers.
//
// Handles stay valid: bodies and joints that were removed since come back, and
// those added since are removed.
//
// A snapshot of another world, or from bytes, replaces everything. A handle is
// then kept only if the same calls made it in both worlds, and it is in both
// still. Find the rest by [Body.ID], and in the order of [World.Joints].
func (w *World) Restore(s *Snapshot) error {
	w.mustBeIdle()
	if s == nil || s.owner == nil {
		return errEmptySnapshot
	}
	if s.owner == w {
		w.copyFrom(&s.handles)
		for k := range s.remains {
			s.remains[k].restore()
		}
	} else {
		w.handles = w.translate(s)
	}
	workers := w.config.Workers
	w.status = s.status
	w.config.Workers = workers
	w.store.CopyFrom(&s.state)
	w.store.Shared = append(w.store.Shared[:0], s.shared...)
	w.proxies.Trees.CopyFrom(&s.trees)
	w.solver.ForgetStiff()
	if w.anyRelisted {
		w.relistGeoms()
	}
	return nil
}

var errEmptySnapshot = errors.New("world: the snapshot is empty: save a world into it first")

// Exact reports whether a restored world carries on bit for bit. It is false
// for bytes from a release whose engine differs, or whose state fails its checks. Those
// still hold every body, joint and setting, but no contacts, so touches begin afresh.
func (s *Snapshot) Exact() bool { return !s.inexact }

// Size returns how many bytes the snapshot holds in memory, apart from the shapes
// and handles that it shares with its world. It is for budgeting a history.
func (s *Snapshot) Size() int { return sliceBytes(reflect.ValueOf(s).Elem()) }

// sliceBytes adds up the storage of the slices in v, and follows no pointer.
func sliceBytes(v reflect.Value) (bytes int) {
	switch v.Kind() {
	case reflect.Slice:
		return v.Cap() * int(v.Type().Elem().Size())
	case reflect.Struct:
		for k := range v.NumField() { //nolint:modernize // Fields allocates
			bytes += sliceBytes(v.Field(k))
		}
	case reflect.Array:
		for k := range v.Len() {
			bytes += sliceBytes(v.Index(k))
		}
	default:
	}
	return bytes
}
