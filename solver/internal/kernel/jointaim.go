package kernel

import (
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

func (r *row) aim(lane int, j jacobian) {
	r.linear.Set(lane, j.linear)
	r.angularA.Set(lane, j.angularA)
	r.angularB.Set(lane, j.angularB)
}

//lanes:kernel AimJoints
func aimJoints(j *JointBatch, lane int, joints []Joint, states []contact.Body, inertias []Inertia, velocities []Velocity, moves []Move, p *Params) {
	j.aim(lane, jointRows, joints, states, inertias, velocities, moves, p)
}

//lanes:kernel AimPins
func aimPins(j *JointBatch, lane int, joints []Joint, states []contact.Body, inertias []Inertia, velocities []Velocity, moves []Move, p *Params) {
	j.aim(lane, pinRows, joints, states, inertias, velocities, moves, p)
}

// aim rebuilds the rows at the poses that a substep starts from, and turns the
// impulses that warm starting applied along with them.
func (j *JointBatch) aim(lane, rows int, joints []Joint, states []contact.Body, inertias []Inertia, velocities []Velocity, moves []Move, p *Params) {
	was := j.wrench(lane, rows)
	j.linearSum.Set(lane, j.linearSum.At(lane).Add(was.linear))
	j.angularSum.Set(lane, j.angularSum.At(lane).Add(was.angularA))

	slotA, slotB := j.a[lane], j.b[lane]
	def, moveA, moveB := &joints[j.ID[lane]].Joint, &moves[slotA], &moves[slotB]
	offset := states[def.A].Position.Sub(states[def.B].Position).Add(moveA.Linear.Sub(moveB.Linear))
	a, b := &velocities[slotA], &velocities[slotB]
	// On the lighter body, a long rail would be a lever that tips it.
	railOnB := rows > pinRows && def.Kind == contact.Slider && a.InvMass > b.InvMass
	turnA, turnB := turn(moveA.Angular).Mul(states[def.A].Rotation), turn(moveB.Angular).Mul(states[def.B].Rotation)
	c := coordinates(def, rows, offset, turnA, turnB, railOnB)
	for k := range rows {
		if k < plainRows && !c[k].locked {
			c[k].jacobian = jacobian{}
		}
		j.rows[k].aim(lane, c[k].jacobian)
	}

	undo, now := jacobian{was.linear.Neg(), was.angularA.Neg(), was.angularB.Neg()}, j.wrench(lane, rows)
	j.apply(lane, a, b, &undo)
	j.inertiaA.Set(lane, inertias[slotA].Angular)
	j.inertiaB.Set(lane, inertias[slotB].Angular)
	j.apply(lane, a, b, &now)

	curve := curveOf(def, a, b, turnA.Rotate(def.FrameA.Position), turnB.Rotate(def.FrameB.Position), &c[rowAlong], p)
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
		r.curve[lane] = curve.Dot(c[k].linear)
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
