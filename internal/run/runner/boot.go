package runner

import (
	"example.com/maid/internal/render/resolve"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/source"
)

// bootSeconds is how long a game's start-up may go on by itself, through its
// logos, before it counts as waiting for the player.
const bootSeconds = 120

// boot runs the game's start-up unseen, until it calls a script with one of the
// names. It then turns the clock back, so that the source's own script has tick 0.
func (r *Runner) boot(ends ...string) {
	machine, drawing := r.Script().Machine, r.config.Drawing
	machine.EndBootAt(ends...)
	if drawing != resolve.DrawNothing {
		r.pipeline.Resolver.Drawing = resolve.DrawSurfaces
	}
	for machine.Booting() && r.err == nil {
		if r.Ticks() < bootSeconds*r.config.FPS {
			r.err = r.Step(nil)
		} else {
			machine.EndBoot()
		}
	}
	r.pipeline.Resolver.Drawing = drawing
	r.world.Clock.Tick = 0
}

// firstToWait names the script in which the start-up first waits for the player,
// usually the title. Only running a script tells it from a logo, which ends by
// itself, so a trial run goes that far.
func firstToWait(src *source.Source, c Config) string {
	return src.FirstToWait(func() string {
		c.Drawing, c.Workers = resolve.DrawNothing, 1
		c.Script = interpreter.Config{
			MaxSteps: c.Script.MaxSteps, SkipUnimplemented: c.Script.SkipUnimplemented,
			Skim: true, BlankPictures: true,
		}
		trial, err := assemble(src, c)
		if err != nil {
			return ""
		}
		trial.boot()
		if trial.err != nil {
			return "" // the real run reports it, if it gets that far
		}
		return trial.Script().Machine.Program().Name
	})
}
