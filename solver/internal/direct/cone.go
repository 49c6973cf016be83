package direct

import "math"

// Cone is the limit on three rows of friction, whose impulse lies in a ball. Its
// radius is Coefficient times the manifold's load, and PointLimit for each point
// that touches. With y the impulse that would make it stick:
//
//	λ = y min(1, Limit / |y|)
//
// While it sticks, its rows are active. While it slips, its stiffness is
// Limit / (R |y|) across y, and none along it.
type Cone struct {
	Coefficient, PointLimit float64
	Limit                   float64
	// Shares, unless zero, makes the ball an ellipsoid. None of them may be zero then.
	Shares vec3

	scales        vec3 // B of an ellipsoid
	direction     vec3 // of y while it slips
	along, across float64
}

type vec3 = [3]float64

func dot3(a, b vec3) float64 { return float64(a[0]*b[0]) + float64(a[1]*b[1]) + float64(a[2]*b[2]) }

func scale3(a vec3, s float64) vec3 {
	return vec3{float64(a[0] * s), float64(a[1] * s), float64(a[2] * s)}
}

func unclamped(rows *[3]Row) vec3 {
	return vec3{rows[0].unclamped(), rows[1].unclamped(), rows[2].unclamped()}
}

// Start guesses the state from the rows' last impulses, and the speed of slip.
func (c *Cone) Start(rows *[3]Row, slip float64) {
	if c.isEllipsoid() {
		c.startEllipsoid(rows, slip)
		return
	}
	const nearly = 0.999
	impulse := vec3{rows[0].Impulse, rows[1].Impulse, rows[2].Impulse}
	size := math.Sqrt(dot3(impulse, impulse))
	c.direction, c.along, c.across = vec3{}, 0, 0
	sticks := c.Limit > 0 && (size < nearly*c.Limit || slip < tolerance)
	if !sticks && c.Limit > 0 {
		c.direction, c.across = scale3(impulse, 1/size), c.Limit/(slip+c.Limit/rows[0].stiffness)
	}
	for i := range rows {
		rows[i].Active = sticks
		if !sticks {
			rows[i].Impulse = c.Limit * c.direction[i]
		}
	}
}

// isSettled reports whether the cone's state suits the rows' speeds, to a hundredth
// of the limit.
func (c *Cone) isSettled(rows *[3]Row) bool {
	y := unclamped(rows)
	size, slack := math.Sqrt(dot3(y, y)), float64(0.01*c.Limit)+float64(tolerance*rows[0].Mass)
	if c.isEllipsoid() {
		return c.isEllipsoidSettled(rows, slack)
	}
	if rows[0].Active {
		return size <= c.Limit+float64(0.1*slack)
	}
	off := scale3(y, c.Limit/max(size, c.Limit, 1e-60))
	for i := range off {
		off[i] -= rows[i].Impulse
	}
	// What the damping along the slip held back is still owed.
	owed := c.along * dot3(c.direction, vec3{rows[0].change, rows[1].change, rows[2].change})
	return dot3(off, off)+float64(owed*owed) <= slack*slack
}

// evaluate sets the state and the impulses from the rows' speeds.
func (c *Cone) evaluate(rows *[3]Row) (changed bool) {
	if c.isEllipsoid() {
		return c.evaluateEllipsoid(rows)
	}
	y := unclamped(rows)
	size := math.Sqrt(dot3(y, y))
	sticks := size < c.Limit
	changed = sticks != rows[0].Active || !sticks && c.Limit+c.across > 0
	if c.along, c.across = 0, 0; !sticks && c.Limit > 0 {
		last := c.direction
		c.direction, c.across = scale3(y, 1/size), c.Limit*rows[0].stiffness/size
		// A slip that swings about is near to sticking, and Newton's step would overshoot.
		if !rows[0].Active && last != (vec3{}) {
			c.along = c.across * min(max(1-dot3(last, c.direction), 0), 1)
		}
	}
	for i := range rows {
		if rows[i].Active, rows[i].Impulse = sticks, y[i]; !sticks {
			rows[i].Impulse = c.Limit * c.direction[i]
		}
	}
	return changed
}

// slipRows returns a slipping cone's rows along and across its direction, which it
// completes as vec.V3.Tangents does.
func (c *Cone) slipRows(rows *[3]Row) (a, b [3]Vec6) {
	d := c.direction
	sign := math.Copysign(1, d[2])
	k := -1 / (sign + d[2])
	xy := float64(d[0] * d[1] * k)
	for i, axis := range [3]vec3{d, {1 + float64(sign*d[0]*d[0]*k), float64(sign * xy), float64(-sign * d[0])}, {xy, sign + float64(d[1]*d[1]*k), -d[1]}} {
		for j, share := range axis {
			if c.isEllipsoid() {
				share *= c.scales[j]
			}
			a[i].AddScaled(&rows[j].A, share)
			b[i].AddScaled(&rows[j].B, share)
		}
	}
	return a, b
}
