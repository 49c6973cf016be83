package gfx

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide"
)

// Camera orbits a target, upright. It sees everything that is farther away
// than a fiftieth of its distance.
type Camera struct {
	Target      mgl32.Vec3
	Distance    float32 // from the target
	Yaw         float32 // about y; at zero the camera is on the target's +z side
	Pitch       float32 // above the target
	Tilt        float32 // how far below the target it looks
	FieldOfView float32 // vertical
}

const (
	nearShare                = 1.0 / 50
	minDistance, maxDistance = 1e-3, 1e7
	maxPitch                 = 1.5
	radiansPerPoint          = 0.005
	zoomPerNotch             = 0.9
)

// DefaultCamera is that of the JV-ODE cubes demo: at (0, 20, 50), looking 30
// degrees down, and seeing 90 degrees across a 4:3 window.
func DefaultCamera() Camera {
	pitch := math.Atan2(20, 50)
	return Camera{
		Distance:    float32(math.Hypot(20, 50)),
		Pitch:       float32(pitch),
		Tilt:        float32(math.Pi/6 - pitch),
		FieldOfView: float32(2 * math.Atan(0.75)),
	}
}

// Eye is where the camera is.
func (c Camera) Eye() mgl32.Vec3 { return c.Target.Add(bearing(c.Yaw, c.Pitch).Mul(c.Distance)) }

// Orbit turns the camera about its target for a drag of so many points.
func (c *Camera) Orbit(drag mgl32.Vec2) {
	c.Yaw -= drag[0] * radiansPerPoint
	c.Pitch = mgl32.Clamp(c.Pitch+drag[1]*radiansPerPoint, -maxPitch, maxPitch-max(c.Tilt, 0))
}

// Pan slides the camera so that its target follows a drag across the area.
func (c *Camera) Pan(drag mgl32.Vec2, area Rect) {
	if area.Height <= 0 {
		return
	}
	right, up, forward := c.axes()
	depth := c.Target.Sub(c.Eye()).Dot(forward)
	perPoint := 2 * depth * c.slope() / area.Height
	c.Target = c.Target.Sub(right.Mul(drag[0] * perPoint)).Add(up.Mul(drag[1] * perPoint))
}

// Zoom moves the camera a tenth of the way to its target for each notch.
func (c *Camera) Zoom(notches float32) {
	factor := float32(math.Pow(zoomPerNotch, float64(notches)))
	c.Distance = mgl32.Clamp(c.Distance*factor, minDistance, maxDistance)
}

// Ray runs from the eye through a point of the window, for a view that is
// drawn in the area. Its direction has length 1, and it has no end.
func (c Camera) Ray(pointer mgl32.Vec2, area Rect) collide.Ray {
	right, up, forward := c.axes()
	perPoint := 2 * c.slope() / area.Height
	x := (pointer[0] - area.X - area.Width/2) * perPoint
	y := (pointer[1] - area.Y - area.Height/2) * perPoint
	direction := forward.Add(right.Mul(x)).Sub(up.Mul(y)).Normalize()
	return collide.Ray{Origin: c.Eye(), Direction: direction, Length: float32(math.Inf(1))}
}

// Project gives the point of the window at which p appears in a view that is
// drawn in the area, if p is in front of the camera.
func (c Camera) Project(p mgl32.Vec3, area Rect) (at mgl32.Vec2, inFront bool) {
	right, up, forward := c.axes()
	p = p.Sub(c.Eye())
	depth := p.Dot(forward)
	if depth <= 0 {
		return mgl32.Vec2{}, false
	}
	points := area.Height / (2 * c.slope() * depth)
	return mgl32.Vec2{area.X + area.Width/2 + p.Dot(right)*points, area.Y + area.Height/2 - p.Dot(up)*points}, true
}

func (c Camera) axes() (right, up, forward mgl32.Vec3) {
	right, forward = bearing(c.Yaw+math.Pi/2, 0), bearing(c.Yaw, c.Pitch+c.Tilt).Mul(-1)
	return right, right.Cross(forward), forward
}

// slope is half the height of the view at a depth of 1.
func (c Camera) slope() float32 { return float32(math.Tan(float64(c.FieldOfView) / 2)) }

func (c Camera) check() error {
	switch {
	case !finite(c.Target[0] + c.Target[1] + c.Target[2]):
		return fmt.Errorf("Camera.Target is %v; it must be finite", c.Target)
	case !positive(c.Distance):
		return fmt.Errorf("Camera.Distance is %g; it must be positive", c.Distance)
	case !finite(c.Yaw + c.Pitch + c.Tilt):
		return fmt.Errorf("Camera.Yaw, Pitch and Tilt are %g, %g and %g; they must be finite", c.Yaw, c.Pitch, c.Tilt)
	case !positive(c.FieldOfView) || c.FieldOfView >= math.Pi:
		return fmt.Errorf("Camera.FieldOfView is %g; it must be between 0 and pi radians", c.FieldOfView)
	}
	return nil
}

func bearing(yaw, pitch float32) mgl32.Vec3 {
	sinYaw, cosYaw := math.Sincos(float64(yaw))
	sinPitch, cosPitch := math.Sincos(float64(pitch))
	return mgl32.Vec3{float32(sinYaw * cosPitch), float32(sinPitch), float32(cosYaw * cosPitch)}
}
