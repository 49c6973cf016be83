package kernel

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// prepare builds a manifold's rows at the present poses.
//
//lanes:kernel Prepare
//lanes:prefetch manifolds contacts
func prepare(c *ContactBatch, lane int, manifolds []store.Manifold, contacts []store.ContactConstraint, states []store.BodyState, slots []store.Slot, inertias []Inertia, p *Params) {
	m, constraint := &manifolds[c.ID[lane]], &contacts[c.ID[lane]]
	slotA, slotB := slots[constraint.A], slots[constraint.B]
	c.a[lane], c.b[lane] = slotA, slotB
	c.delivered[lane] = 0
	c.build(lane, m, constraint, &states[constraint.A], &states[constraint.B], &inertias[slotA], &inertias[slotB], p)
}

// build makes the rows, with the cached impulses.
func (c *ContactBatch) build(lane int, m *store.Manifold, constraint *store.ContactConstraint, a, b *store.BodyState, inertiaA, inertiaB *Inertia, p *Params) {
	surface, invMass := &constraint.Surface, inertiaA.Linear+inertiaB.Linear
	radius := c.locate(lane, m, a, b, inertiaB.Linear > inertiaA.Linear, surface.FrictionIsForce != 0)
	linear, angular := c.relative(lane, a.Velocity, a.Spin, b.Velocity, b.Spin)
	var needs Needs
	if shouldFollow(m.Flat != 0, a, b, linear, inertiaA.Linear, inertiaB.Linear, p) {
		needs = NeedsFollow
	}
	c.inertiaA.Set(lane, inertiaA.Angular)
	c.inertiaB.Set(lane, inertiaB.Angular)
	c.setSoftness(lane, inherit(surface.Softness, p), invMass, p)
	c.setEffectiveMass(lane, m.Count, invMass)

	for k := range store.MaxPoints {
		c.points[k].impulse[lane] = m.NormalForce[k] * p.Substep
	}
	c.friction.load(lane, constraint, c.tangent1.At(lane), c.tangent2.At(lane), p)
	needs |= c.expectImpact(lane, surface, c.normalMotion(lane, linear, angular), radius, p)
	needs |= c.measureLoad(lane, m, a, b, inertiaA.Linear, inertiaB.Linear, p)
	c.rolling[lane] = surface.Rolling
	c.rollImpulse.Set(lane, vec.V3{})
	if surface.Rolling > 0 {
		needs |= NeedsRoll
		c.rollImpulse.Set(lane, constraint.Rolling.Scale(p.Substep))
	}
	if m.Count > 1 {
		needs |= NeedsPoints
	}
	c.Needs[lane] = needs
}

// MaxMassRatio is the most by which one body may outweigh another in the sweeps.
const MaxMassRatio = 25

// measureLoad tells the direct solver's chooser which contacts to look at.
func (c *ContactBatch) measureLoad(lane int, m *store.Manifold, a, b *store.BodyState, invMassA, invMassB float32, p *Params) (needs Needs) {
	const leastStrain = 0.004
	normal, force := c.normal.At(lane), m.NormalForce[0]+m.NormalForce[1]+m.NormalForce[2]+m.NormalForce[3]
	// The heavier body presses if it is above, or coming on.
	arm, heavy, towardLight := c.armA.At(lane), b.Velocity, normal
	if invMassB > invMassA {
		arm, heavy, towardLight = c.armB.At(lane), a.Velocity, normal.Neg()
	}
	c.strain[lane] = 0
	if c.compliance[lane] > 0 {
		return 0
	}
	// A new contact has no force yet, but will bear at least about its body's weight.
	load := vec.Max(float32((invMassA+invMassB)*force), p.GravityLength)
	c.strain[lane] = p.Yield() * load / vec.Max(vec.Abs(arm.Dot(normal)), vec.Max(0.01*c.friction.radius[lane], vec.Tiny))
	if c.strain[lane] > leastStrain && m.Count > 0 {
		needs = Strained
	}
	least := vec.Min(invMassA, invMassB)
	if least > 0 && invMassA+invMassB > (MaxMassRatio+1)*least && heavy.AddScaled(p.Gravity, p.UsualStep).Dot(towardLight) > 0 {
		needs |= Outweighed
	}
	return needs
}

func (c *ContactBatch) setSoftness(lane int, given softness, invMass float32, p *Params) {
	soft, maxPushOut, maxBias := given.row(1, p), float32(vec.Huge), float32(vec.Huge)
	switch {
	case soft.compliance <= rigidSoftness(soft.rate, p)*invMass:
		soft.compliance, maxPushOut = 0, vec.Min(p.MaxPushOut, vec.Huge) // too stiff to be a spring
	case given.isUnderdamped(invMass, p):
		// It must give back what it took, so it has no limit. All its points may
		// bear on the end of a rod.
		soft = given.spring(store.MaxPoints*MaxLeverage*invMass, p)
	default:
		maxBias = p.MaxPushOut
	}
	c.rate[lane], c.compliance[lane], c.maxPushOut[lane], c.maxBias[lane] = soft.rate, soft.compliance, maxPushOut, maxBias
}
