package kernel

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// Every joint has the same six rows, each locked, driven or free. The first
// four can only be locked or free, and the last two can take stops and motors.
// A slider swaps rowAlong with rowAxis1, so that its slide is driven.
const (
	rowAcross1 = iota // the anchors, along A's y
	rowAcross2        // along A's z
	rowAlong          // along A's x
	rowSquare         // A's x stays square to B's y
	rowAxis2          // the turn about B's y
	rowAxis1          // the turn about A's x
	jointRows

	plainRows = rowAxis2
	// A point joint, which is a ball or a distance joint, needs only the first three.
	// Functions that take a number of rows serve both sorts.
	pointRows = rowSquare
)

// JointLanes is what every batch of eight joints has.
type JointLanes struct {
	ID   [vec.Lanes]store.JointID
	a, b [vec.Lanes]store.Slot

	linearSum, angularSum vec.V3s   // impulse on A so far in the step
	inertiaA, inertiaB    vec.Sym3s // inverse
	rows                  [jointRows]row
}

// JointBatch is eight joints, prepared for sweeping.
type JointBatch struct {
	JointLanes
	drives [jointRows - plainRows]drive

	// K, with its plain rows factorized.
	lower           [jointRows][plainRows]vec.Floats
	invPivot        [plainRows]vec.Floats
	coupling, carry vec.Floats // between the drives; that over axis 2's own, if it is locked
}

type row struct {
	linear, angularA, angularB vec.V3s    // B gets the opposite
	centripetal                vec.Floats // speed that the turning of the arms adds within a substep
	bias, compliance           vec.Floats
	springy                    vec.Floats // 1 if bias and compliance hold while relaxing too
	impulse                    vec.Floats
}

// drive is a row's motor and stops. A locked row is a motor of no limit.
type drive struct {
	response, target, limit   vec.Floats // its K, and the motor's speed and impulse
	position                  vec.Floats
	lowGap, highGap           vec.Floats
	rate, compliance, springy vec.Floats // of the stops
}

// jacobian is one lane of a row.
type jacobian struct{ linear, angularA, angularB vec.V3 }

func (r *row) jacobian(lane int) jacobian {
	return jacobian{r.linear.At(lane), r.angularA.At(lane), r.angularB.At(lane)}
}

func (j *jacobian) isSlide() bool { return j.linear.LenSq() > 0 }

func (j *jacobian) add(other jacobian, s float32) {
	j.linear = j.linear.AddScaled(other.linear, s)
	j.angularA = j.angularA.AddScaled(other.angularA, s)
	j.angularB = j.angularB.AddScaled(other.angularB, s)
}

// angles returns the positions of axes 1 and 2 when the rows were last built.
func (j *JointBatch) angles(lane int) [2]float32 {
	return [2]float32{j.drives[1].position[lane], j.drives[0].position[lane]}
}

// wrench returns the sum of the rows' impulses.
func (j *JointLanes) wrench(lane, rows int) (sum jacobian) {
	for k := range rows {
		sum.add(j.rows[k].jacobian(lane), j.rows[k].impulse[lane])
	}
	return sum
}

func (j *JointLanes) apply(lane int, a, b *Velocity, impulse *jacobian) {
	if a.InvMass > 0 {
		a.Linear = a.Linear.AddScaled(impulse.linear, a.InvMass)
		a.Angular = a.Angular.Add(j.inertiaA.At(lane).Apply(impulse.angularA))
	}
	if b.InvMass > 0 {
		b.Linear = b.Linear.Sub(impulse.linear.Scale(b.InvMass))
		b.Angular = b.Angular.Sub(j.inertiaB.At(lane).Apply(impulse.angularB))
	}
}

// loadJoints readies a batch for the step's first BuildJoints.
//
//lanes:kernel LoadJoints
func loadJoints(j *JointBatch, lane int, joints []store.JointConstraint, slots []store.Slot, p *Params) {
	constraint := &joints[j.ID[lane]]
	j.load(lane, constraint, slots[constraint.A], slots[constraint.B], p)
	j.drives[1].position[lane], j.drives[0].position[lane] = constraint.Angle[0], constraint.Angle[1]
}

func (j *JointLanes) load(lane int, constraint *store.JointConstraint, a, b store.Slot, p *Params) {
	j.a[lane], j.b[lane] = a, b
	j.inertiaA.Set(lane, vec.Sym3{})
	j.inertiaB.Set(lane, vec.Sym3{})
	j.linearSum.Set(lane, vec.V3{})
	j.angularSum.Set(lane, vec.V3{})
	for k := range jointRows {
		j.rows[k].setJacobian(lane, jacobian{})
		j.rows[k].impulse[lane] = constraint.RowForce[k] * p.Substep
	}
}

// storeJoints keeps the impulses as forces, for feedback and the next step.
//
//lanes:kernel StoreJoints
func storeJoints(j *JointBatch, lane int, joints []store.JointConstraint, p *Params) {
	if j.ID[lane] == 0 {
		return // several workers may have spare lanes at once
	}
	constraint := &joints[j.ID[lane]]
	j.store(lane, constraint, p)
	constraint.Angle = j.angles(lane)
}

func (j *JointLanes) store(lane int, constraint *store.JointConstraint, p *Params) {
	last := j.wrench(lane, jointRows)
	for k := range jointRows {
		constraint.RowForce[k] = cached(constraint.RowForce[k], j.rows[k].impulse[lane], p)
	}
	constraint.Force = j.linearSum.At(lane).Add(last.linear).Scale(1 / p.Step)
	constraint.Torque = j.angularSum.At(lane).Add(last.angularA).Scale(1 / p.Step)
}
