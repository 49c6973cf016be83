package scene

import (
	"image/color"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/world"
)

const (
	drumRadius, drumDepth = 6, 2.12 // inside
	drumHeight            = 7.5     // of its axle
	paddles               = 6
	drumSpin              = -0.22 // radians a second
)

func drumScript() script {
	return script{Presentation: Presentation{
		Hint:  "Point into the drum and press B for a blast. G changes gravity, and Backspace unmixes it",
		Floor: rgb(slate), FieldOfView: 0.6,
	}}
}

// drum turns thousands of small bodies in a glass drum, on rollers.
func drum(st *stage) {
	st.Script, st.Ticks = "drum", 1200
	st.Camera = Camera{Target: vec3{0, 6.3, 0}, Distance: 28.5, Yaw: 0.2, Pitch: 0.12}
	st.Config.AutoDisable.Enabled = false
	drumShell(st)
	drumStand(st)
	drumLoad(st)
}

func drumShell(st *stage) {
	const staves, thickness, segments, spokes = 36, 0.3, 72, 6
	turning := func(c color.NRGBA, geoms []world.GeomDef) {
		def := compound(world.Kinematic, 1, at(0, drumHeight, 0), geoms...)
		def.AngularVelocity = vec3{0, 0, drumSpin}
		st.add(def, c)
	}
	var wall, brass, rims []world.GeomDef
	for i := range staves {
		wall = append(wall, part(box(thickness, 1.1, drumDepth), spoke(i, staves, drumRadius+thickness/2), 1))
	}
	for i := range paddles {
		brass = append(brass, part(box(0.8, 0.2, drumDepth+0.5), spoke(i, paddles, drumRadius), 1))
	}
	for i := range segments {
		for _, z := range []float32{-drumDepth/2 - 0.1, drumDepth/2 + 0.1} {
			rims = append(rims, trim(box(thickness, 0.555, 0.2), spoke(i, segments, drumRadius+thickness/2).Mul(at(0, 0, z))))
		}
	}
	back := at(0, 0, -drumDepth/2-0.12)
	for i := range spokes {
		rims = append(rims, trim(box(drumRadius, 0.2, 0.12), spoke(i, spokes, drumRadius/2).Mul(back)))
	}
	brass = append(brass, trim(collide.Cylinder{Radius: 0.6, Length: 0.22}, back))
	turning(color.NRGBA{R: 170, G: 215, B: 255, A: 46}, wall)
	turning(color.NRGBA{R: 200, G: 230, B: 255, A: 18}, []world.GeomDef{trim(collide.Cylinder{Radius: drumRadius, Length: drumDepth}, collide.Pose{})})
	turning(rgb(gold), brass)
	turning(rgb(steel), rims)

	// A box is far quicker to meet than a cylinder, so unseen square panes stand in for the round ends.
	for _, side := range []float32{-1, 1} {
		pane := part(box(2*drumRadius+1, 2*drumRadius+1, 0.5), collide.Pose{}, 1)
		pane.Surface = withFriction(0)
		st.scenery(at(0, drumHeight, side*(drumDepth+0.5)/2), Unseen(), pane)
	}
}

func drumStand(st *stage) {
	const radius, rim = 0.7, drumRadius + 0.3
	st.fixture(vec3{11.5, 0.5, 4.4}, at(0, 0.25, 0), rgb(soot))
	for _, side := range []float32{-1, 1} {
		axle := turned(at(0, drumHeight, 0), zAxis(), side*0.62).Mul(at(0, -rim-radius, 0)).Position
		roller := compound(world.Kinematic, 1, collide.Pose{Position: axle}, trim(collide.Cylinder{Radius: radius, Length: drumDepth + 0.6}, collide.Pose{}))
		roller.AngularVelocity = vec3{0, 0, -drumSpin * rim / radius}
		st.add(roller, rgb(gold))
		bearing := st.hull([]vec3{
			{-0.9, 0.5 - axle.Y(), 0.12}, {0.9, 0.5 - axle.Y(), 0.12}, {-0.22, 0.25, 0.12}, {0.22, 0.25, 0.12},
			{-0.9, 0.5 - axle.Y(), -0.12}, {0.9, 0.5 - axle.Y(), -0.12}, {-0.22, 0.25, -0.12}, {0.22, 0.25, -0.12},
		})
		st.scenery(collide.Pose{Position: axle}, rgb(soot), part(bearing, at(0, 0, drumDepth/2+0.45), 1), part(bearing, at(0, 0, -drumDepth/2-0.45), 1))
	}
}

func nearPaddle(p vec3) bool {
	for i := range paddles {
		if local := at(0, drumHeight, 0).Mul(spoke(i, paddles, drumRadius)).ToLocal(p); local.X() > -0.62 && vec.Abs(local.Y()) < 0.32 {
			return true
		}
	}
	return false
}

// drumLoad fills the drum in level bands, each of one shape and colour. They lie close, so that they land softly.
func drumLoad(st *stage) {
	const reach = drumRadius - 0.15
	gem := st.hull([]vec3{{0.17, 0, 0}, {-0.17, 0, 0}, {0, 0.17, 0}, {0, -0.17, 0}, {0, 0, 0.17}, {0, 0, -0.17}})
	random, floor := seeded(blitzSeed), float32(0.15-drumRadius)
	for _, band := range []struct {
		bodies int
		shape  collide.Shape
		cell   float32 // the side of a cube that holds it, when it is a little turned
		color  uint32
	}{
		{1000, collide.Sphere{Radius: 0.165}, 0.34, 0x2f6fe0},
		{700, box(0.25, 0.25, 0.25), 0.3, 0x19c0cf},
		{100, gem, 0.34, 0x7be08a},
		{1000, collide.Sphere{Radius: 0.13}, 0.265, 0xfffaf0},
		{700, box(0.21, 0.21, 0.21), 0.255, 0xffc531},
		{100, collide.Cylinder{Radius: 0.13, Length: 0.2}, 0.3, 0xc05ae0},
		{400, collide.Capsule{Radius: 0.09, Length: 0.15}, 0.34, 0xff8a24},
		{1000, collide.Sphere{Radius: 0.145}, 0.3, 0xec3f4f},
	} {
		layers := int(drumDepth / band.cell)
		for left := band.bodies; left > 0 && floor < drumRadius; floor += band.cell {
			y := floor + float32(band.cell/2)
			across := int(2 * vec.Sqrt(max(0, reach*reach-float32(y*y))) / band.cell)
			for i := 0; i < across*layers && left > 0; i++ {
				pose := at(band.cell*float32(2*(i/layers)+1-across)/2, drumHeight+y, band.cell*float32(2*(i%layers)+1-layers)/2)
				if nearPaddle(pose.Position) {
					continue
				}
				left--
				for _, axis := range []vec3{xAxis(), yAxis(), zAxis()} {
					pose = turned(pose, axis, float32(random.between(-0.08, 0.16)))
				}
				pose.Position[0] += float32(random.between(-0.002, 0.004))
				pose.Position[2] += float32(random.between(-0.002, 0.004))
				st.add(solid(band.shape, 1, pose), rgb(band.color))
			}
		}
	}
}
