package kernel

import "github.com/cubes/cubes/internal/vec"

// solveJoints is the sweep with bias, which corrects position errors.
//
//lanes:kernel SolveJoints
//lanes:overlap
func solveJoints(j *JointBatch, lane int, velocities []Velocity, p *Params) {
	j.solve(lane, jointRows, &velocities[j.a[lane]], &velocities[j.b[lane]], 1, p)
}

// relaxJoints is the sweep after the bodies move, in which only springs have a bias.
//
//lanes:kernel RelaxJoints
//lanes:overlap
func relaxJoints(j *JointBatch, lane int, velocities []Velocity, p *Params) {
	j.solve(lane, jointRows, &velocities[j.a[lane]], &velocities[j.b[lane]], 0, p)
}

//lanes:kernel SolvePointJoints
//lanes:overlap
func solvePointJoints(j *JointBatch, lane int, velocities []Velocity, p *Params) {
	j.solve(lane, pointRows, &velocities[j.a[lane]], &velocities[j.b[lane]], 1, p)
}

//lanes:kernel RelaxPointJoints
//lanes:overlap
func relaxPointJoints(j *JointBatch, lane int, velocities []Velocity, p *Params) {
	j.solve(lane, pointRows, &velocities[j.a[lane]], &velocities[j.b[lane]], 0, p)
}

// solve does all the rows as one block. UseBias is 1 or 0.
//
//	(K + compliance) Δλ = −(J v + centripetal + bias + compliance λ)
//
// Forward substitution through L leaves the drives' errors. Those are solved
// within their limits, and back substitution gives the plain rows.
func (j *JointBatch) solve(lane, rows int, a, b *Velocity, useBias float32, p *Params) {
	var errors, added [jointRows]float32
	for k := range rows {
		errors[k] = j.rows[k].error(lane, a, b, useBias)
		for i := range min(k, plainRows) {
			errors[k] -= float32(j.lower[k][i][lane] * errors[i])
		}
	}

	if rows > pointRows {
		speed1 := errors[rowAxis1] - float32(j.carry[lane]*errors[rowAxis2])
		added[rowAxis1] = j.drives[1].solve(lane, speed1, j.rows[rowAxis1].impulse[lane], useBias, p)
		speed2 := errors[rowAxis2] + float32(j.coupling[lane]*added[rowAxis1])
		added[rowAxis2] = j.drives[0].solve(lane, speed2, j.rows[rowAxis2].impulse[lane], useBias, p)
	}
	for k := min(rows, plainRows) - 1; k >= 0; k-- {
		added[k] = float32(-errors[k] * j.invPivot[k][lane])
		for i := k + 1; i < rows; i++ {
			added[k] -= float32(j.lower[i][k][lane] * added[i])
		}
	}

	var sum jacobian
	for k := range rows {
		j.rows[k].impulse[lane] += added[k]
		sum.add(j.rows[k].jacobian(lane), added[k])
	}
	j.apply(lane, a, b, &sum)
}

// error returns how far a row's speed is from what it should be.
func (r *row) error(lane int, a, b *Velocity, useBias float32) float32 {
	along, soft := r.jacobian(lane), r.bias[lane]+float32(r.compliance[lane]*r.impulse[lane])
	return along.speed(a.Linear.Sub(b.Linear), a.Angular, b.Angular) + r.centripetal[lane] + float32(soft*vec.Max(useBias, r.springy[lane]))
}

// solve returns the impulse to add, given the row's speed under impulse old.
func (d *drive) solve(lane int, speed, old, useBias float32, p *Params) float32 {
	response, limit := d.response[lane], d.limit[lane]
	motor := vec.Clamp(old+(d.target[lane]-speed)/response, -limit, limit) - old
	speed += float32(motor * response)
	useBias = vec.Max(useBias, d.springy[lane])
	return motor + (d.stop(lane, d.lowGap[lane], speed, 0, response, useBias, p) - d.stop(lane, d.highGap[lane], -speed, 0, response, useBias, p))
}

// stop returns the impulse with which a stop holds a gap that opens at speed.
func (d *drive) stop(lane int, gap, speed, rebound, response, useBias float32, p *Params) float32 {
	allowed := float32(gap * p.PerSub)
	if gap < 0 {
		allowed = float32(gap * d.rate[lane] * useBias)
	}
	if rebound > 0 {
		allowed = vec.Min(allowed, -rebound)
	}
	if d.springy[lane] > 0 {
		response += d.compliance[lane] // before it is reached too, or it would catch a body dead
	} else if gap < 0 {
		response += float32(rigidSoftness(d.rate[lane], p) * response * useBias)
	}
	return vec.Max(-(speed+allowed)/response, 0)
}
