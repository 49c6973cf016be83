package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/parallel"
	"github.com/cubes/cubes/internal/vec"
)

type vec3 = mgl32.Vec3

const (
	tick       = 1.0 / 60
	everything = ^uint32(0)
	root2      = math.Sqrt2
)

var (
	infinity            = float32(math.Inf(1))
	xAxis, yAxis, zAxis = vec3{1, 0, 0}, vec3{0, 1, 0}, vec3{0, 0, 1}
	cube                = Box{vec3{1, 1, 1}}
	ball                = Sphere{0.5}
	ground              = Plane{Normal: yAxis}
)

func at(x, y, z float32) Pose { return Pose{Position: vec3{x, y, z}} }

func (p Pose) turned(axis vec3, degrees float32) Pose {
	p.Rotation = mgl32.QuatRotate(mgl32.DegToRad(degrees), axis.Normalize()).Mul(p.inner().Rotation.Mgl())
	return p
}

func closeTo(a, b vec3, tolerance float32) bool { return a.Sub(b).Len() <= tolerance }

func mustPair(t *testing.T, a Shape, poseA Pose, b Shape, poseB Pose, margin float32) Manifold {
	t.Helper()
	m, err := Pair(a, poseA, b, poseB, margin)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func (m Manifold) deepest() float32 {
	depth := -infinity
	for _, p := range m.Points[:m.Count] {
		depth = max(depth, p.Depth)
	}
	return depth
}

// dice makes random things, the same on every run.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 1))} }

func (d dice) between(low, high float32) float32 { return low + (high-low)*d.Float32() }

func (d dice) point(reach float32) vec3 {
	return vec3{d.between(-reach, reach), d.between(-reach, reach), d.between(-reach, reach)}
}

func (d dice) pose(reach float32) Pose {
	return Pose{d.point(reach), mgl32.Quat{W: d.between(-1, 1), V: d.point(1)}.Normalize()}
}

func (d dice) box() Box { return Box{vec3{d.between(0.2, 2), d.between(0.2, 2), d.between(0.2, 2)}} }

func (d dice) shape() Shape {
	switch d.IntN(4) {
	case 0:
		return Sphere{d.between(0.1, 1)}
	case 1:
		return Capsule{d.between(0.1, 0.6), d.between(0, 2)}
	}
	return d.box()
}

// rig is a space with one geom for each body, and stands in for a world.
type rig struct {
	*Space
	bodies []contact.Body
	parts  map[contact.GeomID]*part
	live   map[contact.ID]contact.Touch // as Narrowphase reported them
}

type part struct {
	contact.Geom
	shape Shape
}

func newRig(workers int) *rig {
	pool := parallel.New(workers)
	r := &rig{NewSpace(pool), make([]contact.Body, 1), map[contact.GeomID]*part{}, map[contact.ID]contact.Touch{}}
	r.Configure(pool, math.MaxInt32, contact.Lookahead{Step: tick})
	return r
}

func dynamic() contact.Geom {
	return contact.Geom{Offset: Pose{}.inner(), Category: 1, Mask: everything, Dynamic: true, Awake: true}
}

func static() contact.Geom {
	return contact.Geom{Offset: Pose{}.inner(), Category: 1, Mask: everything, Static: true}
}

func (r *rig) add(shape Shape, pose Pose, def contact.Geom) contact.GeomID {
	def.Body = contact.BodyID(len(r.bodies))
	r.bodies = append(r.bodies, contact.Body{Position: pose.inner().Position, Rotation: pose.inner().Rotation})
	g := r.Add(shape, def, r.bodies)
	r.parts[g] = &part{def, shape}
	return g
}

func (r *rig) remove(g contact.GeomID) {
	for touch := range r.Touching(g) {
		delete(r.live, touch.ID)
	}
	r.Remove(g)
	delete(r.parts, g)
}

func (r *rig) body(g contact.GeomID) *contact.Body { return &r.bodies[r.parts[g].Body] }

func (r *rig) pose(g contact.GeomID) Pose {
	p := r.body(g).Pose().Mul(r.parts[g].Offset)
	return Pose{p.Position.Mgl(), p.Rotation.Mgl()}
}

func (r *rig) teleport(g contact.GeomID, to Pose) {
	r.body(g).Position, r.body(g).Rotation = to.inner().Position, to.inner().Rotation
	r.Moved(g, r.bodies)
}

func (r *rig) throw(g contact.GeomID, velocity, spin vec3) {
	r.body(g).Velocity, r.body(g).Spin = vec.From(velocity), vec.From(spin)
	r.Moved(g, r.bodies)
}

// collide runs both phases, and checks the reports against the earlier ones.
func (r *rig) collide(t testing.TB) (began, ended []contact.Touch) {
	t.Helper()
	r.Broadphase(r.bodies)
	began, ended = r.Narrowphase()
	for _, touch := range began {
		if _, used := r.live[touch.ID]; used || touch.ID == 0 {
			t.Fatalf("%v began with an id that is in use", touch)
		}
		r.live[touch.ID] = touch
	}
	for _, touch := range ended {
		if r.live[touch.ID] != touch {
			t.Fatalf("%v ended, but had begun as %v", touch, r.live[touch.ID])
		}
		delete(r.live, touch.ID)
	}
	return began, ended
}

// drift moves the bodies for a step, through whatever is in their way.
func (r *rig) drift() {
	for i := range r.bodies[1:] {
		b := &r.bodies[i+1]
		b.Position = b.Position.AddScaled(b.Velocity, tick)
		if b.Spin != (vec.V3{}) {
			b.Rotation = vec.Quat{V: b.Spin.Scale(tick / 2), W: 1}.Mul(b.Rotation).Unit()
		}
	}
}

func (r *rig) step(t testing.TB) {
	t.Helper()
	r.drift()
	r.Refit(r.bodies)
	r.collide(t)
}

// manifold returns how a touches b, with the normal into a.
func (r *rig) manifold(a, b contact.GeomID) Manifold {
	for touch := range r.Touching(a) {
		if touch.A == b || touch.B == b {
			m := Describe(&r.Manifolds()[touch.ID], r.body(touch.A).Pose(), r.body(touch.B).Pose())
			if touch.A == b {
				m.Normal = m.Normal.Mul(-1)
			}
			return m
		}
	}
	return Manifold{}
}
