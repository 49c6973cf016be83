package quickstep

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/kernel"
)

func (s *stepper) runPointJoints(stage stage, colour, lo, hi int) {
	joints, states, p, overflow := s.state.Joints.Constraint, s.state.Bodies.State, &s.params, s.pointJoints.colours[colour].overflow
	for batches, ids := range s.pointJoints.runs(colour, lo, hi) {
		switch stage {
		case prepare:
			for k := range batches {
				batches[k].ID = lanesOf(ids, k)
			}
			pick(overflow, kernel.LoadPointJointsGo, kernel.LoadPointJoints)(batches, joints, states, s.slots, s.inertias, s.velocities, p)
		case solveWithBias:
			pick(overflow, kernel.SolvePointJointsGo, kernel.SolvePointJoints)(batches, s.inertias, s.velocities, s.displacements, s.turns, p)
		default:
			pick(overflow, kernel.RelaxPointJointsGo, kernel.RelaxPointJoints)(batches, s.velocities)
			if stage == relaxAndStore {
				kernel.StorePointJoints(batches, joints, states, s.turns, p)
			}
		}
	}
}

func (s *stepper) runHinges(stage stage, colour, lo, hi int) {
	joints, states, p, overflow := s.state.Joints.Constraint, s.state.Bodies.State, &s.params, s.hinges.colours[colour].overflow
	for batches, ids := range s.hinges.runs(colour, lo, hi) {
		switch stage {
		case prepare:
			for k := range batches {
				batches[k].ID = lanesOf(ids, k)
			}
			pick(overflow, kernel.LoadHingesGo, kernel.LoadHinges)(batches, joints, states, s.slots, s.inertias, s.velocities, p)
		case solveWithBias:
			pick(overflow, kernel.SolveHingesGo, kernel.SolveHinges)(batches, s.inertias, s.velocities, s.displacements, s.turns, p)
		default:
			pick(overflow, kernel.RelaxHingesGo, kernel.RelaxHinges)(batches, s.velocities, p)
			if stage == relaxAndStore {
				kernel.StoreHinges(batches, joints, states, s.turns, p)
			}
		}
	}
}

func (s *stepper) runGeneralJoints(stage stage, colour, lo, hi int) {
	joints, bodies, p, overflow := &s.state.Joints, &s.state.Bodies, &s.params, s.generalJoints.colours[colour].overflow
	for batches, ids := range s.generalJoints.runs(colour, lo, hi) {
		switch stage {
		case prepare:
			for k := range batches {
				batches[k].ID = lanesOf(ids, k)
			}
			kernel.LoadGeneralJoints(batches, joints.Constraint, joints.General, bodies.State, s.slots, s.free, p)
			fallthrough
		case buildJacobians:
			pick(overflow, kernel.BuildGeneralJointsGo, kernel.BuildGeneralJoints)(batches, joints.Constraint, joints.General, bodies.State, s.inertias, s.velocities, s.free, s.displacements, p)
		case solveWithBias:
			pick(overflow, kernel.SolveGeneralJointsGo, kernel.SolveGeneralJoints)(batches, s.velocities, p)
		default:
			pick(overflow, kernel.RelaxGeneralJointsGo, kernel.RelaxGeneralJoints)(batches, s.velocities, p)
			if stage == relaxAndStore {
				kernel.StoreGeneralJoints(batches, joints.Constraint, joints.General, p)
			}
		}
	}
}

func (s *stepper) jointBatchCount() int {
	return s.pointJoints.count + s.hinges.count + s.generalJoints.count
}

// vacateJoint takes a joint out of the sweeps, where alone it needs any gap taken up.
func (s *stepper) vacateJoint(id store.JointID) {
	joints := &s.state.Joints
	joints.Constraint[id].TakeUp = vec.V3{}
	switch joints.ColouringOf(id) {
	case &joints.GeneralColouring:
		batch, lane := s.generalJoints.laneOf(id)
		batch.Vacate(lane, s.velocities)
	case &joints.PointColouring:
		batch, lane := s.pointJoints.laneOf(id)
		batch.Vacate(lane, s.velocities)
	default:
		batch, lane := s.hinges.laneOf(id)
		batch.Vacate(lane, s.velocities)
	}
}
