package contact

import "github.com/cubes/cubes/internal/vec"

// JointID indexes joints. Zero is never a real one.
type JointID int32

// JointKind says which motions a joint locks.
type JointKind int32

// The kinds of joint. A hinge2 is a Universal with a suspension.
const (
	Ball JointKind = iota
	Hinge
	Slider
	Universal
	Fixed
	Distance
)

// Joint is a joint as the solver wants it.
type Joint struct {
	A, B           BodyID // zero is the world
	Kind           JointKind
	Length         float32  // zero unless Kind is Distance
	FrameA, FrameB vec.Pose // in the frames of Body.Pose
	Axes           [2]Axis  // no stops and no motor where the axis is locked

	// A negative ERP asks for the world's, or for no suspension.
	ERP, CFM                     float32
	SuspensionERP, SuspensionCFM float32
}

// Axis is the stops and the motor of one motion. No limit is ±vec.Huge.
type Axis struct{ Low, High, Velocity, MaxForce float32 }
