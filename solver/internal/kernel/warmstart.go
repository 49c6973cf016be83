package kernel

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// warmStart applies the last step's forces for the first substep.
//
//lanes:kernel WarmStart
func warmStart(c *ContactBatch, lane int, velocities []Velocity) {
	linear, angular := c.totalWrench(lane)
	c.apply(lane, store.MaxPoints, &velocities[c.a[lane]], &velocities[c.b[lane]], linear, angular)
}

// totalWrench returns the sum of the rows' impulses, at the centre in world axes.
func (c *ContactBatch) totalWrench(lane int) (linear, angular vec.V3) {
	var normalImpulse vec.V3
	for k := range store.MaxPoints {
		normalImpulse = normalImpulse.Add(c.points[k].wrench(lane, c.points[k].impulse[lane]))
	}
	linear, angular = c.wrench(lane, normalImpulse, c.friction.impulse.At(lane))
	return linear, angular.Add(c.rollImpulse.At(lane))
}

// storeContacts keeps the last substep's impulses as forces, to start the next step.
//
//lanes:kernel StoreContacts
//lanes:prefetch manifolds contacts
func storeContacts(c *ContactBatch, lane int, manifolds []store.Manifold, contacts []store.ContactConstraint, p *Params) {
	if c.ID[lane] == 0 {
		return // several workers may have spare lanes at once
	}
	m, constraint := &manifolds[c.ID[lane]], &contacts[c.ID[lane]]
	for k := range store.MaxPoints {
		m.NormalForce[k] = cached(m.NormalForce[k], c.points[k].impulse[lane], p)
	}
	impulse := c.friction.impulse.At(lane)
	slide := c.tangent1.At(lane).Scale(impulse.X).AddScaled(c.tangent2.At(lane), impulse.Y)
	constraint.Friction = cachedVector(constraint.Friction, slide, p)
	constraint.TwistFriction = cached(constraint.TwistFriction, impulse.Z, p)
	constraint.Rolling = cachedVector(constraint.Rolling, c.rollImpulse.At(lane), p)
	constraint.Impulse = c.delivered[lane]
}
