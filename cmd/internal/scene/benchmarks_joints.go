package scene

import (
	"math"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/world"
)

// pin joins two bodies that are not turned, or a to the world, at a point. A hinge's axis is x.
func (s *Scene) pin(kind world.JointKind, a, b int, anchor vec3) *Joint {
	joint := Joint{Def: defaultJoint(kind), A: a, B: b}
	joint.Def.FrameA.Position, joint.Def.FrameB.Position = anchor.Sub(s.Bodies[a].Position), anchor
	if b != NoBody {
		joint.Def.FrameB.Position = anchor.Sub(s.Bodies[b].Position)
	}
	s.Joints = append(s.Joints, joint)
	return &s.Joints[len(s.Joints)-1]
}

// net hangs from the world by one edge, clear of the ground.
func net(o Options) (*Scene, error) {
	side := o.side(60, 1)
	s, height := benchmark(240), float32(side+side/10+2)
	for row := range side {
		for column := range side {
			bead, x, z := len(s.Bodies), float32(row), float32(column-side/2)
			s.body(vec3{x + 0.5, height, z}, collide.Sphere{Radius: 0.3}).Color = paint(row / 6)
			s.pin(world.BallJoint, bead, max(bead-side, NoBody), vec3{x, height, z})
			if column > 0 {
				s.pin(world.BallJoint, bead, bead-1, vec3{x + 0.5, height, z - 0.5})
			}
		}
	}
	s.Camera = Camera{Target: vec3{0, 0.6 * height, 0}, Distance: 1.5 * height, Yaw: 0.9, Pitch: 0.15}
	return s, nil
}

// bone is a capsule of a doll that lies along z. It runs from its joint with its parent.
type bone struct {
	parent       int
	x, from, to  float64
	radius, mass float32
	low, high    float32 // a hinge's stops; both zero for a ball joint
}

// skeleton starts with the pelvis.
func skeleton() []bone {
	bones := []bone{
		{parent: -1, from: -0.14, to: 0.14, radius: 0.125, mass: 14},
		{parent: 0, from: 0.14, to: 0.52, radius: 0.14, mass: 22, low: -0.4, high: 0.6},
		{parent: 1, from: 0.52, to: 0.78, radius: 0.105, mass: 5},
	}
	for _, side := range []float64{-1, 1} {
		bones = append(bones,
			bone{parent: 0, x: 0.1 * side, from: -0.14, to: -0.58, radius: 0.08, mass: 8},
			bone{parent: len(bones), x: 0.1 * side, from: -0.58, to: -1.02, radius: 0.06, mass: 4.5, high: 2.2},
			bone{parent: 1, x: 0.26 * side, from: 0.46, to: 0.16, radius: 0.05, mass: 2.2},
			bone{parent: len(bones) + 2, x: 0.26 * side, from: 0.16, to: -0.16, radius: 0.045, mass: 1.6, low: -2.2},
		)
	}
	return bones
}

// crowd drops dolls on each other, five to a heap.
func crowd(o Options) (*Scene, error) {
	const layers, spacing = 5, 3
	bones := skeleton()
	s, random, heaps := benchmark(300), seeded(o.seed(192837465)), o.count(64, layers*len(bones))
	side := sideFor(heaps)
	for doll := range layers * heaps {
		first, heap, y := len(s.Bodies), doll/layers, float64(5+6*(doll%layers))/10
		x, z := random.between(float64(spacing*(heap%side-side/2)), 0.5), random.between(float64(spacing*(heap/side-side/2)), 0.5)
		for _, b := range bones {
			shape := collide.Capsule{Radius: b.radius, Length: float32(math.Abs(b.to-b.from)) - float32(2*b.radius)}
			body := s.body(v3(x+b.x, y, z+float64((b.from+b.to)/2)), shape)
			body.Mass, body.Color = b.mass, paint(doll)
			switch anchor := v3(x+b.x, y, z+b.from); {
			case b.low < b.high:
				axis := &s.pin(world.HingeJoint, len(s.Bodies)-1, first+b.parent, anchor).Def.Axis1
				axis.Low, axis.High = b.low, b.high
			case b.parent >= 0:
				s.pin(world.BallJoint, len(s.Bodies)-1, first+b.parent, anchor)
			}
		}
	}
	s.Camera = Camera{Target: vec3{-1, 0, 1}, Distance: float32(4 + 2*side), Yaw: 0.4, Pitch: 0.55}
	return s, nil
}
