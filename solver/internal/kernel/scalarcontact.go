package kernel

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// ScalarContact is a contact that the vector kernels would get wrong. It has friction
// by direction or slip, presses along a locked axis, or may strike a body that has a lock
// or a gravity of its own. It is one lane of a batch that no sweep runs, and is solved alone.
type ScalarContact struct {
	batch      *ContactBatch
	lane       int
	lockA      store.Lock
	lockB      store.Lock
	fall       float32 // see closingAcceleration
	anisotropy anisotropy
}

// lockedShare is what a locked motion keeps of its inverse mass, so that no row's is zero.
const lockedShare = 1e-4

// IsScalar reports whether a prepared contact needs to be a ScalarContact.
func IsScalar(c *ContactBatch, lane int, s *store.State) bool {
	const mostAlongLock = 0.01 // a share of the normal, whose square is the error in K
	id, bodies := c.ID[lane], &s.Bodies
	if s.Contacts.AnisotropyOf(id) != (store.Anisotropy{}) {
		return true
	}
	constraint := &s.Contacts.Constraint[id]
	for _, body := range [...]store.BodyID{constraint.A, constraint.B} {
		if !bodies.Info[body].HasOptions || !bodies.IsDynamic(body) {
			continue
		}
		options := &bodies.Options[body]
		if (^options.Lock).Linear(c.normal.At(lane)).LenSq() > mostAlongLock*mostAlongLock ||
			c.Needs[lane]&NeedsBounce != 0 && (options.Lock != 0 || options.GravityScale != 1) {
			return true
		}
	}
	return false
}

// Vacate takes back a lane's warm start, and makes it a spare one.
func (c *ContactBatch) Vacate(lane int, velocities []Velocity) {
	linear, angular := c.totalWrench(lane)
	c.apply(lane, store.MaxPoints, &velocities[c.a[lane]], &velocities[c.b[lane]], linear.Neg(), angular.Neg())
	c.scale(lane, 0)
	c.ID[lane], c.a[lane], c.b[lane], c.Needs[lane], c.rolling[lane], c.delivered[lane] = 0, 0, 0, 0, 0, 0
	c.friction.coefficient[lane], c.friction.pointLimit[lane] = 0, 0
	for k := range store.MaxPoints {
		c.points[k].mass[lane] = 0
	}
}

// Adapt takes over a lane that Prepare or Rebuild has just filled.
func (g *ScalarContact) Adapt(c *ContactBatch, lane int, s *store.State, p *Params) {
	constraint, bodies := &s.Contacts.Constraint[c.ID[lane]], &s.Bodies
	*g = ScalarContact{batch: c, lane: lane, lockA: bodies.LockOf(constraint.A), lockB: bodies.LockOf(constraint.B)}
	normal, tangent1, tangent2 := c.normal.At(lane), c.tangent1.At(lane), c.tangent2.At(lane)
	a, b := &bodies.Dynamics[constraint.A], &bodies.Dynamics[constraint.B]
	weight := func(id store.BodyID, lock store.Lock) float32 {
		if !bodies.IsDynamic(id) {
			return 0
		}
		return float32(normal.Dot(lock.Linear(p.Gravity)) * bodies.OptionsOf(id).GravityScale)
	}
	g.fall = weight(constraint.B, g.lockB) - weight(constraint.A, g.lockA)
	lockedTilt := (^g.lockA).Angular(c.inertiaA.At(lane).Diagonal).Add((^g.lockB).Angular(c.inertiaB.At(lane).Diagonal))
	c.inertiaA.Set(lane, withLockedAxes(c.inertiaA.At(lane), g.lockA, vec.Splat(lockedShare*a.InvInertia.Least())))
	c.inertiaB.Set(lane, withLockedAxes(c.inertiaB.At(lane), g.lockB, vec.Splat(lockedShare*b.InvInertia.Least())))

	// The inverse mass along each world axis takes the place of 1 / m in setEffectiveMass.
	invMass, least := g.lockA.Linear(vec.Splat(a.InvMass)).Add(g.lockB.Linear(vec.Splat(b.InvMass))), min(a.InvMass, b.InvMass)
	if least == 0 {
		least = a.InvMass + b.InvMass
	}
	count := g.countMovable(invMass, least)
	invMass = invMass.Max(vec.Splat(lockedShare * least))
	c.setEffectiveMass(lane, count, normal.Mul(invMass).Dot(normal))
	g.shareMass(count, lockedTilt)
	f, slide1, slide2 := &c.friction, c.angularResponse(lane, tangent1), c.angularResponse(lane, tangent2)
	along1, along2 := tangent1.Mul(invMass), tangent2.Mul(invMass)
	f.fromNormal.Set(lane, f.fromNormal.At(lane).Add(vec.V3{X: along1.Dot(normal), Y: along2.Dot(normal)}))
	k := frictionResponse{
		k11: along1.Dot(tangent1) + slide1.along(&slide1), k12: along1.Dot(tangent2) + slide1.along(&slide2),
		k22: along2.Dot(tangent2) + slide2.along(&slide2), twist: c.inertiaA.At(lane).Add(c.inertiaB.At(lane)).Apply(normal).Dot(normal),
	}
	f.invert(lane, k.k11, k.k12, k.k22, k.twist)
	g.anisotropy.set(c, lane, &constraint.Surface, s.Contacts.AnisotropyOf(c.ID[lane]), k, p)
	if count == 0 {
		c.scale(lane, 0)
		f.setLimit(lane, 0, false, p)
	}
}

// countMovable returns the number of points, or zero if the locks let none of them
// open or close. Then an overlap could only be answered with an unbounded force.
func (g *ScalarContact) countMovable(invMass vec.V3, least float32) (count int32) {
	const leastShare = 1e-6
	c, lane, movable := g.batch, g.lane, false
	normal := c.normal.At(lane)
	for k := range c.points {
		point := &c.points[k]
		if point.mass[lane] == 0 {
			continue
		}
		_, tilt := c.normalWrench(lane, point.wrench(lane, 1))
		onA, onB := g.lockA.Angular(c.armA.At(lane).Cross(normal).Add(tilt)), g.lockB.Angular(c.armB.At(lane).Cross(normal).Add(tilt))
		response := normal.Mul(invMass).Dot(normal) + c.inertiaA.At(lane).Apply(onA).Dot(onA) + c.inertiaB.At(lane).Apply(onB).Dot(onB)
		count, movable = count+1, movable || response > leastShare*least
	}
	if movable {
		return count
	}
	return 0
}

// shareMass lowers the points' effective masses to what they would be if the manifold could
// tilt about the locked axes, whose inverse moments it takes. Points that a lock makes
// repeat each other are then no stiffer together than they would be without it.
func (g *ScalarContact) shareMass(count int32, inverseMoments vec.V3) {
	c, lane := g.batch, g.lane
	for k := range count {
		point := &c.points[k]
		_, tilt := c.normalWrench(lane, point.wrench(lane, 1))
		point.mass[lane] /= 1 + float32(point.mass[lane]*tilt.Mul(inverseMoments).Dot(tilt))
	}
}

func (g *ScalarContact) hold(velocities []Velocity) {
	hold(g.lockA, &velocities[g.batch.a[g.lane]])
	hold(g.lockB, &velocities[g.batch.b[g.lane]])
}

// Solve is SolveContacts.
func (g *ScalarContact) Solve(velocities []Velocity, displacements []Displacement, p *Params) {
	g.hold(velocities)
	solveContacts(g.batch, g.lane, velocities, displacements, p)
}

// Relax is RelaxContacts, and then Roll.
func (g *ScalarContact) Relax(velocities []Velocity, p *Params) {
	c, lane := g.batch, g.lane
	g.hold(velocities)
	a, b := &velocities[c.a[lane]], &velocities[c.b[lane]]
	linear, angular := c.relative(lane, a.Linear, a.Angular, b.Linear, b.Angular)
	normalImpulse := c.solveNormal(lane, store.MaxPoints, c.normalMotion(lane, linear, angular), false, p)
	limit, old := c.bearLoad(lane, store.MaxPoints, p), c.friction.impulse.At(lane)
	frictionImpulse := g.solveFriction(c.friction.after(lane, store.MaxPoints, c.frictionMotion(lane, linear, angular), normalImpulse), old, limit, c.relaxation[lane])
	c.friction.impulse.Set(lane, frictionImpulse)
	linear, angular = c.wrench(lane, normalImpulse, frictionImpulse.Sub(old))
	c.apply(lane, store.MaxPoints, a, b, linear, angular)
	g.hold(velocities)
	roll(c, lane, velocities)
}

func (g *ScalarContact) solveFriction(motion, old vec.V3, limit, relaxation float32) vec.V3 {
	if !g.anisotropy.present {
		return g.batch.friction.solve(g.lane, store.MaxPoints, motion, old, limit, relaxation)
	}
	return g.anisotropy.solve(&g.batch.friction, g.lane, motion, old, limit)
}

// Bounce is the kernel of that name.
func (g *ScalarContact) Bounce(velocities []Velocity, free []FreeVelocity, displacements []Displacement, p *Params) {
	c, lane := g.batch, g.lane
	c.Needs[lane] &^= Bounced
	if c.Needs[lane]&NeedsBounce == 0 || c.bounce[lane] < p.LeastBounce {
		return
	}
	slotA, slotB := c.a[lane], c.b[lane]
	a, b, freeA, freeB := &velocities[slotA], &velocities[slotB], &free[slotA], &free[slotB]
	holdBoth := func() {
		holdImpact(g.lockA, a, freeA, &displacements[slotA])
		holdImpact(g.lockB, b, freeB, &displacements[slotB])
	}
	holdBoth()
	linear, angular := c.relative(lane, freeA.Linear, freeA.Angular, freeB.Linear, freeB.Angular)
	hit := meeting{motion: c.normalMotion(lane, linear, angular), slip: c.frictionMotion(lane, linear, angular), fall: g.fall}
	if c.findMeeting(lane, &hit, velocities, displacements, p); hit.delay == p.Substep {
		return
	}
	c.resolveMeeting(lane, &hit)
	frictionImpulse := g.solveFriction(c.friction.after(lane, store.MaxPoints, hit.slip, hit.normalImpulse), vec.V3{}, hit.slideLimit, 1)
	c.playMeeting(lane, &hit, frictionImpulse, g.lockA.Linear(vec.Splat(a.InvMass)), g.lockB.Linear(vec.Splat(b.InvMass)), velocities, free, displacements, p)
	holdBoth()
}
