package kernel

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

const (
	// impactPasses lets the points of a flat landing share the impact evenly.
	impactPasses = 6
	// HighRestitution is the least bounce whose impact is worth passing on by another
	// sweep. The ordinary sweeps pass on a duller one almost as truly.
	HighRestitution = 0.25
)

// expectImpact sets the approach speed above which Bounce takes a contact.
// Besides bouncy contacts it takes those that close by much of a body's radius
// in one step: a single sweep would share such an impact unevenly, and spin the body.
// Only a contact of high restitution waits for an impact that is not yet on its way.
func (c *ContactBatch) expectImpact(lane int, surface *store.Surface, motion vec.V3, radius float32, p *Params) Needs {
	speed := surface.BounceVelocity
	if surface.Bounce == 0 {
		speed = 0.5 * radius / p.UsualStep
	}
	c.bounce[lane], c.impactSpeed[lane] = surface.Bounce, speed
	switch {
	case surface.Bounce >= HighRestitution:
		return NeedsBounce | NeedsRebounce
	case c.fastestApproach(lane, motion) > speed && (surface.Bounce > 0 || c.compliance[lane] == 0):
		return NeedsBounce
	}
	return 0
}

func (c *ContactBatch) fastestApproach(lane int, motion vec.V3) (fastest float32) {
	speeds := c.speeds(lane, store.MaxPoints, motion)
	for k := range store.MaxPoints {
		if c.points[k].mass[lane] > 0 {
			fastest = vec.Max(fastest, -speeds[k])
		}
	}
	return fastest
}

// bounce plays out the impacts that fall within the coming substep, one pair
// of bodies at a time. Repeating it passes an impact down a row of balls.
//
// A point that approaches at speed a, across a gap g, meets at t = g / a. There
// it gets the speed of rebound. The bodies keep their old
// velocities until t, so their displacements lose (v′ − v) t.
//
// Impacts act on the free velocities. The warm-started ones are only a guess,
// and a bounce off a wrong guess would add energy.
//
//lanes:kernel Bounce
func bounce(c *ContactBatch, lane int, velocities []Velocity, free []FreeVelocity, displacements []Displacement, p *Params) {
	c.Needs[lane] &^= Bounced
	if c.Needs[lane]&NeedsBounce == 0 || c.bounce[lane] < p.LeastBounce {
		return
	}
	freeA, freeB := &free[c.a[lane]], &free[c.b[lane]]
	linear, angular := c.relative(lane, freeA.Linear, freeA.Angular, freeB.Linear, freeB.Angular)
	hit := meeting{motion: c.normalMotion(lane, linear, angular)}
	if c.fastestApproach(lane, hit.motion) <= c.impactSpeed[lane] {
		return
	}
	a, b := &velocities[c.a[lane]], &velocities[c.b[lane]]
	hit.fall = closingAcceleration(c.normal.At(lane), a, b, p)
	c.findMeeting(lane, &hit, velocities, displacements, p)
	if hit.delay == p.Substep {
		return
	}
	c.resolveMeeting(lane, &hit)
	f := &c.friction
	hit.slip = c.frictionMotion(lane, linear, angular)
	frictionImpulse := f.solve(lane, store.MaxPoints, f.after(lane, store.MaxPoints, hit.slip, hit.normalImpulse), vec.V3{}, hit.slideLimit, 1)
	c.playMeeting(lane, &hit, frictionImpulse, vec.Splat(a.InvMass), vec.Splat(b.InvMass), velocities, free, displacements, p)
}

// meeting is one impact.
type meeting struct {
	motion, slip      vec.V3  // the normal and friction motions of the free velocities
	fall              float32 // see closingAcceleration
	masses, targets   [store.MaxPoints]float32
	delay, slideLimit float32
	normalImpulse     vec.V3
}

// findMeeting finds the points that meet. If none does, the delay is the whole substep.
func (c *ContactBatch) findMeeting(lane int, hit *meeting, velocities []Velocity, displacements []Displacement, p *Params) {
	a, b := &velocities[c.a[lane]], &velocities[c.b[lane]]
	guessedLinear, guessedAngular := c.relative(lane, a.Linear, a.Angular, b.Linear, b.Angular)
	guessed := c.normalMotion(lane, guessedLinear, guessedAngular)
	c.measureGaps(lane, store.MaxPoints, &displacements[c.a[lane]], &displacements[c.b[lane]])
	hit.delay = p.Substep
	for k := range store.MaxPoints {
		point := &c.points[k]
		approach := -point.speed(lane, hit.motion)
		when := vec.Max(point.gap[lane], 0) / approach
		resting := -point.speed(lane, guessed) < 0.5*approach // its force already holds it
		if approach > c.impactSpeed[lane] && when < p.Substep && !resting {
			hit.masses[k], hit.targets[k] = point.mass[lane], rebound(c.bounce[lane], approach, hit.fall, when, p)
			hit.slideLimit += c.friction.pointLimit[lane]
			hit.delay = vec.Min(hit.delay, when)
		}
	}
}

// resolveMeeting finds the normal impulses, and the friction that they allow.
func (c *ContactBatch) resolveMeeting(lane int, hit *meeting) {
	c.Needs[lane] |= Bounced
	hit.normalImpulse = c.impact(lane, hit.motion, &hit.masses, &hit.targets)
	hit.slideLimit += float32(c.friction.coefficient[lane] * hit.normalImpulse.X)
}

// playMeeting applies the impulses to bodies of these inverse masses along each world axis.
func (c *ContactBatch) playMeeting(lane int, hit *meeting, frictionImpulse, invMassA, invMassB vec.V3, velocities []Velocity, free []FreeVelocity, displacements []Displacement, p *Params) {
	linear, angular := c.wrench(lane, hit.normalImpulse, frictionImpulse)
	linearA, spinA := linear.Mul(invMassA), spin(lane, store.MaxPoints, &c.inertiaA, &c.armA, linear, angular)
	linearB, spinB := linear.Mul(invMassB.Neg()), spin(lane, store.MaxPoints, &c.inertiaB, &c.armB, linear, angular).Neg()

	f, motion := &c.friction, hit.motion
	motion.X -= float32(hit.fall * (hit.delay - float32(0.5*p.Substep))) // as in rebound
	work := hit.normalImpulse.Dot(motion) + frictionImpulse.Dot(hit.slip.Sub(vec.V3{X: f.slip1[lane], Y: f.slip2[lane]}))
	changeLinear, changeAngular := c.relative(lane, linearA, spinA, linearB, spinB)
	scale := dissipativeScale(work, linear.Dot(changeLinear)+angular.Dot(changeAngular))
	c.delivered[lane] += float32(scale * hit.normalImpulse.X)
	slotA, slotB := c.a[lane], c.b[lane]
	if a := &velocities[slotA]; a.InvMass > 0 {
		applyImpact(a, &free[slotA], &displacements[slotA], linearA.Scale(scale), spinA.Scale(scale), hit.delay)
	}
	if b := &velocities[slotB]; b.InvMass > 0 {
		applyImpact(b, &free[slotB], &displacements[slotB], linearB.Scale(scale), spinB.Scale(scale), hit.delay)
	}
}

// dissipativeScale returns the largest share s of an impulse λ, up to all of it,
// that adds no energy. Newton's law alone may add some, with friction or with
// several points. It takes λᵀJ v and λᵀK λ:
//
//	ΔE = s λᵀJ v + ½ s² λᵀK λ ≤ 0
func dissipativeScale(work, quadratic float32) float32 {
	return vec.Clamp(-2*work/vec.Max(quadratic, vec.Tiny), 0, 1)
}

// closingAcceleration is how fast gravity speeds up two bodies' approach.
func closingAcceleration(normal vec.V3, a, b *Velocity, p *Params) (fall float32) {
	if a.InvMass > 0 {
		fall -= normal.Dot(p.Gravity)
	}
	if b.InvMass > 0 {
		fall += normal.Dot(p.Gravity)
	}
	return fall
}

// rebound is Newton's law of restitution, v′ = e a. A substep's velocities are
// those of its middle, so under the closing acceleration g both are moved to the
// time of impact t. Without that, each bounce would gain a little and never end.
//
//	v′ = e (a + g (t − h/2)) + g (t − h/2)
func rebound(restitution, approach, fall, when float32, p *Params) float32 {
	gained := float32(fall * (when - float32(0.5*p.Substep)))
	speed := float32(restitution * (approach + gained))
	if speed <= vec.Abs(fall)*p.Substep {
		return 0 // it would be down again at once
	}
	return speed + gained
}

// impact returns the normal impulses that give each point its target speed.
func (c *ContactBatch) impact(lane int, motion vec.V3, masses, targets *[store.MaxPoints]float32) (normalImpulse vec.V3) {
	var impulses [store.MaxPoints]float32
	speeds := c.speeds(lane, store.MaxPoints, motion)
	for range impactPasses {
		for k := range store.MaxPoints {
			impulse := vec.Max(impulses[k]+float32(masses[k]*(targets[k]-speeds[k])), 0)
			for other := range store.MaxPoints {
				speeds[other] += float32(c.coupling(other, k)[lane] * (impulse - impulses[k]))
			}
			impulses[k] = impulse
		}
	}
	for k := range store.MaxPoints {
		normalImpulse = normalImpulse.Add(c.points[k].wrench(lane, impulses[k]))
	}
	return normalImpulse
}

// applyImpact changes a body's velocity as of delay seconds into the substep. The
// free velocity changes too, so that warm starting does not repeat the impact.
func applyImpact(v *Velocity, free *FreeVelocity, moved *Displacement, linear, angular vec.V3, delay float32) {
	v.Linear, v.Angular = v.Linear.Add(linear), v.Angular.Add(angular)
	free.Linear, free.Angular = free.Linear.Add(linear), free.Angular.Add(angular)
	moved.Linear, moved.Angular = moved.Linear.AddScaled(linear, -delay), moved.Angular.AddScaled(angular, -delay)
}
