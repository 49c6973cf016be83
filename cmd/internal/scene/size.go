package scene

import "math"

// count returns a scene's own number of units, or as many units of that many bodies as
// come nearest to Options.Bodies.
func (o Options) count(own, bodiesEach int) int {
	return o.size(own, func(n int) int { return n * bodiesEach })
}

// side is count for the side of a square of units.
func (o Options) side(own, bodiesEach int) int {
	return o.size(own, func(n int) int { return n * n * bodiesEach })
}

// size returns own, or the size from 1 up whose bodies come nearest to Options.Bodies.
func (o Options) size(own int, bodies func(size int) int) int {
	if o.Bodies == 0 {
		return own
	}
	n := 1
	for bodies(n+1)-o.Bodies < o.Bodies-bodies(n) {
		n++
	}
	return n
}

// sideFor returns that of the least square that holds n things.
func sideFor(n int) int { return int(math.Ceil(math.Sqrt(float64(n)))) }
