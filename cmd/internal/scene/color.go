package scene

import (
	"image/color"

	"github.com/cubes/cubes/world"
)

func rgb(code uint32) color.NRGBA {
	return color.NRGBA{R: uint8(code >> 16), G: uint8(code >> 8), B: uint8(code), A: 255}
}

// The colours that the scenes share, as 0xrrggbb.
const (
	stone     = 0x8d929c
	steel     = 0xb9c2cc
	sandstone = 0xc9bda4
	grass     = 0x86a56a
	soot      = 0x30343c
	slate     = 0x3a4a63
	gold      = 0xf0b429
	timber    = 0xc98f55
)

// Unseen is the colour of a body that is not drawn at all: glass as clear as can be.
func Unseen() color.NRGBA { return color.NRGBA{A: 1} }

// rainbow goes from red at 0 to violet at 1.
func rainbow(share float32) color.NRGBA {
	stops := [...]uint32{0xec3f4f, 0xff8a24, 0xffd23a, 0x58cc62, 0x19b5c4, 0x3a78ea, 0xa45ae0}
	place := float32(share * float32(len(stops)-1))
	i := min(int(place), len(stops)-2)
	from, to := rgb(stops[i]), rgb(stops[i+1])
	mix := func(a, b uint8) uint8 { return uint8(float32(a) + float32((float32(b)-float32(a))*(place-float32(i)))) }
	return color.NRGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: 255}
}

// paint returns the nth colour of a palette that stands out from the green and white floor.
func paint(n int) color.NRGBA {
	palette := [...]uint32{
		0xe4483c, 0xf28b2c, 0xf2c230, 0x2aa9b8, 0x3577d8, 0x7a55cf,
		0xd354a8, 0xb5683a, 0x58b3ee, 0xef7f78, 0x274b9f,
	}
	return rgb(palette[n%len(palette)])
}

// orChosen returns c, or if that is zero a colour for the nth body of a scene.
func orChosen(c color.NRGBA, kind world.Kind, n int) color.NRGBA {
	switch {
	case c.A != 0:
		return c
	case kind == world.Static:
		return rgb(stone)
	}
	return paint(n)
}
