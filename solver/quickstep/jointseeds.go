package quickstep

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/kernel"
)

const (
	// maxJointStrain is the most that a joint may open, as a share of its longer
	// arm, and maxJointBend the most that it may bend, in radians.
	maxJointStrain, maxJointBend = 0.015, kernel.MildBend
	// A heap, or an island that tumbles, may yield slack times as far. There a force
	// beyond swingLoad times its weight is a jolt, and will pass.
	slack, swingLoad = kernel.Slack, 3
	// maxHeapBend, in radians, is about what a limb may be wrenched by and look right.
	maxHeapBend = 0.2
	// restingSpeed, in m/s, is that under which a gap is taken up.
	restingSpeed = 0.25
)

// reviewJoints looks into the joints that the kernels suspect, and into every general one.
func (s *stepper) reviewJoints() {
	suspects := func(batch *kernel.Anchors) {
		for lane, suspicion := range &batch.Suspicion {
			if suspicion != 0 {
				s.reviewJoint(batch.ID[lane], suspicion)
			}
		}
	}
	for k := range s.pointJoints.count {
		suspects(&s.pointJoints.at(k).Anchors)
	}
	for k := range s.hinges.count {
		suspects(&s.hinges.at(k).Anchors)
	}
	for k := range s.generalJoints.colours {
		for _, id := range s.generalJoints.colours[k].ids {
			s.reviewJoint(id, kernel.Grave)
		}
	}
}

func (s *stepper) reviewJoint(id store.JointID, suspicion kernel.Suspicion) {
	bodies, j := &s.state.Bodies, &s.state.Joints.Constraint[id]
	island := bodies.Info[j.A].Island | bodies.Info[j.B].Island // the same, or one is none
	excused := s.request.sweepsOnly || s.state.Islands.Info[island].RetryAt > s.state.Tick || suspicion == kernel.Mild && !s.isSurveyDue(island)
	resting := max(bodies.State[j.A].Velocity.LenSq(), bodies.State[j.B].Velocity.LenSq()) < restingSpeed*restingSpeed
	takesUp := resting || j.TakeUp != vec.V3{}
	if excused && !takesUp {
		return
	}
	armSq, levered := float32(j.Length*j.Length), false
	for side, body := range [...]store.BodyID{j.A, j.B} {
		if dynamics := &bodies.Dynamics[body]; dynamics.InvMass > 0 {
			ownSq, least := [...]vec.V3{j.FrameA.Position, j.FrameB.Position}[side].LenSq(), dynamics.InvInertia.Least()
			armSq = vec.Max(armSq, vec.Max(ownSq, dynamics.InvMass/least))
			levered = levered || bodies.Info[body].Joints > 1 && ownSq*least > kernel.MaxArmRatio*dynamics.InvMass
		}
	}
	if takesUp {
		s.takeUp(j, vec.Sqrt(armSq), resting)
	}
	if excused {
		return
	}
	light, a, b := s.lighterOf(j.A, j.B), bodies.Dynamics[j.A].InvMass, bodies.Dynamics[j.B].InvMass
	outweighed := min(a, b) > 0 && max(a, b) > kernel.MaxMassRatio*min(a, b)
	if levered || outweighed && s.isBetween(light) || s.isStrained(id, island, vec.Sqrt(armSq)) {
		s.stiff.seeds = append(s.stiff.seeds, light)
	}
}

// isStrained reports whether the sweeps let a joint open or bend too far.
func (s *stepper) isStrained(id store.JointID, island store.IslandID, arm float32) bool {
	joints, yield := &s.state.Joints, s.params.Yield()
	j := &joints.Constraint[id]
	a, b := &s.state.Bodies.Dynamics[j.A], &s.state.Bodies.Dynamics[j.B]
	torque := vec.Abs(j.RowForce[3]) + vec.Abs(j.RowForce[4]) + vec.Abs(j.RowForce[5])
	if joints.Info[id].General {
		torque = joints.General[id].AnchorTorque
	}
	opening := yield * (a.InvMass + b.InvMass) / (maxJointStrain * arm)
	stretch, bend := j.Force.Len()*opening, torque*yield*(a.InvInertia.Middle()+b.InvInertia.Middle())/maxJointBend
	switch {
	case max(stretch, bend) <= slack && !s.isSurveyDue(island):
		return false
	case stretch <= 1 && bend <= 1 && (stretch*kernel.MaxLeverage <= 1 || stretch*s.leverageOf(j) <= 1):
		return false
	}
	load := s.survey(island)
	if load.heap && j.Kind != store.Fixed { // a weld is meant to hold its shape
		return !load.tumbling && (stretch > slack || bend > maxHeapBend/maxJointBend)
	}
	return !load.tumbling || min(stretch, swingLoad*load.weight*opening) > slack || bend > slack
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

// takeUp closes the gap that a steady load opens in a rigid joint, by moving the anchor
// that the solver uses a little further in each step. That leaves its stiffness alone.
// It acts only near rest and beyond a tolerance, since its lag would feed a slow swing.
// It never takes up more than the joint yields, so it goes when the load does.
func (s *stepper) takeUp(j *store.JointConstraint, arm float32, resting bool) {
	const (
		tolerance, most = kernel.MildStrain, slack * maxJointStrain // shares of the arm
		rate            = 5                                         // in a second, as a share of the excess
	)
	if !j.Kind.Traits().Anchored || j.Kind.Traits().HasLength || j.Softness != (store.Softness{}) || j.Suspension != (store.Softness{}) || s.params.CFM > 0 {
		j.TakeUp = vec.V3{}
		return
	}
	a, b := &s.state.Bodies.State[j.A], &s.state.Bodies.State[j.B]
	gap := a.Rotation.Unrotate(a.Position.Sub(b.Position).Sub(b.Rotation.Rotate(j.FrameB.Position))).Add(j.FrameA.Position)
	yielded := gap.Add(j.TakeUp)
	if width := gap.Len(); width > tolerance*arm && resting {
		j.TakeUp = j.TakeUp.AddScaled(gap, vec.Min(rate*s.params.Step, 0.1)*(1-tolerance*arm/width))
	}
	size := j.TakeUp.Len()
	if allowed := vec.Min(yielded.Dot(j.TakeUp.Unit()), most*arm); allowed < 1e-4*arm {
		j.TakeUp = vec.V3{}
	} else if allowed < size {
		j.TakeUp = j.TakeUp.Scale(allowed / size)
	}
}
