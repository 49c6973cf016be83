// Package tween draws fixed ticks smoothly at any frame rate.
//
// A [Set] keeps each object's pose before and after the last tick, and blends
// the two at the fraction that a frame loop gives. It uses no graphics API.
package tween

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Set holds the poses of objects, by id. Ids index a slice, so they should
// be small and must not be negative. The zero value is an empty set.
//
// Each tick calls Begin, then Before for every object that is awake or new,
// then steps the simulation, then calls After for every object that moved.
// Since a tween spans the step alone, whatever happens between steps needs no
// reset: spawning, teleporting and reusing an id leave no streak, and an object
// that is not mentioned stands still at no cost.
type Set struct {
	slots []slot
	tick  uint64
}

type slot struct {
	before, after Pose
	turn          mgl32.Vec3
	movedAt       uint64 // the tick of the last After
	known         bool
	moving        bool // After came later than Before
	spinning      bool // turn is over half a revolution
}

// Begin starts a tick. Every object comes to rest at its latest pose.
func (s *Set) Begin() { s.tick++ }

// Before records where an object is as the step begins. Until After is called
// it is drawn there, so this also places an object that never moves.
func (s *Set) Before(id int, pose Pose) {
	o := s.slot(id)
	o.after, o.known, o.moving = pose, true, false
}

// After records where the step left an object. One that woke during the step,
// and so had no Before, sets out from where it rested.
//
// The turn is its angular velocity times the step, in world axes. Two poses
// cannot tell more than half a revolution, and only then is it used; zero is
// fine for objects that never turn so fast.
func (s *Set) After(id int, pose Pose, turn mgl32.Vec3) {
	o := s.slot(id)
	if !o.known {
		s.Before(id, pose)
		return
	}
	if !s.moves(o) {
		o.before = o.after
	}
	o.after, o.turn, o.movedAt, o.moving = pose, turn, s.tick, true
	squared := turn[0]*turn[0] + turn[1]*turn[1] + turn[2]*turn[2]
	o.spinning = squared > math.Pi*math.Pi && squared <= math.MaxFloat32
}

// At returns an object's pose a fraction t of the way through the last tick.
// An id that was never recorded is at the origin, unrotated.
func (s *Set) At(id int, t float32) (p Pose) {
	if id >= len(s.slots) || !s.slots[id].known {
		return Pose{Rotation: mgl32.QuatIdent()}
	}
	o := &s.slots[id]
	if !s.moves(o) {
		return o.after
	}
	lerp(&p.Position, &o.before.Position, &o.after.Position, t)
	if o.spinning {
		p.Rotation = spin(o.before.Rotation, o.after.Rotation, o.turn, t)
	} else {
		slerp(&p.Rotation, &o.before.Rotation, &o.after.Rotation, t)
	}
	return p
}

// Moved reports whether the last tick recorded a move for the object.
func (s *Set) Moved(id int) bool { return id < len(s.slots) && s.moves(&s.slots[id]) }

func (s *Set) moves(o *slot) bool { return o.moving && o.movedAt == s.tick }

func (s *Set) slot(id int) *slot {
	if id >= len(s.slots) {
		s.slots = append(s.slots, make([]slot, id+1-len(s.slots))...)
	}
	return &s.slots[id]
}
