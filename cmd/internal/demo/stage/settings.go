package stage

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/world"
)

// Settings are those of the engine that the user may change as a scene runs.
// Rewinding leaves them as they are, so that the same moment can be tried again with others.
type Settings struct {
	Substeps int
	Gravity  mgl32.Vec3
	Sleep    bool
	Stiff    bool // an island that yields takes extra substeps
}

func settingsOf(c world.Config) Settings {
	return Settings{Substeps: c.Solver.Substeps, Gravity: c.Gravity, Sleep: c.AutoDisable.Enabled, Stiff: !c.Solver.SweepsOnly}
}

func (s Settings) applyTo(c *world.Config) {
	c.Solver.Substeps, c.Solver.SweepsOnly, c.Gravity, c.AutoDisable.Enabled = s.Substeps, !s.Stiff, s.Gravity, s.Sleep
}

// Settings returns those of the next tick, to read or to change.
func (s *Stage) Settings() *Settings { return &s.wishes.settings }

// OwnSettings returns those that the scene started with.
func (s *Stage) OwnSettings() Settings { return s.own }

// SetWorkers changes the number of threads, and so nothing in the result.
func (s *Stage) SetWorkers(workers int) error {
	config := s.world.Config()
	config.Workers = workers
	return s.world.SetConfig(config)
}

func (s *Stage) configure(wanted Settings) error {
	config := s.world.Config()
	old := settingsOf(config)
	if old == wanted {
		return nil
	}
	wanted.applyTo(&config)
	if old.Substeps != wanted.Substeps || old.Stiff != wanted.Stiff {
		// What sleeps was in balance with the old substeps, and may not be with these.
		for body := range s.world.Bodies() {
			body.Wake()
		}
	}
	return s.world.SetConfig(config)
}
