package scene

import "github.com/cubes/cubes/world"

// A Checkpoint is a run's state in memory, to go back to. Saving into one again reuses its storage.
type Checkpoint struct {
	world world.Snapshot
	run   Run
}

// Size returns about how many bytes the checkpoint holds.
func (c *Checkpoint) Size() int {
	const pointer, color = 8, 4
	return c.world.Size() + pointer*(cap(c.run.bodies)+cap(c.run.joints)) + color*cap(c.run.colors)
}

// Save makes c a copy of the run.
func (r *Run) Save(c *Checkpoint) {
	r.world.Save(&c.world)
	c.run.copyFrom(r)
}

// Restore takes the run back to a checkpoint of its own. The watcher is not told.
func (r *Run) Restore(c *Checkpoint) error {
	if err := r.world.Restore(&c.world); err != nil {
		return err
	}
	r.copyFrom(&c.run)
	return nil
}

// copyFrom shares the agenda, whose edits never change.
func (r *Run) copyFrom(from *Run) {
	own := *r
	*r = *from
	r.bodies, r.joints = copyInto(own.bodies, from.bodies), copyInto(own.joints, from.joints)
	r.colors, r.controls.wheels = copyInto(own.colors, from.colors), copyInto(own.controls.wheels, from.controls.wheels)
}

func copyInto[T any](storage, items []T) []T { return append(storage[:0], items...) }
