package kernel

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

func (r *row) setJacobian(lane int, j jacobian) {
	r.linear.Set(lane, j.linear)
	r.angularA.Set(lane, j.angularA)
	r.angularB.Set(lane, j.angularB)
}

//lanes:kernel BuildJoints
func buildJoints(j *JointBatch, lane int, joints []store.JointConstraint, states []store.BodyState, inertias []Inertia, velocities []Velocity, displacements []Displacement, p *Params) {
	j.build(lane, jointRows, joints, states, inertias, velocities, displacements, p)
}

//lanes:kernel BuildPointJoints
func buildPointJoints(j *JointBatch, lane int, joints []store.JointConstraint, states []store.BodyState, inertias []Inertia, velocities []Velocity, displacements []Displacement, p *Params) {
	j.build(lane, pointRows, joints, states, inertias, velocities, displacements, p)
}

// build makes the rows at the poses that a substep starts from.
func (j *JointBatch) build(lane, rows int, joints []store.JointConstraint, states []store.BodyState, inertias []Inertia, velocities []Velocity, displacements []Displacement, p *Params) {
	slotA, slotB := j.a[lane], j.b[lane]
	def, a, b := &joints[j.ID[lane]], &velocities[slotA], &velocities[slotB]
	f := framesNow(def, &states[def.A], &states[def.B], &displacements[slotA], &displacements[slotB])
	// On the lighter body, a long rail would be a lever that tips it.
	railOnB := rows > pointRows && def.Kind == store.Slider && a.InvMass > b.InvMass
	c := coordinates(def, rows, f, railOnB, j.angles(lane))
	for k := range min(rows, plainRows) {
		if !c[k].locked {
			c[k].jacobian = jacobian{}
		}
	}
	j.setRows(lane, rows, &c, a, b, inertias[slotA].Angular, inertias[slotB].Angular)

	var centripetal vec.V3
	if def.Kind != store.Slider { // whose bodies turn together
		var length float32
		if def.Length > 0 {
			length = def.Length + vec.Max(c[rowAlong].position, 0)
		}
		centripetal = centripetalOf(&f, a, b, c[rowAlong].linear, length, p)
	}
	invMass := a.InvMass + b.InvMass
	response := j.massMatrix(lane, rows, invMass)
	own := inherit(def.Softness, p)
	for k := range rows {
		given := own
		if rows > pointRows && k == rowAlong && isSet(def.Suspension) {
			given = inherit(def.Suspension, p)
		}
		soft, springy := given.jointRow(&c[k], response[k][k], invMass, p)
		response[k][k] += j.rows[k].soften(lane, &c[k], soft, springy, centripetal)
		if k >= plainRows {
			d := &j.drives[k-plainRows]
			if d.set(lane, &c[k], &def.Axes[rowAxis1-k], p); c[k].locked {
				d.limit[lane] = vec.Huge
			}
			d.rate[lane], d.compliance[lane], d.springy[lane] = soft.rate, soft.compliance, springy
		}
	}
	j.factorize(lane, rows, &response, c[rowAxis2].locked)
}

// setRows replaces the Jacobians, and turns the impulses that warm starting applied
// along with them.
func (j *JointLanes) setRows(lane, rows int, c *[jointRows]coordinate, a, b *Velocity, inertiaA, inertiaB vec.Sym3) {
	was := j.wrench(lane, rows)
	j.linearSum.Set(lane, j.linearSum.At(lane).Add(was.linear))
	j.angularSum.Set(lane, j.angularSum.At(lane).Add(was.angularA))
	for k := range rows {
		j.rows[k].setJacobian(lane, c[k].jacobian)
	}
	undo, now := jacobian{was.linear.Neg(), was.angularA.Neg(), was.angularB.Neg()}, j.wrench(lane, rows)
	j.apply(lane, a, b, &undo)
	j.inertiaA.Set(lane, inertiaA)
	j.inertiaB.Set(lane, inertiaB)
	j.apply(lane, a, b, &now)
}

// jointRow returns the softness of a row whose K is response, and 1 if it is a spring.
func (s softness) jointRow(c *coordinate, response, invMass float32, p *Params) (soft softRow, springy float32) {
	// A long arm on a small body must not make the joint slack.
	scale := response
	if c.isSlide() {
		scale = vec.Min(scale, MaxLeverage*invMass)
	}
	soft = s.row(1, p)
	rigid := float32(rigidSoftness(soft.rate, p) * scale)
	if soft.compliance > rigid {
		return s.spring(response, p), 1
	}
	return softRow{soft.rate, rigid}, 0
}

// soften gives a row its biases, and returns the compliance that it adds to K.
func (r *row) soften(lane int, c *coordinate, soft softRow, springy float32, centripetal vec.V3) float32 {
	r.centripetal[lane] = centripetal.Dot(c.linear)
	r.bias[lane], r.compliance[lane], r.springy[lane] = 0, 0, springy
	if c.locked {
		r.bias[lane], r.compliance[lane] = c.position*soft.rate, soft.compliance
	}
	return r.compliance[lane]
}

// MaxLeverage is a rod's K at its end over that at its centre.
const MaxLeverage = 4

func (d *drive) set(lane int, c *coordinate, axis *store.Axis, p *Params) {
	d.position[lane] = c.position
	d.target[lane], d.limit[lane] = axis.Velocity, vec.Min(axis.MaxForce, vec.Huge)*p.Substep
	d.lowGap[lane], d.highGap[lane] = c.position-vec.Max(axis.Low, -vec.Huge), vec.Min(axis.High, vec.Huge)-c.position
}

// massMatrix returns the lower half of K = J M⁻¹ Jᵀ: each row's speed for a unit
// impulse in each other.
func (j *JointLanes) massMatrix(lane, rows int, invMass float32) (m [jointRows][jointRows]float32) {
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

// factorize eliminates the plain rows P from K, as L D Lᵀ with L unit lower
// triangular. What is left for the drives R is the Schur complement:
//
//	K_PP = L D Lᵀ
//	S    = K_RR − K_RP K_PP⁻¹ K_PR
//
// S is their K with the rest of the joint holding, so a motor feels the whole door
// and not just its turn about its own centre. A locked axis 2 is eliminated too.
func (j *JointBatch) factorize(lane, rows int, m *[jointRows][jointRows]float32, axis2Locked bool) {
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
	if rows == pointRows {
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
