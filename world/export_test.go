package world

import "github.com/cubes/cubes/internal/store"

// EngineRevision lets the golden tests check the constant.
const EngineRevision = engineRevision

// Stiffen gives a body's island more substeps, as a load that has just gone would have.
func (b *Body) Stiffen() {
	state := b.world.store
	state.Islands.Info[state.Bodies.Info[b.id].Island].Stiffness = store.Stiffness{Substeps: 24, Need: 24}
}
