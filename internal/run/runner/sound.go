package runner

import (
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/service/sound"
)

// Sound returns the last tick's part of the mix, if anybody listens.
func (r *Runner) Sound() []sound.Sample { return r.mix }

// playSounds adds the Sound components to the script's mix, and moves them on.
func (r *Runner) playSounds() (err error) {
	r.mix = nil
	if r.holder.Config.Sound && r.holder.Mute < interpreter.MuteOutputs {
		var script []sound.Sample
		if r.Script() != nil {
			script = r.Script().Sound
		}
		if r.mix, err = r.emitters.Mix(script); err != nil {
			return err
		}
	}
	return r.emitters.Advance()
}
