package main

import (
	"testing"

	"github.com/cubes/cubes/collide"
)

// player plays by the game's own input.
type player struct {
	*game
	t *testing.T
}

func north() vec3 { return vec3{0, 0, -1} }

func (p player) feet() vec3 { return p.player.Body().Position() }

// until repeats an input for at most 15 seconds.
func (p player) until(what string, in func() input, done func() bool) {
	p.t.Helper()
	for limit := p.ticks + 15*tickRate; !done(); p.tick(in()) {
		if p.ticks == limit {
			p.t.Fatalf("%s did not happen: the player is at %v and the crate at %v, with %+v", what, p.feet(), p.crate.Position(), p.progress)
		}
	}
}

func (p player) walkTo(x, z float32) {
	p.t.Helper()
	way := func() vec3 { return vec3{x - p.feet().X(), 0, z - p.feet().Z()} }
	p.until("the walk", func() input { return input{look: way().Normalize(), forward: 1} }, func() bool { return way().Len() < 0.1 })
}

func (p player) waitFor(what string, done func() bool) {
	p.t.Helper()
	p.until(what, func() input { return input{look: north()} }, done)
}

func (p player) carryTheCrateToTheGallery() {
	p.walkTo(0, -2)
	p.walkTo(0.8, -2)
	p.tick(input{look: p.crate.Position().Sub(p.eye()).Normalize(), grab: true})
	p.walkTo(0, -2.5)
	p.waitFor("the lift's return", func() bool { return p.ticks%(12*tickRate) == 11*tickRate })
	p.walkTo(0, -5.1)
	p.waitFor("the ride", func() bool { return p.feet().Y() > gallery })
	p.walkTo(0, -8.5)
	if !p.carrying {
		p.t.Fatalf("the crate was dropped at %v", p.crate.Position())
	}
}

func (p player) breakInAndWin() {
	p.tick(input{look: north(), throw: true})
	p.waitFor("the break", func() bool { return p.doorBroken })
	p.until("the win", func() input { return input{look: north(), forward: 1} }, func() bool { return p.won })
}

func TestTheGameIsWonTheSameWayAfterAQuickLoad(t *testing.T) {
	p := player{newGame(), t}
	p.carryTheCrateToTheGallery()
	p.save()
	p.breakInAndWin()
	first := p.world.Hash()

	if p.load(); p.won || p.doorBroken || !p.carrying || p.prize.TakenOut() || p.world.Stats().Joints != 1 {
		t.Fatalf("the load left %+v, and %d joints", p.progress, p.world.Stats().Joints)
	}
	if p.breakInAndWin(); p.world.Hash() != first {
		t.Error("the second win ended otherwise than the first")
	}
}

func TestTheDoorHoldsAgainstAShoulder(t *testing.T) {
	p := player{newGame(), t}
	for jumpAt := range 40 {
		check(p.player.Body().SetPose(collide.Pose{Position: vec3{0, gallery, -9.5}}))
		for tick := range 60 {
			p.tick(input{look: north(), forward: 1, jump: tick == jumpAt})
		}
		if p.doorBroken || p.feet().Z() > -11.5 || p.feet().Z() < -11.7 {
			t.Fatalf("with a jump in tick %d the player ends at %v, with %+v", jumpAt, p.feet(), p.progress)
		}
	}
}
