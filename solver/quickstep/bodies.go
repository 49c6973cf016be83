package quickstep

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// runBodies runs a stage on some of the awake bodies.
func (s *Solver) runBodies(stage stage, _, lo, hi int) {
	batches, t, p := s.bodies[lo:hi], &s.state.Bodies, &s.params
	switch stage {
	case prepare:
		jointed := s.jointBatchCount() > 0
		for k := range batches {
			batch := &batches[k]
			batch.ID, batch.Joints = lanesOf(t.Awake, lo+k), vec.Ints{}
			for lane, id := range batch.ID {
				if batch.Slot[lane] = t.Slot[id]; jointed {
					batch.Joints[lane] = t.Info[id].Joints
				}
			}
		}
		kernel.Begin(batches, t.State, t.Dynamics, s.inertias, s.velocities, s.free, s.displacements, p)
	case integrateVelocities:
		kernel.IntegrateVelocities(batches, s.velocities, s.free)
	case integratePositions:
		kernel.IntegratePositions(batches, s.velocities, s.displacements, p)
	case precess:
		kernel.Precess(batches, t.State, t.Dynamics, s.inertias, s.velocities, s.free, s.displacements, p)
	default:
		kernel.Finish(batches, t.State, t.Dynamics, s.velocities, s.displacements, p)
	}
}

func (s *Solver) findLost() []store.BodyID {
	s.lost = s.lost[:0]
	for k := range s.bodies {
		batch := &s.bodies[k]
		if batch.Lost == (vec.Ints{}) {
			continue
		}
		for lane, lost := range batch.Lost {
			if lost != 0 {
				s.lost = append(s.lost, batch.ID[lane])
			}
		}
	}
	return s.lost
}
