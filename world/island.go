package world

import (
	"iter"
	"slices"
)

// An island is a set of dynamic bodies that contacts and joints connect. None
// is stored. Waking floods outward from a body, and so does the search for
// islands to put to sleep, which gives up at the first restless body.
type islands struct {
	searches uint64
	queue    []*Body
	dozed    []*Body // fell asleep in the last step
}

// recheckEvery is how many ticks a body trusts that the restless body which
// kept it awake is still in its island.
const recheckEvery = 16

// neighbours ranges over the bodies that a body's contacts and joints reach,
// with nil for the world.
func (w *World) neighbours(body *Body) iter.Seq[*Body] {
	return func(yield func(*Body) bool) {
		for touch := range body.touches() {
			if l := &w.links[touch.ID]; l.accepted && !yield(l.other(body)) {
				return
			}
		}
		for _, joint := range body.joints {
			if !yield(joint.other(body)) {
				return
			}
		}
	}
}

// wake wakes a body with its island, and starts its idle time afresh.
func (w *World) wake(body *Body) {
	switch {
	case body.kind == Static:
	case body.awake:
		w.stepper.Stir(body.id)
	case body.kind == Kinematic:
		w.setAwake(body, true)
	default:
		// The awake list is the flood's queue.
		first := len(w.stepper.Awake())
		w.setAwake(body, true)
		for k := first; k < len(w.stepper.Awake()); k++ {
			for next := range w.neighbours(w.bodies.items[w.stepper.Awake()[k]]) {
				if next != nil && next.kind == Dynamic && !next.awake {
					w.setAwake(next, true)
				}
			}
		}
	}
}

// rouse wakes a body if it is dynamic and asleep. Nil is the world.
func (w *World) rouse(body *Body) {
	if body != nil && body.kind == Dynamic && !body.awake {
		w.wake(body)
	}
}

// wakeWithNeighbours also crosses from a body that is in no island.
func (w *World) wakeWithNeighbours(body *Body) {
	w.wake(body)
	if body.kind != Dynamic {
		for next := range w.neighbours(body) {
			w.rouse(next)
		}
	}
}

// setAwake moves one body, with its constraints, into or out of the step.
func (w *World) setAwake(body *Body, awake bool) {
	body.awake, body.keptAwakeBy = awake, nil
	if awake {
		w.stepper.Wake(body.id)
		w.stepper.Stir(body.id)
	} else {
		w.stepper.Sleep(body.id)
	}
	for _, geom := range body.geoms {
		w.space.SetAwake(geom.id, awake)
	}
	if body.kind != Dynamic {
		return
	}
	for touch := range body.touches() {
		w.activate(touch.ID, awake && w.links[touch.ID].accepted)
	}
	for _, joint := range body.joints {
		w.stepper.ActivateJoint(joint.id, awake)
	}
}

// restless reports whether a body keeps its neighbours awake.
func (w *World) restless(body *Body) bool {
	if body.kind != Dynamic || !body.awake {
		return body.stirs()
	}
	steps, seconds := w.stepper.Idle(body.id)
	limits := &w.config.AutoDisable
	return steps < max(limits.Steps, 1) || seconds < limits.Time || slices.ContainsFunc(body.joints, (*Joint).driven)
}

func (w *World) sleepIdleIslands() {
	is := &w.islands
	clear(is.dozed)
	is.dozed = is.dozed[:0]
	if !w.config.AutoDisable.Enabled {
		return
	}
	earlier := is.searches
	for _, id := range w.stepper.Awake() {
		// Most awake bodies are moving, and are passed without being read.
		if steps, _ := w.stepper.Idle(id); steps < w.config.AutoDisable.Steps {
			continue
		}
		switch body := w.bodies.items[id]; {
		case body.searched > earlier || w.restless(body):
		case body.kind == Kinematic:
			is.dozed = append(is.dozed, body)
		case body.keptAwakeBy == nil || w.tick%recheckEvery == 0 || !w.restless(body.keptAwakeBy):
			w.searchIsland(body, earlier)
		}
	}
	for _, body := range is.dozed {
		w.setAwake(body, false)
	}
}

// searchIsland adds start's island to dozed if all of it is idle. Searches
// numbered above earlier were made in this step.
func (w *World) searchIsland(start *Body, earlier uint64) {
	is := &w.islands
	is.searches++
	start.searched = is.searches
	is.queue = append(is.queue[:0], start)
	var restless *Body
	held := false
	for k := 0; k < len(is.queue) && restless == nil; k++ {
		for next := range w.neighbours(is.queue[k]) {
			held = true
			switch {
			case next == nil || next.searched == is.searches:
			case next.searched > earlier:
				restless = next.keptAwakeBy
			case w.restless(next):
				restless = next
			case next.kind == Dynamic:
				next.searched = is.searches
				is.queue = append(is.queue, next)
			}
			if restless != nil {
				break
			}
		}
	}
	for _, body := range is.queue {
		body.keptAwakeBy = restless
	}
	if restless == nil && held {
		is.dozed = append(is.dozed, is.queue...)
	}
}

// Islands ranges over the sets of dynamic bodies, awake or asleep, that
// contacts and joints connect. It visits every body, so it is meant for
// debugging. The slice is reused, and the loop must not change the world.
func (w *World) Islands() iter.Seq[[]*Body] {
	return func(yield func([]*Body) bool) {
		is := &w.islands
		is.searches++
		for start := range w.Bodies() {
			if start.kind != Dynamic || start.searched == is.searches {
				continue
			}
			start.searched = is.searches
			is.queue = append(is.queue[:0], start)
			for k := 0; k < len(is.queue); k++ {
				for next := range w.neighbours(is.queue[k]) {
					if next != nil && next.kind == Dynamic && next.searched != is.searches {
						next.searched = is.searches
						is.queue = append(is.queue, next)
					}
				}
			}
			if !yield(is.queue) {
				return
			}
		}
	}
}
