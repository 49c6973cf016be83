package scene

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/cubes/cubes/world"
)

// resume takes a run whose world is still empty to where a snapshot was saved.
// The edits that are due wait for the next tick, as they did there.
func (r *Run) resume(saved *snapshot) error {
	if err := r.world.Restore(&saved.world); err != nil {
		return err
	}
	f := &saved.run
	if f.Elapsed < 0 || f.Elapsed >= math.MaxInt32 {
		return misfit("%v ticks have elapsed", f.Elapsed)
	}
	if int(f.EditsLeft) > len(r.agenda) {
		return misfit("%d edits are left, of %d", f.EditsLeft, len(r.agenda))
	}
	done := r.agenda[:len(r.agenda)-int(f.EditsLeft)]
	r.agenda = r.agenda[len(done):]
	r.elapsed, r.share, r.added, r.spawnHeight = f.Elapsed, f.Share, int(f.Added), f.SpawnHeight
	r.rain.NextTick += r.now()
	r.Drive(f.Throttle, f.Steer)
	r.controls.taken = f.Driven

	bodies := slices.Collect(r.world.Bodies())
	var err error
	if r.bodies, err = arrange("bodies", bodies, f.Bodies, len(r.bodies), r.pending(addBody)); err != nil {
		return err
	}
	if r.joints, err = arrange("joints", slices.Collect(r.world.Joints()), f.Joints, len(r.joints), r.pending(addJoint)); err != nil {
		return err
	}
	for k, body := range bodies {
		if f.Bodies[k].Index != nil && body.Kind() != world.Static {
			r.count++
		}
		r.announce(body, color.NRGBA(f.Bodies[k].Color))
	}
	for _, e := range done {
		if e.kind == addJoint {
			r.controls.watch(r.joints[e.index], r.scene.Joints[e.index].Drive)
		}
	}
	return r.findWalker()
}

// arrange puts the world's bodies or joints in the run's order: first the
// scene's own, nil where absent, and then the later ones with no gaps.
func arrange[T any](noun string, items []*T, members []member, own int, pending map[int]bool) ([]*T, error) {
	if len(members) != len(items) {
		return nil, misfit("it lists %d %s, and the world has %d", len(members), noun, len(items))
	}
	later := 0
	for _, m := range members {
		if m.Index != nil && int(*m.Index) >= own {
			later++
		}
	}
	arranged := make([]*T, own+later)
	for k, m := range members {
		if m.Index == nil {
			continue
		}
		i := int(*m.Index)
		if i >= len(arranged) || arranged[i] != nil || pending[i] {
			return nil, misfit("%s[%d] cannot have the index %d", noun, k, i)
		}
		arranged[i] = items[k]
	}
	return arranged, nil
}

func misfit(format string, args ...any) error {
	return fmt.Errorf("the snapshot's run does not fit its scene and world: "+format, args...)
}

// AtStart returns a scene whose bodies and joints lie as a run begins with
// them. That is s itself, unless it was read from a snapshot.
func (s *Scene) AtStart() (*Scene, error) {
	if s.snapshot == nil {
		return s, nil
	}
	r, err := s.Start(1, Watcher{})
	if err != nil {
		return nil, err
	}
	return r.AsScene(), nil
}
