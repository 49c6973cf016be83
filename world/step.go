package world

import (
	"time"

	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
)

// Step advances the world by h seconds. It is [World.Collide],
// [World.QuickStep] and [World.ClearContacts], in that order.
func (w *World) Step(h float32, near Near) error {
	w.mustBeIdle()
	if err := checkStep("world: the step", h); err != nil {
		return err
	}
	w.Collide(near)
	defer w.ClearContacts()
	return w.QuickStep(h)
}

// Collide makes the contact joints for the coming step, like dSpaceCollide.
// It offers each contact of an awake body to near; nil keeps them all.
func (w *World) Collide(near Near) {
	w.mustBeIdle()
	w.collided, w.nearErr = false, nil
	start := time.Now()
	w.space.Broadphase(w.stepper.States())
	paired := time.Now()
	w.relink(w.space.Narrowphase())
	w.tick++
	if near == nil {
		w.settle()
	} else {
		w.review(near)
	}
	w.collided = true
	w.stats.Broadphase, w.stats.Narrowphase = paired.Sub(start), time.Since(paired)
}

// QuickStep moves the world on by h seconds, from 1e-6 to 1000, like
// dWorldQuickStep. If the near callback left a bad surface, QuickStep moves
// nothing and returns that error.
func (w *World) QuickStep(h float32) error {
	w.mustBeIdle()
	if err := checkStep("world: the step", h); err != nil {
		return err
	}
	if w.nearErr != nil {
		return w.nearErr
	}
	step := contact.Step{
		Seconds: h, Gravity: vec.From(w.config.Gravity), Reach: MaxCoordinate,
		IdleSpeed: w.config.AutoDisable.Linear, IdleSpin: w.config.AutoDisable.Angular,
	}
	if w.collided {
		step.Manifolds = w.space.Manifolds()
	}
	outcome := w.stepper.Step(&step)
	w.recover(outcome.Lost)

	start := time.Now()
	if h != w.lookahead {
		w.lookahead = h
		w.configureSpace()
	}
	w.space.Refit(w.stepper.States())
	refitted := time.Now()
	w.publishEvents()
	w.sleepIdleIslands()

	stats := &w.stats
	stats.Contacts, stats.Prepare, stats.Solve, stats.Integrate = outcome.Contacts, outcome.Prepare, outcome.Solve, outcome.Integrate
	stats.Broadphase += refitted.Sub(start)
	stats.Islands = time.Since(refitted)
	return nil
}

// ClearContacts drops the contact joints, like dJointGroupEmpty: QuickStep
// ignores contacts until the next Collide. Their forces are remembered, to
// start that step from.
func (w *World) ClearContacts() {
	w.mustBeIdle()
	w.collided, w.nearErr = false, nil
}

// Lost returns the bodies that blew up in the last step, or whose position or
// speed passed MaxCoordinate. Each was stopped dead at its last good pose. The
// slice lasts until the next step.
func (w *World) Lost() []*Body { return w.lost }

// recover forgets every force that could blow the lost bodies up again.
func (w *World) recover(lost []contact.BodyID) {
	w.lost = w.lost[:0]
	for _, id := range lost {
		body := w.bodies.items[id]
		w.lost = append(w.lost, body)
		for _, joint := range body.joints {
			w.stepper.ForgetJoint(joint.id)
		}
		w.suspendContacts(body)
	}
}
