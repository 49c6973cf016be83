package solver

import (
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// SetJoint fills a slot with an inactive joint that has no history.
func (s *Stepper) SetJoint(id contact.JointID, joint contact.Joint, softness, suspension Softness) {
	joint.ERP, joint.CFM = softness.forKernel()
	joint.SuspensionERP, joint.SuspensionCFM = suspension.forKernel()
	s.joints = contact.Cover(s.joints, id)
	s.joints[id] = kernel.Joint{Joint: joint}
}

// Joint returns a joint, to read and write between steps.
func (s *Stepper) Joint(id contact.JointID) *contact.Joint { return &s.joints[id].Joint }

// SetAxes changes a joint's stops and motors.
func (s *Stepper) SetAxes(id contact.JointID, first, second Axis) {
	s.joints[id].Axes = [2]contact.Axis{first.forKernel(), second.forKernel()}
}

// ActivateJoint says whether steps solve a joint. While they do, each of its
// bodies that can be pushed must be awake.
func (s *Stepper) ActivateJoint(id contact.JointID, active bool) {
	j, graph := &s.joints[id], &s.jointRows.graph
	if j.Kind == contact.Ball || j.Kind == contact.Distance {
		graph = &s.pinRows.graph
	}
	switch {
	case active == graph.Has(id):
	case active:
		graph.Add(id, s.pushable(j.A), s.pushable(j.B))
		s.held[j.A]++
		s.held[j.B]++
	default:
		graph.Remove(id)
		s.held[j.A]--
		s.held[j.B]--
	}
}

// ForgetJoint drops the forces from which a joint's next step would start.
func (s *Stepper) ForgetJoint(id contact.JointID) {
	s.joints[id] = kernel.Joint{Joint: s.joints[id].Joint}
}

// Measure returns the positions and rates of a joint's axes.
func (s *Stepper) Measure(id contact.JointID) (positions, rates [2]float32) {
	j := &s.joints[id].Joint
	return kernel.Measure(j, &s.states[j.A], &s.states[j.B])
}

// Feedback returns what a joint did to its first body in the last step.
func (s *Stepper) Feedback(id contact.JointID) (force, torque vec.V3) {
	return s.joints[id].Force, s.joints[id].Torque
}

// jointKernels is the kernels for one sort of joint.
type jointKernels struct {
	aim         func([]kernel.JointBatch, []kernel.Joint, []contact.Body, []kernel.Inertia, []kernel.Velocity, []kernel.Move, *kernel.Params)
	push, relax func([]kernel.JointBatch, []kernel.Velocity, *kernel.Params)
}

func (s *Stepper) doPins(stage stage, colour, lo, hi int) {
	s.runJointKernels(stage, &s.pinRows, colour, lo, hi, pick(s.pinRows.sets[colour].shared,
		jointKernels{kernel.AimPinsGo, kernel.PushPinsGo, kernel.RelaxPinsGo},
		jointKernels{kernel.AimPins, kernel.PushPins, kernel.RelaxPins}))
}

func (s *Stepper) doJoints(stage stage, colour, lo, hi int) {
	s.runJointKernels(stage, &s.jointRows, colour, lo, hi, pick(s.jointRows.sets[colour].shared,
		jointKernels{kernel.AimJointsGo, kernel.PushJointsGo, kernel.RelaxJointsGo},
		jointKernels{kernel.AimJoints, kernel.PushJoints, kernel.RelaxJoints}))
}

// runJointKernels runs a stage on part of a colour.
func (s *Stepper) runJointKernels(stage stage, r *rows[contact.JointID, kernel.JointBatch], colour, lo, hi int, kernels jointKernels) {
	p := &s.params
	for batches, ids := range r.runs(colour, lo, hi) {
		switch stage {
		case prepare:
			for k := range batches {
				batches[k].ID = lanesOf(ids, k)
			}
			kernel.LoadJoints(batches, s.joints, s.slots, p)
			fallthrough
		case aim:
			kernels.aim(batches, s.joints, s.states, s.inertias, s.velocities, s.moves, p)
		case push:
			kernels.push(batches, s.velocities, p)
		default:
			kernels.relax(batches, s.velocities, p)
			if stage == relaxAndStore {
				kernel.StoreJoints(batches, s.joints, p)
			}
		}
	}
}
