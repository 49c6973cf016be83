package quickstep

import (
	"math"

	"github.com/cubes/cubes/solver/internal/direct"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// settleTension solves again while the tensions outgrow the extra inertia, or the
// centripetal biases add energy. Both come from before the solve, which is wrong when
// a chain snaps taut. The biases are then taken at the new spins, and the links carry
// no extra momentum: that is implicit Euler, which only loses energy.
func (t *stiffSystem) settleTension(s *stepper, rounds int) {
	const maxTries = 4
	for try := 0; ; try++ {
		gains := t.gainsEnergy(s)
		if try == maxTries && gains {
			t.eachAnchorRow(func(row *direct.Row, _, _ int) { row.Bias, row.PushOut = 0, row.PushOut+row.Bias })
			t.solveAndBreak(rounds)
		}
		if try == maxTries || !t.stiffenForTension(s, gains) && !gains {
			return
		}
		t.writeVelocities(s)
		t.buildJoints(s)
		t.eachAnchorRow(func(row *direct.Row, joint, k int) {
			batch, lane := t.laneOfJoint(joint)
			row.Bias = float64(batch.Row(lane, k).Centripetal)
		})
		t.solveAndBreak(rounds)
	}
}

// eachAnchorRow visits the rigid rows that hold anchors together.
func (t *stiffSystem) eachAnchorRow(visit func(row *direct.Row, joint, k int)) {
	for joint := range t.joints {
		for k := range kernel.PointRows {
			if row := &t.Rows[int(t.Constraints[len(t.contacts)+joint].First)+k]; row.Rigid() {
				visit(row, joint, k)
			}
		}
	}
}

// gainsEnergy compares the centripetal biases' work, −Σ λ b, with the solve's loss.
// In a true swing the one only makes up for the other, and for gravity.
func (t *stiffSystem) gainsEnergy(s *stepper) bool {
	const slack = 1.05
	var work float64
	t.eachAnchorRow(func(row *direct.Row, _, _ int) { work -= float64(row.Impulse * row.Bias) })
	loss, mass := t.Loss()
	return work > float64(slack*loss)+float64(float64(s.params.GravityLength*s.params.Substep)*math.Sqrt(max(loss, 0)*mass))
}
