package scene

import (
	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/world"
)

const (
	plankHeight, plankWidth = 0.3, 0.45
	plankDensity            = 60 // kg for each metre
)

// A mason lays planks and stones.
type mason struct {
	*stage
	random blitzRandom
}

// fortress is a castle of loose planks on arches, with three cannon before it.
func fortress(st *stage) {
	const halfWidth, halfDepth = 13.75, 10.15
	st.Script, st.Ticks = "fortress", 1200
	st.Camera = Camera{Target: vec3{-1, 7.6, 4}, Distance: 57, Yaw: 0.3, Pitch: 0.2}
	m := mason{st, seeded(blitzSeed)}
	for i := range 4 {
		x, z := float32(i%2*2-1), float32(i/2*2-1)
		m.tower(at(x*halfWidth, 0, z*halfDepth), 1.9, 7, 34-4*int(z), 0xc8402f)
	}
	m.tower(at(-2, 0, -1.5), 3.1, 11, 50, 0x2f62b8)
	m.tower(at(5.5, 0, 1), 1.9, 7, 41, 0x2f62b8)
	for _, side := range []float32{-1, 1} {
		m.arcade(at(0, 0, side*halfDepth), 6)
		m.arcade(turned(at(side*halfWidth, 0, 0), yAxis(), quarterTurn), 4)
	}
	for i, name := range cannonNames() {
		cannon(st, name, turned(at(0, 0, 0), yAxis(), -0.5+float32(0.17*float32(i))).Mul(at(0, 0, 25)))
	}
}

func (m *mason) plank(length float32, pose collide.Pose) {
	c := shade(&m.random, 0xe6c48e, 0xdcb47a, 0xefd3a4, 0xd2a569, 0xe2bd86)
	m.add(solid(box(length, plankHeight, plankWidth), plankDensity*length, pose), c)
}

func (m *mason) stone(shape collide.Shape, mass float32, pose collide.Pose) {
	m.add(solid(shape, mass, pose), shade(&m.random, 0xb9b4ac, 0xa9a59f, 0xc6c1b8, 0x9d9a96))
}

// tower lays rings of planks, each bridging the gaps of the one below, under a pointed roof.
func (m *mason) tower(base collide.Pose, radius float32, ring, courses int, roof uint32) {
	sin, cos := vec.SinCos(fullTurn / 2 / float32(ring))
	length := float32(2*(radius-plankWidth/2)*sin/cos) - 0.04 // so that the inner corners just clear
	for course := range courses {
		for i := range ring {
			angle := fullTurn * float32(2*i+course%2) / float32(2*ring)
			m.plank(length, turned(base, yAxis(), angle).Mul(at(0, plankHeight*(float32(course)+0.5), radius)))
		}
	}
	m.add(solid(m.cone(radius+0.75, 1.9*radius, 12), 100*radius, base.Mul(at(0, plankHeight*float32(courses), 0))), rgb(roof))
}

// arcade builds a row of arches along x, and on them a battlemented wall of planks.
func (m *mason) arcade(base collide.Pose, arches int) {
	const (
		bay, opening, depth = 3.6, 1.2, 1.5 // the opening is a radius
		blocks, blockHeight = 2, 0.8
		courses, length     = 7, 1.8
		spring              = blocks * blockHeight
	)
	start := float32(-bay / 2 * float32(arches))
	for i := range arches + 1 {
		for k := range blocks {
			m.stone(box(bay-2*opening, blockHeight, depth), 900, base.Mul(at(start+float32(bay*float32(i)), blockHeight*(float32(k)+0.5), 0)))
		}
	}
	wedges := m.voussoirs(opening, bay/2, depth)
	for i := range arches {
		for _, wedge := range wedges {
			m.stone(wedge, 400, base.Mul(at(start+float32(bay*(float32(i)+0.5)), spring, 0)))
		}
	}
	for course := range courses + 2 {
		y := spring + bay/2 + float32(plankHeight*(float32(course)+0.5))
		for _, z := range []float32{-0.5, 0, 0.5} {
			// In half planks: a running bond, and then the merlons.
			for from, span := 0, 2-course%2; from < 4*arches; from, span = from+span, 2 {
				span = min(span, 4*arches-from)
				if course >= courses {
					span = 1
				}
				if course < courses || from%2 == 0 && z != 0 {
					m.plank(float32(length/2*float32(span))-0.04, base.Mul(at(start+float32(length/4*float32(2*from+span)), y, z)))
				}
			}
		}
	}
}

// voussoirs cuts a block, half as high as it is wide, into the wedges of a round arch.
func (m *mason) voussoirs(radius, half, depth float32) (wedges []collide.Shape) {
	const count = 7
	edge := func(i int) (inner, outer vec.V3) {
		sin, cos := vec.SinCos(fullTurn / 2 * float32(i) / count)
		ray := vec.V3{X: cos, Y: max(sin, 0)}
		return ray.Scale(radius), ray.Scale(half / max(vec.Abs(cos), sin))
	}
	for i := range count {
		a, b := edge(i)
		c, d := edge(i + 1)
		outline := []vec.V3{a, b, c, d}
		if corner := (vec.V3{X: half * vec.Sign(b.X), Y: half}); (b.Y < 0.99*half) != (d.Y < 0.99*half) {
			outline = append(outline, corner)
		}
		var points []vec3
		for _, p := range outline {
			points = append(points, vec3{p.X, p.Y, -depth / 2}, vec3{p.X, p.Y, depth / 2})
		}
		wedges = append(wedges, m.hull(points))
	}
	return wedges
}

// cannon adds a gun that faces down its own z axis. Its barrel recoils along a slider, and a motor runs it out again.
func cannon(st *stage, name string, base collide.Pose) {
	const elevation, recoil = 0.55, 0.8
	wheel := collide.Cylinder{Radius: 0.85, Length: 0.22}
	axle := turned(at(0, 0.85, 0), yAxis(), quarterTurn)
	st.scenery(base, rgb(0x8a5530),
		part(wheel, axle.Mul(at(0, 0, -0.75)), 1), part(wheel, axle.Mul(at(0, 0, 0.75)), 1),
		part(collide.Cylinder{Radius: 0.16, Length: 2}, axle, 1), part(box(0.9, 0.35, 2.8), turned(at(0, 0.6, 0.9), xAxis(), 0.3), 1))
	aim := turned(base.Mul(at(0, 1.55, 0)), xAxis(), elevation)
	barrel := st.name(name, st.add(compound(world.Dynamic, 500, aim,
		trim(collide.Capsule{Radius: 0.44, Length: 0.9}, at(0, 0, 0.2)), trim(collide.Cylinder{Radius: 0.34, Length: muzzle}, at(0, 0, -muzzle/2)),
		trim(collide.Cylinder{Radius: 0.42, Length: 0.22}, at(0, 0, 0.12-muzzle))), rgb(soot)))
	slide := world.Slider(barrel, nil, collide.Pose{Rotation: aim.Rotation}.ToWorld(zAxis()))
	slide.Axis1.Low, slide.Axis1.High = 0, recoil
	slide.Axis1.Motor.Velocity, slide.Axis1.Motor.MaxForce = -0.6, 25_000
	st.join(slide)
}
