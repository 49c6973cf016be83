package scene

import (
	"cmp"
	"image/color"
	"math"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver"
	"github.com/cubes/cubes/world"
)

// The pieces that the showpieces are built of.

const fullTurn = 2 * math.Pi

func xAxis() vec3 { return vec3{1, 0, 0} }
func yAxis() vec3 { return vec3{0, 1, 0} }
func zAxis() vec3 { return vec3{0, 0, 1} }

func box(x, y, z float32) collide.Box { return collide.Box{Size: vec3{x, y, z}} }

// spoke returns the pose of the ith of n things that stand round the z axis, each with its x pointing outward.
func spoke(i, n int, radius float32) collide.Pose {
	return turned(collide.Pose{}, zAxis(), fullTurn*float32(i)/float32(n)).Mul(at(radius, 0, 0))
}

// trim returns a geom that is only for show: it meets nothing, and weighs next to nothing.
func trim(shape collide.Shape, offset collide.Pose) world.GeomDef {
	geom := part(shape, offset, 0.001)
	geom.Mask = 0
	return geom
}

// compound returns a body of several geoms.
func compound(kind world.Kind, mass float32, pose collide.Pose, geoms ...world.GeomDef) world.BodyDef {
	def := solid(nil, mass, pose)
	def.Kind, def.Geoms = kind, geoms
	return def
}

// strut returns a rod between two points, which lies along its own z axis.
func strut(from, to vec3, radius float32) (collide.Capsule, collide.Pose) {
	way := vec.From(to).Sub(vec.From(from))
	u, v := way.Unit().Tangents()
	rotation := (&vec.Mat3{X: u, Y: v, Z: way.Unit()}).Quat()
	return collide.Capsule{Radius: radius, Length: way.Len()}, collide.Pose{Position: vec.From(from).AddScaled(way, 0.5).Mgl(), Rotation: rotation.Mgl()}
}

// scenery adds a static body of several geoms.
func (st *stage) scenery(pose collide.Pose, c color.NRGBA, geoms ...world.GeomDef) *world.Body {
	return st.add(compound(world.Static, 1, pose, geoms...), c)
}

func (st *stage) hull(points []vec3) collide.Shape {
	hull, err := collide.NewHull(points)
	st.err = cmp.Or(st.err, err)
	return hull
}

// cone returns a pyramid of so many sides, which stands on the origin.
func (st *stage) cone(radius, height float32, sides int) collide.Shape {
	points := []vec3{{0, height, 0}}
	for i := range sides {
		p := spoke(i, sides, radius).Position
		points = append(points, vec3{p.X(), 0, p.Y()})
	}
	return st.hull(points)
}

// withFriction returns the default surface with another friction.
func withFriction(friction float32) *solver.Surface {
	surface := solver.DefaultSurface()
	surface.Friction = friction
	return &surface
}

// shade returns one of some colours, by chance.
func shade(random *blitzRandom, codes ...uint32) color.NRGBA {
	return rgb(codes[int(random.next()*float64(len(codes)))])
}
