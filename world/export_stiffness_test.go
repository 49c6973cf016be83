package world

// SubstepsOf returns how many substeps an awake body's island is to take in the next step.
func SubstepsOf(b *Body) int {
	w := b.world
	island := w.store.Bodies.Info[b.ID()].Island
	return max(w.Config().Solver.Substeps, int(w.store.Islands.Info[island].Stiffness.Substeps))
}
