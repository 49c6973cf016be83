package world

import (
	"errors"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver"
)

// All is the mask that meets every category.
const All = ^uint32(0)

// GeomDef describes one shape of a body. Start from [DefaultGeom].
type GeomDef struct {
	Shape collide.Shape
	// Offset places the shape in the body's frame.
	Offset collide.Pose
	// Density is relative to the body's other geoms: see BodyDef.Mass.
	Density float32
	// Surface is copied. Nil means the world's.
	Surface *solver.Surface
	// Two geoms collide if each one's Category shares a bit with the other's Mask.
	Category, Mask uint32
	// Sensor makes the geom report overlaps as events, and stop nothing.
	Sensor bool
	// Events makes the geom's contacts report events.
	Events bool
}

// DefaultGeom returns a solid geom at its body's origin, in category 1, that
// collides with everything.
func DefaultGeom(shape collide.Shape) GeomDef {
	return GeomDef{Shape: shape, Density: 1, Category: 1, Mask: All}
}

func (d *GeomDef) check(kind Kind) error {
	if _, plane := d.Shape.(collide.Plane); plane && kind != Static {
		return errors.New("only a static body can have a Plane")
	}
	var surface error
	if d.Surface != nil {
		surface = within("Surface", d.Surface.Check())
	}
	return errors.Join(
		collide.Check(d.Shape), within("Offset", checkPose(d.Offset)),
		vec.CheckRange("Density", d.Density, 0, maxMass), surface,
	)
}

// Geom is one shape of a body. Body, Shape, Offset and Sensor still answer
// after the body has been removed.
type Geom struct {
	body           *Body
	surface        *solver.Surface // nil for the world's
	id             contact.GeomID
	sensor, events bool
	shape          collide.Shape
	offset         collide.Pose
	density        float32
	category, mask uint32
}

func (w *World) addGeom(body *Body, def *GeomDef) {
	g := &body.firstGeom
	if len(body.geoms) > 0 {
		g = new(Geom)
	}
	*g = Geom{
		body: body, sensor: def.Sensor, events: def.Events, shape: def.Shape,
		offset: publicPose(innerPose(def.Offset)), density: def.Density, category: def.Category, mask: def.Mask,
	}
	if def.Surface != nil {
		g.surface = new(*def.Surface)
	}
	g.id = w.space.Add(def.Shape, contact.Geom{
		Body: body.id, Offset: body.fromCentre(def.Offset), Category: def.Category, Mask: def.Mask,
		Dynamic: body.kind == Dynamic, Static: body.kind == Static, Sensor: def.Sensor, Awake: body.awake,
	}, w.stepper.States())
	if !body.awake {
		// Sleepers need their contacts too, to know what holds them up.
		w.space.Moved(g.id, w.stepper.States())
	}
	w.geoms = contact.Cover(w.geoms, g.id)
	w.geoms[g.id] = g
	body.geoms = append(body.geoms, g)
}

func (g *Geom) def() GeomDef {
	def := GeomDef{
		Shape: g.shape, Offset: g.offset, Density: g.density,
		Category: g.category, Mask: g.mask, Sensor: g.sensor, Events: g.events,
	}
	if g.surface != nil {
		def.Surface = new(*g.surface)
	}
	return def
}

// Body returns the body that the geom belongs to.
func (g *Geom) Body() *Body { return g.body }

// Shape returns the geom's shape.
func (g *Geom) Shape() collide.Shape { return g.shape }

// Offset returns the geom's pose in its body's frame.
func (g *Geom) Offset() collide.Pose { return g.offset }

// Sensor reports whether the geom only senses.
func (g *Geom) Sensor() bool { return g.sensor }

// Pose returns the geom's pose in the world.
func (g *Geom) Pose() collide.Pose { return publicPose(g.pose()) }

func (g *Geom) pose() vec.Pose { return g.body.pose().Mul(innerPose(g.offset)) }

// Bounds returns the smallest box along the world's axes that holds the geom.
func (g *Geom) Bounds() collide.Bounds {
	g.body.mustExist()
	return g.body.world.space.Bounds(g.id)
}

// SetFilter changes what the geom collides with, from the next Collide on.
func (g *Geom) SetFilter(category, mask uint32) {
	g.body.mustBeEditable()
	w := g.body.world
	g.category, g.mask, g.body.placed = category, mask, w.tick
	w.space.SetFilter(g.id, category, mask)
	w.wakeWithNeighbours(g.body)
}
