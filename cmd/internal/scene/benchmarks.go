package scene

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/world"
)

// The benchmark scenes use only double-precision arithmetic and square roots, so
// that any language on any processor can build the same ones.

func v3(x, y, z float64) vec3 { return vec3{float32(x), float32(y), float32(z)} }

// benchmark returns an empty scene in which nothing sleeps.
func benchmark(ticks int) *Scene {
	s := onGround()
	s.Ticks, s.Config.AutoDisable.Enabled = ticks, false
	return s
}

// body adds a body of mass 1. The pointer holds until the next is added.
func (s *Scene) body(position vec3, shape collide.Shape) *Body {
	def := world.DefaultBody(shape)
	def.Position = position
	s.Bodies = append(s.Bodies, Body{BodyDef: def})
	return &s.Bodies[len(s.Bodies)-1]
}

func (s *Scene) box(position, size vec3) *Body { return s.body(position, collide.Box{Size: size}) }

func (s *Scene) unitBox(x, y, z float64) *Body { return s.box(v3(x, y, z), vec3{1, 1, 1}) }

// pyramid has the shape of Jolt's pyramid benchmark.
func pyramid(o Options) (*Scene, error) {
	s, layers := benchmark(500), o.size(15, func(n int) int { return n * (n + 1) * (2*n + 1) / 6 })
	for layer := range layers {
		side := layers - layer
		for i := range side {
			for k := range side {
				position := v3(float64(2*i-side+1), float64(2+5*layer)/2, float64(2*k-side+1))
				s.box(position, vec3{2, 2, 2}).Color = paint(layer)
			}
		}
	}
	s.Camera = Camera{Target: vec3{0, 12, 0}, Distance: 46, Yaw: 0.6, Pitch: 0.3}
	return s, nil
}

// triangle stacks unit boxes, coloured in bands of ten rows from the nth of the palette.
func (s *Scene) triangle(base, x, z, n int) {
	for row := range base {
		for i := range base - row {
			s.unitBox(float64(2*(x+i)+row-base)/2, float64(row)+0.5, float64(z)).Color = paint(n + row/10)
		}
	}
}

func wall(o Options) (*Scene, error) {
	s := benchmark(500)
	s.triangle(o.size(50, func(n int) int { return n * (n + 1) / 2 }), 0, 0, 0)
	s.Camera = Camera{Target: vec3{0, 21, 0}, Distance: 48, Yaw: 0.35, Pitch: 0.15}
	return s, nil
}

func islands(o Options) (*Scene, error) {
	s, count := benchmark(300), o.count(64, 55)
	side := sideFor(count)
	for n := range count {
		i, k := n/side, n%side
		s.triangle(10, 12*i-6*side, 4*k-2*side, i+k)
	}
	s.Camera = Camera{Target: vec3{0, 21, 0}, Distance: 64, Yaw: 0.45, Pitch: 0.3}
	return s, nil
}

func pile(o Options) (*Scene, error)   { return pileOf(20, o, boxShaper), nil }
func pile10(o Options) (*Scene, error) { return pileOf(63, o, boxShaper), nil }

// poured throws layers of side by side bodies toward the middle, of the shapes in turn.
func poured(side, layers int, o Options, shapers ...shaper) *Scene {
	s, random := benchmark(400), seeded(o.seed(123456789))
	inward := func(n int) float64 { return float64(-n) / float64(side) * 4 }
	for layer := range layers {
		for i := range side {
			for k := range side {
				x, z := 2*i-side+1, 2*k-side+1
				a, b, c := random.between(0.5, 0.6), random.between(0.5, 0.6), random.between(0.5, 0.6)
				n := len(s.Bodies)
				body := s.body(v3(float64(x), float64(2+2*layer), float64(z)), shapers[n%len(shapers)](n, [3]float64{a, b, c}))
				body.Color = paint(layer)
				body.Rotation, body.Mass, body.Velocity = tumble(&random), float32(a*b*c), v3(inward(x), 0, inward(z))
			}
		}
	}
	return s
}

// pileOf pours ten layers into a bin.
func pileOf(ownSide int, o Options, shapers ...shaper) *Scene {
	const layers = 10
	side := o.side(ownSide, layers)
	s := poured(side, layers, o, shapers...)
	far, long := float32(side+1), float32(2*side+4)
	pane := func(position, size vec3) {
		glass := s.box(position, size)
		glass.Kind, glass.Color = world.Static, color.NRGBA{R: 185, G: 194, B: 204, A: 40}
	}
	pane(vec3{0, 15, -far}, vec3{long, 30, 2})
	pane(vec3{0, 15, far}, vec3{long, 30, 2})
	pane(vec3{-far, 15, 0}, vec3{2, 30, long})
	pane(vec3{far, 15, 0}, vec3{2, 30, long})
	s.Camera = Camera{Target: vec3{0, 3, 0}, Distance: 8 + 1.5*far, Yaw: 0.4, Pitch: 0.5}
	return s
}

func tumble(random *blitzRandom) mgl32.Quat {
	var q [4]float64
	sum := 0.0
	for i := range q {
		q[i] = random.next() - 0.5
		sum += float64(q[i] * q[i])
	}
	length := math.Sqrt(sum)
	return mgl32.Quat{V: v3(q[0]/length, q[1]/length, q[2]/length), W: float32(q[3] / length)}
}

func sleepers(o Options) (*Scene, error) {
	s, random, side := onGround(), seeded(o.seed(blitzSeed)), o.size(100, func(n int) int { return 2*n*n + 300 })
	for i := range side {
		for k := range side {
			x, z := float64(3*i-3*side/2), float64(3*k-3*side/2)
			s.unitBox(x, 0.5, z)
			s.unitBox(x, 1.5, z)
		}
	}
	for tick := 0; tick < s.Ticks; tick += 2 {
		s.unitBox(float64(side)*random.between(-1, 2), 8, float64(side)*random.between(-1, 2)).SpawnTick = tick
	}
	s.Camera = Camera{Distance: 70, Yaw: 0.5, Pitch: 0.55}
	return s, nil
}

// chains hang from the world by one end, clear of each other and of the ground.
func chains(o Options) (*Scene, error) {
	const links, height = 20, 22
	s, count := benchmark(600), o.count(100, links)
	for chain := range count {
		z := float32(chain - count/2)
		for link := range links {
			s.box(vec3{float32(link) + 0.5, height, z}, vec3{1, 0.2, 0.2}).Color = paint(chain)
			joint := Joint{Def: defaultJoint(world.BallJoint), A: len(s.Bodies) - 1, B: len(s.Bodies) - 2}
			joint.Def.FrameA.Position, joint.Def.FrameB.Position = vec3{-0.5, 0, 0}, vec3{0.5, 0, 0}
			if link == 0 {
				joint.B, joint.Def.FrameB.Position = NoBody, vec3{0, height, z}
			}
			s.Joints = append(s.Joints, joint)
		}
	}
	s.Camera = Camera{Target: vec3{3, 13, 44}, Distance: 27, Yaw: 0.55, Pitch: 0.05}
	return s, nil
}
