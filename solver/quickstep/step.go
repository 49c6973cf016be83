package quickstep

import (
	"github.com/cubes/cubes/internal/clock"
	"github.com/cubes/cubes/internal/parallel"
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// maxImpactSweeps bounds how many bounce sweeps one substep makes.
const maxImpactSweeps = 8

// An acceleration under balancedShare of gravity, or under leastBalanced in m/s²,
// does not keep a body awake.
const balancedShare, leastBalanced = 1e-4, 1e-5

// Run makes one step.
func (s *Solver) Run(pool *parallel.Pool, step *Step) Outcome {
	start := clock.Now()
	s.setUp(pool, step)
	s.scheduleBodies(prepare)
	s.sweepJoints(prepare)
	scheduleColours(s, prepare, s.contacts.colours, (*Solver).runContacts)
	s.runPlan()
	s.choose(!step.Settings.SweepsOnly)
	s.takeScalar()
	s.holdLocks(holdVelocities)
	s.scheduleStiff(prepare)
	s.runPlan()
	prepared := clock.Now()
	for k := range s.substeps {
		if len(s.stiff.systems) > 0 {
			s.runPlan()
			s.substepIndex = k
		}
		s.substep(k == 0, k == s.substeps-1, step.Settings.Iterations)
	}
	s.runPlan()
	s.giveUpUnsettled()
	solved := clock.Now()
	s.scheduleBodies(finish)
	s.runPlan()
	return Outcome{s.findLost(), prepared - start, solved - prepared, clock.Since(solved)}
}

func (s *Solver) setUp(pool *parallel.Pool, step *Step) {
	set, state := &step.Settings, s.state
	usual := followStep(&state.UsualStep, step.Seconds)
	s.substeps = countSubsteps(set.Substeps, step.Seconds, usual)
	substep, usualSubstep := step.Seconds/float32(s.substeps), usual/float32(set.Substeps)
	balanced := max(float32(balancedShare*step.Gravity.Len()), leastBalanced)
	s.params = kernel.Params{
		Gravity: step.Gravity, GravityLength: step.Gravity.Len(), Step: step.Seconds, Substep: substep, PerSub: 1 / substep,
		UsualStep: usual, UsualSubstep: usualSubstep, CacheShare: min(substep/usualSubstep, 1), BalancedSq: balanced * balanced,
		ERP: set.ERP, CFM: set.CFM, OverRelaxation: set.OverRelaxation, MaxPushOut: set.MaxPushOut,
		LinearScale: 1 - set.LinearDamping, AngularScale: 1 - set.AngularDamping,
		IdleSpeedSq: step.IdleSpeed * step.IdleSpeed, IdleSpinSq: step.IdleSpin * step.IdleSpin,
		MaxCoordinate: step.MaxCoordinate, SweepShare: 1 / float32(set.Iterations),
	}
	s.sorter.sortIfDue(state)
	sortOverflow(state)
	last := store.Slot(len(state.Bodies.Awake))
	s.inertias, s.velocities = store.Cover(s.inertias, last), store.Cover(s.velocities, last)
	s.free, s.displacements = store.Cover(s.free, last), store.Cover(s.displacements, last)
	if state.Bodies.WithOptions > 0 {
		s.locks = store.Cover(s.locks[:0], last)
	}
	bodyBatches := vec.Batches(len(state.Bodies.Awake))
	s.bodies = store.Cover(s.bodies[:cap(s.bodies)], int32(bodyBatches))[:bodyBatches]
	s.pointJoints.assign(&state.Joints.PointColouring)
	s.joints.assign(&state.Joints.Colouring)
	s.generalJoints.assign(&state.Joints.GeneralColouring)
	if s.contacts.clear(); step.Contacts {
		s.contacts.assign(&state.Contacts.Colouring)
	}
	s.needs.Store(0)
	s.plan.pool = pool
	s.plan.threaded = pool.IsSharing() && bodyBatches+s.contacts.count+s.jointBatchCount() >= threadedFrom
}

func (s *Solver) substep(first, last bool, iterations int) {
	if !first {
		s.scheduleBodies(integrateVelocities)
		s.sweepJoints(buildJacobians)
	}
	if len(s.state.Pairs.Fast) > 0 && s.contacts.count > 0 {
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
func (s *Solver) playImpacts() {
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
func (s *Solver) sweep(stage stage) {
	s.sweepJoints(stage)
	s.sweepContacts(stage)
	s.holdLocks(holdVelocities)
}

func (s *Solver) sweepJoints(stage stage) {
	scheduleColours(s, stage, s.pointJoints.colours, (*Solver).runPointJoints)
	scheduleColours(s, stage, s.joints.colours, (*Solver).runJoints)
	scheduleColours(s, stage, s.generalJoints.colours, (*Solver).runGeneralJoints)
}

func (s *Solver) sweepContacts(stage stage) {
	scheduleColours(s, stage, s.contacts.colours, (*Solver).runContacts)
	s.scheduleScalar(stage)
}
