package stage

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/cmd/internal/scene"
	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/gfx"
	"github.com/cubes/cubes/gfx/tween"
)

// Draw adds every body as it is a fraction t through the last tick, and then
// the debug views. All but the ghosts read the world, so the past is shown without them.
func (s *Stage) Draw(picture *gfx.Scene, t float32) {
	s.drawn = s.poses.AppendAll(s.drawn[:0], t)
	if s.Views&(Sleepers|Islands|Stiff) != 0 && !s.InPast() {
		s.drawTinted(picture)
	} else {
		for id := range s.actors {
			s.drawActor(picture, id, s.actors[id].color)
		}
	}
	s.drawFlashes(picture, t)
	s.drawMarks(picture, t)
	s.hands.draw(picture, t)
}

func (s *Stage) drawActor(picture *gfx.Scene, id int, c color.NRGBA) {
	if s.actors[id].color == scene.Unseen() {
		return
	}
	parts, pose := s.actors[id].parts, s.actors[id].origin(s.drawn[id])
	for i := range parts {
		if p := &parts[i]; p.centered {
			picture.Add(p.shape, pose, c)
		} else {
			picture.Add(p.shape, p.pose(pose), c)
		}
	}
}

// pose returns where a body is drawn.
func (s *Stage) pose(id int, t float32) collide.Pose { return s.actors[id].origin(s.poses.At(id, t)) }

// tweenPose is that of the centre of mass, which flies straight while a far origin swings around it.
func (a *actor) tweenPose() tween.Pose {
	pose := a.body.Pose()
	if a.centre != (mgl32.Vec3{}) {
		pose.Position = pose.ToWorld(a.centre)
	}
	return tween.Pose(pose)
}

// origin undoes tweenPose.
func (a *actor) origin(tweened tween.Pose) collide.Pose {
	pose := collide.Pose(tweened)
	if a.centre != (mgl32.Vec3{}) {
		pose.Position = pose.ToWorld(a.centre.Mul(-1))
	}
	return pose
}

func (p *part) pose(body collide.Pose) collide.Pose {
	if p.centered {
		return body
	}
	return body.Mul(p.offset)
}

func (p *part) isPlane() bool {
	_, ok := p.shape.(collide.Plane)
	return ok
}

func (p *part) isFloor() bool {
	plane, ok := p.shape.(collide.Plane)
	return ok && plane.Normal.Y() > 0.7*plane.Normal.Len()
}

// A spot is where a ray met the picture.
type spot struct {
	id       int // of a body, or noBody
	position mgl32.Vec3
	distance float32
}

// pick casts a ray, of unit direction, at the bodies as they are drawn: at a
// slow tick rate the world's own poses are well ahead of what the user sees.
// A ray that hits nothing nearby ends as far off as the camera's target.
func (s *Stage) pick(ray collide.Ray, t float32) spot {
	nearest := spot{id: noBody, distance: s.camera.after.Distance}
	for id := range s.actors {
		a := &s.actors[id]
		if a.color.A < 255 {
			continue // glass
		}
		for i := range a.parts {
			p := &a.parts[i]
			hit, ok, err := collide.Cast(ray, p.shape, p.pose(s.pose(id, t)))
			if !ok || err != nil {
				continue
			}
			ray.Length = hit.Distance
			nearest = spot{id: id, distance: hit.Distance}
			if p.isPlane() {
				nearest.id = noBody
			}
		}
	}
	nearest.position = ray.Origin.Add(ray.Direction.Mul(nearest.distance))
	return nearest
}
