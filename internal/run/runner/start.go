package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/service/settings"
	"example.com/maid/internal/world"
)

// Options are what a host asks of a run, beside its [Config]. Any field may be zero.
type Options struct {
	Attended bool // by a player, from the start
	Keep     Keep
	Outputs  Outputs
	Guard    *outfile.Guard // writes all files

	// Frames and pages count from tick 0, also after a snapshot.
	From      int // the first frame of the outputs
	Frames    int // after which the run ends, whatever the scene does
	LastPage  int // at which it ends
	MaxFrames int

	replay    *input.Recording
	saved     Saved
	statePath string
	unlimited bool // Frames was given, and so MaxFrames does not count
}

// hosting is the part of a run that is not in its world, and that no snapshot holds.
type hosting struct {
	options  Options
	given    Config // without the defaults, which a reload may change
	attended bool
	kept     *kept
	outputs  *outputs

	preferences settings.Preferences // of a story's reader
	first       Saved                // to which a story with a title or several languages comes back

	replay   *input.Recording
	past     *input.Recording // while ticks run a second time
	recorder recorder
	hands    world.Input // as the player has them now
	timeline timeline
	scout    *scout // or nil
	back     wentBack
	asked    requests
	undone   int // ticks that the systems' restores took back
}

// ReadReplay makes the recording in a file the run's input. It takes the recording's settings
// where the Config has none, and names those in which the two differ.
func (o *Options) ReadReplay(path string, c *Config) (differing []string, err error) {
	if o.replay, err = input.Load(path); err != nil {
		return nil, err
	}
	h := o.replay.Header
	c.FPS, c.Size, c.Rules = cmp.Or(c.FPS, h.FPS), cmp.Or(c.Size, h.Size), cmp.Or(c.Rules, h.Rules)
	c.Seed = cmp.Or(c.Seed, h.Seed)
	c.Script.Interactive = true
	note := func(name string, differs bool) {
		if differs {
			differing = append(differing, name)
		}
	}
	note("fps", cmp.Or(h.FPS, c.FPS) != c.FPS)
	note("size", cmp.Or(h.Size, c.Size) != c.Size)
	note("rules", cmp.Or(h.Rules, c.Rules) != c.Rules)
	note("seed", h.Seed != nil && *h.Seed != *c.Seed)
	return differing, nil
}

// ReadState makes the run go on from the snapshot or the slot in a file, if the path is not empty.
// It takes the file's settings where the Config has none.
func (o *Options) ReadState(path string, c *Config) error {
	if path == "" {
		return nil
	}
	file, err := winpath.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	if o.saved, err = ReadSaved(file); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	o.statePath = path
	setup := o.saved.State.Setup
	c.Size, c.FPS, c.Rules = cmp.Or(c.Size, setup.Size), cmp.Or(c.FPS, setup.FPS), cmp.Or(c.Rules, setup.Rules.String())
	return nil
}

// Start opens a run's files, and takes it to the tick before its first output. The source may
// be nil. A run with outputs ends with [Runner.Close].
func Start(ctx context.Context, src *source.Source, c Config, o Options) (*Runner, error) {
	o.Guard = cmp.Or(o.Guard, new(outfile.Guard))
	if o.unlimited = o.Frames > 0; o.Frames == 0 && o.replay != nil && !o.Attended {
		o.Frames = o.replay.Last + 1
	}
	out, k := &outputs{Outputs: o.Outputs, guard: o.Guard}, newKept(src, o, c.Script.Warn)
	err := out.prepare(&c)
	if err == nil {
		err = k.openNamed()
	}
	var r *Runner
	if err == nil {
		if o.Attended {
			k.openUsers()
		}
		k.shareProfile()
		if o.Outputs.Input != "" && o.Outputs.NeedsCopies != nil {
			o.Outputs.NeedsCopies(k.filled())
		}
		c.Script.Profile, c.Script.Saves = k.profile, k.saves
		r, err = begin(src, c, o, k, out)
	}
	if err != nil {
		out.discard()
		return nil, errors.Join(err, k.profile.Flush(), k.saves.Profile().Flush())
	}
	if err = r.reach(ctx); err == nil {
		err = out.start(ctx, r)
	}
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

func begin(src *source.Source, c Config, o Options, k *kept, out *outputs) (*Runner, error) {
	r, err := New(src, c)
	if err != nil {
		return nil, err
	}
	r.given, r.options, r.kept, r.outputs, r.replay = c, o, k, out, o.replay
	if o.Attended {
		r.Attend()
		r.Record()
	}
	return r, nil
}

// PastEndError says that the outputs would start after the run's last frame.
type PastEndError struct{ From, Last int }

func (e PastEndError) Error() string {
	return fmt.Sprintf("%d is past the run's last frame, %d", e.From, e.Last)
}

func (r *Runner) reach(ctx context.Context) error {
	o := &r.options
	if o.Frames > 0 && o.From >= o.Frames {
		return PastEndError{o.From, o.Frames - 1}
	}
	if saved := o.saved; saved.State != nil {
		// What a slot has recorded did lead to its moment. A replay need only lead on from there.
		if saved.Input == nil || saved.Input.Seed == nil {
			saved.Input = o.replay
		}
		if err := r.Resume(saved); err != nil {
			return fmt.Errorf("%s: %w", o.statePath, err)
		}
		if o.Frames > 0 && r.Ticks() > o.Frames {
			return fmt.Errorf("%s is from after %s, and this run has only %d: frames count from the very first",
				o.statePath, program.Plural(r.Ticks(), "frame"), o.Frames)
		}
	}
	ended := func() bool {
		sceneDecides := o.Frames == 0 && !o.Attended
		return r.atLastPage() || sceneDecides && (r.Done() || r.CheckFrameLimit(o.MaxFrames) != nil)
	}
	if o.From > r.Ticks() {
		if err := r.Seek(ctx, o.From, ended); err != nil {
			return err
		}
		if ended() {
			return fmt.Errorf("there is no frame %d: the run ended after %s",
				o.From, program.Plural(r.Ticks(), "frame"))
		}
	}
	if o.LastPage > 0 && o.saved.State != nil && r.Pages() > o.LastPage {
		return fmt.Errorf("%s is from after page %d: pages count from the very first", o.statePath, o.LastPage)
	}
	return nil
}
