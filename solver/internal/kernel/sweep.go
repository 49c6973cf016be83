package kernel

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// solveContacts is the sweep with bias, before the bodies move: it finds
// velocities that close no more than each gap, and that push overlaps out.
//
//lanes:kernel SolveContacts
//lanes:overlap
func solveContacts(c *ContactBatch, lane int, velocities []Velocity, displacements []Displacement, p *Params) {
	c.measureGaps(lane, &displacements[c.a[lane]], &displacements[c.b[lane]])
	a, b := &velocities[c.a[lane]], &velocities[c.b[lane]]
	linear, angular := c.relative(lane, a.Linear, a.Angular, b.Linear, b.Angular)
	normalImpulse := c.solveNormal(lane, c.normalMotion(lane, linear, angular), true, p)
	linear, angular = c.normalWrench(lane, normalImpulse)
	c.apply(lane, a, b, linear, angular)
}

// relaxContacts is the sweep after they move: it takes back the speed that
// push-out gave, so that correcting an error adds no energy, and solves friction.
//
//lanes:kernel RelaxContacts
//lanes:overlap
func relaxContacts(c *ContactBatch, lane int, velocities []Velocity, p *Params) {
	a, b := &velocities[c.a[lane]], &velocities[c.b[lane]]
	linear, angular := c.relative(lane, a.Linear, a.Angular, b.Linear, b.Angular)
	normalImpulse := c.solveNormal(lane, c.normalMotion(lane, linear, angular), false, p)

	f, limit := &c.friction, c.bearLoad(lane, p)
	old := f.impulse.At(lane)
	frictionImpulse := f.solve(lane, f.after(lane, c.frictionMotion(lane, linear, angular), normalImpulse), old, limit)
	f.impulse.Set(lane, frictionImpulse)

	linear, angular = c.wrench(lane, normalImpulse, frictionImpulse.Sub(old))
	c.apply(lane, a, b, linear, angular)
}

// bearLoad counts a sweep's normal impulses as delivered, and returns friction's limit.
func (c *ContactBatch) bearLoad(lane int, p *Params) (limit float32) {
	var load float32
	for k := range store.MaxPoints {
		impulse := c.points[k].impulse[lane]
		if impulse > 0 || c.points[k].gap[lane] <= 0 {
			limit += c.friction.pointLimit[lane]
		}
		load += impulse
	}
	limit += float32(c.friction.coefficient[lane] * load)
	c.delivered[lane] += float32(load * p.SweepShare)
	return limit
}

// measureGaps advances the gaps linearly by the bodies' displacements in this step.
func (c *ContactBatch) measureGaps(lane int, a, b *Displacement) {
	linear, angular := c.relative(lane, a.Linear, a.Angular, b.Linear, b.Angular)
	moved := c.normalMotion(lane, linear, angular)
	for k := range store.MaxPoints {
		point := &c.points[k]
		point.gap[lane] = point.startGap[lane] + point.speed(lane, moved)
	}
}

// solveNormal is projected Gauss-Seidel on the normal rows, and returns the sum of
// what it added. With effective mass m, mass scale s and over-relaxation w:
//
//	λ′ = max(s (λ − w m (J v + bias + compliance λ)), 0)
//
// A gap C > 0 is speculative: bias = C / h and s = 1, so it may just close. In an
// overlap, bias = rate C, and s = 1 / (1 + γ) unless the row is a spring. This is
// the soft step of Catto's "Solver2D", except that MaxPushOut limits the speed and
// not the bias, which would limit the load that a contact can bear:
//
//	λ′ ≤ λ + w m (MaxPushOut − J v)
//
// Without useBias, only a spring has a bias.
func (c *ContactBatch) solveNormal(lane int, motion vec.V3, useBias bool, p *Params) (added vec.V3) {
	rate, compliance, overlapScale := c.rate[lane], c.compliance[lane], float32(1)
	switch {
	case compliance > 0:
	case useBias:
		overlapScale = 1 / (1 + rigidSoftness(rate, p))
	default:
		rate = 0
	}
	for k := range store.MaxPoints {
		point := &c.points[k]
		gap, old := point.gap[lane], point.impulse[lane]
		bias, massScale := float32(gap*p.PerSub), float32(1)
		if gap < 0 {
			bias, massScale = vec.Max(float32(gap*rate), -c.maxBias[lane]), overlapScale
		}
		// Only the last products wait for the row before.
		mass, speed := point.mass[lane]*p.OverRelaxation, point.speed(lane, motion)
		gain := massScale * mass
		impulse := float32(massScale*old) - float32(gain*(bias+float32(compliance*old))) - float32(gain*speed)
		if useBias {
			impulse = vec.Min(impulse, old+float32(mass*c.maxPushOut[lane])-float32(mass*speed))
		}
		impulse = vec.Max(impulse, 0)
		point.impulse[lane] = impulse
		motion = motion.AddScaled(point.response.At(lane), impulse-old)
		added = added.Add(point.wrench(lane, impulse-old))
	}
	return added
}
