package space

import (
	"cmp"
	"slices"

	"github.com/cubes/cubes/collide/internal/kernel"
	"github.com/cubes/cubes/collide/internal/shape"
	"github.com/cubes/cubes/internal/parallel"
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// The limits of one tick. Past them, pairs have only their speculative contacts.
const (
	maxHops = 8 // over which an impact is followed from body to body
	// Pairs of dynamic bodies must not use up the room of those with the level.
	maxDynamicPairs, maxLevelPairs = 1024, 4096
	maxLaunched                    = 512
	// The geoms that one hop launches share this many new pairs with moving ones.
	maxLaunchPairs = 8192
)

// Launch says that a body may move that much further in the coming step than its
// velocity would take it.
type Launch struct {
	Body     store.BodyID
	Distance float32
}

// launch is a Launch that may come late in the step.
type launch struct {
	distance float32
	speed    float32 // in metres for each step
}

// Continuous finds the fast pairs: those for which one manifold does not hold for
// a whole step. That is so if a geom turns fast, or its body may be launched by a
// motor, a force or an impact. Each such pair that could touch gets a contact, and
// the solver has it collided again in every substep. All its fields are scratch.
type Continuous struct {
	store    *store.Store
	broad    *Broadphase
	collider collider
	bounce   float32 // the world's

	order    []keyedPair
	launches []launch       // by body
	launched []store.BodyID // in the order found
	followed int            // how many of those have had their pairs visited
	fastAt   []int32        // by pair: one past its place in PairTable.Fast
	starts   []start        // by that place: of a pair that has no contact yet
	start    start          // of the pair that approachFromAfar last collided
	dynamic  int            // how many fast pairs are of two dynamic bodies
}

// start is the manifold with which a fast pair gets its contact.
type start struct {
	local kernel.LocalManifold
	pose  vec.Pose
}

type keyedPair struct {
	key uint64
	id  store.PairID
}

// NewContinuous returns the pass that follows a broadphase and its narrowphase.
func NewContinuous(broad *Broadphase) *Continuous {
	return &Continuous{store: broad.store, broad: broad, collider: collider{state: broad.store, trees: &broad.proxies.Trees}}
}

// Run lists the fast pairs, starting from the narrowphase's candidates and the
// given launches.
func (c *Continuous) Run(pool *parallel.Pool, candidates []store.PairID, launches []Launch, bounce float32) {
	s := c.store
	s.Pairs.Fast, c.starts = s.Pairs.Fast[:0], c.starts[:0]
	if len(candidates)+len(launches) == 0 {
		return
	}
	c.bounce, c.followed, c.dynamic = bounce, 0, 0
	c.collider.forgetFaces()
	c.launches = store.Cover(c.launches, int32(len(s.Bodies.Info)))
	for _, given := range launches {
		c.launch(given.Body, launch{given.Distance, given.Distance})
	}
	// A visit sees the launches of those before it, so their order must be an island's own.
	c.order = c.order[:0]
	for _, id := range candidates {
		c.order = append(c.order, keyedPair{s.Pairs.Key(id), id})
	}
	slices.SortFunc(c.order, func(a, b keyedPair) int { return cmp.Compare(a.key, b.key) })
	for _, candidate := range c.order {
		c.visit(candidate.id)
	}
	// With pairs being dropped, each further broadphase would try them all again.
	for hop := 0; hop < maxHops && c.followed < len(c.launched) && s.Pairs.Dropped == 0; hop++ {
		c.followLaunches(pool)
	}
	for _, body := range c.launched {
		c.launches[body] = launch{}
	}
	c.launched = c.launched[:0]
	c.addContacts()
}

// launch takes note of a body that may move by more than its own thickness.
func (c *Continuous) launch(body store.BodyID, l launch) {
	const maxDistance = 1e6
	s, known := c.store, &c.launches[body]
	l = launch{vec.Min(l.distance, maxDistance), vec.Min(l.speed, maxDistance)}
	switch {
	case !(l.distance > known.distance) || !s.Bodies.IsDynamic(body):
	case known.distance > 0:
		if !slices.Contains(c.launched[:c.followed], body) {
			*known = launch{l.distance, vec.Max(l.speed, known.speed)}
		}
	case len(c.launched) < maxLaunched && l.distance > InnerRadiusOf(&s.State, body):
		*known, c.launched = l, append(c.launched, body)
	}
}

// followLaunches finds all that the newly launched bodies can reach.
func (c *Continuous) followLaunches(pool *parallel.Pool) {
	s, bodies := c.store, c.launched[c.followed:]
	c.followed = len(c.launched)
	slices.Sort(bodies)
	for _, body := range bodies {
		s.WakeSleeper(body)
		for geom := range s.GeomsOf(body) {
			c.broad.proxies.widen(geom, c.launches[body].distance)
		}
	}
	c.broad.pairMoved(pool, max(maxLaunchPairs/max(len(s.Geoms.MoveBuffer), 1), 1))
	for _, body := range bodies {
		for geom := range s.GeomsOf(body) {
			for _, e := range s.Pairs.Edges(geom) {
				c.visit(e.Pair())
			}
		}
		for joint := range s.JointsOf(body) {
			other := s.Joints.Other(joint, body)
			share := c.shareOf(other, body)
			c.launch(other, launch{share * c.launches[body].distance, share * c.launches[body].speed})
		}
	}
}

// shareOf returns the share of a change of relative velocity that falls to a body.
func (c *Continuous) shareOf(body, other store.BodyID) float32 {
	own := c.store.Bodies.Dynamics[body].InvMass
	return own / vec.Max(own+c.store.Bodies.Dynamics[other].InvMass, vec.Tiny)
}

// visit lists a pair if it is fast and could touch, and launches what it may strike.
func (c *Continuous) visit(id store.PairID) {
	s := c.store
	if s.Senses(id) {
		return
	}
	geoms, pair := &s.Geoms, &s.Pairs.Info[id]
	a, b := &geoms.Transform[pair.A], &geoms.Transform[pair.B]
	bodyA, bodyB := geoms.Info[pair.A].Body, geoms.Info[pair.B].Body
	launchA, launchB := c.launches[bodyA], c.launches[bodyB]
	swingA, swingB := swingOf(&s.State, pair.A), swingOf(&s.State, pair.B)
	displacement, swung := a.Displacement.Sub(b.Displacement), swingA.distance+swingB.distance
	closing, gap := c.approach(id, displacement)
	// A contact that is there already will do to pass a launch on.
	launched := launchA.distance+launchB.distance > 0 && (pair.FirstContact == 0 || !s.Bodies.IsDynamic(bodyA) || !s.Bodies.IsDynamic(bodyB))
	if launched || turnsFast(swingA, swingB, geoms.Geometry[pair.A].InnerRadius(), geoms.Geometry[pair.B].InnerRadius()) {
		slack := swung + launchA.distance + launchB.distance + vec.Min(a.Margin, b.Margin)
		if pair.FirstContact == 0 {
			if c.dynamic == maxDynamicPairs && s.Bodies.IsDynamic(bodyA) && s.Bodies.IsDynamic(bodyB) {
				return
			}
			if closing, gap = c.approachFromAfar(pair, displacement, slack); gap > closing+slack {
				return
			}
		} else if gap > displacement.Len()+slack {
			return
		}
		c.list(id, launchA.speed+launchB.speed)
	} else if pair.FirstContact == 0 {
		return
	}
	bounce := vec.Max(c.bounceOf(pair.A), c.bounceOf(pair.B))
	c.launch(bodyA, afterImpact(closing+swung, gap, launchB, (1+bounce)*c.shareOf(bodyA, bodyB)))
	c.launch(bodyB, afterImpact(closing+swung, gap, launchA, (1+bounce)*c.shareOf(bodyB, bodyA)))
}

// afterImpact returns the launch of a body that is struck across a gap. Its velocity
// changes by a share of the approach, (1 + e) m′ / (m + m′), for the rest of the step.
// The striker's own launch is a bound and not a forecast, so it never grows.
func afterImpact(closing, gap float32, striker launch, share float32) launch {
	own, passed := float32(share*closing), vec.Min(share, 1)
	left := vec.Clamp(1-gap/vec.Max(closing+striker.distance, vec.Tiny), 0, 1)
	return launch{(own + float32(passed*striker.distance)) * left, own + float32(passed*striker.speed)}
}

// approach returns how far a displacement closes a pair's contacts, and their least gap.
func (c *Continuous) approach(id store.PairID, displacement vec.V3) (closing, gap float32) {
	gap = vec.Huge
	for contact := range c.store.ContactsOfPair(id) {
		m := c.store.WorldManifold(contact)
		closing, gap = vec.Max(closing, -displacement.Dot(m.Normal)), vec.Min(gap, -slices.Max(m.Depth[:m.Count]))
	}
	return closing, gap
}

// approachFromAfar is approach, for a pair with no contact. If the gap is more than slack
// over the closing, it may be any that is.
func (c *Continuous) approachFromAfar(pair *store.Pair, displacement vec.V3, slack float32) (closing, gap float32) {
	s, reach := c.store, displacement.Len()+slack
	if ballsApart(&s.Geoms, pair.A, pair.B, reach) {
		return 0, vec.Huge
	}
	// A plane between two convex shapes keeps them apart, however they move along it.
	frame, typeB := s.Geoms.Transform[pair.B].Pose(), s.Geoms.Info[pair.B].Type
	closingAlong := func(axis vec.V3) float32 {
		if typeB == store.MeshShape || goesRound(&s.State, pair.A) || goesRound(&s.State, pair.B) {
			return displacement.Len()
		}
		return vec.Max(-displacement.Dot(frame.Rotation.Rotate(axis)), 0)
	}
	if typeB < store.MeshShape {
		pose := frame.Relative(s.Geoms.Transform[pair.A].Pose())
		axis := pose.Position.Unit()
		if closing, gap = closingAlong(axis), shape.GapAlong(s, pair.A, pair.B, &pose, axis); gap > closing+slack {
			return closing, gap
		}
	}
	a, b := memberOf(s, pair.A), memberOf(s, pair.B)
	result, locals := c.nearest(&a, &b, reach)
	if len(locals) == 0 {
		c.start = start{betweenCentres(&result), result.Pose}
		return displacement.Len(), result.Gap
	}
	c.start = start{locals[0], result.Pose}
	return closingAlong(locals[0].Normal), result.Gap
}

func (c *Continuous) bounceOf(id store.GeomID) float32 {
	if material := &c.store.Geoms.Material[id]; material.OwnSurface {
		return material.Surface.Bounce
	}
	return c.bounce
}

// nearest collides two geoms as they lie, across a gap of up to margin.
func (c *Continuous) nearest(a, b *member, margin float32) (kernel.SATResult, []kernel.LocalManifold) {
	first, second := a.Shape, b.Shape
	first.Transform.Tolerance, first.Transform.Margin, second.Transform.Margin = 0, margin, margin
	var result kernel.SATResult
	c.collider.scratch.Want = shape.NearestPoint
	result, c.collider.locals = shape.Collide(&first, &second, &c.collider.scratch, c.collider.locals[:0])
	return result, c.collider.locals
}

func (c *Continuous) list(id store.PairID, launch float32) {
	s := c.store
	c.fastAt = store.Cover(c.fastAt, id)
	if at := c.fastAt[id]; at != 0 {
		s.Pairs.Fast[at-1], c.starts[at-1] = store.FastPair{Pair: id, Launch: launch}, c.start
		return
	}
	if pair := &s.Pairs.Info[id]; s.KindOf(pair.A) == store.Dynamic && s.KindOf(pair.B) == store.Dynamic {
		if c.dynamic == maxDynamicPairs {
			return
		}
		c.dynamic++
	} else if len(s.Pairs.Fast)-c.dynamic == maxLevelPairs {
		return
	}
	s.Pairs.Fast = append(s.Pairs.Fast, store.FastPair{Pair: id, Launch: launch})
	c.fastAt[id], c.starts = int32(len(s.Pairs.Fast)), append(c.starts, c.start)
}

// addContacts gives each fast pair a contact, so that it has a surface and a
// colour when it comes to touch.
func (c *Continuous) addContacts() {
	s := c.store
	slices.SortFunc(s.Pairs.Fast, func(a, b store.FastPair) int { return cmp.Compare(s.Pairs.Key(a.Pair), s.Pairs.Key(b.Pair)) })
	for _, fast := range s.Pairs.Fast {
		pair, first := &s.Pairs.Info[fast.Pair], &c.starts[c.fastAt[fast.Pair]-1]
		c.fastAt[fast.Pair] = 0
		if s.ForgetCachedPose(fast.Pair); pair.FirstContact == 0 {
			a, b := memberOf(s, pair.A), memberOf(s, pair.B)
			manifold := toBodies(&first.local, first.pose, &a, &b, &store.Manifold{})
			id := s.AddContact(fast.Pair, &manifold)
			s.Contacts.Info[id].Material = uint8(first.local.Material)
		}
		if s.Geoms.Info[pair.B].Type == store.MeshShape {
			c.addSpares(fast.Pair)
		}
	}
}

// addSpares copies a contact until a pair has enough for the corner of a room.
func (c *Continuous) addSpares(id store.PairID) {
	s, first, missing := c.store, c.store.Pairs.Info[id].FirstContact, 3
	for range s.ContactsOfPair(id) {
		missing--
	}
	manifold, material := s.Contacts.Manifold[first], s.Contacts.Info[first].Material
	manifold.NormalForce = [store.MaxPoints]float32{}
	for range missing {
		spare := s.AddContact(id, &manifold)
		s.Contacts.Info[spare].Material = material
	}
}

// betweenCentres stands in for the manifold of shapes that lie corner to corner.
func betweenCentres(result *kernel.SATResult) kernel.LocalManifold {
	local := kernel.LocalManifold{Normal: vec.V3{Y: 1}, Count: 1}
	if centre := result.Pose.Position; centre != (vec.V3{}) {
		local.Normal, local.OnB[0] = centre.Direction(), centre.Scale(0.5)
	}
	local.OnA[0] = local.OnB[0].AddScaled(local.Normal, vec.Max(result.Gap, 0))
	return local
}
