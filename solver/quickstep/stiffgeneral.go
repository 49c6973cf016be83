package quickstep

import (
	"math"
	"slices"

	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/direct"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// A general joint has its six rows, and then two stops and a spring for each axis.
const generalJointRows = store.JointRows + 3*store.JointAxes

func extrasOf(rows []direct.Row, k int) (stops []direct.Row, spring *direct.Row) {
	extras := rows[store.JointRows+3*(k-kernel.FirstAxisRow):]
	return extras[:2], &extras[2]
}

func (t *stiffSystem) putGeneralJointsLast(joints *store.JointTable) {
	if t.plain = len(t.joints); joints.GeneralColouring.Count == 0 {
		return
	}
	for k, id := range slices.Backward(t.joints) {
		if joints.Info[id].General {
			t.plain--
			t.joints[k], t.joints[t.plain] = t.joints[t.plain], id
		}
	}
}

func (t *stiffSystem) laneOfGeneral(k int) (*kernel.GeneralBatch, int) {
	return &t.generalBatches[(k-t.plain)/vec.Lanes], (k - t.plain) % vec.Lanes
}

// setGeneralAxis gives row i of joint k its stops, spring and motor, if it is free.
func (t *stiffSystem) setGeneralAxis(k, i int, perSub float32, first bool) (free bool) {
	batch, lane := t.laneOfGeneral(k)
	drive := batch.Drive(lane, i)
	if drive.Locked {
		return false
	}
	c, rows := t.rowsOfJoint(k)
	motor := &rows[i]
	stops, spring := extrasOf(rows, i)
	t.setStops(c, motor, stops, &drive.Drive, perSub, first)
	if drive.SpringStiffness > 0 {
		spring.A, spring.B, spring.Mass, spring.Bias = motor.A, motor.B, motor.Mass, motor.Bias+float64(drive.SpringBias)
		spring.Low, spring.High, spring.Active = math.Inf(-1), math.Inf(1), true
		spring.SetCompliance(1 / float64(drive.SpringStiffness))
	}
	target := float64(drive.Target)
	if !drive.Springy {
		target = reachable(&drive.Drive, perSub)
	}
	setMotor(motor, target, drive.Limit, first)
	return true
}

// generalTension returns the square of a joint's linear impulse, and the length
// that this acts across.
func (t *stiffSystem) generalTension(k int, joint *store.JointConstraint) (tensionSq float64, length float32) {
	linear, _ := t.jointWrench(k)
	if length = joint.Length; joint.Kind == store.Rope {
		batch, lane := t.laneOfGeneral(k)
		length = batch.Drive(lane, store.JointRows-1).Position
	}
	return float64(linear.LenSq()), length
}

// dropBroken leaves nothing of the joints that broke in earlier substeps.
func (t *stiffSystem) dropBroken() {
	clear(t.breaking)
	for k := t.plain; k < len(t.joints); k++ {
		if batch, lane := t.laneOfGeneral(k); batch.Broken(lane) {
			_, rows := t.rowsOfJoint(k)
			clear(rows)
		}
	}
}

// solveAndBreak solves until every joint can bear its impulses. The most overloaded one
// breaks first, with its impulses fixed at what it can bear, which may spare the others.
func (t *stiffSystem) solveAndBreak(rounds int) {
	for t.Solve(rounds); t.Settled; t.Solve(rounds) {
		weakest, least := -1, float32(1)
		for k := t.plain; k < len(t.joints); k++ {
			batch, lane := t.laneOfGeneral(k)
			if share := batch.Bearable(lane, t.impulsesOfJoint(k)); share < least && !t.breaking[k-t.plain] {
				weakest, least = k, share
			}
		}
		if weakest < 0 {
			return
		}
		t.breaking[weakest-t.plain], t.Stale = true, true
		_, rows := t.rowsOfJoint(weakest)
		for i := range rows {
			rows[i].Fix(rows[i].Impulse * float64(least))
		}
	}
}

// deliverGeneral counts a substep's impulses toward breaking. Storing counts the last's.
func (t *stiffSystem) deliverGeneral(last bool) {
	for k := t.plain; k < len(t.joints); k++ {
		batch, lane := t.laneOfGeneral(k)
		if !last {
			batch.Spend(lane, t.impulsesOfJoint(k))
		}
		if t.breaking[k-t.plain] {
			batch.Break(lane)
		}
	}
}
