package interpreter

import "io"

// Mute says what a script's ticks withhold from the outside. The script cannot tell.
type Mute uint8

// The choices.
const (
	MuteNothing Mute = iota
	MuteOutputs      // the transcript and the sound, for ticks that are skipped
	MuteAll          // also warnings and stored files, for ticks that run a second time
)

// mutable returns the settings with the transcript and the warnings under the holder's Mute.
func (h *Holder) mutable(c Config) Config {
	if c.Transcript != nil {
		c.Transcript = mutableWriter{c.Transcript, h}
	}
	if warn := c.Warn; warn != nil {
		c.Warn = func(message string) {
			if h.Mute < MuteAll {
				warn(message)
			}
		}
	}
	return c
}

type mutableWriter struct {
	io.Writer
	holder *Holder
}

func (w mutableWriter) Write(p []byte) (int, error) {
	if w.holder.Mute != MuteNothing {
		return len(p), nil
	}
	return w.Writer.Write(p)
}

// applyMute readies the services for a tick.
func (h *Holder) applyMute() {
	h.Script.mixing = h.Config.Sound && h.Mute == MuteNothing
	stores := h.Mute != MuteAll && !h.Script.Repeating
	h.Script.files.profile.Unsaved = !stores
	h.Script.saves.Begin(stores)
}
