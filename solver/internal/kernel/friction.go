package kernel

import (
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

// rubbing is a manifold's three friction rows: two slides and a twist.
type rubbing struct {
	fromPress, fromRock1, fromRock2 vec.V3s    // rubbing motion for each pressing impulse
	fromTwist1, fromTwist2          vec.Floats // sliding for each twisting impulse
	mass11, mass12, mass22          vec.Floats
	leastMass, twistMass            vec.Floats
	radius                          [contact.MaxPoints]vec.Floats // of each point from the centre
	coefficient, pointLimit         vec.Floats
	slip1, slip2                    vec.Floats
	impulse                         vec.V3s
}

// invert stores the inverse of the slides' response matrix.
func (r *rubbing) invert(lane int, k11, k12, k22 float32) {
	// Scaled to a trace of 1, so that no mass overflows the determinant.
	scale := 1 / vec.Max(k11+k22, vec.Tiny)
	k11, k12, k22 = float32(k11*scale), float32(k12*scale), float32(k22*scale)
	inverse := scale / vec.Max(float32(k11*k22)-float32(k12*k12), 1e-6)
	r.mass11[lane], r.mass12[lane], r.mass22[lane] = k22*inverse, -k12*inverse, k11*inverse
	r.leastMass[lane] = scale / vec.Max(vec.Max(k11, k22)+vec.Abs(k12), 0.5)
}

// after returns the rubbing motion once the pressing impulses have acted.
func (r *rubbing) after(lane int, motion, press vec.V3) vec.V3 {
	return motion.AddScaled(r.fromPress.At(lane), press.X).
		AddScaled(r.fromRock1.At(lane), press.Y).
		AddScaled(r.fromRock2.At(lane), press.Z)
}

// solve returns the impulses, within their limits, that best stop the motion
// which remains after the impulses old.
func (r *rubbing) solve(lane int, motion, old vec.V3, slideLimit, twistLimit float32) vec.V3 {
	twist := vec.Clamp(old.Z-float32(r.twistMass[lane]*motion.Z), -twistLimit, twistLimit)
	slip1 := motion.X - r.slip1[lane] + float32(r.fromTwist1[lane]*(twist-old.Z))
	slip2 := motion.Y - r.slip2[lane] + float32(r.fromTwist2[lane]*(twist-old.Z))

	x := old.X - (float32(r.mass11[lane]*slip1) + float32(r.mass12[lane]*slip2))
	y := old.Y - (float32(r.mass12[lane]*slip1) + float32(r.mass22[lane]*slip2))
	if float32(x*x)+float32(y*y) > slideLimit*slideLimit {
		// Sliding. One mass for all headings keeps the force against the slip.
		x, y = old.X-float32(r.leastMass[lane]*slip1), old.Y-float32(r.leastMass[lane]*slip2)
		scale := vec.Min(slideLimit/vec.Sqrt(float32(x*x)+float32(y*y)), 1)
		x, y = float32(x*scale), float32(y*scale)
	}
	return vec.V3{X: x, Y: y, Z: twist}
}

// roll resists rolling and spinning, in proportion to the load.
//
//lanes:kernel Roll
func roll(c *ContactBatch, lane int, velocities []Velocity) {
	if c.rolling[lane] == 0 {
		return
	}
	var load float32
	for k := range contact.MaxPoints {
		load += c.points[k].impulse[lane]
	}
	a, b := &velocities[c.a[lane]], &velocities[c.b[lane]]
	both := c.inertiaA.At(lane).Add(c.inertiaB.At(lane))
	spin := a.Angular.Sub(b.Angular)
	// The mass that stops the spin soonest by a torque straight against it.
	mass := spin.LenSq() / vec.Max(spin.Dot(both.Apply(spin)), vec.Tiny)
	old := c.rollImpulse.At(lane)
	impulse := limitLength(old.AddScaled(spin, -mass), c.rolling[lane]*load)
	c.rollImpulse.Set(lane, impulse)
	c.apply(lane, a, b, vec.V3{}, impulse.Sub(old))
}
