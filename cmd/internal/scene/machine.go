package scene

import (
	"image/color"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver"
	"github.com/cubes/cubes/world"
)

// The crates go round in the plane z = 0: left along the lower line, up the lift,
// right along the upper line, and by the crane down to the lower one again.
const (
	crateSide, lane = 0.6, 0.7

	lowerY, upperY, landingY = 0.8, 3.2, 2 // the tops of the lines, and of the lower one's start
	liftLeft, liftRight      = -4.34, -3.6
	pickupX, landingX        = 1.3, 5.5 // of a crate under the crane
	carryY                   = 4.45     // of the magnet's face
	rollerRadius             = 0.1
)

// The categories by which the script knows the parts.
const (
	crateCategory = 1 << (iota + 1)
	lowerLine
	upperLine
)

// machine sends eight crates round an endless loop.
func machine(st *stage) {
	st.Script, st.Ticks = "machine", 2400
	st.Camera = Camera{Target: vec3{0.3, 3.15, 0}, Distance: 17.5, Yaw: 0.12, Pitch: 0.2}
	st.Config.AutoDisable.Enabled = false

	conveyor(st, lowerLine, vec3{landingX + 0.6, landingY, 0}, vec3{landingX - 0.7, landingY, 0})
	conveyor(st, lowerLine, vec3{landingX - 0.7, landingY, 0}, vec3{0.3, lowerY, 0})
	conveyor(st, lowerLine, vec3{0.3, lowerY, 0}, vec3{liftRight, lowerY, 0})
	conveyor(st, upperLine, vec3{pickupX + crateSide/2, upperY, 0}, vec3{liftRight, upperY, 0})
	st.scenery(at(pickupX+crateSide/2+0.05, upperY+0.02, 0), rgb(gold), slippery(box(0.1, 0.66, lane+0.2), collide.Pose{}))
	lift(st, gearTrain(st))
	crane(st)
	machineFrame(st)

	sensor(st, gateSensor, liftRight+0.3, lowerY)
	sensor(st, loadedSensor, liftLeft+0.03, lowerY)
	sensor(st, unloadedSensor, liftRight+0.12, upperY)
	sensor(st, pickupSensor, pickupX+crateSide/2-0.03, upperY)
	sensor(st, landingSensor, landingX-0.55, landingY)

	for i, foot := range [][2]float32{{-2.9, lowerY}, {-1.7, lowerY}, {-0.5, lowerY}, {landingX, landingY}, {pickupX - 0.1, upperY}, {0, upperY}, {-1.4, upperY}, {-2.8, upperY}} {
		def := solid(box(crateSide, crateSide, crateSide), 5, at(foot[0], foot[1]+crateSide/2, 0))
		def.Geoms[0].Category, def.Geoms[0].Surface = crateCategory, withFriction(0.4)
		st.add(def, rainbow(float32(i)/7))
	}
}

func slippery(shape collide.Shape, offset collide.Pose) world.GeomDef {
	geom := part(shape, offset, 1)
	geom.Surface = withFriction(0)
	return geom
}

// conveyor lays an unseen belt between two points of its top, the right one first, and rollers that show how it runs.
func conveyor(st *stage, line uint32, right, left vec3) {
	way := vec.From(right).Sub(vec.From(left))
	length := way.Len()
	top := turned(collide.Pose{Position: vec.From(left).AddScaled(way, 0.5).Mgl()}, zAxis(), vec.Atan2(way.Y, way.X))
	belt := part(box(length, 2*rollerRadius, lane), at(0, -rollerRadius, 0), 1)
	belt.Category, belt.Surface = line, withFriction(1)
	st.scenery(top, Unseen(), belt)

	rollers := int(length / (2.6 * rollerRadius))
	for i := range rollers {
		roller := trim(collide.Cylinder{Radius: rollerRadius, Length: lane + 0.3}, collide.Pose{})
		roller.Category = line
		st.add(compound(world.Kinematic, 1, top.Mul(at(length*float32(2*i+1-rollers)/float32(2*rollers), -rollerRadius, 0)), roller), rgb(steel))
	}
	side := box(length, 0.36, 0.08)
	st.scenery(top, rgb(0x2f6fb8), slippery(side, at(0, -0.1, lane/2+0.04)), slippery(side, at(0, -0.1, -lane/2-0.04)))
}

// sensor stands a beam across the lane, with a lamp before it.
func sensor(st *stage, name string, x, y float32) {
	beam := part(box(0.04, 0.04, lane+0.3), collide.Pose{}, 1)
	beam.Sensor, beam.Mask = true, crateCategory
	st.name(name, st.scenery(at(x, y+0.2, 0), lampColor(false), beam, trim(collide.Sphere{Radius: 0.1}, at(0, 0, lane/2+0.2))))
}

func lampColor(lit bool) color.NRGBA {
	if lit {
		return rgb(0x50ff78)
	}
	return rgb(0xb02424)
}

const (
	toothPitch          = 0.3
	crankTeeth          = 32
	pinionTeeth         = 10
	gearZ               = -1.05
	crankThrow, rodSpan = (upperY-lowerY)/2 + 0.01, 3.1
	liftX               = (liftLeft + liftRight) / 2
	crankY              = lowerY - 0.01 + 0.3 + rodSpan + crankThrow
)

// A gear is a wheel in the plane z = gearZ.
type gear struct {
	body  *world.Body
	teeth int
	pose  collide.Pose
	phase float32 // the angle of its first tooth
}

func (g gear) wheel() world.Wheel {
	return world.Wheel{Center: g.pose.Position, Axis: zAxis(), Radius: toothPitch * float32(g.teeth) / fullTurn}
}

// gearTrain returns the great wheel, which a motor turns through two others. One more idles.
func gearTrain(st *stage) *world.Body {
	great := gear{teeth: crankTeeth, pose: at(liftX, crankY, gearZ)}
	great.mount(st, gold, trim(collide.Cylinder{Radius: 0.13, Length: 0.6}, at(0, -crankThrow, 0.2))).Name = crankJoint
	second := great.mesh(st, 14, 0.3, 0xe0703a)
	third := second.mesh(st, 22, -0.55, 0x2fb5b0)
	pinion := third.mesh(st, pinionTeeth, 0.65, steel)
	st.Joints[len(st.Joints)-2].Name = motorJoint // the pinion's hinge, before its mesh
	st.scenery(pinion.pose, rgb(0xc8402f), trim(collide.Cylinder{Radius: 0.36, Length: 0.9}, at(0, 0, -0.65)))
	third.mesh(st, 12, -2.3, 0xe0703a)
	return great.body
}

// mesh adds a gear that lies in a direction from this one, with its teeth in the other's gaps.
func (g gear) mesh(st *stage, teeth int, direction float32, c uint32) gear {
	next := gear{teeth: teeth}
	next.pose.Position = turned(g.pose, zAxis(), direction).ToWorld(vec3{g.wheel().Radius + next.wheel().Radius, 0, 0})
	// Turning g until a tooth points that way must bring a gap to face it.
	next.phase = direction + fullTurn/2 + (fullTurn/2+float32((direction-g.phase)*float32(g.teeth)))/float32(teeth)
	next.mount(st, c)
	st.join(world.Gears(g.body, next.body, g.wheel(), next.wheel()))
	return next
}

// mount makes the gear's body and its hinge.
func (g *gear) mount(st *stage, c uint32, geoms ...world.GeomDef) *Joint {
	const thickness, tooth = 0.22, 0.09 // a tooth stands so far above and below the pitch circle
	radius, zero := g.wheel().Radius, turned(collide.Pose{}, zAxis(), g.phase)
	rim := min(0.24, radius/3)
	var points []vec3
	for _, z := range []float32{-thickness / 2, thickness / 2} {
		points = append(points, vec3{-tooth - 0.02, 0.1, z}, vec3{-tooth - 0.02, -0.1, z}, vec3{0, 0.07, z}, vec3{0, -0.07, z}, vec3{tooth, 0.03, z}, vec3{tooth, -0.03, z})
	}
	profile, spokes := st.hull(points), min(6, g.teeth/3)
	for i := range g.teeth {
		segment := box(rim, toothPitch*(radius-tooth)/radius+0.004, thickness)
		geoms = append(geoms, trim(profile, zero.Mul(spoke(i, g.teeth, radius))), trim(segment, zero.Mul(spoke(i, g.teeth, radius-tooth-float32(rim/2)))))
	}
	for i := range spokes {
		geoms = append(geoms, trim(box(radius-rim, rim*0.7, thickness*0.6), turned(collide.Pose{}, zAxis(), -quarterTurn).Mul(spoke(i, spokes, (radius-rim)/2))))
	}
	geoms = append(geoms, trim(collide.Cylinder{Radius: 1.2 * rim, Length: 1.3 * thickness}, collide.Pose{}))
	g.body = st.add(compound(world.Dynamic, float32(g.teeth), g.pose, geoms...), rgb(c))
	st.scenery(g.pose, rgb(soot), trim(collide.Cylinder{Radius: rim / 2, Length: 0.7}, at(0, 0, -0.17)))
	return st.join(world.Hinge(g.body, nil, g.pose.Position, zAxis()))
}

// lift hangs a platform, with a belt for its deck, from the great wheel's crank pin.
func lift(st *stage, great *world.Body) {
	const length, rodZ = liftRight - liftLeft - 0.02, -0.65
	deck := part(box(length, 0.16, lane), at(0, -0.08, 0), 1)
	deck.Surface = withFriction(1.5)
	side := box(length, 0.3, 0.08)
	platform := st.name(liftBody, st.add(compound(world.Dynamic, 15, at(liftX-0.01, lowerY-0.01, 0), deck,
		slippery(box(0.08, 0.7, lane+0.16), at(-length/2-0.04, 0.19, 0)),
		slippery(side, at(0, -0.05, lane/2+0.04)), slippery(box(length, 0.7, 0.08), at(0, 0.19, -lane/2-0.04)),
		trim(collide.Cylinder{Radius: 0.08, Length: 0.4}, at(0.01, 0.3, rodZ+0.08))), rgb(gold)))
	st.join(world.Slider(platform, nil, yAxis()))

	pin, wrist := vec3{liftX, crankY - crankThrow, rodZ}, vec3{liftX, crankY - crankThrow - rodSpan, rodZ}
	eye := collide.Cylinder{Radius: 0.21, Length: 0.12}
	rod := st.add(compound(world.Dynamic, 6, at(liftX, wrist.Y()+rodSpan/2, rodZ),
		trim(box(0.17, rodSpan, 0.09), collide.Pose{}), trim(eye, at(0, rodSpan/2, 0)), trim(eye, at(0, -rodSpan/2, 0))), rgb(steel))
	st.join(world.Hinge(rod, great, pin, zAxis()))
	st.join(world.Ball(rod, platform, wrist))
}

// crane slews a jib by a quarter turn, from the end of the upper line to the start of the lower. Its magnet hangs on a rod.
func crane(st *stage) {
	const half, jibY = (landingX - pickupX) / 2, 5.35
	const reach = half * 1.4142135
	foot := at(pickupX+half, 0, -half)
	st.scenery(foot, rgb(gold), lattice(jibY-0.45, 0.5, 8, turned(collide.Pose{}, zAxis(), quarterTurn))...)
	st.scenery(foot, rgb(soot), part(box(1.3, 0.3, 1.3), at(0, 0.15, 0), 1), trim(collide.Cylinder{Radius: 0.45, Length: 0.3}, upright(at(0, jibY-0.35, 0))))

	top := turned(foot.Mul(at(0, jibY, 0)), yAxis(), -3*fullTurn/8) // its x points to the pickup
	geoms := append(lattice(reach+1.5, 0.36, 9, at(-1.3, 0, 0)), trim(box(0.6, 0.75, 0.6), at(-1.2, -0.1, 0)), trim(box(0.4, 0.5, 0.44), at(reach, 0, 0)))
	for _, stay := range [][2]vec3{{{}, {0, 1.2, 0}}, {{0, 1.2, 0}, {reach - 0.5, 0.2, 0}}, {{0, 1.2, 0}, {-1.2, 0.2, 0}}} {
		geoms = append(geoms, trim(strut(stay[0], stay[1], 0.03)))
	}
	jib := st.add(compound(world.Dynamic, 60, top, geoms...), rgb(gold))
	st.join(world.Hinge(jib, nil, top.Position, yAxis())).Name = slewJoint

	magnet := st.name(magnetBody, st.add(compound(world.Dynamic, 10, at(pickupX, carryY, 0),
		trim(collide.Cylinder{Radius: 0.27, Length: 0.16}, upright(at(0, 0.08, 0))), trim(collide.Cylinder{Radius: 0.05, Length: 2.8}, upright(at(0, 1.5, 0)))), rgb(0xe4483c)))
	hoist := world.Slider(magnet, jib, yAxis())
	hoist.Axis1 = solver.Axis{Low: -2, High: 0.05}
	st.join(hoist).Name = hoistJoint
}

// lattice returns a square truss along the x axis of a pose.
func lattice(length, width float32, bays int, base collide.Pose) (geoms []world.GeomDef) {
	corner := func(bay, k int) vec3 {
		return base.ToWorld(vec3{length * float32(bay) / float32(bays), width * (float32((k+1)/2%2) - 0.5), width * (float32(k/2%2) - 0.5)})
	}
	for k := range 4 {
		geoms = append(geoms, trim(strut(corner(0, k), corner(bays, k), 0.04)))
		for bay := range bays {
			geoms = append(geoms, trim(strut(corner(bay, k+bay%2), corner(bay+1, k+1-bay%2), 0.022)))
		}
	}
	return geoms
}

// machineFrame adds the legs of the lines, the lift's guides, and the wall that carries the gears.
func machineFrame(st *stage) {
	var legs []world.GeomDef
	leg := func(x, top, z float32) { legs = append(legs, trim(box(0.1, top, 0.1), at(x, top/2, z))) }
	for _, z := range []float32{-lane/2 - 0.13, lane/2 + 0.13} {
		leg(-2.2, upperY-0.2, z)
		leg(0.4, upperY-0.2, z)
		leg(landingX-0.6, landingY-0.2, z)
		leg(landingX+0.5, landingY-0.2, z)
		leg(2.6, (lowerY+landingY)/2-0.2, z)
		leg(liftLeft-0.15, upperY+0.8, z)
	}
	st.scenery(collide.Pose{}, rgb(stone), legs...)
	st.fixture(vec3{7.2, 7.4, 0.2}, at(-2.3, 3.7, gearZ-0.6), rgb(0x2c3648))
}
