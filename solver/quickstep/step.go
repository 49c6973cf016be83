package quickstep

import (
	"github.com/cubes/cubes/internal/clock"
	"github.com/cubes/cubes/internal/parallel"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// maxImpactSweeps bounds how many bounce sweeps one substep makes.
const maxImpactSweeps = 8

// step takes bin k through the step, with the pool's help if it is not nil.
func (s *stepper) step(all *binning, k int, pool *parallel.Pool) {
	start := clock.Now()
	s.load(all, k)
	s.plan.pool = pool
	s.plan.threaded = pool != nil && len(s.bodies)+s.contacts.count+s.jointBatchCount() >= threadedFrom && pool.IsSharing()
	s.schedule(task{do: (*stepper).arrangeContacts}, parallel.Loop{N: len(s.contacts.colours), Grain: 1})
	s.scheduleBodies(prepare)
	s.sweepJoints(prepare)
	scheduleColours(s, prepare, s.contacts.colours, (*stepper).runContacts)
	s.runPlan()
	s.choose()
	s.takeScalar()
	s.holdLocks(holdVelocities)
	s.scheduleStiff(prepare)
	s.runPlan()
	prepared := clock.Now()
	for k := range s.request.substeps {
		if len(s.stiff.systems) > 0 {
			s.runPlan()
			s.substepIndex = k
		}
		s.substep(k == 0, k == s.request.substeps-1, s.request.iterations)
	}
	s.runPlan()
	s.giveUpUnsettled()
	solved := clock.Now()
	s.scheduleBodies(finish)
	s.runPlan()
	s.unload()
	s.preparing, s.solving, s.integrating = s.preparing+prepared-start, s.solving+solved-prepared, s.integrating+clock.Since(solved)
}

func (s *stepper) substep(first, last bool, iterations int) {
	if !first {
		s.scheduleBodies(integrateVelocities)
		scheduleColours(s, buildJacobians, s.generalJoints.colours, (*stepper).runGeneralJoints)
	}
	if len(s.bin.fast) > 0 {
		s.rebuildFastPairs()
	}
	if s.anyNeeds(kernel.NeedsFollow) {
		s.sweepContacts(follow)
		s.scheduleStiff(follow)
	}
	if s.anyNeeds(kernel.NeedsBounce) {
		s.playImpacts()
		s.holdLocks(holdImpacts)
	}
	for range iterations {
		s.sweep(solveWithBias)
	}
	s.scheduleStiff(solveWithBias)
	s.scheduleBodies(integratePositions)
	for range iterations - 1 {
		s.sweep(relax)
	}
	if last {
		s.sweep(relaxAndStore)
		s.scheduleStiff(relaxAndStore)
	} else {
		s.sweep(relax)
		s.scheduleStiff(relax)
	}
	if s.jointBatchCount() > 0 {
		s.scheduleBodies(precess)
	}
}

// playImpacts sweeps all contacts once, and then those of high restitution for as
// long as any impact is passed on.
func (s *stepper) playImpacts() {
	s.sweepContacts(bounce)
	s.scheduleStiff(bounce)
	if !s.anyNeeds(kernel.NeedsRebounce) {
		return
	}
	for k := 1; ; k++ {
		s.runPlan()
		if bounced := s.needs.And(^int32(kernel.Bounced)) & int32(kernel.Bounced); bounced == 0 || k == maxImpactSweeps {
			s.params.LeastBounce = 0
			return
		}
		s.params.LeastBounce = kernel.HighRestitution
		s.sweepContacts(bounce)
		s.scheduleStiff(bounce)
	}
}

// sweep takes contacts last, so that they win where they fight a joint. Locks win over both.
func (s *stepper) sweep(stage stage) {
	s.sweepJoints(stage)
	s.sweepContacts(stage)
	s.holdLocks(holdVelocities)
}

func (s *stepper) sweepJoints(stage stage) {
	scheduleColours(s, stage, s.pointJoints.colours, (*stepper).runPointJoints)
	scheduleColours(s, stage, s.hinges.colours, (*stepper).runHinges)
	scheduleColours(s, stage, s.generalJoints.colours, (*stepper).runGeneralJoints)
}

func (s *stepper) sweepContacts(stage stage) {
	scheduleColours(s, stage, s.contacts.colours, (*stepper).runContacts)
	s.scheduleScalar(stage)
}
