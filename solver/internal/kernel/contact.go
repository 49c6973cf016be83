package kernel

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// ContactBatch is eight manifolds, prepared for sweeping.
//
// A manifold's points share a normal n, so only six relative motions matter, all
// taken at its centre. With tangents t₁ and t₂, and arms r from each centre of mass:
//
//	u = (vA + ωA × rA) − (vB + ωB × rB)     w = ωA − ωB
//	normal motion   = (n·u, t₁·w, t₂·w)     closing, and tilt about each tangent
//	friction motion = (t₁·u, t₂·u, n·w)     two slides, and twist
//
// A sweep reads these six from the bodies once, solves all seven rows among
// them, and gives the bodies the sum.
type ContactBatch struct {
	a, b               [vec.Lanes]store.Slot
	armA, armB         vec.V3s
	normal             vec.V3s
	relaxation         vec.Floats // see UnderRelax
	delivered          vec.Floats // normal impulse so far in the step
	tangent1, tangent2 vec.V3s

	inertiaA, inertiaB vec.Sym3s // inverse
	points             [store.MaxPoints]point
	couplings          [store.MaxPoints * (store.MaxPoints + 1) / 2]vec.Floats // see coupling
	friction           friction

	// What few contacts need comes last, so that sweeps do not load it.
	rate, compliance    vec.Floats
	maxPushOut, maxBias vec.Floats // m/s: the first limits a rigid row, and the second a spring
	ID                  [vec.Lanes]store.ContactID
	Needs               [vec.Lanes]Needs
	bounce, impactSpeed vec.Floats // see expectImpact
	rolling             vec.Floats
	rollImpulse         vec.V3s
	startArmB           vec.V3s    // see follow
	startLoad           vec.Floats // see measureContacts
}

// Needs is a set of what a contact needs besides the simplest sweeps.
type Needs int32

// Prepare sets all but Bounced, which Bounce sets where it played an impact.
const (
	NeedsPoints Needs = 1 << iota // it has more than one
	NeedsRoll
	NeedsFollow
	NeedsBounce
	NeedsRebounce // its restitution is high
	Bounced
)

// point is one normal row.
type point struct {
	lever1, lever2 vec.Floats // its speed for each rad/s of tilt
	mass           vec.Floats // effective; zero for an absent point
	startGap, gap  vec.Floats // as the step and the substep began
	impulse        vec.Floats
}

// speed returns how fast the point opens, given the normal motion.
func (p *point) speed(lane int, motion vec.V3) float32 {
	return motion.X + (float32(p.lever1[lane]*motion.Y) + float32(p.lever2[lane]*motion.Z))
}

// wrench returns an impulse at the point as one at the centre.
func (p *point) wrench(lane int, impulse float32) vec.V3 {
	return vec.V3{X: impulse, Y: float32(p.lever1[lane] * impulse), Z: float32(p.lever2[lane] * impulse)}
}

// speeds returns how fast each point opens. A single one is at the centre.
func (c *ContactBatch) speeds(lane int, points int, motion vec.V3) (speeds [store.MaxPoints]float32) {
	speeds[0] = motion.X
	for k := 0; k < points && points > 1; k++ {
		speeds[k] = c.points[k].speed(lane, motion)
	}
	return speeds
}

// coupling returns K between two points: the speed of one for a unit impulse at the
// other. The diagonal comes last, since sweeps do not use it.
func (c *ContactBatch) coupling(j, k int) *vec.Floats {
	if j == k {
		return &c.couplings[len(c.couplings)-1-k]
	}
	return &c.couplings[max(j, k)*(max(j, k)-1)/2+min(j, k)]
}

// relative returns A's motion less B's, at the centre in world axes.
func (c *ContactBatch) relative(lane int, linearA, angularA, linearB, angularB vec.V3) (linear, angular vec.V3) {
	atA := linearA.Add(angularA.Cross(c.armA.At(lane)))
	atB := linearB.Add(angularB.Cross(c.armB.At(lane)))
	return atA.Sub(atB), angularA.Sub(angularB)
}

func (c *ContactBatch) normalMotion(lane int, linear, angular vec.V3) vec.V3 {
	return vec.V3{X: c.normal.At(lane).Dot(linear), Y: c.tangent1.At(lane).Dot(angular), Z: c.tangent2.At(lane).Dot(angular)}
}

func (c *ContactBatch) frictionMotion(lane int, linear, angular vec.V3) vec.V3 {
	return vec.V3{X: c.tangent1.At(lane).Dot(linear), Y: c.tangent2.At(lane).Dot(linear), Z: c.normal.At(lane).Dot(angular)}
}

// normalWrench turns normal impulses into world axes.
func (c *ContactBatch) normalWrench(lane int, normalImpulse vec.V3) (linear, angular vec.V3) {
	return c.normal.At(lane).Scale(normalImpulse.X), c.tangent1.At(lane).Scale(normalImpulse.Y).AddScaled(c.tangent2.At(lane), normalImpulse.Z)
}

// wrench turns normal and friction impulses into world axes.
func (c *ContactBatch) wrench(lane int, normalImpulse, frictionImpulse vec.V3) (linear, angular vec.V3) {
	linear, angular = c.normalWrench(lane, normalImpulse)
	linear = linear.AddScaled(c.tangent1.At(lane), frictionImpulse.X).AddScaled(c.tangent2.At(lane), frictionImpulse.Y)
	return linear, angular.AddScaled(c.normal.At(lane), frictionImpulse.Z)
}

// spin returns what an impulse at the centre gives to a body with that inertia and arm.
func spin(lane int, points int, inertia *vec.Sym3s, arm *vec.V3s, linear, angular vec.V3) vec.V3 {
	torque := arm.At(lane).Cross(linear)
	if points > 1 {
		torque = torque.Add(angular)
	}
	return inertia.At(lane).Apply(torque)
}

// apply gives an impulse at the centre to A, and its opposite to B. A body
// that is not dynamic is shared between workers, so it is never written.
func (c *ContactBatch) apply(lane int, points int, a, b *Velocity, linear, angular vec.V3) {
	if a.InvMass > 0 {
		a.Linear = a.Linear.AddScaled(linear, a.InvMass)
		a.Angular = a.Angular.Add(spin(lane, points, &c.inertiaA, &c.armA, linear, angular))
	}
	if b.InvMass > 0 {
		b.Linear = b.Linear.Sub(linear.Scale(b.InvMass))
		b.Angular = b.Angular.Sub(spin(lane, points, &c.inertiaB, &c.armB, linear, angular))
	}
}
