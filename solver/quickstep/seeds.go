package quickstep

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// The sweeps let a constraint yield by 0.9 h² K F under a force F. These say when
// that is too much, from the state alone.
const (
	// maxStrain is the most that a contact may yield, as a share of the lighter
	// body's half thickness. Each of its points bears a part, so this is generous.
	maxStrain = 0.03
	// A column of height H and half width r buckles once its lowest contact's
	// strain times (H / r)² is about 16.
	maxSlenderStrain = 4
	// maxJointStrain is the most that a joint may open, as a share of its longer
	// arm, and maxJointBend the most that it may bend, in radians.
	maxJointStrain, maxJointBend = 0.015, 0.01
	// maxArmRatio bounds m r² / I, for the arm r of a body between two constraints.
	maxArmRatio = 20
	// tumblingSpeed is between two bodies of an island, in m/s.
	tumblingSpeed = 2
	// Such an island may yield tumblingSlack times as far. A force beyond swingLoad
	// times its weight is a jolt, and will pass.
	tumblingSlack, swingLoad = 8, 3
	// A choice lasts this many steps after its cause, so that it does not flicker.
	holdSteps = 30
)

func (s *stepper) seedFromContacts() {
	causes := kernel.Strained | kernel.Outweighed
	if s.jointBatchCount() > 0 {
		causes |= kernel.NeedsBounce
	}
	if !s.anyNeeds(causes) {
		return
	}
	for k := range s.contacts.count {
		if s.batchNeeds[k]&causes == 0 {
			continue
		}
		batch := s.contacts.at(k)
		for lane, needs := range &batch.Needs {
			if needs&causes != 0 {
				s.seedFromContact(batch.ID[lane], batch.Strain(lane), needs)
			}
		}
	}
}

func (s *stepper) seedFromContact(id store.ContactID, strain float32, needs kernel.Needs) {
	state, contact := s.state, &s.state.Contacts.Constraint[id]
	light := s.lighterOf(contact.A, contact.B)
	// A blow on a small mechanism would stretch its joints, and they would throw it back.
	struck := needs&kernel.NeedsBounce != 0 && contact.Surface.Bounce == 0 && state.Bodies.Info[light].Joints > 0 &&
		state.Islands.Info[state.Bodies.Info[light].Island].Size <= alwaysWhole
	if struck || needs&kernel.Outweighed != 0 && s.isBetween(light) {
		s.stiff.seeds = append(s.stiff.seeds, light)
		return
	}
	island := state.Bodies.Info[light].Island
	if needs&kernel.Strained == 0 || state.Islands.Info[island].Size > maxWhole {
		return
	}
	load := s.survey(island)
	if load.tumbling && !load.driven || load.jointed && state.Islands.Info[island].Size > maxWholeMixed {
		return
	}
	var force float32
	for _, point := range state.Contacts.Manifold[id].NormalForce {
		force += point
	}
	// The rest is an impact, and will pass.
	strain *= vec.Min(load.weight/force, 1)
	height := load.top + state.Bodies.State[light].Position.Dot(s.params.Gravity.Unit())
	width := state.Geoms.Transform[state.Bodies.Info[light].FirstGeom].BoundingRadius / 1.7
	if strain > maxStrain || !load.jointed && strain*height*height > maxSlenderStrain*width*width && width > 0 {
		s.stiff.seeds = append(s.stiff.seeds, light)
	}
}

func (s *stepper) lighterOf(a, b store.BodyID) store.BodyID {
	if dynamics := s.state.Bodies.Dynamics; dynamics[a].InvMass < dynamics[b].InvMass {
		return b
	}
	return a
}

// isBetween reports whether a body has constraints with two others, and so may be
// crushed or stretched.
func (s *stepper) isBetween(body store.BodyID) bool {
	first := store.BodyID(-1)
	if s.state.Bodies.LockOf(body)&store.LinearLocks != 0 {
		first = body // which stands for whatever holds the lock
	}
	for next := range s.state.Neighbours(body) {
		if first >= 0 && next != first {
			return true
		}
		first = next
	}
	return false
}

func (s *stepper) survey(id store.IslandID) *islandLoad {
	c, state := &s.stiff, s.state
	c.islands = store.Cover(c.islands, id)
	load := &c.islands[id]
	if load.known {
		return load
	}
	*load, c.surveyed = islandLoad{known: true, top: -vec.Huge}, append(c.surveyed, id)
	gravity, down := s.params.GravityLength, s.params.Gravity.Unit()
	first := &state.Bodies.State[state.Islands.Info[id].First]
	for body := range state.BodiesOf(id) {
		load.tumbling = load.tumbling || state.Bodies.State[body].Velocity.Sub(first.Velocity).LenSq() > tumblingSpeed*tumblingSpeed
		dynamics := &state.Bodies.Dynamics[body]
		load.weight += gravity*vec.Abs(state.Bodies.OptionsOf(body).GravityScale)/dynamics.InvMass + dynamics.Force.Len()
		load.top = vec.Max(load.top, -state.Bodies.State[body].Position.Dot(down))
		for joint := range state.JointsOf(body) {
			load.jointed = true
			for _, axis := range state.Joints.AxesOf(joint) {
				if axis.MaxForce > 0 && axis.Velocity != 0 {
					load.weight, load.driven = vec.Huge, true
				}
			}
		}
	}
	return load
}

func (c *chooser) forgetSurveys() {
	for _, id := range c.surveyed {
		c.islands[id] = islandLoad{}
	}
	c.surveyed = c.surveyed[:0]
}

func (s *stepper) seedFromJoints() {
	for _, colours := range [...][]colourBatches[store.JointID]{s.pointJoints.colours, s.joints.colours, s.generalJoints.colours} {
		for k := range colours {
			for _, id := range colours[k].ids {
				s.seedFromJoint(id)
			}
		}
	}
}

func (s *stepper) seedFromJoint(id store.JointID) {
	bodies, joints := &s.state.Bodies, &s.state.Joints
	j := &joints.Constraint[id]
	light := s.lighterOf(j.A, j.B)
	if s.state.Islands.Info[bodies.Info[light].Island].RetryAt > s.state.Tick {
		return
	}
	a, b := &bodies.Dynamics[j.A], &bodies.Dynamics[j.B]
	yield := s.params.Yield()
	armSq := float32(j.Length * j.Length)
	levered := false
	for side, dynamics := range [...]*store.Dynamics{a, b} {
		arm := [...]vec.V3{j.FrameA.Position, j.FrameB.Position}[side]
		if dynamics.InvMass > 0 {
			armSq = vec.Max(armSq, vec.Max(arm.LenSq(), dynamics.InvMass/dynamics.InvInertia.Least()))
			levered = levered || bodies.Info[[...]store.BodyID{j.A, j.B}[side]].Joints > 1 && arm.LenSq()*dynamics.InvInertia.Least() > maxArmRatio*dynamics.InvMass
		}
	}
	opening := yield * (a.InvMass + b.InvMass) / (maxJointStrain * vec.Sqrt(armSq))
	stretch, bend := j.Force.Len()*opening, float32(0)
	if joints.Info[id].General {
		bend = joints.General[id].AnchorTorque * yield * (a.InvInertia.Middle() + b.InvInertia.Middle()) / maxJointBend
	} else if !j.Kind.IsPoint() {
		torque := vec.Abs(j.RowForce[3]) + vec.Abs(j.RowForce[4])
		if j.Kind != store.Slider {
			torque += vec.Abs(j.RowForce[5])
		}
		bend = torque * yield * (a.InvInertia.Middle() + b.InvInertia.Middle()) / maxJointBend
	}
	strained := stretch > 1 || bend > 1 || stretch*kernel.MaxLeverage > 1 && stretch*s.leverageOf(j) > 1
	if strained && !levered {
		if load := s.survey(bodies.Info[light].Island); load.tumbling {
			strained = min(stretch, swingLoad*load.weight*opening) > tumblingSlack || bend > tumblingSlack
		}
	}
	outweighed := min(a.InvMass, b.InvMass) > 0 && max(a.InvMass, b.InvMass) > kernel.MaxMassRatio*min(a.InvMass, b.InvMass)
	if levered || strained || outweighed && s.isBetween(light) {
		s.stiff.seeds = append(s.stiff.seeds, light)
	}
}

// leverageOf returns how many times further a joint opens under its force because
// its bodies can turn: 1 + Σ (r × n)ᵀ I⁻¹ (r × n) / Σ m⁻¹, for arms r and a direction n.
func (s *stepper) leverageOf(j *store.JointConstraint) float32 {
	bodies, direction := &s.state.Bodies, j.Force.Unit()
	var turning, invMass float32
	for side, id := range [...]store.BodyID{j.A, j.B} {
		lever := [...]vec.V3{j.FrameA.Position, j.FrameB.Position}[side].Cross(bodies.State[id].Rotation.Unrotate(direction))
		turning, invMass = turning+lever.Mul(bodies.Dynamics[id].InvInertia).Dot(lever), invMass+bodies.Dynamics[id].InvMass
	}
	return vec.Min(1+turning/invMass, kernel.MaxLeverage)
}
