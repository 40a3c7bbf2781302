package runner

import (
	"example.com/maid/internal/asset/cursor"
	"example.com/maid/internal/service/nameentry"
	"example.com/maid/internal/service/settings"
	"example.com/maid/internal/world"
)

// Attend says that a player is there: waits last until there is input, the
// dialog for a name opens, and the sound is mixed.
func (r *Runner) Attend() {
	r.attended = true
	r.world.Host.Omit &^= world.OmitSound
	r.awaitInput()
	if src := r.kept.src; src != nil && (r.kept.title().Name != "" || src.Languages() != nil) {
		r.first, _ = r.capture() // a run that cannot be saved has no way back to a title
	}
}

// Pages returns how many pages have waited for input.
func (r *Runner) Pages() int {
	if r.Script() == nil {
		return 0
	}
	return r.Script().Dialogue.Pages()
}

// Desktop is what a script asks of a window, beside its frames.
type Desktop struct {
	Pointer    cursor.Cursor // without an image, the desktop's own
	FullScreen bool
	NameDialog nameentry.State
}

// Desktop returns the script's wishes as of the last tick.
func (r *Runner) Desktop() Desktop {
	in := r.Script()
	if in == nil {
		return Desktop{}
	}
	return Desktop{
		Pointer:    in.Input.PointerPicture(),
		FullScreen: in.Settings.FullScreen,
		NameDialog: *in.NameEntry,
	}
}

// Prefer gives a story its reader's preferences, from the next tick on. They are recorded, as input is.
func (r *Runner) Prefer(p settings.Preferences) { r.preferences = p }
