package quickstep

import (
	"math"

	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/direct"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// A full joint has its six rows, and then a low and a high stop for each drive.
const fullJointRows = store.JointRows + 2*(store.JointRows-kernel.PlainRows)

func stopsOf(rows []direct.Row, k int) []direct.Row {
	return rows[store.JointRows+2*(k-kernel.PlainRows):][:2]
}

func (t *stiffSystem) rowsOfJoint(k int) (*direct.Constraint, []direct.Row) {
	c := &t.Constraints[len(t.contacts)+k]
	return c, t.Rows[c.First:c.Last]
}

func (t *stiffSystem) laneOfJoint(k int) (*kernel.JointLanes, int) {
	if k < t.plain {
		return &t.jointBatches[k/vec.Lanes].JointLanes, k % vec.Lanes
	}
	batch, lane := t.laneOfGeneral(k)
	return &batch.JointLanes, lane
}

func (t *stiffSystem) loadJoints(s *stepper) {
	joints, bodies, general := &s.state.Joints, &s.state.Bodies, t.joints[t.plain:]
	t.jointBatches, t.generalBatches = store.Sized(t.jointBatches, vec.Batches(t.plain)), store.Sized(t.generalBatches, vec.Batches(len(general)))
	t.breaking = store.Sized(t.breaking, len(general))
	for k := range t.jointBatches {
		t.jointBatches[k].ID = lanesOf(t.joints[:t.plain], k)
	}
	for k := range t.generalBatches {
		t.generalBatches[k].ID = lanesOf(general, k)
	}
	kernel.LoadJoints(t.jointBatches, joints.Constraint, s.slots, &s.params)
	kernel.LoadGeneralJoints(t.generalBatches, joints.Constraint, joints.General, bodies.State, s.slots, s.free, &s.params)
}

func (t *stiffSystem) updateJoints(s *stepper, first bool) {
	for k := 0; k < len(t.joints) && first; k++ {
		batch, lane := t.laneOfJoint(k)
		t.jointImpulses[k] = batch.SwapImpulses(lane, [store.JointRows]float32{})
	}
	t.buildJoints(s)
	for k := range t.joints {
		batch, lane := t.laneOfJoint(k)
		c, rows := t.rowsOfJoint(k)
		invMass, invInertia := t.inverseMasses(s, c)
		for i := range min(len(rows), store.JointRows) {
			from, row := batch.Row(lane, i), &rows[i]
			setJacobian(&row.A, &row.B, &from.Jacobian)
			if row.Mass = 1 / invMass; from.Linear == (vec.V3{}) {
				row.Mass = 1 / invInertia
			}
			row.Bias, row.PushOut = float64(from.Centripetal), float64(from.Bias)
			row.SetCompliance(jointSoftness / row.Mass)
			if first {
				row.Impulse = float64(t.jointImpulses[k][i])
			}
			if k >= t.plain && i >= kernel.FirstAxisRow && t.setGeneralAxis(k, i, s.params.PerSub, first) {
				continue
			}
			if k < t.plain && i >= kernel.PlainRows {
				if drive := t.jointBatches[k/vec.Lanes].Drive(lane, i); drive.Limit < vec.Huge || drive.Target != 0 || from.Compliance == 0 {
					t.setStops(c, row, stopsOf(rows, i), &drive, s.params.PerSub, first)
					setMotor(row, reachable(&drive, s.params.PerSub), drive.Limit, first)
					continue
				}
			}
			if from.Springy {
				row.Bias, row.PushOut = row.Bias+row.PushOut, 0
				row.SetCompliance(float64(from.Compliance))
			}
			row.Low, row.High, row.Active = math.Inf(-1), math.Inf(1), from.Jacobian != kernel.Jacobian{}
		}
	}
	t.dropBroken()
}

// buildJoints changes no velocity, as the lanes have no impulses, so they may share bodies.
func (t *stiffSystem) buildJoints(s *stepper) {
	joints, states := &s.state.Joints, s.state.Bodies.State
	pick(t.fullJoints, kernel.BuildJoints, kernel.BuildPointJoints)(t.jointBatches, joints.Constraint, states, s.inertias, s.velocities, s.displacements, &s.params)
	kernel.BuildGeneralJoints(t.generalBatches, joints.Constraint, joints.General, states, s.inertias, s.velocities, s.free, s.displacements, &s.params)
}

// inverseMasses returns the sums for a constraint's two bodies, of the least moments.
func (t *stiffSystem) inverseMasses(s *stepper, c *direct.Constraint) (linear, angular float64) {
	a, b := &s.state.Bodies.Dynamics[t.bodies[c.A]], &s.state.Bodies.Dynamics[t.bodies[c.B]]
	return float64(a.InvMass + b.InvMass), float64(a.InvInertia.Least() + b.InvInertia.Least())
}

// setStops gives a free row its stops.
func (t *stiffSystem) setStops(c *direct.Constraint, motor *direct.Row, stops []direct.Row, drive *kernel.Drive, perSub float32, first bool) {
	for side, gap := range drive.Gaps {
		stop, sign := &stops[side], float64(1-2*side)
		if gap > vec.Huge/2 {
			continue
		}
		for i := range stop.A {
			stop.A[i], stop.B[i] = sign*motor.A[i], sign*motor.B[i]
		}
		stop.Mass, stop.High = motor.Mass, math.Inf(1)
		stop.SetCompliance(frictionSoftness / motor.Mass)
		stop.Bias, stop.PushOut = float64(vec.Max(gap, 0)*perSub)+float64(sign*motor.Bias), float64(vec.Min(gap, 0)*drive.Rate)
		if rebound := drive.Rebounds[side]; rebound > 0 {
			stop.Bias, stop.PushOut = float64(sign*motor.Bias)-float64(rebound), 0
		}
		if drive.Springy {
			stop.Bias, stop.PushOut = stop.Bias+stop.PushOut, 0
			stop.SetCompliance(float64(drive.Compliance))
		}
		if first || !stop.Active && stop.PushOut < -nearSpeed {
			stop.Active = stop.Bias+t.speedOf(c, stop) < nearSpeed
		}
	}
}

// reachable returns no more of a motor's speed than its stops allow, or an unlimited
// one would fight them.
func reachable(drive *kernel.Drive, perSub float32) float64 {
	return min(max(float64(drive.Target), -float64(vec.Max(drive.Gaps[0], 0))*float64(perSub)), float64(vec.Max(drive.Gaps[1], 0))*float64(perSub))
}

// setMotor makes a free row a motor.
func setMotor(motor *direct.Row, target float64, maxImpulse float32, first bool) {
	limit := float64(maxImpulse)
	motor.Bias, motor.PushOut, motor.Recentre = motor.Bias-target, 0, 1
	motor.SetCompliance(frictionSoftness / motor.Mass)
	motor.Low, motor.High, motor.Impulse = -limit, limit, min(max(motor.Impulse, -limit), limit)
	if first {
		motor.Active = math.Abs(motor.Impulse) < 0.999*limit
		motor.Centre = motor.Impulse
	}
}

// jointWrench returns a joint's impulse on A.
func (t *stiffSystem) jointWrench(k int) (linear, angular vec.V3) {
	var sum direct.Vec6
	c := &t.Constraints[len(t.contacts)+k]
	for i := c.First; i < c.Last; i++ {
		sum.AddScaled(&t.Rows[i].A, t.Rows[i].Impulse)
	}
	return fromVec6(&sum)
}

// impulsesOfJoint adds the impulses of stops and springs to their axes'.
func (t *stiffSystem) impulsesOfJoint(k int) (impulses [store.JointRows]float32) {
	_, rows := t.rowsOfJoint(k)
	for i := range min(len(rows), store.JointRows) {
		impulse := rows[i].Impulse
		switch {
		case k >= t.plain && i >= kernel.FirstAxisRow:
			stops, spring := extrasOf(rows, i)
			impulse += stops[0].Impulse - stops[1].Impulse + spring.Impulse
		case k < t.plain && i >= kernel.PlainRows:
			stops := stopsOf(rows, i)
			impulse = impulse + stops[0].Impulse - stops[1].Impulse
		}
		impulses[i] = float32(impulse)
	}
	return impulses
}
