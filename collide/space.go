package collide

import (
	"iter"
	"math"

	"github.com/cubes/cubes/collide/internal/graph"
	"github.com/cubes/cubes/collide/internal/kernel"
	"github.com/cubes/cubes/collide/internal/tree"
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/parallel"
	"github.com/cubes/cubes/internal/vec"
)

// Space keeps a world's geoms and the manifolds between them. A tick calls
// Broadphase and Narrowphase, moves the bodies, and calls Refit.
//
// It serves package world. It is not for users, and may change.
type Space struct {
	pool     *parallel.Pool
	maxPairs int
	step     kernel.Step
	bodies   []contact.Body // only during Refit

	// By GeomID. What kernels read is kept apart from the rest.
	geoms     []geom
	forms     []kernel.Form
	places    []kernel.Place
	fat       []kernel.Bounds
	stir      []float32 // see kernel.Refit; zero unless awake
	freeGeoms []contact.GeomID

	moving, static tree.Tree
	planes         []contact.GeomID
	pairs          graph.Graph
	ignored        [][]contact.BodyID // by body, once for each reason

	awake   awakeList
	broad   broadphase
	watches watchList
	narrow  narrowphase
}

type geom struct {
	body           contact.BodyID // zero once removed
	category, mask uint32
	mover          int32 // its place in the awake list, plus 1
	kind           kind

	dynamic, static, sensor bool
	awake                   bool
	queued                  bool // for the next broadphase
	stirred                 bool // by Moved, since the last narrowphase
	crowded                 bool // in this broadphase
	refiltered              bool // so its pairs must be checked again
}

// NewSpace returns an empty space.
func NewSpace(pool *parallel.Pool) *Space {
	s := new(Space)
	s.awake.job, s.broad.job, s.narrow.job = s.refitMovers, s.surveyQueue, s.examineWatches
	s.narrow.manifolds = make([]contact.Manifold, 1)
	s.newGeomID() // the inert geom 0
	s.Configure(pool, math.MaxInt32, contact.Lookahead{})
	return s
}

// Configure sets the workers, the most pairs to keep, and the coming step.
func (s *Space) Configure(pool *parallel.Pool, maxPairs int, ahead contact.Lookahead) {
	s.pool, s.maxPairs = pool, maxPairs
	if workers := pool.Workers(); workers != len(s.broad.scouts) {
		s.broad.scouts, s.narrow.examiners = make([]*scout, workers), make([]*examiner, workers)
	}
	fall := vec.Min(ahead.Gravity.Scale(ahead.Step).Scale(ahead.Step).Len(), maxLength)
	if ahead.Step != s.step.Seconds || fall != s.step.Fall {
		s.step.Seconds, s.step.Fall, s.awake.outdated = ahead.Step, fall, true
	}
}

// share runs a loop on the pool, unless it has too few blocks to repay waking
// the other workers.
func (s *Space) share(n, grain int, job parallel.Job) {
	const fewBlocks = 4
	if n <= fewBlocks*grain {
		grain *= fewBlocks
	}
	s.pool.Run(n, grain, job)
}

// Add puts in a geom whose shape has passed Check.
func (s *Space) Add(shape Shape, g contact.Geom, bodies []contact.Body) contact.GeomID {
	id := s.newGeomID()
	form, k := formOf(shape, g.Offset)
	if g.Sensor {
		form.Skin = 0
	}
	s.geoms[id] = geom{
		body: g.Body, category: g.Category, mask: g.Mask, kind: k,
		dynamic: g.Dynamic, static: g.Static, sensor: g.Sensor,
		queued: s.geoms[id].queued,
	}
	s.forms[id], s.places[id] = form, kernel.Locate(&form, &bodies[g.Body], &s.step)
	if k == planeKind {
		s.planes = append(s.planes, id)
	} else {
		fat := s.fatten(id)
		s.treeOf(id).Add(int32(id), fat.Min, fat.Max)
	}
	s.enqueue(id)
	s.SetAwake(id, g.Awake)
	return id
}

func (s *Space) newGeomID() contact.GeomID {
	if id, ok := pop(&s.freeGeoms); ok {
		return id
	}
	s.geoms, s.forms = push(s.geoms, geom{}), push(s.forms, kernel.Form{})
	s.places, s.fat = push(s.places, kernel.Place{}), push(s.fat, kernel.Bounds{})
	s.stir = push(s.stir, 0)
	s.pairs.AddGeom()
	return contact.GeomID(len(s.geoms) - 1)
}

// Remove takes out a geom and its pairs, and does not report them as ended.
func (s *Space) Remove(g contact.GeomID) {
	for edges := s.pairs.Edges(g); len(edges) > 0; edges = edges[:len(edges)-1] {
		last := edges[len(edges)-1]
		if last.Manifold != 0 {
			s.narrow.free = append(s.narrow.free, last.Manifold)
		}
		s.part(last.Pair())
	}
	s.pairs.Release(g)
	if s.geoms[g].kind == planeKind {
		s.planes = without(s.planes, g)
	} else {
		s.treeOf(g).Remove(int32(g))
	}
	s.delist(g)
	s.geoms[g] = geom{queued: s.geoms[g].queued}
	s.freeGeoms = append(s.freeGeoms, g)
}

// Moved takes note that a geom's body was given a new pose or velocity.
func (s *Space) Moved(g contact.GeomID, bodies []contact.Body) {
	info, form, place := &s.geoms[g], &s.forms[g], &s.places[g]
	*place = kernel.Locate(form, &bodies[info.body], &s.step)
	switch {
	case info.kind == planeKind:
		s.enqueue(g)
	case info.static || kernel.Fit(form, place, &s.fat[g]) < 0:
		s.fatten(g)
		s.reseat(g)
	}
	if !info.stirred {
		info.stirred, s.watches.stirred = true, append(s.watches.stirred, g)
	}
}

// fatten gives a geom a new fat box.
func (s *Space) fatten(g contact.GeomID) *kernel.Bounds {
	if s.geoms[g].static {
		s.fat[g] = kernel.Enclose(&s.forms[g], &s.places[g])
	} else {
		s.fat[g] = kernel.Fatten(&s.forms[g], &s.places[g])
	}
	return &s.fat[g]
}

// reseat tells the broadphase of a geom's new fat box.
func (s *Space) reseat(g contact.GeomID) {
	s.treeOf(g).Move(int32(g), s.fat[g].Min, s.fat[g].Max)
	s.enqueue(g)
}

func (s *Space) treeOf(g contact.GeomID) *tree.Tree {
	if s.geoms[g].static {
		return &s.static
	}
	return &s.moving
}

func (s *Space) solid(g contact.GeomID) solid { return solid{s.geoms[g].kind, s.forms[g], s.places[g]} }

// Manifolds returns the manifolds by ID, until the next Narrowphase.
func (s *Space) Manifolds() []contact.Manifold { return s.narrow.manifolds }

// Touching yields a geom's manifolds, whether it is awake or not.
func (s *Space) Touching(g contact.GeomID) iter.Seq[contact.Touch] {
	return func(yield func(contact.Touch) bool) {
		for _, e := range s.pairs.Edges(g) {
			if e.Manifold != 0 && !yield(e.Touch(g)) {
				return
			}
		}
	}
}

// Bounds returns a geom's tight bounds.
func (s *Space) Bounds(g contact.GeomID) Bounds {
	target := s.solid(g)
	low, high := target.bounds()
	return Bounds{low.Mgl(), high.Mgl()}
}

// Counts says how many pairs there are, and how many the last Broadphase had
// no room for. In a dense crowd it stops counting those.
func (s *Space) Counts() contact.Counts {
	return contact.Counts{Pairs: s.pairs.Len(), Dropped: s.broad.dropped}
}
