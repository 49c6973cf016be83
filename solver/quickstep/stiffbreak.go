package quickstep

// solveAndBreak solves until every joint can bear its impulses. The most overloaded one
// breaks first, with its impulses fixed at what it can bear, which may spare the others.
func (t *stiffSystem) solveAndBreak(rounds int) {
	for t.Solve(rounds); t.Settled; t.Solve(rounds) {
		weakest, least := -1, float32(1)
		for k := range t.joints {
			batch, lane := t.laneOfJoint(k)
			if !batch.CanBreak(lane) || t.breaking[k] {
				continue
			}
			if share := batch.Bearable(lane, t.impulsesOfJoint(k)); share < least {
				weakest, least = k, share
			}
		}
		if weakest < 0 {
			return
		}
		t.breaking[weakest], t.Stale = true, true
		_, rows := t.rowsOfJoint(weakest)
		for i := range rows {
			rows[i].Fix(rows[i].Impulse * float64(least))
		}
	}
}

// deliverToBreakable counts a substep's impulses toward breaking. Storing counts the last's.
func (t *stiffSystem) deliverToBreakable(last bool) {
	for k := range t.joints {
		batch, lane := t.laneOfJoint(k)
		if !last && batch.CanBreak(lane) {
			batch.Spend(lane, t.impulsesOfJoint(k))
		}
		if t.breaking[k] {
			batch.Break(lane)
		}
	}
}
