package quickstep

import (
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// runBodies runs a stage on some of the awake bodies.
func (s *stepper) runBodies(stage stage, _, lo, hi int) {
	batches, t, p := s.bodies[lo:hi], &s.state.Bodies, &s.params
	switch stage {
	case prepare:
		jointed := s.jointBatchCount() > 0
		for k := range batches {
			batch := &batches[k]
			batch.ID, batch.Joints = lanesOf(s.ids, lo+k), vec.Ints{}
			for lane, id := range batch.ID {
				if batch.Slot[lane] = s.slots[id]; jointed {
					batch.Joints[lane] = t.Info[id].Joints
				}
			}
		}
		s.begin(batches)
	case integrateVelocities:
		kernel.IntegrateVelocities(batches, s.velocities, s.free)
	case integratePositions:
		kernel.IntegratePositions(batches, s.velocities, s.displacements, p)
	case holdVelocities:
		kernel.HoldLocks(batches, s.locks, s.velocities)
	case holdImpacts:
		kernel.HoldLocksAfterImpacts(batches, s.locks, s.velocities, s.free, s.displacements)
	case scale:
		kernel.ScaleBodies(batches, s.velocities, s.free, s.scales)
	case precess:
		kernel.NoteTurns(batches, s.displacements, s.turns)
		kernel.Precess(batches, t.State, t.Dynamics, s.inertias, s.velocities, s.free, s.turns, p)
	default:
		kernel.Tumble(batches, t.State, t.Dynamics, s.velocities, s.displacements)
		s.finish(batches)
	}
}

func (s *stepper) begin(batches []kernel.BodyBatch) {
	for t := &s.state.Bodies; len(batches) > 0; {
		plain := s.countPlain(batches)
		kernel.Begin(batches[:plain], t.State, t.Dynamics, s.inertias, s.velocities, s.free, s.displacements, &s.params)
		if batches = batches[plain:]; len(batches) > 0 {
			kernel.BeginWithOptions(&batches[0], t, s.locks, s.inertias, s.velocities, s.free, s.displacements, &s.params)
			batches = batches[1:]
		}
	}
}

func (s *stepper) finish(batches []kernel.BodyBatch) {
	for t := &s.state.Bodies; len(batches) > 0; {
		plain := s.countPlain(batches)
		kernel.Finish(batches[:plain], t.State, t.Dynamics, s.velocities, s.displacements, &s.params)
		if batches = batches[plain:]; len(batches) > 0 {
			kernel.FinishWithOptions(&batches[0], t, s.velocities, s.displacements, &s.params)
			batches = batches[1:]
		}
	}
}

// countPlain returns how many batches come before the first that has a body with options.
func (s *stepper) countPlain(batches []kernel.BodyBatch) int {
	t := &s.state.Bodies
	for k := 0; k < len(batches) && t.WithOptions > 0; k++ {
		for _, id := range &batches[k].ID {
			if t.Info[id].HasOptions {
				return k
			}
		}
	}
	return len(batches)
}

func (s *stepper) findLost() {
	for k := range s.bodies {
		if lost := &s.bodies[k].Lost; *lost != (vec.Ints{}) {
			for lane, id := range lanesOf(s.ids, k) {
				if lost[lane] != 0 {
					s.bin.lost = append(s.bin.lost, id)
				}
			}
		}
	}
}
