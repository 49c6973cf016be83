package space

import (
	"github.com/cubes/cubes/collide/internal/shape"
	"github.com/cubes/cubes/collide/internal/tree"
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// A mesh has no inside, so a geom whose centre gets past it is pushed out on the
// far side. Contacts nearly always prevent that, but a thin shape can pivot through
// on its tip, and a great load can press one through. Like Box2D's continuous
// stage, the backstop looks along each such path once the step is over.

// clearShare of its inner radius is how near a geom's centre may come to a mesh
// before its path needs a look.
const clearShare = 0.5

// A geom that moves by less than restShare of that is at rest.
const restShare = 1e-3

// Backstop takes back the end of any move that carried a geom's centre through a
// mesh or a height field. Call it between solving and Refit.
func (p *Proxies) Backstop() {
	s, geoms := p.store, &p.store.Geoms
	if len(s.Shared) == 0 {
		return
	}
	for i := range s.AwakePairs.Batches {
		batch := &s.AwakePairs.Batches[i]
		for lane, b := range &batch.B {
			if geoms.Info[b].Type == store.MeshShape && s.KindOf(store.GeomID(batch.A[lane])) == store.Dynamic {
				p.stopShort(s.AwakePairs.Pair[i*vec.Lanes+lane])
			}
		}
	}
}

func (p *Proxies) stopShort(id store.PairID) {
	s, geoms, pair := p.store, &p.store.Geoms, &p.store.Pairs.Info[id]
	body, ground := &s.Bodies.State[geoms.Info[pair.A].Body], &s.Bodies.State[geoms.Info[pair.B].Body]
	// Both ends are taken where the mesh now is.
	from, to := geoms.Transform[pair.A].Position, body.Pose().Apply(geoms.Geometry[pair.A].Offset.Position)
	frame := geoms.Transform[pair.B].Pose()
	if s.KindOf(pair.B) != store.Static {
		now := ground.Pose().Mul(geoms.Geometry[pair.B].Offset)
		from, frame = now.Apply(frame.Unapply(from)), now
	}
	path, clearance := to.Sub(from), float32(clearShare*geoms.Geometry[pair.A].InnerRadius())
	if path.LenSq() < restShare*restShare*clearance*clearance || s.Senses(id) || pair.Given || !p.mayCross(id, path, clearance) {
		return
	}
	mesh := shape.Of(s, pair.B)
	mesh.Transform.Position, mesh.Transform.Rotation = frame.Position, frame.Rotation
	ray := tree.Ray{Origin: from, Direction: path.Direction(), Length: path.Len()}
	hit, ok := mesh.Cast(&ray)
	if !ok || hit.Distance == 0 {
		return
	}
	normal := vec.From(hit.Normal)
	allowed := vec.Max(hit.Distance+clearance/vec.Min(ray.Direction.Dot(normal), -vec.Tiny), 0)
	lock := s.Bodies.LockOf(geoms.Info[pair.A].Body)
	body.Position = body.Position.AddScaled(lock.Linear(ray.Direction), allowed-ray.Length)
	body.Velocity = body.Velocity.AddScaled(lock.Linear(normal), -vec.Min(body.Velocity.Sub(ground.VelocityAt(to)).Dot(normal), 0))
}

// mayCross reports whether a path is long or begins deep, and the near callback
// has not let it through.
func (p *Proxies) mayCross(id store.PairID, path vec.V3, clearance float32) bool {
	s, t := p.store, &p.store.Contacts
	crosses, first := path.LenSq() > clearance*clearance, s.Pairs.Info[id].FirstContact
	for contact := first; contact != 0; contact = t.Info[contact].Next {
		if !t.Info[contact].Attached {
			return false
		}
		if !crosses {
			m, bodies := &t.Manifold[contact], &t.Constraint[contact]
			deepest := s.Bodies.State[bodies.B].Pose().Unapply(s.Bodies.State[bodies.A].Pose().Apply(m.OnA[0]))
			crosses = m.Height[0]-deepest.Dot(m.Normal) > clearance
		}
	}
	return crosses && (first != 0 || !t.AnyOffered)
}
