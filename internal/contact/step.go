package contact

import (
	"time"

	"github.com/cubes/cubes/internal/vec"
)

// InverseMass is how a body yields. It is zero for one that cannot be pushed.
type InverseMass struct {
	Linear  float32
	Angular vec.V3 // about the axes of Body.Rotation
}

// Step is one request to the solver.
type Step struct {
	Seconds             float32
	Gravity             vec.V3
	IdleSpeed, IdleSpin float32
	Reach               float32    // a body past this coordinate or speed is lost
	Manifolds           []Manifold // nil leaves contacts out
}

// Outcome is the solver's answer.
type Outcome struct {
	Lost                      []BodyID
	Contacts                  int
	Prepare, Solve, Integrate time.Duration
}
