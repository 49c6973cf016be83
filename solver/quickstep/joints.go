package quickstep

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// jointKernels is the kernels for one sort of joint.
type jointKernels struct {
	build        func([]kernel.JointBatch, []store.JointConstraint, []store.BodyState, []kernel.Inertia, []kernel.Velocity, []kernel.Displacement, *kernel.Params)
	solve, relax func([]kernel.JointBatch, []kernel.Velocity, *kernel.Params)
}

func (s *stepper) runPointJoints(stage stage, colour, lo, hi int) {
	s.runJointKernels(stage, &s.pointJoints, colour, lo, hi, pick(s.pointJoints.colours[colour].overflow,
		jointKernels{kernel.BuildPointJointsGo, kernel.SolvePointJointsGo, kernel.RelaxPointJointsGo},
		jointKernels{kernel.BuildPointJoints, kernel.SolvePointJoints, kernel.RelaxPointJoints}))
}

func (s *stepper) runJoints(stage stage, colour, lo, hi int) {
	s.runJointKernels(stage, &s.joints, colour, lo, hi, pick(s.joints.colours[colour].overflow,
		jointKernels{kernel.BuildJointsGo, kernel.SolveJointsGo, kernel.RelaxJointsGo},
		jointKernels{kernel.BuildJoints, kernel.SolveJoints, kernel.RelaxJoints}))
}

// runJointKernels runs a stage on part of a colour.
func (s *stepper) runJointKernels(stage stage, all *batches[store.JointID, kernel.JointBatch], colour, lo, hi int, kernels jointKernels) {
	joints, bodies, p := s.state.Joints.Constraint, &s.state.Bodies, &s.params
	for batches, ids := range all.runs(colour, lo, hi) {
		switch stage {
		case prepare:
			for k := range batches {
				batches[k].ID = lanesOf(ids, k)
			}
			kernel.LoadJoints(batches, joints, s.slots, p)
			fallthrough
		case buildJacobians:
			kernels.build(batches, joints, bodies.State, s.inertias, s.velocities, s.displacements, p)
		case solveWithBias:
			kernels.solve(batches, s.velocities, p)
		default:
			kernels.relax(batches, s.velocities, p)
			if stage == relaxAndStore {
				kernel.StoreJoints(batches, joints, p)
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
	return s.pointJoints.count + s.joints.count + s.generalJoints.count
}

// vacateJoint takes a joint out of the sweeps.
func (s *stepper) vacateJoint(id store.JointID) {
	joints := &s.state.Joints
	switch joints.ColouringOf(id) {
	case &joints.GeneralColouring:
		batch, lane := s.generalJoints.laneOf(id)
		batch.Vacate(lane, s.velocities)
	case &joints.PointColouring:
		batch, lane := s.pointJoints.laneOf(id)
		batch.Vacate(lane, s.velocities)
	default:
		batch, lane := s.joints.laneOf(id)
		batch.Vacate(lane, s.velocities)
	}
}
