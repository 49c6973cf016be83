package solver

import (
	"sync/atomic"

	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/parallel"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// Stepper holds the bodies and constraints of one world. It serves package
// world alone: it checks no input, and nothing is promised of it.
type Stepper struct {
	pool     *parallel.Pool
	settings Settings
	params   kernel.Params

	// By body.
	states []contact.Body
	bodies []kernel.Body
	held   []int32       // by how many active joints
	slots  []kernel.Slot // one past its place in awake, or zero

	// By slot, for one step.
	inertias   []kernel.Inertia
	velocities []kernel.Velocity
	free       []kernel.Free
	moves      []kernel.Move

	awake       []contact.BodyID
	tidier      tidier
	bodyBatches []kernel.BodyBatch
	lost        []contact.BodyID

	contacts    []kernel.Contact
	manifolds   []contact.Manifold
	contactRows rows[contact.ID, kernel.ContactBatch]
	rolling     int         // active contacts with rolling resistance
	impacts     atomic.Bool // a sweep expected or played one

	joints             []kernel.Joint
	pinRows, jointRows rows[contact.JointID, kernel.JointBatch]

	plan plan
}

// NewStepper returns an empty stepper.
func NewStepper(pool *parallel.Pool, settings Settings) *Stepper {
	s := &Stepper{contacts: make([]kernel.Contact, 1), joints: make([]kernel.Joint, 1)}
	s.plan.job = s.doTask
	s.Configure(pool, settings)
	s.SetBody(0, contact.Body{Rotation: vec.Identity()}, contact.InverseMass{})
	return s
}

// Configure replaces the pool and the settings.
func (s *Stepper) Configure(pool *parallel.Pool, settings Settings) {
	s.pool, s.settings = pool, settings
}

// States returns every body's state, to read and write between steps.
func (s *Stepper) States() []contact.Body { return s.states }

// SetBody fills a slot with a body that is not awake.
func (s *Stepper) SetBody(id contact.BodyID, state contact.Body, mass contact.InverseMass) {
	s.states, s.bodies, s.slots = contact.Cover(s.states, id), contact.Cover(s.bodies, id), contact.Cover(s.slots, id)
	s.held = contact.Cover(s.held, id)
	s.states[id] = state
	s.bodies[id] = kernel.Body{InvMass: mass.Linear, InvInertia: mass.Angular}
}

// Awake returns the bodies that a step moves. A step may reorder them.
func (s *Stepper) Awake() []contact.BodyID { return s.awake }

// Wake adds a body to those that a step moves.
func (s *Stepper) Wake(id contact.BodyID) {
	s.awake = append(s.awake, id)
	s.slots[id] = kernel.Slot(len(s.awake))
}

// Sleep stops an awake body, and takes it out of those that a step moves.
func (s *Stepper) Sleep(id contact.BodyID) {
	last := s.awake[len(s.awake)-1]
	s.awake[s.slots[id]-1], s.slots[last] = last, s.slots[id]
	s.awake, s.slots[id] = s.awake[:len(s.awake)-1], 0
	s.states[id].Velocity, s.states[id].Spin = vec.V3{}, vec.V3{}
}

// Idle returns for how long a body has been slower than the idle speeds.
func (s *Stepper) Idle(id contact.BodyID) (steps int, seconds float32) {
	return int(s.bodies[id].IdleSteps), s.bodies[id].IdleTime
}

// Stir starts a body's idle time afresh.
func (s *Stepper) Stir(id contact.BodyID) { s.bodies[id].IdleSteps, s.bodies[id].IdleTime = 0, 0 }

// AddLoad adds a force and a torque for the next step.
func (s *Stepper) AddLoad(id contact.BodyID, force, torque vec.V3) {
	body := &s.bodies[id]
	body.Force, body.Torque = body.Force.Add(force), body.Torque.Add(torque)
}

// AddImpulse changes a body's momentum and angular momentum at once.
func (s *Stepper) AddImpulse(id contact.BodyID, linear, angular vec.V3) {
	state, body := &s.states[id], &s.bodies[id]
	state.Velocity = state.Velocity.AddScaled(linear, body.InvMass)
	state.Spin = state.Spin.Add(state.Rotation.Rotate(state.Rotation.Unrotate(angular).Mul(body.InvInertia)))
}

// pushable returns id, or zero if constraints cannot move that body.
func (s *Stepper) pushable(id contact.BodyID) contact.BodyID {
	if s.bodies[id].InvMass == 0 {
		return 0
	}
	return id
}
