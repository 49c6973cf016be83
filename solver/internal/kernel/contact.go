package kernel

import (
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

// Contact is what the solver keeps of a manifold between steps.
type Contact struct {
	A, B                    contact.BodyID
	Friction, FrictionForce float32 // coefficient, and newtons for each point
	Bounce, BounceVelocity  float32
	ERP, CFM                float32 // a negative ERP asks for the world's
	Motion                  vec.V3  // the slip of A over B that friction aims for
	Rolling                 float32

	// The last step's outcome, on A in world axes.
	Drag    vec.V3  // friction force
	Twist   float32 // friction torque about the normal
	Roll    vec.V3  // torque of rolling resistance
	Impulse float32 // along the normal, over the whole step
}

// ContactBatch is eight manifolds, prepared for sweeping.
//
// A manifold's points share a normal, so only six relative motions matter,
// all taken at its centre. Three press on the points: along the normal, and
// rocking about each tangent. Three rub: along each tangent, and twisting
// about the normal. A sweep reads these six from the bodies once, solves all
// seven rows among them, and gives the bodies the sum.
type ContactBatch struct {
	ID   [vec.Lanes]contact.ID
	a, b [vec.Lanes]Slot

	normal, tangent1, tangent2 vec.V3s
	armA, armB                 vec.V3s
	inertiaA, inertiaB         vec.Sym3s // inverse
	rate, compliance           vec.Floats
	points                     [contact.MaxPoints]point

	rubbing   rubbing
	delivered vec.Floats // normal impulse so far in the step

	bounce, impactSpeed vec.Floats // see expectImpact
	Impacts             vec.Ints   // 1 where Prepare expects an impact, or Bounce played a lively one
	rolling             vec.Floats
	rollImpulse         vec.V3s
}

// point is one normal row.
type point struct {
	lever1, lever2 vec.Floats // its speed for each rad/s of rocking
	response       vec.V3s    // pressing motion for each unit of impulse
	mass           vec.Floats // zero for an absent point
	startGap, gap  vec.Floats // as the step and the substep began
	impulse        vec.Floats
}

// speed returns how fast the point opens, given the pressing motion.
func (p *point) speed(lane int, pressing vec.V3) float32 {
	return pressing.X + (float32(p.lever1[lane]*pressing.Y) + float32(p.lever2[lane]*pressing.Z))
}

// wrench returns an impulse at the point as one at the centre.
func (p *point) wrench(lane int, impulse float32) vec.V3 {
	return vec.V3{X: impulse, Y: float32(p.lever1[lane] * impulse), Z: float32(p.lever2[lane] * impulse)}
}

// relative returns A's motion less B's, at the centre in world axes.
func (c *ContactBatch) relative(lane int, linearA, angularA, linearB, angularB vec.V3) (linear, angular vec.V3) {
	atA := linearA.Add(angularA.Cross(c.armA.At(lane)))
	atB := linearB.Add(angularB.Cross(c.armB.At(lane)))
	return atA.Sub(atB), angularA.Sub(angularB)
}

func (c *ContactBatch) pressingOf(lane int, linear, angular vec.V3) vec.V3 {
	return vec.V3{X: c.normal.At(lane).Dot(linear), Y: c.tangent1.At(lane).Dot(angular), Z: c.tangent2.At(lane).Dot(angular)}
}

func (c *ContactBatch) rubbingOf(lane int, linear, angular vec.V3) vec.V3 {
	return vec.V3{X: c.tangent1.At(lane).Dot(linear), Y: c.tangent2.At(lane).Dot(linear), Z: c.normal.At(lane).Dot(angular)}
}

// pressWrench turns pressing impulses into world axes.
func (c *ContactBatch) pressWrench(lane int, press vec.V3) (linear, angular vec.V3) {
	return c.normal.At(lane).Scale(press.X), c.tangent1.At(lane).Scale(press.Y).AddScaled(c.tangent2.At(lane), press.Z)
}

// wrench turns pressing and rubbing impulses into world axes.
func (c *ContactBatch) wrench(lane int, press, rub vec.V3) (linear, angular vec.V3) {
	linear, angular = c.pressWrench(lane, press)
	linear = linear.AddScaled(c.tangent1.At(lane), rub.X).AddScaled(c.tangent2.At(lane), rub.Y)
	return linear, angular.AddScaled(c.normal.At(lane), rub.Z)
}

// turnOfA returns the spin that an impulse at the centre gives to A.
func (c *ContactBatch) turnOfA(lane int, linear, angular vec.V3) vec.V3 {
	return c.inertiaA.At(lane).Apply(c.armA.At(lane).Cross(linear).Add(angular))
}

func (c *ContactBatch) turnOfB(lane int, linear, angular vec.V3) vec.V3 {
	return c.inertiaB.At(lane).Apply(c.armB.At(lane).Cross(linear).Add(angular))
}

// apply gives an impulse at the centre to A, and its opposite to B. A body
// that cannot be pushed is shared between workers, so it is never written.
func (c *ContactBatch) apply(lane int, a, b *Velocity, linear, angular vec.V3) {
	if a.InvMass > 0 {
		a.Linear = a.Linear.AddScaled(linear, a.InvMass)
		a.Angular = a.Angular.Add(c.turnOfA(lane, linear, angular))
	}
	if b.InvMass > 0 {
		b.Linear = b.Linear.Sub(linear.Scale(b.InvMass))
		b.Angular = b.Angular.Sub(c.turnOfB(lane, linear, angular))
	}
}
