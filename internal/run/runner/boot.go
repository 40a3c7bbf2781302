package runner

import (
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/world"
)

// bootSeconds is how long a game's start-up may go on by itself, through its
// logos, before it counts as waiting for the player.
const bootSeconds = 120

// boot runs the game's start-up unseen, until it calls a script with one of the
// names. It then turns the clock back, so that the source's own script has tick 0.
func (r *Runner) boot(ends ...string) {
	machine := r.Script().Machine
	machine.EndBootAt(ends...)
	defer r.Omit(world.OmitCanvas)()
	for machine.Booting() && r.err == nil {
		if r.Ticks() < bootSeconds*r.config.FPS {
			r.err = r.Step(nil)
		} else {
			machine.EndBoot()
		}
	}
	r.world.Clock.Tick = 0
}

// firstToWait names the script in which the start-up first waits for the player,
// usually the title. Only running a script tells it from a logo, which ends by
// itself, so a trial run goes that far.
func firstToWait(src *source.Source, c Config) string {
	return src.FirstToWait(func() string {
		c.Omit, c.Workers = world.OmitDrawing|world.OmitText|world.OmitPictures, 1
		c.Script = interpreter.Config{MaxSteps: c.Script.MaxSteps, SkipUnimplemented: c.Script.SkipUnimplemented}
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
