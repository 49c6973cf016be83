package scene

import (
	"errors"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver"
	"github.com/cubes/cubes/world"
)

// The names of the machine's parts.
const (
	gateSensor     = "gate"     // a crate has come to the foot of the lift
	loadedSensor   = "loaded"   // it is all the way on
	unloadedSensor = "unloaded" // it is coming off at the top
	pickupSensor   = "pickup"   // one waits for the crane
	landingSensor  = "landing"  // the last one is still in the crane's way

	liftBody, magnetBody                          = "lift", "magnet"
	motorJoint, crankJoint, slewJoint, hoistJoint = "motor", "crank", "slew", "hoist"
)

const lineSpeed = 1.1 // metres a second

func machineScript() script {
	return script{step: runMachine, Presentation: Presentation{
		Hint:  "Drag a crate off the line, or hold a gear back: the sensors wait for it. 5 shows the joints",
		Floor: rgb(slate), FieldOfView: 0.6,
	}}
}

func runMachine(r *Run, h float32) error {
	r.countCrates()
	takesCrate, liftErr := r.runLift(h)
	lifting, craneErr := r.runCrane(h)
	return errors.Join(liftErr, craneErr,
		r.runLine(lowerLine, when(takesCrate || !r.senses(gateSensor), -lineSpeed)), r.runLine(upperLine, when(!lifting, lineSpeed)))
}

func when(on bool, speed float32) float32 {
	if on {
		return speed
	}
	return 0
}

// countCrates keeps the number of crates in each sensor as its Data, and lights its lamp.
func (r *Run) countCrates() {
	for _, e := range r.world.Events() {
		for _, geom := range [...]*world.Geom{e.A, e.B} {
			if geom == nil || geom.Removed() || !geom.Sensor() {
				continue
			}
			count, _ := geom.Body().Data().(int)
			if count++; e.Kind == world.End {
				count -= 2
			}
			geom.Body().SetData(count)
			r.announce(geom.Body(), lampColor(count > 0))
		}
	}
}

func (r *Run) senses(sensor string) bool {
	body := r.body(sensor)
	if body == nil {
		return false
	}
	count, _ := body.Data().(int)
	return count > 0
}

// runLine sets the speed of a line's belts and rollers, to the right.
func (r *Run) runLine(line uint32, speed float32) (err error) {
	for _, body := range r.bodies {
		if body == nil || len(body.Geoms()) == 0 {
			continue
		}
		if category, _ := body.Geoms()[0].Filter(); category != line {
			continue
		}
		if body.Kind() == world.Kinematic {
			err = errors.Join(err, body.SetAngularVelocity(vec3{0, 0, -speed / rollerRadius}))
		} else {
			err = errors.Join(err, runBelt(body.Geoms()[0], speed))
		}
	}
	return err
}

func runBelt(belt *world.Geom, speed float32) error {
	surface := belt.Surface()
	if surface.Motion.X() == speed {
		return nil
	}
	surface.Motion = vec3{speed, 0, 0}
	return belt.SetSurface(surface)
}

// approach returns a speed that closes a gap, and eases off at its end.
func approach(gap, fastest, h float32) float32 {
	const gain = 7 // a second
	return vec.Clamp(gap*min(gain, 1/h), -fastest, fastest)
}

// runLift turns the crank, which waits at the bottom for a crate to come on and at the top for it to go off.
// It reports whether the lift is ready for a crate.
func (r *Run) runLift(h float32) (takesCrate bool, err error) {
	const speed, torque, early, there = 1.9, 400, 0.6, 0.05 // the last two are angles from a dead centre
	motor, crank, platform := r.joint(motorJoint), r.joint(crankJoint), r.body(liftBody)
	if motor == nil || crank == nil || platform == nil || len(platform.Geoms()) == 0 {
		return false, nil
	}
	sin, cos := vec.SinCos(crank.Position1())
	toBottom, toTop := vec.Atan2(-sin, cos), vec.Atan2(sin, -cos)
	rate, deck := float32(speed), float32(0)
	switch {
	case toBottom > -there && toBottom < early && !r.senses(loadedSensor):
		takesCrate = toBottom < there
		rate, deck = approach(toBottom, speed, h), -1.5*lineSpeed
	case toTop > -there && toTop < early && (r.senses(unloadedSensor) || isLoaded(platform)):
		rate, deck = approach(toTop, speed, h), when(toTop < there, lineSpeed)
	}
	// Three meshes lie between the motor and the crank.
	return takesCrate, errors.Join(
		motor.SetMotor(1, solver.Motor{Velocity: -rate * crankTeeth / pinionTeeth, MaxForce: torque}), runBelt(platform.Geoms()[0], deck))
}

func isLoaded(platform *world.Body) bool {
	for contact := range platform.Contacts() {
		if contact.Impulse > 0 {
			return true
		}
	}
	return false
}

// runCrane slews only with its magnet up, and lowers that only when it has arrived and the place is ready.
// It reports whether it is lifting a crate out of the queue.
func (r *Run) runCrane(h float32) (lifting bool, err error) {
	const (
		slewSpeed, slewTorque, hoistSpeed, hoistForce = 1.5, 1500, 2.4, 900
		near                                          = 0.015 // metres or radians
		clearance                                     = 0.01
	)
	slew, hoist, magnet := r.joint(slewJoint), r.joint(hoistJoint), r.body(magnetBody)
	if slew == nil || hoist == nil || magnet == nil {
		return false, nil
	}
	var hold *world.Joint
	for joint := range magnet.Joints() {
		if joint.Def().Kind == world.FixedJoint {
			hold = joint
		}
	}
	height := hoist.Position1()
	bearing, depth, ready := float32(0), float32(upperY+crateSide+clearance-carryY), r.senses(pickupSensor)
	if hold != nil {
		bearing, depth, ready = quarterTurn, landingY+crateSide+3*clearance-carryY, !r.senses(landingSensor)
	}
	turn := bearing - slew.Position1()
	arrived, raised := vec.Abs(turn) < near, height > -0.15
	if !arrived || !ready {
		depth = 0
	}
	if vec.Abs(height-depth) < near && depth != 0 {
		err = r.switchMagnet(magnet, hold)
	}
	return hold != nil && !arrived && !raised, errors.Join(err,
		slew.SetMotor(1, solver.Motor{Velocity: when(raised || arrived, approach(turn, slewSpeed, h)), MaxForce: slewTorque}),
		hoist.SetMotor(1, solver.Motor{Velocity: approach(depth-height, hoistSpeed, h), MaxForce: hoistForce}))
}

// switchMagnet lets go of what it holds, or else takes hold of the crate under it.
func (r *Run) switchMagnet(magnet *world.Body, hold *world.Joint) error {
	const reach, strength = 0.1, 1500 // metres; newtons, so that a hand can pull the crate off
	if hold != nil {
		hold.Remove()
		return nil
	}
	hit, ok, err := r.world.Query(world.Filter{Mask: crateCategory}).CastRay(collide.Ray{Origin: magnet.Position(), Direction: vec3{0, -1, 0}, Length: reach})
	if !ok || hit.Geom.Body().Kind() != world.Dynamic {
		return err
	}
	def := world.Fixed(hit.Geom.Body(), magnet)
	def.BreakForce = strength
	_, err = r.world.AddJoint(def)
	return err
}
