package stage

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/gfx"
	"github.com/cubes/cubes/world"
)

// Views is a set of debug views.
type Views uint

// The debug views.
const (
	Sleepers Views = 1 << iota
	Islands
	Contacts
	Bounds
	Joints
	Ghosts
	Stiff
)

// ViewNames lists the views' names, in the order of their bits.
func ViewNames() []string {
	return []string{"sleepers", "islands", "contacts", "bounds", "joints", "ghosts", "stiff"}
}

// String lists the views in the set, with commas.
func (v Views) String() string {
	var names []string
	for i, name := range ViewNames() {
		if v&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}

// ParseViews reads what String writes.
func ParseViews(list string) (Views, error) {
	var views Views
	for name := range strings.SplitSeq(list, ",") {
		i := slices.Index(ViewNames(), strings.ToLower(strings.TrimSpace(name)))
		if i < 0 {
			return 0, fmt.Errorf("no view is named %q; there are %s", name, strings.Join(ViewNames(), ", "))
		}
		views |= 1 << i
	}
	return views, nil
}

// drawTinted draws the bodies in the colours that the views give them.
func (s *Stage) drawTinted(picture *gfx.Scene) {
	for id := range s.actors {
		s.actors[id].tint = s.actors[id].color
	}
	if s.Views&Islands != 0 {
		for island := range s.world.Islands() {
			first := island[0].ID()
			for _, body := range island {
				first = min(first, body.ID())
			}
			for _, body := range island {
				s.actors[body.ID()].tint = hue(first)
			}
		}
	}
	if s.Views&Stiff != 0 {
		s.tintStiff()
	}
	for id := range s.actors {
		a := &s.actors[id]
		if s.Views&Sleepers != 0 && a.body != nil && !a.body.Awake() && a.body.Kind() != world.Static {
			a.tint = color.NRGBA{R: 60 + a.tint.R/8, G: 66 + a.tint.G/8, B: 88 + a.tint.B/8, A: 255}
		}
		s.drawActor(picture, id, a.tint)
	}
}

// tintStiff picks out the bodies that took extra substeps in the last step. The other
// dynamic ones turn pale, since any colour might be one's own.
func (s *Stage) tintStiff() {
	for id := range s.actors {
		if a := &s.actors[id]; a.body != nil && a.body.Kind() == world.Dynamic {
			a.tint = color.NRGBA{R: 170 + a.tint.R/5, G: 170 + a.tint.G/5, B: 170 + a.tint.B/5, A: a.tint.A}
		}
	}
	for body := range s.world.StiffBodies() {
		s.actors[body.ID()].tint = magenta()
	}
}

func magenta() color.NRGBA { return color.NRGBA{R: 235, G: 30, B: 160, A: 255} }

// hue gives neighbouring numbers colours far apart, by the golden angle.
func hue(n int) color.NRGBA {
	channel := func(turn float64) uint8 {
		return uint8(135 + 105*math.Cos(2*math.Pi*(float64(n)/math.Phi+turn)))
	}
	return color.NRGBA{R: channel(0), G: channel(1.0 / 3), B: channel(2.0 / 3), A: 255}
}

// yellow marks a direction: a normal, an axis, or the pull of the hand.
func yellow() color.NRGBA { return color.NRGBA{R: 255, G: 220, B: 40, A: 255} }

func (s *Stage) drawMarks(picture *gfx.Scene, t float32) {
	if s.Views&Ghosts != 0 {
		s.drawGhosts(picture)
	}
	if s.InPast() {
		return
	}
	if s.Views&Bounds != 0 {
		s.drawBounds(picture)
	}
	if s.Views&Contacts != 0 {
		s.drawContacts(picture)
	}
	if s.Views&Joints != 0 {
		s.drawJoints(picture, t)
	}
}

// drawGhosts outlines each moving body before the last tick, in blue, and
// after it, in orange.
func (s *Stage) drawGhosts(picture *gfx.Scene) {
	for id := range s.actors {
		if !s.poses.Moved(id) {
			continue
		}
		for _, p := range s.actors[id].parts {
			picture.Outline(p.shape, p.pose(s.pose(id, 0)), color.NRGBA{R: 40, G: 130, B: 255, A: 255})
			picture.Outline(p.shape, p.pose(s.pose(id, 1)), color.NRGBA{R: 255, G: 130, B: 20, A: 255})
		}
	}
}

func (s *Stage) drawBounds(picture *gfx.Scene) {
	for id := range s.actors {
		a := &s.actors[id]
		for i := range a.parts {
			if a.parts[i].isPlane() {
				continue
			}
			b := a.body.Geoms()[i].Bounds()
			middle := collide.Pose{Position: b.Min.Add(b.Max).Mul(0.5), Rotation: mgl32.QuatIdent()}
			picture.Outline(collide.Box{Size: b.Max.Sub(b.Min)}, middle, color.NRGBA{R: 255, G: 200, A: 255})
		}
	}
}

func (s *Stage) drawContacts(picture *gfx.Scene) {
	length := s.hands.size / 4
	for contact := range s.world.Contacts() {
		m := &contact.Manifold
		for _, point := range m.Points[:m.Count] {
			if point.Depth < -length/10 {
				continue // only near
			}
			picture.Line(point.Position, point.Position.Add(m.Normal.Mul(length)), yellow())
			picture.Dot(point.Position, color.NRGBA{R: 255, G: 40, B: 40, A: 255})
		}
	}
}

// drawJoints marks each anchor, ties it to its bodies, and shows the first axis.
func (s *Stage) drawJoints(picture *gfx.Scene, t float32) {
	magenta := color.NRGBA{R: 255, G: 40, B: 200, A: 255}
	side := func(body *world.Body, frame collide.Pose) collide.Pose {
		if body != nil {
			pose := s.pose(body.ID(), t)
			frame = pose.Mul(frame)
			picture.Line(pose.Position, frame.Position, color.NRGBA{R: 40, G: 220, B: 255, A: 255})
		}
		picture.Dot(frame.Position, magenta)
		return frame
	}
	for joint := range s.world.Joints() {
		def := joint.Def()
		a, b := side(def.A, def.FrameA), side(def.B, def.FrameB)
		picture.Line(a.Position, b.Position, magenta)
		if def.Kind != world.BallJoint && def.Kind != world.FixedJoint && def.Kind != world.DistanceJoint {
			half := mgl32.Vec3{s.hands.size / 2}
			picture.Line(a.ToWorld(half.Mul(-1)), a.ToWorld(half), yellow())
		}
	}
}
