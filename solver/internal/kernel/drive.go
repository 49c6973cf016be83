package kernel

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// drive is the motor and stops of a joint's axis.
type drive struct {
	response, target, limit   vec.Floats // its K, and the motor's speed and impulse
	position                  vec.Floats
	lowGap, highGap           vec.Floats
	rate, compliance, springy vec.Floats // of the stops
}

func (d *drive) setMotor(lane int, axis *store.Axis, p *Params) {
	d.target[lane], d.limit[lane] = axis.Velocity, vec.Min(axis.MaxForce, vec.Huge)*p.Substep
}

func (d *drive) setPosition(lane int, position float32, axis *store.Axis) {
	d.position[lane] = position
	d.lowGap[lane], d.highGap[lane] = position-vec.Max(axis.Low, -vec.Huge), vec.Min(axis.High, vec.Huge)-position
}

// solve returns the impulse to add, given the row's speed under impulse old.
func (d *drive) solve(lane int, speed, old, useBias float32, p *Params) float32 {
	response, limit := d.response[lane], d.limit[lane]
	motor := vec.Clamp(old+(d.target[lane]-speed)/response, -limit, limit) - old
	speed += float32(motor * response)
	useBias = vec.Max(useBias, d.springy[lane])
	return motor + (d.stop(lane, d.lowGap[lane], speed, 0, response, useBias, p) - d.stop(lane, d.highGap[lane], -speed, 0, response, useBias, p))
}

// stop returns the impulse with which a stop holds a gap that opens at speed.
func (d *drive) stop(lane int, gap, speed, rebound, response, useBias float32, p *Params) float32 {
	allowed := float32(gap * p.PerSub)
	if gap < 0 {
		allowed = float32(gap * d.rate[lane] * useBias)
	}
	if rebound > 0 {
		allowed = vec.Min(allowed, -rebound)
	}
	if d.springy[lane] > 0 {
		response += d.compliance[lane] // before it is reached too, or it would catch a body dead
	} else if gap < 0 {
		response += float32(rigidSoftness(d.rate[lane], p) * response * useBias)
	}
	return vec.Max(-(speed+allowed)/response, 0)
}
