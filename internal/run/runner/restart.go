package runner

import (
	"errors"

	"example.com/maid/internal/disk/store"
	"example.com/maid/internal/run/source"
)

// Source returns that of the run's script, or nil.
func (r *Runner) Source() *source.Source { return r.kept.src }

// HasTitle reports whether the run is a story with a title screen.
func (r *Runner) HasTitle() bool { return r.first.State != nil && r.kept.title().Name != "" }

// IsAtStart reports whether a story is yet to be started, and the player is to say when.
func (r *Runner) IsAtStart() bool {
	return r.HasTitle() && r.Ticks() == r.first.State.Ticks && r.options.Frames == 0 && !r.Replaying()
}

// Restart takes a story that has a title back to its start. As a load does, it keeps what was stored.
func (r *Runner) Restart() error { return r.resume(r.first, loaded) }

// ChangeLanguage goes on at the same page of one of [source.Source.Languages]. The earlier
// pages can still be rolled back to.
func (r *Runner) ChangeLanguage(to *source.Source) error {
	from := r.kept.src
	now, err := r.capture()
	if err != nil {
		return err
	}
	if now.State.Progress != nil {
		defer r.timeline.goOnFrom(r.timeline.moments)
	}
	if err := r.changeScript(to, now); err != nil {
		return errors.Join(err, r.changeScript(from, now))
	}
	return nil
}

// changeScript starts another script at the run's first moment, and loads a later one into it.
func (r *Runner) changeScript(src *source.Source, now Saved) error {
	err := r.Restart()
	if err == nil {
		r.kept.src = src
		err = r.startScript(src)
	}
	if err == nil {
		r.first, err = r.capture()
	}
	switch {
	case err != nil:
		return err
	case now.State.Progress == nil: // the story has not begun
		return r.Restart()
	}
	return r.resume(now, loaded)
}

// ReadersFiles returns the folder of the slots, in which a reader's settings lie too.
func (r *Runner) ReadersFiles() store.Files { return r.slots() }
