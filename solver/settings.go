// Package solver is QuickStep: contacts and joints in, motion out.
//
// A step is cut into substeps. Each applies the loads, sweeps the constraints
// with projected Gauss-Seidel, moves the bodies, and sweeps again to take back
// the speed that push-out gave. Sweeps start from the last step's forces.
// Each island takes as many substeps as its loads call for.
//
// Programs use the settings and surfaces here, and step through package world.
package solver

import (
	"errors"
	"fmt"
	"math"

	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// Settings tune QuickStep. Their meanings are ODE's.
type Settings struct {
	// Substeps is the least number of parts that a step is cut into, from 1 to
	// 1000. An island that would sink or stretch with so few takes more.
	Substeps int
	// Iterations is how many sweeps precede and follow each substep's move,
	// from 1 to 1000.
	Iterations int
	// OverRelaxation scales each correction of a contact, above 0 and below 2.
	OverRelaxation float32
	// ERP is the share of a position error that a step removes, from 0 to 1.
	ERP float32
	// CFM is how far constraints yield, in m/s for each newton. Even at zero
	// they yield a little, in proportion to their bodies' inverse mass.
	CFM float32
	// LinearDamping and AngularDamping are the shares of velocity that each
	// step takes away, from 0 to 1.
	LinearDamping, AngularDamping float32
	// MaxPushOut is the fastest that overlaps open, in m/s. It may be infinite.
	// A surface whose Softness is an underdamped spring ignores it.
	MaxPushOut float32
	// SweepsOnly gives every island just Substeps. Ticks are then more even, but
	// tall stacks, heavy loads and machines sag.
	SweepsOnly bool
}

// DefaultSettings returns settings that suit every built-in scene.
func DefaultSettings() Settings {
	return Settings{Substeps: 6, Iterations: 1, OverRelaxation: 1, ERP: 0.3, MaxPushOut: 3}
}

const maxRepeats = 1000

// Check returns an error that names each field that is out of range.
func (s Settings) Check() error {
	var overRelaxation error
	if !(s.OverRelaxation > 0 && s.OverRelaxation < 2) {
		overRelaxation = fmt.Errorf("OverRelaxation is %v: want above 0 and below 2", s.OverRelaxation)
	}
	return errors.Join(
		vec.CheckRange("Substeps", s.Substeps, 1, maxRepeats),
		vec.CheckRange("Iterations", s.Iterations, 1, maxRepeats),
		overRelaxation,
		vec.CheckRange("ERP", s.ERP, 0, 1),
		vec.CheckRange("CFM", s.CFM, 0, largest),
		vec.CheckRange("LinearDamping", s.LinearDamping, 0, 1),
		vec.CheckRange("AngularDamping", s.AngularDamping, 0, 1),
		vec.CheckRange("MaxPushOut", s.MaxPushOut, 0, infinity()),
	)
}

// Softness makes a constraint a damped spring. The zero value leaves the
// world's ERP and CFM in force.
type Softness struct{ ERP, CFM float32 }

// Inherit as a Softness's ERP or CFM leaves that one to the world. An ERP of
// zero beside a CFM is a pure damper, which holds up no weight.
const Inherit = -1

// Spring returns the softness of a spring (N/m) and damper (N s/m), for steps
// of that many seconds.
func Spring(stiffness, damping, step float32) Softness {
	spring := float32(step * stiffness)
	return Softness{ERP: spring / (spring + damping), CFM: 1 / (spring + damping)}
}

// Check returns an error that names each field that is out of range.
func (s Softness) Check() error {
	check := func(field string, value, most float32) error {
		if value == Inherit {
			return nil
		}
		return vec.CheckRange(field, value, 0, most)
	}
	return errors.Join(check("ERP", s.ERP, 1), check("CFM", s.CFM, largest))
}

// Kernel names the vector code in use: "avx2", "neon" or "go". All give the
// same bits.
func Kernel() string { return kernel.Name() }

// largest bounds every finite setting, so that no product of two overflows.
const largest = 1e12

func infinity() float32 { return float32(math.Inf(1)) }
