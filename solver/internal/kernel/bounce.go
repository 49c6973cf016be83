package kernel

import (
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

const (
	// impactPasses lets the points of a flat landing share the blow evenly.
	impactPasses = 6
	// lively is the least bounce whose blow is worth passing on by another
	// sweep. The ordinary sweeps pass on a duller one almost as truly.
	lively = 0.25
)

// expectImpact sets the approach speed above which Bounce takes a contact.
// Besides bouncy contacts it takes those that close by much of a body's radius
// in one step: a single sweep would share such a blow unevenly, and spin the body.
// Only a lively contact waits for a blow that is not yet on its way.
func (c *ContactBatch) expectImpact(lane int, kept *Contact, a, b *contact.Body, radius float32, p *Params) {
	speed := kept.BounceVelocity
	if kept.Bounce == 0 {
		speed = 0.5 * radius / p.Step
	}
	linear, angular := c.relative(lane, a.Velocity, a.Spin, b.Velocity, b.Spin)
	coming := c.fastestApproach(lane, c.pressingOf(lane, linear, angular)) > speed
	if !coming && kept.Bounce < lively || kept.Bounce == 0 && c.compliance[lane] > 0 {
		speed = vec.Huge
	}
	c.bounce[lane], c.impactSpeed[lane], c.Impacts[lane] = kept.Bounce, speed, 0
	if speed < vec.Huge {
		c.Impacts[lane] = 1
	}
}

func (c *ContactBatch) fastestApproach(lane int, pressing vec.V3) (fastest float32) {
	for k := range contact.MaxPoints {
		if point := &c.points[k]; point.mass[lane] > 0 {
			fastest = vec.Max(fastest, -point.speed(lane, pressing))
		}
	}
	return fastest
}

// bounce plays out the impacts that fall within the coming substep, one pair
// of bodies at a time. Repeating it passes a blow down a row of balls.
//
// Blows act on the free velocities. The warm-started ones are only a guess,
// and a bounce off a wrong guess would add energy.
//
//lanes:kernel Bounce
func bounce(c *ContactBatch, lane int, velocities []Velocity, free []Free, moves []Move, p *Params) {
	c.Impacts[lane] = 0
	threshold := c.impactSpeed[lane]
	if threshold >= vec.Huge {
		return
	}
	slotA, slotB := c.a[lane], c.b[lane]
	freeA, freeB := &free[slotA], &free[slotB]
	linear, angular := c.relative(lane, freeA.Linear, freeA.Angular, freeB.Linear, freeB.Angular)
	motion := c.pressingOf(lane, linear, angular)
	if c.fastestApproach(lane, motion) <= threshold {
		return
	}

	a, b := &velocities[slotA], &velocities[slotB]
	guessedLinear, guessedAngular := c.relative(lane, a.Linear, a.Angular, b.Linear, b.Angular)
	guessed := c.pressingOf(lane, guessedLinear, guessedAngular)
	c.measureGaps(lane, &moves[slotA], &moves[slotB])
	var masses, targets [contact.MaxPoints]float32
	var slideLimit float32
	delay := p.Substep
	for k := range contact.MaxPoints {
		point := &c.points[k]
		approach := -point.speed(lane, motion)
		when := vec.Max(point.gap[lane], 0) / approach
		resting := -point.speed(lane, guessed) < 0.5*approach // its force already holds it
		if approach > threshold && when < p.Substep && !resting {
			masses[k], targets[k] = point.mass[lane], float32(c.bounce[lane]*approach)
			slideLimit += c.rubbing.pointLimit[lane]
			delay = vec.Min(delay, when)
		}
	}
	if delay == p.Substep {
		return
	}
	if c.bounce[lane] >= lively {
		c.Impacts[lane] = 1
	}

	press := c.impact(lane, motion, &masses, &targets)
	r := &c.rubbing
	slideLimit += float32(r.coefficient[lane] * press.X)
	rub := r.solve(lane, r.after(lane, c.rubbingOf(lane, linear, angular), press), vec.V3{}, slideLimit, 0)
	c.delivered[lane] += press.X
	linear, angular = c.wrench(lane, press, rub)
	if a.InvMass > 0 {
		strike(a, freeA, &moves[slotA], linear.Scale(a.InvMass), c.turnOfA(lane, linear, angular), delay)
	}
	if b.InvMass > 0 {
		strike(b, freeB, &moves[slotB], linear.Scale(-b.InvMass), c.turnOfB(lane, linear, angular).Neg(), delay)
	}
}

// impact returns the pressing impulses that give each point its target speed.
func (c *ContactBatch) impact(lane int, motion vec.V3, masses, targets *[contact.MaxPoints]float32) (press vec.V3) {
	var impulses [contact.MaxPoints]float32
	for range impactPasses {
		for k := range contact.MaxPoints {
			point := &c.points[k]
			impulse := vec.Max(impulses[k]+float32(masses[k]*(targets[k]-point.speed(lane, motion))), 0)
			motion = motion.AddScaled(point.response.At(lane), impulse-impulses[k])
			impulses[k] = impulse
		}
	}
	for k := range contact.MaxPoints {
		press = press.Add(c.points[k].wrench(lane, impulses[k]))
	}
	return press
}

// strike changes a body's velocity as of delay seconds into the substep. The
// free velocity changes too, so that warm starting does not repeat the blow.
func strike(v *Velocity, free *Free, move *Move, linear, angular vec.V3, delay float32) {
	v.Linear, v.Angular = v.Linear.Add(linear), v.Angular.Add(angular)
	free.Linear, free.Angular = free.Linear.Add(linear), free.Angular.Add(angular)
	move.Linear, move.Angular = move.Linear.AddScaled(linear, -delay), move.Angular.AddScaled(angular, -delay)
}
