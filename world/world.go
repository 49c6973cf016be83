// Package world simulates rigid bodies, in the style of ODE.
//
// Make a [World], add bodies and joints, and call [World.Step] at a fixed
// rate. Units are SI and angles are radians. The same calls give the same bits
// on every processor and with any number of workers.
//
// A bad value gets an error that names the field, and changes nothing. Using a
// removed body or joint, or changing the world inside a [Near] callback, is a
// bug and panics before any change. A world is for one goroutine at a time;
// separate worlds share nothing.
package world

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"time"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/parallel"
	"github.com/cubes/cubes/solver"
)

// World holds bodies and joints. It needs no closing.
type World struct {
	config  Config
	pool    *parallel.Pool
	space   *collide.Space
	stepper *solver.Stepper

	bodies slots[contact.BodyID, Body]
	joints slots[contact.JointID, Joint]
	geoms  []*Geom // by contact.GeomID
	links  []link  // by contact.ID

	unsettled []contact.ID // links that may differ from their geoms' surfaces
	watched   []contact.ID // active links that report events
	islands   islands

	tick      uint64  // calls of Collide
	lookahead float32 // the step that Collide expects
	collided  bool    // contacts hold for the next QuickStep
	inNear    bool
	nearErr   error
	offered   Contact

	events, pendingEvents []Event
	lost                  []*Body
	snapshot              []*Body
	stats                 Stats
}

// New returns an empty world.
func New(config Config) (*World, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	w := &World{config: config, pool: parallel.New(config.Workers), lookahead: config.ExpectedStep}
	w.space, w.stepper = collide.NewSpace(w.pool), solver.NewStepper(w.pool, config.Solver)
	w.configureSpace()
	return w, nil
}

// Stats counts a world's contents, and times its last tick.
type Stats struct {
	Bodies, Awake, Joints int
	// Pairs is how many pairs of geoms are near each other.
	Pairs int
	// Contacts is how many manifolds the last step solved.
	Contacts int
	// DroppedPairs is how many pairs did not fit within Config.MaxPairs. While
	// it is above zero, some bodies pass through each other.
	DroppedPairs int

	Broadphase, Narrowphase, Prepare, Solve, Integrate, Islands time.Duration
}

// Stats is cheap enough to call on every tick.
func (w *World) Stats() Stats {
	stats, counts := w.stats, w.space.Counts()
	stats.Bodies, stats.Awake, stats.Joints = w.bodies.len(), len(w.stepper.Awake()), w.joints.len()
	stats.Pairs, stats.DroppedPairs = counts.Pairs, counts.Dropped
	return stats
}

// Hash digests the exact bits of every body's state, to tell whether two runs
// have stayed in step.
func (w *World) Hash() uint64 {
	digest := fnv.New64a()
	var bytes []byte
	for body := range w.Bodies() {
		s := body.state()
		bytes = bytes[:0]
		for _, x := range [...]float32{
			s.Position.X, s.Position.Y, s.Position.Z,
			s.Rotation.V.X, s.Rotation.V.Y, s.Rotation.V.Z, s.Rotation.W,
			s.Velocity.X, s.Velocity.Y, s.Velocity.Z, s.Spin.X, s.Spin.Y, s.Spin.Z,
		} {
			bytes = binary.LittleEndian.AppendUint32(bytes, math.Float32bits(x))
		}
		_, _ = digest.Write(bytes) // a hash never fails
	}
	return digest.Sum64()
}

func (w *World) mustBeIdle() {
	if w.inNear {
		panic("world: the world cannot be changed inside a Near callback")
	}
}
