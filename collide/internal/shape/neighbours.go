package shape

import (
	"github.com/cubes/cubes/collide/internal/convex"
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// neighbours is the geoms that may be flush with one geom of a pair, the tile:
// those of its own body, and any that is static if it is.
type neighbours struct {
	store  *store.Store
	tile   store.GeomID
	other  store.GeomID // until they have been listed, and then zero
	toTile vec.Pose     // from B's frame
	geoms  []store.GeomID
}

// find lists those that the pair's other geom is near, and returns nil for none.
func (n *neighbours) find(s *store.Store, tile, other store.GeomID, pose vec.Pose) convex.Neighbours {
	if n.later(s, tile, other) == nil {
		return nil
	}
	if n.list(); len(n.geoms) == 0 {
		return nil
	}
	n.toTile = pose.Relative(n.toTile)
	return n
}

// later is find for a tile that is B, and leaves the listing until it is needed.
func (n *neighbours) later(s *store.Store, tile, other store.GeomID) convex.Neighbours {
	if s == nil || !s.Geoms.Info[tile].Composite {
		return nil
	}
	n.store, n.tile, n.other, n.toTile = s, tile, other, vec.Pose{Rotation: vec.Identity()}
	return n
}

func (n *neighbours) list() {
	s := n.store
	owner, fixed := s.Geoms.Info[n.tile].Body, s.KindOf(n.tile) == store.Static
	n.geoms = n.geoms[:0]
	for _, e := range s.Pairs.Edges(n.other) {
		if info := &s.Geoms.Info[e.Other]; info.Composite && e.Other != n.tile && !info.Sensor && (info.Body == owner || fixed && s.KindOf(e.Other) == store.Static) {
			n.geoms = append(n.geoms, e.Other)
		}
	}
	n.other = 0
}

// Nearest implements convex.Neighbours. It takes them all as the step began.
func (n *neighbours) Nearest(point vec.D3, reach float64) (normal vec.D3, ok bool) {
	if n.other != 0 {
		n.list()
	}
	frame := n.store.Geoms.Transform[n.tile].Pose()
	for _, id := range n.geoms {
		neighbour := Of(n.store, id)
		pose := neighbour.Transform.Pose().Relative(frame).Mul(n.toTile)
		axes := pose.Rotation.DoubleMat()
		probe := convex.Point(axes.Apply(point).Add(pose.Position.Double()), reach)
		if found, gap := neighbour.touchSolid(&probe, reach, NearestPoint); found.Count > 0 {
			normal, reach, ok = axes.Unapply(found.Normal.Double()), gap, true
		}
		if reach <= 0 {
			break
		}
	}
	return normal, ok
}
