package store

import (
	"math"

	"github.com/cubes/cubes/internal/vec"
)

// JointAxes is the most motions that a joint leaves to stops, motors and springs.
const JointAxes = 3

// GeneralJoint is the rest of a joint that is of a kind past Distance, or that can
// break, or has a third axis or any AxisOptions. Such joints have kernels of their own.
type GeneralJoint struct {
	Axis3                   Axis
	Options                 [JointAxes]AxisOptions
	Slide                   vec.V3 // in FrameA; zero is its x
	Angle3                  float32
	Radii                   [2]float32
	BreakForce, BreakTorque float32 // zero is never

	AnchorTorque float32 // its mean size over the last step
	Broken       int32   // 1 if the last step broke it
	_            [2]float32
}

// AxisOptions is the spring of one motion, and how its stops give.
type AxisOptions struct {
	Target, Stiffness, Damping float32
	Bounce                     float32
	Softness                   Softness
	_                          [2]float32
}

// PlainJoint returns what stands for a joint that is not general.
func PlainJoint() GeneralJoint {
	return GeneralJoint{Axis3: Axis{Low: float32(math.Inf(-1)), High: float32(math.Inf(1))}}
}

// GeneralOf returns the rest of any joint.
func (t *JointTable) GeneralOf(id JointID) GeneralJoint {
	if t.Info[id].General {
		return t.General[id]
	}
	return PlainJoint()
}

// AxesOf returns a joint's stops and motors.
func (t *JointTable) AxesOf(id JointID) [JointAxes]Axis {
	axes := [JointAxes]Axis{t.Constraint[id].Axes[0], t.Constraint[id].Axes[1]}
	if t.Info[id].General {
		axes[2] = t.General[id].Axis3
	}
	return axes
}

func (t *JointTable) setGeneral(id JointID, general *GeneralJoint) {
	t.Info[id].General = general.isNeeded(t.Constraint[id].Kind)
	if t.Info[id].General {
		t.General = Cover(t.General, id)
		t.General[id] = *general
	}
}

func (g *GeneralJoint) isNeeded(kind JointKind) bool {
	settings := *g
	settings.Angle3, settings.AnchorTorque = 0, 0
	return kind > Distance || settings != PlainJoint()
}

// SetGeneral changes the rest of a joint, which may move it to other kernels.
func (s *Store) SetGeneral(id JointID, general *GeneralJoint) {
	t := &s.Joints
	if c := &t.Constraint[id]; general.isNeeded(c.Kind) != t.Info[id].General {
		t.ColouringOf(id).set(id, s.Bodies.dynamicOrZero(c.A), s.Bodies.dynamicOrZero(c.B), false)
		if isSuspended := c.Suspension != (Softness{}); isSuspended {
			c.RowForce[2], c.RowForce[3] = c.RowForce[3], c.RowForce[2] // the two kernels order its rows so
		}
	}
	t.setGeneral(id, general)
	s.colourJoint(id)
}
