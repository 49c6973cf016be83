package world

// EngineRevision lets the golden tests check the constant.
const EngineRevision = engineRevision

// Stiffen gives a body's island extra substeps, as a load would.
func (b *Body) Stiffen() {
	state := b.world.store
	stiffness := &state.Islands.Info[state.Bodies.Info[b.id].Island].Stiffness
	stiffness.Substeps, stiffness.Need = max(stiffness.Substeps, 24), max(stiffness.Need, 24)
}

// SubstepsOf returns how many substeps an awake body's island is to take in the next step.
func SubstepsOf(b *Body) int {
	w := b.world
	island := w.store.Bodies.Info[b.ID()].Island
	return max(w.Config().Solver.Substeps, int(w.store.Islands.Info[island].Stiffness.Substeps))
}
