package store

import (
	"github.com/cubes/cubes/internal/hull"
	"github.com/cubes/cubes/internal/mesh"
)

// Shared is the part of a geom that is too large for a column. What it points
// to never changes, so worlds and snapshots share that.
type Shared struct {
	Handle
	Surfaces []FullSurface // by the material of a triangle
}

// Handle is a hull, a mesh, a height field, or none of them.
type Handle struct {
	Hull  *hull.Hull
	Mesh  *mesh.Mesh
	Field *mesh.Field
}

// SharedOf returns a geom's shared part.
func (s *Store) SharedOf(id GeomID) Shared {
	if int(id) < len(s.Shared) {
		return s.Shared[id]
	}
	return Shared{}
}

// SetShared gives a geom its shared part. A world without any keeps no table.
func (s *Store) SetShared(id GeomID, shared Shared) {
	if int(id) < len(s.Shared) || shared.Handle != (Handle{}) {
		s.Shared = Cover(s.Shared, id)
		s.Shared[id] = shared
	}
}
