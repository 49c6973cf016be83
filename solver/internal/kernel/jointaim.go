package kernel

import (
	"math"

	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

// coordinate is one of the six ways in which a joint's frames can differ.
type coordinate struct {
	jacobian
	position float32
	locked   bool
}

// coordinates measures a joint, given its bodies' rotations and the offset of
// A's centre from B's. The slides are along A's axes, or with railOnB along B's.
func coordinates(j *contact.Joint, rows int, offset vec.V3, a, b vec.Quat, railOnB bool) (c [jointRows]coordinate) {
	axesA, axesB := a.Mul(j.FrameA.Rotation).Mat(), b.Mul(j.FrameB.Rotation).Mat()
	// Both arms end at the anchor that rides on the rail.
	armB := b.Rotate(j.FrameB.Position)
	armA := armB.Sub(offset)
	apart := a.Rotate(j.FrameA.Position).Sub(armA)
	rail := axesA
	if railOnB {
		rail, armA, armB = axesB, armA.Add(apart), armB.Add(apart)
	}

	along := rail.X
	distance, slider := j.Kind == contact.Distance, j.Kind == contact.Slider
	if length := apart.Len(); distance && length > vec.Tiny {
		along = apart.Scale(1 / length)
	}
	for k, axis := range [...]vec.V3{rowAcross1: rail.Y, rowAcross2: rail.Z, rowAlong: along} {
		c[k] = coordinate{jacobian{axis, armA.Cross(axis), armB.Cross(axis)}, apart.Dot(axis), !distance}
	}
	c[rowAlong].position -= j.Length
	c[rowAlong].locked = !slider
	if rows == pinRows {
		return c
	}

	rigid := slider || j.Kind == contact.Fixed
	c[rowSquare] = turning(axesA.X.Cross(axesB.Y), axesA.X.Dot(axesB.Y), true)
	c[rowAxis2] = turning(axesB.Y, vec.Atan2(-axesA.X.Dot(axesB.Z), axesA.X.Dot(axesB.X)), rigid || j.Kind == contact.Hinge)
	c[rowAxis1] = turning(axesA.X, vec.Atan2(-axesB.Y.Dot(axesA.Z), axesB.Y.Dot(axesA.Y)), rigid)
	if slider {
		c[rowAlong], c[rowAxis1] = c[rowAxis1], c[rowAlong]
	} else {
		c[rowAxis1].position = unwrap(c[rowAxis1].position, &j.Axes[0])
	}
	c[rowAxis2].position = unwrap(c[rowAxis2].position, &j.Axes[1])
	return c
}

func turning(axis vec.V3, angle float32, locked bool) coordinate {
	return coordinate{jacobian{angularA: axis, angularB: axis}, angle, locked}
}

// unwrap puts an angle's jump by a whole turn as far from the stops as can be.
func unwrap(angle float32, axis *contact.Axis) float32 {
	if axis.High-axis.Low > 2*math.Pi {
		return angle
	}
	switch fromMiddle := angle - float32(0.5*(axis.Low+axis.High)); {
	case fromMiddle > math.Pi:
		return angle - 2*math.Pi
	case fromMiddle < -math.Pi:
		return angle + 2*math.Pi
	default:
		return angle
	}
}

// Measure returns the positions and rates of a joint's two axes.
func Measure(j *contact.Joint, a, b *contact.Body) (positions, rates [2]float32) {
	c := coordinates(j, jointRows, a.Position.Sub(b.Position), a.Rotation, b.Rotation, false)
	if j.Kind == contact.Distance {
		c[rowAxis1] = c[rowAlong]
		c[rowAxis1].position += j.Length
	}
	for axis, k := range [...]int{rowAxis1, rowAxis2} {
		positions[axis] = c[k].position
		rates[axis] = c[k].speed(a.Velocity.Sub(b.Velocity), a.Spin, b.Spin)
	}
	return positions, rates
}

func (j *jacobian) speed(linear, spinA, spinB vec.V3) float32 {
	return j.linear.Dot(linear) + (j.angularA.Dot(spinA) - j.angularB.Dot(spinB))
}

func (r *row) aim(lane int, j jacobian) {
	r.linear.Set(lane, j.linear)
	r.angularA.Set(lane, j.angularA)
	r.angularB.Set(lane, j.angularB)
}

//lanes:kernel AimJoints
func aimJoints(j *JointBatch, lane int, joints []Joint, states []contact.Body, velocities []Velocity, moves []Move, p *Params) {
	j.aim(lane, jointRows, joints, states, velocities, moves, p)
}

//lanes:kernel AimPins
func aimPins(j *JointBatch, lane int, joints []Joint, states []contact.Body, velocities []Velocity, moves []Move, p *Params) {
	j.aim(lane, pinRows, joints, states, velocities, moves, p)
}

// aim rebuilds the rows at the poses that a substep starts from, and turns the
// impulses that warm starting applied along with them.
func (j *JointBatch) aim(lane, rows int, joints []Joint, states []contact.Body, velocities []Velocity, moves []Move, p *Params) {
	was := j.wrench(lane, rows)
	j.linearSum.Set(lane, j.linearSum.At(lane).Add(was.linear))
	j.angularSum.Set(lane, j.angularSum.At(lane).Add(was.angularA))

	slotA, slotB := j.a[lane], j.b[lane]
	def, moveA, moveB := &joints[j.ID[lane]].Joint, &moves[slotA], &moves[slotB]
	offset := states[def.A].Position.Sub(states[def.B].Position).Add(moveA.Linear.Sub(moveB.Linear))
	a, b := &velocities[slotA], &velocities[slotB]
	// On the lighter body, a long rail would be a lever that tips it.
	railOnB := rows > pinRows && def.Kind == contact.Slider && a.InvMass > b.InvMass
	c := coordinates(def, rows, offset, turn(moveA.Angular).Mul(states[def.A].Rotation), turn(moveB.Angular).Mul(states[def.B].Rotation), railOnB)
	for k := range rows {
		if k < plainRows && !c[k].locked {
			c[k].jacobian = jacobian{}
		}
		j.rows[k].aim(lane, c[k].jacobian)
	}

	change := j.wrench(lane, rows)
	change.add(was, -1)
	j.apply(lane, a, b, &change)

	invMass := a.InvMass + b.InvMass
	response := j.response(lane, rows, invMass)
	soft := soften(def.ERP, def.CFM, p)
	for k := range rows {
		rowSoft := soft
		if rows > pinRows && k == rowAlong && def.SuspensionERP >= 0 {
			rowSoft = soften(def.SuspensionERP, def.SuspensionCFM, p)
		}
		// A long arm on a small body must not make the joint slack.
		scale := response[k][k]
		if c[k].linear.LenSq() > 0 {
			scale = vec.Min(scale, maxLeverage*invMass)
		}
		compliance, springy := float32(give(rowSoft.rate, p)*scale), float32(0)
		if rowSoft.compliance > compliance {
			compliance, springy = rowSoft.compliance, 1
		}
		r := &j.rows[k]
		r.bias[lane], r.compliance[lane], r.springy[lane] = 0, 0, springy
		if c[k].locked {
			r.bias[lane], r.compliance[lane] = c[k].position*rowSoft.rate, compliance
			response[k][k] += compliance
		}
		if k >= plainRows {
			d := &j.drives[k-plainRows]
			d.set(lane, &c[k], &def.Axes[rowAxis1-k], p)
			d.rate[lane], d.compliance[lane], d.springy[lane] = soft.rate, compliance, springy
		}
	}
	j.eliminate(lane, rows, &response, c[rowAxis2].locked)
}

// maxLeverage is a rod's response at its end over that at its centre.
const maxLeverage = 4

func (d *drive) set(lane int, c *coordinate, axis *contact.Axis, p *Params) {
	d.target[lane], d.limit[lane] = axis.Velocity, axis.MaxForce*p.Substep
	d.lowGap[lane], d.highGap[lane] = c.position-axis.Low, axis.High-c.position
	if c.locked {
		d.limit[lane] = vec.Huge
	}
}

// response returns the lower half of the matrix of each row's speed for a unit
// impulse in each other.
func (j *JointBatch) response(lane, rows int, invMass float32) (m [jointRows][jointRows]float32) {
	for k := range rows {
		r := j.rows[k].jacobian(lane)
		linear := r.linear.Scale(invMass)
		spinA, spinB := j.inertiaA.At(lane).Apply(r.angularA), j.inertiaB.At(lane).Apply(r.angularB).Neg()
		for i := k; i < rows; i++ {
			other := j.rows[i].jacobian(lane)
			m[i][k] = other.speed(linear, spinA, spinB)
		}
	}
	return m
}

// eliminate factors out the plain rows. What is left for the drives is their
// response with the rest of the joint holding, so a motor feels the whole door
// and not just its turn about its own centre.
func (j *JointBatch) eliminate(lane, rows int, m *[jointRows][jointRows]float32, axis2Locked bool) {
	for k := range min(rows, plainRows) {
		var invPivot float32
		if m[k][k] > vec.Tiny {
			invPivot = 1 / m[k][k]
		}
		j.invPivot[k][lane] = invPivot
		for i := k + 1; i < rows; i++ {
			factor := m[i][k] * invPivot
			j.lower[i][k][lane] = factor
			for n := i; n < rows; n++ {
				m[n][i] -= float32(factor * m[n][k])
			}
		}
	}
	if rows == pinRows {
		return
	}
	response2, coupling := vec.Max(m[rowAxis2][rowAxis2], vec.Tiny), m[rowAxis1][rowAxis2]
	var carry float32
	if axis2Locked {
		carry = coupling / response2
	}
	j.coupling[lane], j.carry[lane] = coupling, carry
	j.drives[0].response[lane] = response2
	j.drives[1].response[lane] = vec.Max(m[rowAxis1][rowAxis1]-float32(carry*coupling), vec.Tiny)
}
