package collide

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

// Shape is a [Box], [Sphere], [Capsule] or [Plane], given by value.
// Lengths run from 1e-6 to 1e9.
type Shape interface{ isShape() }

// Box is centred on its origin.
type Box struct {
	Size mgl32.Vec3 // full side lengths
}

// Sphere is centred on its origin.
type Sphere struct{ Radius float32 }

// Capsule is a cylinder with round caps, centred on its origin and lying
// along its z axis.
type Capsule struct {
	Radius float32
	Length float32 // without the caps; may be zero
}

// Plane is solid wherever Normal·x < Offset. Only static bodies can have one.
type Plane struct {
	Normal mgl32.Vec3 // of any length but zero; it is scaled to length 1
	Offset float32    // distance from the origin along the normal
}

func (Box) isShape()     {}
func (Sphere) isShape()  {}
func (Capsule) isShape() {}
func (Plane) isShape()   {}

const minLength, maxLength = 1e-6, 1e9

// Check returns an error that names the field if s is not a usable shape.
func Check(s Shape) error {
	switch s := s.(type) {
	case Box:
		return errors.Join(
			checkRange("Box.Size[0]", s.Size[0], minLength),
			checkRange("Box.Size[1]", s.Size[1], minLength),
			checkRange("Box.Size[2]", s.Size[2], minLength))
	case Sphere:
		return checkRange("Sphere.Radius", s.Radius, minLength)
	case Capsule:
		return errors.Join(checkRange("Capsule.Radius", s.Radius, minLength), checkRange("Capsule.Length", s.Length, 0))
	case Plane:
		return errors.Join(checkDirection("Plane.Normal", s.Normal), checkRange("Plane.Offset", s.Offset, -maxLength))
	case nil:
		return errors.New("collide: Shape is nil")
	default:
		return fmt.Errorf("collide: Shape is a %T; it must be a Box, Sphere, Capsule or Plane, by value", s)
	}
}

func checkRange(field string, x, least float32) error {
	if x >= least && x <= maxLength {
		return nil
	}
	return fmt.Errorf("collide: %s is %g; it must be from %g to %g", field, x, least, maxLength)
}

func checkDirection(field string, d mgl32.Vec3) error {
	if v := vec.From(d); !v.Finite() || v == (vec.V3{}) {
		return fmt.Errorf("collide: %s is %v; it must be finite and not zero", field, d)
	}
	return nil
}

// MassOf gives a shape's volume and inertia; a plane has neither.
// It serves package world, and may change.
func MassOf(s Shape, out *contact.Mass) {
	switch s := s.(type) {
	case Box:
		size := vec.From(s.Size)
		sq := size.Mul(size)
		out.Volume = float32(size.X * size.Y * size.Z)
		out.Gyration = vec.V3{X: sq.Y + sq.Z, Y: sq.X + sq.Z, Z: sq.X + sq.Y}.Scale(1.0 / 12)
	case Sphere:
		*out = capsuleMass(s.Radius, 0)
	case Capsule:
		*out = capsuleMass(s.Radius, s.Length)
	default:
		*out = contact.Mass{}
	}
}

func capsuleMass(radius, length float32) contact.Mass {
	height := length + float32(4.0/3*radius) // of a cylinder with the same volume
	tube := length / height
	caps := 1 - tube
	rr, ll := float32(radius*radius), float32(length*length)
	ball := float32(0.4 * rr)
	along := float32(tube*rr/2) + float32(caps*ball)
	across := float32(tube*(float32(rr/4)+ll/12)) + float32(caps*(ball+float32(ll/4)+float32(0.375*radius*length)))
	return contact.Mass{Volume: float32(math.Pi * rr * height), Gyration: vec.V3{X: across, Y: across, Z: along}}
}
