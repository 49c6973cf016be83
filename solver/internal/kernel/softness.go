package kernel

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// softRow is a spring k and a damper c, restated for a substep (Catto, "Soft
// Constraints", 2011). With the spring's force taken a share θ into the substep:
//
//	J v + rate C + compliance λ = 0
//	rate = k / (c + θ h k)     compliance = 1 / (h (c + θ h k))
type softRow struct {
	rate       float32 // correcting speed for each metre of error
	compliance float32 // speed for each unit of impulse
}

// softness is an ERP and a CFM. As in ODE's manual, they stand for
//
//	k = ERP / (H CFM)     c = (1 − ERP) / CFM
type softness struct{ erp, cfm float32 }

func isSet(s store.Softness) bool { return s.ERP != 0 || s.CFM != 0 }

// inherit takes from the world what a constraint leaves to it.
func inherit(s store.Softness, p *Params) softness {
	own := softness{s.ERP, s.CFM}
	if s.ERP < 0 || !isSet(s) {
		own.erp = p.ERP
	}
	if s.CFM < 0 || !isSet(s) {
		own.cfm = p.CFM
	}
	return own
}

func (s softness) row(theta float32, p *Params) softRow {
	scale := 1 / (float32(theta*p.Substep*s.erp) + float32(p.UsualStep*(1-s.erp)))
	return softRow{rate: float32(s.erp * scale), compliance: float32(s.cfm * p.UsualStep * scale * p.PerSub)}
}

// spring returns the row of a spring that acts on the inverse mass K. Implicit
// Euler, θ = 1, is always stable but damps a swing; symplectic Euler, θ = 0, keeps
// its energy but only while k h² K < 4. So θ = k h² K, up to 1: slow springs swing
// on, and up to 32 springs of any stiffness are stable on one body.
func (s softness) spring(inverseMass float32, p *Params) softRow {
	const leastTheta = 1e-3 // keeps an undamped row's compliance finite
	theta := s.erp * p.Substep * p.Substep * inverseMass / vec.Max(p.UsualStep*s.cfm, vec.Tiny)
	return s.row(vec.Clamp(theta, leastTheta, 1), p)
}

// isUnderdamped reports whether a spring swings: c² K < 4 k.
func (s softness) isUnderdamped(inverseMass float32, p *Params) bool {
	return (1-s.erp)*(1-s.erp)*inverseMass*p.UsualStep < 4*s.erp*s.cfm
}

// rigidSoftness returns the compliance of a row that is no spring, as a share γ
// of its own K. With h₀ the usual substep:
//
//	γ = 0.9 rate h₀² / h
//
// A sweep then keeps the share 1 / (1 + γ) of the impulse: Box2D's mass scale.
// That leak keeps warm starting stable where a sweep fixes little of the error, as
// under a tall stack or a heavy load. Such a mode grows if γ is under ½ rate h;
// more damps it, but is softer. At rest under a force F the row yields by
// 0.9 h₀² K F, whatever the ERP and however short the step.
func rigidSoftness(rate float32, p *Params) float32 {
	return float32(rate * (p.yield() * p.PerSub))
}

// yield returns 0.9 h₀²: how far a rigid row yields in the sweeps, for each unit of K F.
func (p *Params) yield() float32 { return 0.9 * p.UsualSubstep * p.UsualSubstep }

// cached returns the force with which the next step starts, given this step's
// and the last substep's impulse. An impulse that ended a motion is no larger in a
// shorter substep, so what it adds is spread over at least the usual substep.
func cached(old, impulse float32, p *Params) float32 {
	return float32(old*(1-p.CacheShare)) + float32(impulse*(p.PerSub*p.CacheShare))
}

func cachedVector(old, impulse vec.V3, p *Params) vec.V3 {
	return vec.V3{X: cached(old.X, impulse.X, p), Y: cached(old.Y, impulse.Y, p), Z: cached(old.Z, impulse.Z, p)}
}

// jointRow returns the softness of a row whose K is response, and 1 if it is a spring.
// Otherwise it yields as if its K were rigidResponse.
func (s softness) jointRow(response, rigidResponse float32, p *Params) (soft softRow, springy float32) {
	soft = s.row(1, p)
	rigid := float32(rigidSoftness(soft.rate, p) * rigidResponse)
	if soft.compliance > rigid {
		return s.spring(response, p), 1
	}
	return softRow{soft.rate, rigid}, 0
}
