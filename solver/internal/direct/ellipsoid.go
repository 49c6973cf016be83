package direct

import (
	"math"

	"github.com/cubes/cubes/internal/vec"
)

// A Cone with Shares has an ellipsoid for its ball, of the radii r = Shares · Limit, and
// each of its rows has a compliance of its own. Its impulse is the point of the ellipsoid
// nearest to y, as those compliances measure. With t the multiplier of that projection,
// its stiffness while it slips is
//
//	B (1 − d dᵀ) B     Bᵢ² = rᵢ² / (Rᵢ rᵢ² + t)     d = unit(Bᵢ λᵢ / rᵢ²)

func (c *Cone) isEllipsoid() bool { return c.Shares != vec3{} }

// projection is an ellipsoid's impulse, with B and d if it slips.
type projection struct {
	impulse, scales, direction vec3
	slips                      bool
}

func (c *Cone) project(rows *[3]Row, y vec3) (p projection) {
	if c.Limit == 0 {
		return projection{slips: true}
	}
	radii, compliances := scale3(c.Shares, c.Limit), vec3{1 / rows[0].stiffness, 1 / rows[1].stiffness, 1 / rows[2].stiffness}
	impulse, t := vec.NearestInEllipsoid(y, compliances, radii)
	if t == 0 {
		return projection{impulse: y}
	}
	p.impulse, p.slips = impulse, true
	for i, r := range radii {
		p.scales[i] = r / math.Sqrt(float64(compliances[i]*r*r)+t)
		p.direction[i] = p.scales[i] * impulse[i] / (r * r)
	}
	p.direction = scale3(p.direction, 1/math.Sqrt(dot3(p.direction, p.direction)))
	return p
}

// startEllipsoid keeps the last impulses. If they slip, the first round takes them as fixed.
func (c *Cone) startEllipsoid(rows *[3]Row, slip float64) {
	const nearly = 0.999
	impulse := vec3{rows[0].Impulse, rows[1].Impulse, rows[2].Impulse}
	sticks := c.Limit > 0 && (slip < tolerance || !c.project(rows, scale3(impulse, 1/nearly)).slips)
	c.along, c.across, impulse = 0, 0, c.project(rows, impulse).impulse
	for i := range rows {
		rows[i].Active, rows[i].Impulse = sticks, impulse[i]
	}
}

func (c *Cone) isEllipsoidSettled(rows *[3]Row, slack float64) bool {
	off := c.project(rows, unclamped(rows)).impulse
	for i := range off {
		off[i] -= rows[i].Impulse
	}
	if rows[0].Active {
		slack *= 0.1
	}
	return dot3(off, off) <= slack*slack
}

func (c *Cone) evaluateEllipsoid(rows *[3]Row) (changed bool) {
	p := c.project(rows, unclamped(rows))
	changed = p.slips == rows[0].Active || p.slips && c.Limit+c.across > 0
	if c.direction, c.scales, c.along, c.across = p.direction, p.scales, 0, 0; p.slips && c.Limit > 0 {
		c.across = 1
	}
	for i := range rows {
		rows[i].Active, rows[i].Impulse = !p.slips, p.impulse[i]
	}
	return changed
}

// slopeOfEllipsoid is its part of System.slopeAt, where its rows would stick with y.
func (c *Cone) slopeOfEllipsoid(rows *[3]Row, y, change vec3) (slope, curvature float64) {
	p := c.project(rows, y)
	slope = -dot3(p.impulse, change)
	for i := range change {
		if !p.slips {
			p.scales[i] = math.Sqrt(rows[i].stiffness)
		}
		change[i] *= p.scales[i]
	}
	along := dot3(change, p.direction)
	return slope, dot3(change, change) - float64(along*along)
}
