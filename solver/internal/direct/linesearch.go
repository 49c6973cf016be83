package direct

import "math"

// searchLine returns the share of Newton's step at which the cost is least. The
// cost's slope along the step Δ rises with the share α, and is straight between the
// places where a row meets a bound:
//
//	slope(α) = Δᵀ M (v + α Δ − u) − Σ (J Δ) λ(v + α Δ)
func (s *System) searchLine() float64 {
	const maxTries, accuracy = 20, 1e-3
	var start, growth float64
	for k := range s.Bodies {
		body, change := &s.Bodies[k], &s.change[k]
		shortfall, momentum := body.shortfall(&s.Velocity[k], &s.Free[k]), body.momentum(change, true)
		start -= change.Dot(&shortfall)
		growth += change.Dot(&momentum)
	}
	first := start
	for k := range s.Rows {
		first -= float64(s.Rows[k].change * s.Rows[k].Impulse)
	}
	low, high, step := 0.0, 1.0, 1.0
	for range maxTries {
		slope, curvature := s.slopeAt(step)
		slope, curvature = slope+start+float64(step*growth), curvature+growth
		switch {
		case math.Abs(slope) <= accuracy*math.Abs(first) || slope < 0 && step == 1:
			return step
		case slope < 0:
			low = step
		default:
			high = step
		}
		if step -= slope / curvature; !(step > low && step < high) {
			step = (low + high) / 2
		}
	}
	return high
}

// slopeAt returns the rows' part of the slope, and of its derivative.
func (s *System) slopeAt(step float64) (slope, curvature float64) {
	for k := range s.Constraints {
		c := &s.Constraints[k]
		for i := c.First; i < c.Last-3*c.Cones; i++ {
			row := &s.Rows[i]
			impulse := row.Centre - float64((row.speed+float64(step*row.change))*row.stiffness)
			switch {
			case impulse <= row.Low:
				impulse = row.Low
			case impulse >= row.High:
				impulse = row.High
			default:
				curvature += float64(row.change * row.change * row.stiffness)
			}
			slope -= float64(row.change * impulse)
		}
		for i := range c.Cones {
			if limit := c.Cone[i].Limit; limit > 0 {
				rows := s.ConeRows(c, i)
				var y, change vec3
				for j := range rows {
					change[j] = rows[j].change
					y[j] = rows[j].Centre - float64((rows[j].speed+float64(step*change[j]))*rows[j].stiffness)
				}
				if cone := &c.Cone[i]; cone.isEllipsoid() {
					ownSlope, ownCurvature := cone.slopeOfEllipsoid(rows, y, change)
					slope, curvature = slope+ownSlope, curvature+ownCurvature
					continue
				}
				along, bend := dot3(y, change), dot3(change, change)
				if sizeSq := dot3(y, y); sizeSq > limit*limit {
					scale := limit / math.Sqrt(sizeSq)
					along, bend = float64(scale*along), scale*(bend-along*along/sizeSq)
				}
				slope, curvature = slope-along, curvature+float64(bend*rows[0].stiffness)
			}
		}
	}
	return slope, curvature
}
