package kernel

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// A general joint has six rows, which it builds in each substep. The last three are axes 3, 2 and 1, and any
// that are locked come before those that are free. A row that it lacks has no Jacobian.
const firstAxisRow = jointRows - store.JointAxes

// GeneralBatch is eight general joints, prepared for sweeping.
type GeneralBatch struct {
	ID   [vec.Lanes]store.JointID
	a, b [vec.Lanes]store.Slot

	linearSum, angularSum vec.V3s   // impulse on A so far in the step
	inertiaA, inertiaB    vec.Sym3s // inverse
	rows                  [jointRows]row
	axes                  [store.JointAxes]generalDrive // by row

	// K, with its locked rows factorized. Under a free row is the Schur complement.
	lower    [jointRows][jointRows - 1]vec.Floats
	invPivot [jointRows]vec.Floats

	// What the loads add to the velocities in a substep.
	linearGain, angularGainA, angularGainB vec.V3s

	// Sizes of impulses: the most that a step may pass on, and the earlier substeps' sum.
	maxLinear, maxAngular     vec.Floats
	linearSpent, angularSpent vec.Floats
	overloaded, broken        vec.Ints // 1 if the last sweep cut the impulses; if a substep ended so
}

// generalDrive is a drive with a spring, and stops that may bounce.
type generalDrive struct {
	drive
	locked, softStops           vec.Floats // 1 or 0; the latter if they are springs of their own
	springBias, springStiffness vec.Floats // the latter is one over its compliance
	lowRebound, highRebound     vec.Floats // speed with which to leave a stop
}

// positions returns those of axes 1 to 3 when the rows were last built.
func (g *GeneralBatch) positions(lane int) [store.JointAxes]float32 {
	return [...]float32{g.axes[2].position[lane], g.axes[1].position[lane], g.axes[0].position[lane]}
}

// loadGeneralJoints readies a batch for the step's first BuildGeneralJoints.
//
//lanes:kernel LoadGeneralJoints
func loadGeneralJoints(g *GeneralBatch, lane int, joints []store.JointConstraint, generals []store.GeneralJoint, states []store.BodyState, slots []store.Slot, free []FreeVelocity, p *Params) {
	constraint, general := &joints[g.ID[lane]], &generals[g.ID[lane]]
	g.a[lane], g.b[lane] = slots[constraint.A], slots[constraint.B]
	g.inertiaA.Set(lane, vec.Sym3{})
	g.inertiaB.Set(lane, vec.Sym3{})
	g.linearSum.Set(lane, vec.V3{})
	g.angularSum.Set(lane, vec.V3{})
	for k := range jointRows {
		g.rows[k].setJacobian(lane, jacobian{})
		g.rows[k].impulse[lane] = constraint.RowForce[k] * p.Substep
	}
	g.axes[2].position[lane], g.axes[1].position[lane], g.axes[0].position[lane] = constraint.Angle[0], constraint.Angle[1], general.Angle3

	a, b, freeA, freeB := &states[constraint.A], &states[constraint.B], &free[g.a[lane]], &free[g.b[lane]]
	g.linearGain.Set(lane, freeA.Linear.Sub(a.Velocity).Sub(freeB.Linear.Sub(b.Velocity)))
	g.angularGainA.Set(lane, freeA.Angular.Sub(a.Spin))
	g.angularGainB.Set(lane, freeB.Angular.Sub(b.Spin))

	most := func(limit float32) float32 {
		if limit > 0 {
			return vec.Min(limit*p.Step, vec.Huge)
		}
		return vec.Huge
	}
	g.maxLinear[lane], g.maxAngular[lane] = most(general.BreakForce), most(general.BreakTorque)
	g.linearSpent[lane], g.angularSpent[lane], g.overloaded[lane], g.broken[lane] = 0, 0, 0, 0
}

// storeGeneralJoints keeps the impulses as forces, and tells which joints broke.
//
//lanes:kernel StoreGeneralJoints
func storeGeneralJoints(g *GeneralBatch, lane int, joints []store.JointConstraint, generals []store.GeneralJoint, p *Params) {
	if g.ID[lane] == 0 {
		return // several workers may have spare lanes at once
	}
	constraint, general, positions := &joints[g.ID[lane]], &generals[g.ID[lane]], g.positions(lane)
	last := g.wrench(lane)
	for k := range jointRows {
		constraint.RowForce[k] = cached(constraint.RowForce[k], g.rows[k].impulse[lane], p)
	}
	constraint.Force = g.linearSum.At(lane).Add(last.linear).Scale(1 / p.Step)
	constraint.Torque = g.angularSum.At(lane).Add(last.angularA).Scale(1 / p.Step)
	_, angular := g.sizes(lane, g.impulses(lane))
	constraint.Angle, general.Angle3 = [2]float32{positions[0], positions[1]}, positions[2]
	general.AnchorTorque, general.Broken = angular*p.PerSub, g.broken[lane]|g.overloaded[lane]
}

// wrench returns the sum of the rows' impulses.
func (g *GeneralBatch) wrench(lane int) (sum jacobian) {
	for k := range jointRows {
		sum.add(g.rows[k].jacobian(lane), g.rows[k].impulse[lane])
	}
	return sum
}

func (g *GeneralBatch) apply(lane int, a, b *Velocity, impulse *jacobian) {
	if a.InvMass > 0 {
		a.Linear = a.Linear.AddScaled(impulse.linear, a.InvMass)
		a.Angular = a.Angular.Add(g.inertiaA.At(lane).Apply(impulse.angularA))
	}
	if b.InvMass > 0 {
		b.Linear = b.Linear.Sub(impulse.linear.Scale(b.InvMass))
		b.Angular = b.Angular.Sub(g.inertiaB.At(lane).Apply(impulse.angularB))
	}
}

func (g *GeneralBatch) impulses(lane int) (impulses [jointRows]float32) {
	for k := range jointRows {
		impulses[k] = g.rows[k].impulse[lane]
	}
	return impulses
}

// sizes returns how large the rows' linear impulse is, and their angular one
// about the anchor.
func (g *GeneralBatch) sizes(lane int, impulses [jointRows]float32) (linear, angular float32) {
	var slides, turns vec.V3
	for k := range jointRows {
		if r := g.rows[k].jacobian(lane); r.isSlide() {
			slides = slides.AddScaled(r.linear, impulses[k])
		} else {
			turns = turns.AddScaled(r.angularA, impulses[k])
		}
	}
	return slides.Len(), turns.Len()
}

// Spend counts a substep's impulses against the most that the step may pass on.
func (g *GeneralBatch) Spend(lane int, impulses [jointRows]float32) {
	linear, angular := g.sizes(lane, impulses)
	g.linearSpent[lane] += linear
	g.angularSpent[lane] += angular
}

// Bearable returns the share of a substep's impulses that a joint can still pass on.
// Under 1, it breaks. The limit holds for the whole step, so it does not depend on the
// number of substeps, and a blow takes no more from a body than the force times the step.
func (g *GeneralBatch) Bearable(lane int, impulses [jointRows]float32) float32 {
	linear, angular := g.sizes(lane, impulses)
	share := func(size, most, spent float32) float32 {
		if left := vec.Max(most-spent, 0); size > left {
			return left / size
		}
		return 1
	}
	return vec.Min(share(linear, g.maxLinear[lane], g.linearSpent[lane]), share(angular, g.maxAngular[lane], g.angularSpent[lane]))
}
