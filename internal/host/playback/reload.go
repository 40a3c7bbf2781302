package playback

import (
	"context"
	"slices"
	"sync/atomic"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
)

// Watched is a scene that is opened anew when it is edited.
type Watched struct {
	Paths []string // to watch besides the source's files, and even if it cannot be opened
	Open  func() (*source.Source, text.Fonts, error)
}

// watch is the state of reloading.
type watch struct {
	ctx     context.Context
	scene   Watched
	files   *watcher
	shown   *source.Source
	opened  atomic.Pointer[source.Source] // by the last reload, good or not
	updates int

	result chan reloaded // nil unless a reload runs
	cancel context.CancelFunc
}

type reloaded struct {
	src    *source.Source
	runner *runner.Runner
	err    error
}

// Watch makes the driver reload its scene whenever one of the files is saved,
// until the context ends. Errors then show in the window and do not close it.
// If src is nil, the scene has yet to be opened.
func (d *Driver) Watch(ctx context.Context, scene Watched, src *source.Source) error {
	files, err := newWatcher(ctx)
	if err != nil {
		return err
	}
	d.watch = &watch{ctx: ctx, scene: scene, files: files, shown: src}
	if err := d.watch.track(); err != nil {
		return err
	}
	if src == nil {
		d.stalled = true
		d.startReload()
	}
	return nil
}

// track watches the files that the scene has asked for so far.
func (w *watch) track() error {
	files := slices.Clone(w.scene.Paths)
	var folders []string
	for _, src := range []*source.Source{w.shown, w.opened.Load()} {
		if src != nil {
			files = append(files, src.Files()...)
			folders = append(folders, src.Folders()...)
		}
	}
	return w.files.add(files, folders)
}

// followEdits reports whether a reload runs, during which time stands still.
func (d *Driver) followEdits() bool {
	w := d.watch
	if w == nil {
		return false
	}
	const trackEvery = 8
	due := w.updates%trackEvery == 0
	w.updates++
	finished := d.finishReload()
	changed := w.files.takeChange()
	if due || finished || changed {
		if err := w.track(); err != nil {
			d.Tell(err.Error())
		}
	}
	if changed {
		d.startReload()
	}
	return d.reloading()
}

func (d *Driver) reloading() bool { return d.watch != nil && d.watch.result != nil }

// startReload runs the saved scene up to this tick, with the input so far.
func (d *Driver) startReload() {
	w := d.watch
	if w.result != nil {
		w.cancel()
	}
	ctx, cancel := context.WithCancel(w.ctx)
	result := make(chan reloaded, 1)
	w.result = result
	w.cancel = cancel
	reload := d.Runner().Reloader()
	go func() {
		src, fonts, err := w.scene.Open()
		var r *runner.Runner
		if err == nil {
			w.opened.Store(src)
			r, err = reload(ctx, src, fonts)
		}
		result <- reloaded{src, r, err}
	}()
}

// finishReload shows the outcome of a reload, and reports whether there was one.
func (d *Driver) finishReload() bool {
	w := d.watch
	select {
	case done := <-w.result:
		w.cancel()
		w.result = nil
		if done.err != nil {
			d.show(done.err)
			return true
		}
		w.shown = done.src
		d.adopt(done.runner)
		d.Tell("reloaded")
		return true
	default:
		return false
	}
}
