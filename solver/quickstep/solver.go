// Package quickstep is the solver's pass over a world's store. It serves package
// world. It takes internal types, checks no input, and nothing is promised of it.
package quickstep

import (
	"sync/atomic"
	"time"

	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// Solver moves a store's awake bodies. All its fields are scratch.
type Solver struct {
	collider               Collider
	store                  *store.Store
	state                  *store.State
	params                 kernel.Params
	substeps, substepIndex int

	// By slot.
	inertias      []kernel.Inertia
	velocities    []kernel.Velocity
	free          []kernel.FreeVelocity
	displacements []kernel.Displacement
	locks         []store.Lock // only while some body has options

	bodies              []kernel.BodyBatch
	contacts            batches[store.ContactID, kernel.ContactBatch]
	pointJoints, joints batches[store.JointID, kernel.JointBatch]
	generalJoints       batches[store.JointID, kernel.GeneralBatch]

	needs      atomic.Int32       // the kernel.Needs of all contacts
	fastStates [2]store.BodyState // here, so that they are not allocated for each call
	lost       []store.BodyID
	stiff      chooser
	scalar     scalarContacts
	sorter     spatialSort
	plan       plan
}

// Step is one request to the solver.
type Step struct {
	Seconds             float32
	Settings            solver.Settings
	Gravity             vec.V3
	IdleSpeed, IdleSpin float32
	MaxCoordinate       float32 // a body past this coordinate or speed is lost
	Contacts            bool    // or else they are left out
}

// Outcome is the solver's answer. It lasts until the next step.
type Outcome struct {
	Lost                      []store.BodyID
	Prepare, Solve, Integrate time.Duration
}

// New returns the pass for a store.
func New(owner *store.Store, collider Collider) *Solver {
	s := &Solver{store: owner, state: &owner.State, collider: collider}
	s.plan.job = s.runTask
	return s
}

// MeasureJoint returns where a joint's axes stand.
func MeasureJoint(state *store.State, id store.JointID) [store.JointAxes]kernel.AxisState {
	j, general := &state.Joints.Constraint[id], state.Joints.GeneralOf(id)
	return kernel.Measure(j, &general, &state.Bodies.State[j.A], &state.Bodies.State[j.B])
}
