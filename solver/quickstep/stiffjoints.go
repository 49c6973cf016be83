package quickstep

import (
	"math"

	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/direct"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// countJointRows counts six, and then two stops and a spring for each axis. A point
// joint needs only three.
func countJointRows(j *store.JointConstraint) int32 {
	switch {
	case j.Kind.Traits().Kernel == store.PointKernel:
		return kernel.PointRows
	case j.Suspension != store.Softness{}:
		return store.JointRows + rowsPerAxis*store.JointAxes
	default:
		return store.JointRows + rowsPerAxis*j.Kind.Traits().Axes
	}
}

const rowsPerAxis = 3

// extrasOf returns the low stop, the high stop and the spring of row i, if that is an axis.
func extrasOf(rows []direct.Row, i int) []direct.Row {
	if first := store.JointRows + rowsPerAxis*(store.JointRows-1-i); first < len(rows) {
		return rows[first:][:rowsPerAxis]
	}
	return nil
}

func (t *stiffSystem) rowsOfJoint(k int) (*direct.Constraint, []direct.Row) {
	c := &t.Constraints[len(t.contacts)+k]
	return c, t.Rows[c.First:c.Last]
}

func (t *stiffSystem) laneOfJoint(k int) (*kernel.GeneralBatch, int) {
	return &t.jointBatches[k/vec.Lanes], k % vec.Lanes
}

func (t *stiffSystem) loadJoints(s *stepper) {
	t.jointBatches, t.breaking = store.Sized(t.jointBatches, vec.Batches(len(t.joints))), store.Sized(t.breaking, len(t.joints))
	for k := range t.jointBatches {
		t.jointBatches[k].ID = lanesOf(t.joints, k)
	}
	kernel.LoadGeneralJoints(t.jointBatches, s.state.Joints.Constraint, s.state.Joints.General, s.state.Bodies.State, s.slots, s.free, &s.params)
}

func (t *stiffSystem) updateJoints(s *stepper, first bool) {
	for k := 0; k < len(t.joints) && first; k++ {
		batch, lane := t.laneOfJoint(k)
		t.jointImpulses[k] = batch.SwapImpulses(lane, [store.JointRows]float32{})
	}
	t.buildJoints(s)
	clear(t.breaking)
	for k := range t.joints {
		batch, lane := t.laneOfJoint(k)
		c, rows := t.rowsOfJoint(k)
		if batch.Broken(lane) {
			clear(rows)
			continue
		}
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
			if extras := extrasOf(rows, i); extras != nil {
				if drive := batch.Drive(lane, i); !drive.Locked {
					t.setStops(c, row, extras[:2], &drive, s.params.PerSub, first)
					setSpring(&extras[2], row, &drive)
					setMotor(row, &drive, s.params.PerSub, first)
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
}

// buildJoints changes no velocity, as the lanes have no impulses, so they may share bodies.
func (t *stiffSystem) buildJoints(s *stepper) {
	joints := &s.state.Joints
	kernel.BuildGeneralJoints(t.jointBatches, joints.Constraint, joints.General, s.state.Bodies.State, s.inertias, s.velocities, s.free, s.displacements, &s.params)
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

func setSpring(spring, axis *direct.Row, drive *kernel.Drive) {
	if drive.SpringStiffness > 0 {
		spring.A, spring.B, spring.Mass, spring.Bias = axis.A, axis.B, axis.Mass, axis.Bias+float64(drive.SpringBias)
		spring.Low, spring.High, spring.Active = math.Inf(-1), math.Inf(1), true
		spring.SetCompliance(1 / float64(drive.SpringStiffness))
	}
}

// setMotor makes a free row a motor. That asks for no more than hard stops allow, or an
// unlimited one would fight them.
func setMotor(motor *direct.Row, drive *kernel.Drive, perSub float32, first bool) {
	limit, target := float64(drive.Limit), float64(drive.Target)
	if !drive.SoftStops {
		target = min(max(target, -float64(vec.Max(drive.Gaps[0], 0))*float64(perSub)), float64(vec.Max(drive.Gaps[1], 0))*float64(perSub))
	}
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
		if extras := extrasOf(rows, i); extras != nil {
			impulse += extras[0].Impulse - extras[1].Impulse + extras[2].Impulse
		}
		impulses[i] = float32(impulse)
	}
	return impulses
}
