package kernel

import (
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

// push is the sweep before a drift: it finds velocities that close no more
// than each gap, and that push overlaps out.
//
//lanes:kernel Push
//lanes:overlap
func push(c *ContactBatch, lane int, velocities []Velocity, moves []Move, p *Params) {
	c.measureGaps(lane, &moves[c.a[lane]], &moves[c.b[lane]])
	a, b := &velocities[c.a[lane]], &velocities[c.b[lane]]
	linear, angular := c.relative(lane, a.Linear, a.Angular, b.Linear, b.Angular)
	press := c.press(lane, c.pressingOf(lane, linear, angular), c.rate[lane], 1/(1+give(c.rate[lane], p)), p)
	linear, angular = c.pressWrench(lane, press)
	c.apply(lane, a, b, linear, angular)
}

// relax is the sweep after a drift: it takes back the speed that push-out
// gave, so that correcting an error adds no energy, and solves friction.
//
//lanes:kernel Relax
//lanes:overlap
func relax(c *ContactBatch, lane int, velocities []Velocity, p *Params) {
	a, b := &velocities[c.a[lane]], &velocities[c.b[lane]]
	linear, angular := c.relative(lane, a.Linear, a.Angular, b.Linear, b.Angular)
	var rate float32
	if c.compliance[lane] > 0 {
		rate = c.rate[lane] // a spring's push is real
	}
	press := c.press(lane, c.pressingOf(lane, linear, angular), rate, 1, p)

	r := &c.rubbing
	var load, slideLimit, twistLimit float32
	for k := range contact.MaxPoints {
		impulse := c.points[k].impulse[lane]
		limit := float32(r.coefficient[lane] * impulse)
		if impulse > 0 || c.points[k].gap[lane] <= 0 {
			limit += r.pointLimit[lane]
		}
		load += impulse
		slideLimit += limit
		twistLimit += float32(limit * r.radius[k][lane])
	}
	c.delivered[lane] += float32(load * p.SweepShare)
	old := r.impulse.At(lane)
	rub := r.solve(lane, r.after(lane, c.rubbingOf(lane, linear, angular), press), old, slideLimit, twistLimit)
	r.impulse.Set(lane, rub)

	linear, angular = c.wrench(lane, press, rub.Sub(old))
	c.apply(lane, a, b, linear, angular)
}

// measureGaps advances the gaps linearly by the bodies' moves in this step.
func (c *ContactBatch) measureGaps(lane int, a, b *Move) {
	linear, angular := c.relative(lane, a.Linear, a.Angular, b.Linear, b.Angular)
	moved := c.pressingOf(lane, linear, angular)
	for k := range contact.MaxPoints {
		point := &c.points[k]
		point.gap[lane] = point.startGap[lane] + point.speed(lane, moved)
	}
}

// press solves the normal rows in turn, and returns the sum of what it added.
// Overlaps open at rate; a rigid row keeps only the share kept of its impulse.
func (c *ContactBatch) press(lane int, motion vec.V3, rate, kept float32, p *Params) (added vec.V3) {
	compliance := c.compliance[lane]
	if compliance > 0 {
		kept = 1
	}
	for k := range contact.MaxPoints {
		point := &c.points[k]
		gap, old := point.gap[lane], point.impulse[lane]
		allowed, keep := float32(gap*p.PerSub), float32(1)
		if gap < 0 {
			allowed, keep = vec.Max(float32(gap*rate), -p.MaxPushOut), kept
		}
		// Only the last product waits for the row before.
		gain := keep * point.mass[lane] * p.OverRelaxation
		aim := float32(keep*old) - float32(gain*(allowed+float32(compliance*old)))
		impulse := vec.Max(aim-float32(gain*point.speed(lane, motion)), 0)
		point.impulse[lane] = impulse
		motion = motion.AddScaled(point.response.At(lane), impulse-old)
		added = added.Add(point.wrench(lane, impulse-old))
	}
	return added
}
