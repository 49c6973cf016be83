package quickstep

import (
	"math"

	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/direct"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// stiffSystem is a connected set of constraints that the direct solver has taken
// from the sweeps for one step. It has batches of its own, which the usual kernels
// prepare, and whose impulses stay zero until the step's end.
type stiffSystem struct {
	direct.System
	bodies   []store.BodyID // the dynamic ones, and then the rest
	contacts []store.ContactID
	joints   []store.JointID
	// whole says that no swept constraint touches its bodies.
	whole    bool
	cost     int     // of a factorization
	heaviest float64 // the mass of its heaviest body

	contactBatches []kernel.ContactBatch
	jointBatches   []kernel.GeneralBatch
	scalar         []kernel.ScalarContact // by contact, or else empty
	contactRows    []kernel.ContactRows
	jointImpulses  [][store.JointRows]float32
	breaking       []bool // by joint: it breaks in this substep
	rebuilt        bool   // a contact has new rows
	changing       bool   // its rows or gaps may change before the first solve
	yieldFrom      int    // the rows from this one on are soft

	applied []direct.Vec6 // by body: what it did to the velocity, which warm starting repeats
	pushed  []direct.Vec6
	needed  []struct{ mass, inertia float64 } // see eachExtra
}

// A system may factorize this many times in a substep, or fewer if each is costly:
// in all about stepAllowance products of blocks in a step.
const maxRounds, stepAllowance = 30, 40_000

func (s *stepper) runStiff(stage stage, _, lo, hi int) {
	for _, system := range s.stiff.systems[lo:hi] {
		switch stage {
		case prepare:
			system.prepare(s)
		case follow:
			kernel.Follow(system.contactBatches, s.velocities, s.displacements, &s.params)
		case bounce:
			system.bounce(s)
		case solveWithBias:
			system.solve(s)
		case relax:
			system.relax(s)
		default:
			system.relax(s)
			system.store(s)
		}
	}
}

func (t *stiffSystem) prepare(s *stepper) {
	state, p := s.state, &s.params
	t.contactBatches = store.Sized(t.contactBatches, vec.Batches(len(t.contacts)))
	for k := range t.contactBatches {
		t.contactBatches[k].ID = lanesOf(t.contacts, k)
	}
	kernel.Prepare(t.contactBatches, state.Contacts.Manifold, state.Contacts.Constraint, state.Bodies.State, s.slots, s.inertias, p)
	t.adaptScalar(s)
	t.changing = !t.whole
	for k := range t.contactBatches {
		for lane, id := range t.contactBatches[k].ID {
			// An impact with no bounce is the solve's own business, and it knows of joints.
			if state.Contacts.Constraint[id].Surface.Bounce == 0 {
				t.contactBatches[k].Needs[lane] &^= kernel.NeedsBounce
			}
			t.changing = t.changing || t.contactBatches[k].Needs[lane]&(kernel.NeedsFollow|kernel.NeedsBounce) != 0
		}
	}
	s.noteNeeds(t.contactBatches, nil)
	t.loadJoints(s)

	n := len(t.Bodies)
	t.Free, t.Velocity, t.applied, t.pushed = store.Sized(t.Free, len(t.bodies)), store.Sized(t.Velocity, len(t.bodies)), store.Sized(t.applied, n), store.Sized(t.pushed, n)
	clear(t.applied)
	for k, id := range t.bodies {
		start := &state.Bodies.State[id]
		t.Velocity[k] = toVec6(start.Velocity, start.Spin)
		if slot := s.slots[id]; t.whole && k < n {
			// Taking back the warm start left some rounding.
			s.velocities[slot].Linear, s.velocities[slot].Angular = s.free[slot].Linear, s.free[slot].Angular
		}
	}
	t.layOut(s)
	t.Begin()
	t.HarmlessSpeed = float64(2 * p.GravityLength * p.Substep)
	t.update(s, true)
	if !t.whole {
		t.solveAgain(s) // so that the first sweep finds its bodies held up
	}
}

// update brings the bodies and the rows to the substep that is beginning.
func (t *stiffSystem) update(s *stepper, first bool) {
	if first || len(t.joints) > 0 {
		t.updateJoints(s, first)
		t.updateMasses(s, first)
		t.Stale = true
	}
	t.updateContacts(s, first)
	t.soften()
}

// solve comes after the sweep with bias. It leaves the velocities that move the bodies.
func (t *stiffSystem) solve(s *stepper) {
	if s.substepIndex > 0 || t.rebuilt || t.changing {
		t.update(s, false)
	}
	t.solveAgain(s)
	t.findPushOut(s)
	if t.pushesThrough() || t.cannotClose() {
		t.yield()
		t.solveAgain(s)
		t.findPushOut(s)
	}
	t.addToVelocities(s, t.pushed, 1)
}

func (t *stiffSystem) findPushOut(s *stepper) {
	const maxTurn = 0.1 // radians in a substep
	maxSpeed := 0.0
	for k := range t.Rows {
		maxSpeed += math.Abs(t.Rows[k].PushOut)
	}
	// A lever may multiply a correction, but not without end.
	const maxLeverage = 100
	maxSpeed = max(maxSpeed, min(maxLeverage*maxSpeed, float64(s.params.MaxPushOut)))
	copy(t.pushed, t.PushOut(maxSpeed, float64(maxTurn*s.params.PerSub)))
}

// relax comes after the relaxing sweep, and takes back the speed of push-out.
func (t *stiffSystem) relax(s *stepper) {
	if t.whole {
		t.writeVelocities(s)
	} else {
		t.addToVelocities(s, t.pushed, -1)
		t.solveAgain(s)
	}
	t.deliver(s.substepIndex == s.request.substeps-1)
}

// solveAgain replaces what the system has done to its bodies' velocities.
func (t *stiffSystem) solveAgain(s *stepper) {
	for k, id := range t.bodies {
		v, free := &s.velocities[s.slots[id]], &s.free[s.slots[id]]
		if t.Free[k] = toVec6(free.Linear, free.Angular); !t.whole && k < len(t.Bodies) {
			t.Free[k] = toVec6(v.Linear, v.Angular)
			for i := range t.Free[k] {
				t.Free[k][i] -= t.applied[k][i]
			}
		}
	}
	rounds := min(max(stepAllowance/t.cost-t.Factorizations, 2), maxRounds)
	for t.solveAndBreak(rounds); t.isContradicted(); t.solveAndBreak(rounds) {
		t.yield()
	}
	if len(t.joints) > 0 {
		t.settleTension(s, rounds)
	}
	t.writeVelocities(s)
	for k := range t.applied {
		t.applied[k] = t.Velocity[k]
		t.applied[k].AddScaled(&t.Free[k], -1)
	}
}

func (t *stiffSystem) writeVelocities(s *stepper) {
	for k := range t.Bodies {
		v := &s.velocities[s.slots[t.bodies[k]]]
		v.Linear, v.Angular = fromVec6(&t.Velocity[k])
	}
}

func (t *stiffSystem) addToVelocities(s *stepper, changes []direct.Vec6, sign float32) {
	for k := range changes {
		v := &s.velocities[s.slots[t.bodies[k]]]
		linear, angular := fromVec6(&changes[k])
		v.Linear, v.Angular = v.Linear.AddScaled(linear, sign), v.Angular.AddScaled(angular, sign)
	}
}

// deliver adds a substep's impulses to those of the step.
func (t *stiffSystem) deliver(last bool) {
	for k := range t.contacts {
		c := &t.Constraints[k]
		var load float64
		for i := c.First; i < c.First+c.Points; i++ {
			load += t.Rows[i].Impulse
		}
		t.contactBatches[k/vec.Lanes].Deliver(k%vec.Lanes, float32(load))
	}
	for k := 0; k < len(t.joints) && !last; k++ {
		batch, lane := t.laneOfJoint(k)
		linear, angular := t.jointWrench(k)
		batch.Deliver(lane, linear, angular)
	}
	t.deliverToBreakable(last)
}

// store caches the impulses for the next step.
func (t *stiffSystem) store(s *stepper) {
	for k := 0; k < len(t.Rows) && !t.Settled; k++ {
		t.Rows[k].Impulse = 0 // as a warm start they would do harm
	}
	for k := range t.contacts {
		t.contactBatches[k/vec.Lanes].SwapImpulses(k%vec.Lanes, new(t.contactImpulses(k)))
	}
	for k := range t.joints {
		batch, lane := t.laneOfJoint(k)
		batch.SwapImpulses(lane, t.impulsesOfJoint(k))
	}
	kernel.StoreContacts(t.contactBatches, s.state.Contacts.Manifold, s.state.Contacts.Constraint, &s.params)
	kernel.StoreGeneralJoints(t.jointBatches, s.state.Joints.Constraint, s.state.Joints.General, &s.params)
}

// layOut gives each constraint its rows.
func (t *stiffSystem) layOut(s *stepper) {
	rows := int32(0)
	for k := range t.Constraints {
		c := &t.Constraints[k]
		c.First, c.Points, c.Cones = rows, 0, 0
		if k < len(t.contacts) {
			if c.Points, c.Cones = store.MaxPoints, 1; s.state.Contacts.Constraint[t.contacts[k]].Surface.Rolling > 0 {
				c.Cones++
			}
			rows += c.Points + 3*c.Cones
		} else {
			rows += countJointRows(&s.state.Joints.Constraint[t.joints[k-len(t.contacts)]])
		}
		c.Last = rows
	}
	t.Rows, t.contactRows, t.jointImpulses = store.Sized(t.Rows, int(rows)), store.Sized(t.contactRows, len(t.contacts)), store.Sized(t.jointImpulses, len(t.joints))
	clear(t.Rows)
	t.yieldFrom = len(t.Rows)
}

func toVec6(linear, angular vec.V3) direct.Vec6 {
	return direct.Vec6{float64(linear.X), float64(linear.Y), float64(linear.Z), float64(angular.X), float64(angular.Y), float64(angular.Z)}
}

func fromVec6(v *direct.Vec6) (linear, angular vec.V3) {
	return vec.V3{X: float32(v[0]), Y: float32(v[1]), Z: float32(v[2])}, vec.V3{X: float32(v[3]), Y: float32(v[4]), Z: float32(v[5])}
}

func setJacobian(a, b *direct.Vec6, j *kernel.Jacobian) {
	*a, *b = toVec6(j.Linear, j.AngularA), toVec6(j.Linear.Neg(), j.AngularB.Neg())
}
