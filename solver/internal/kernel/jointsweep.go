package kernel

import "github.com/cubes/cubes/internal/vec"

// pushJoints is the sweep before a drift, which corrects position errors.
//
//lanes:kernel PushJoints
//lanes:overlap
func pushJoints(j *JointBatch, lane int, velocities []Velocity, p *Params) {
	j.solve(lane, jointRows, &velocities[j.a[lane]], &velocities[j.b[lane]], 1, p)
}

// relaxJoints is the sweep after a drift, in which only springs push.
//
//lanes:kernel RelaxJoints
//lanes:overlap
func relaxJoints(j *JointBatch, lane int, velocities []Velocity, p *Params) {
	j.solve(lane, jointRows, &velocities[j.a[lane]], &velocities[j.b[lane]], 0, p)
}

//lanes:kernel PushPins
//lanes:overlap
func pushPins(j *JointBatch, lane int, velocities []Velocity, p *Params) {
	j.solve(lane, pinRows, &velocities[j.a[lane]], &velocities[j.b[lane]], 1, p)
}

//lanes:kernel RelaxPins
//lanes:overlap
func relaxPins(j *JointBatch, lane int, velocities []Velocity, p *Params) {
	j.solve(lane, pinRows, &velocities[j.a[lane]], &velocities[j.b[lane]], 0, p)
}

// solve does all the rows as one block. Pushing is 1 or 0.
func (j *JointBatch) solve(lane, rows int, a, b *Velocity, pushing float32, p *Params) {
	var errors, added [jointRows]float32
	for k := range rows {
		r := &j.rows[k]
		along := r.jacobian(lane)
		soft := r.bias[lane] + float32(r.compliance[lane]*r.impulse[lane])
		errors[k] = along.speed(a.Linear.Sub(b.Linear), a.Angular, b.Angular) + r.curve[lane] + float32(soft*vec.Max(pushing, r.springy[lane]))
		for i := range min(k, plainRows) {
			errors[k] -= float32(j.lower[k][i][lane] * errors[i])
		}
	}

	if rows > pinRows {
		speed1 := errors[rowAxis1] - float32(j.carry[lane]*errors[rowAxis2])
		added[rowAxis1] = j.drives[1].solve(lane, speed1, j.rows[rowAxis1].impulse[lane], pushing, p)
		speed2 := errors[rowAxis2] + float32(j.coupling[lane]*added[rowAxis1])
		added[rowAxis2] = j.drives[0].solve(lane, speed2, j.rows[rowAxis2].impulse[lane], pushing, p)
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

// solve returns the impulse to add, given the row's speed under impulse old.
func (d *drive) solve(lane int, speed, old, pushing float32, p *Params) float32 {
	response, limit := d.response[lane], d.limit[lane]
	motor := vec.Clamp(old+(d.target[lane]-speed)/response, -limit, limit) - old
	speed += float32(motor * response)
	pushing = vec.Max(pushing, d.springy[lane])
	return motor + (d.stop(lane, d.lowGap[lane], speed, pushing, p) - d.stop(lane, d.highGap[lane], -speed, pushing, p))
}

// stop returns the impulse with which a stop holds a gap that opens at speed.
func (d *drive) stop(lane int, gap, speed, pushing float32, p *Params) float32 {
	allowed, response := float32(gap*p.PerSub), d.response[lane]
	if gap < 0 {
		allowed = float32(gap * d.rate[lane] * pushing)
	}
	if d.springy[lane] > 0 {
		response += d.compliance[lane] // before it is reached too, or it would catch a body dead
	} else if gap < 0 {
		response += float32(give(d.rate[lane], p) * response * pushing)
	}
	return vec.Max(-(speed+allowed)/response, 0)
}
