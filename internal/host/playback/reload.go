package playback

import (
	"context"
	"sync/atomic"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
)

// Scene is what a driver needs to start a run anew.
type Scene struct {
	Paths []string // to watch even if the scene cannot be opened
	Open  func() (*source.Source, error)
	Start func(*source.Source) (*runner.Runner, error)
}

// watch is the state of reloading.
type watch struct {
	ctx     context.Context
	scene   Scene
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
func (d *Driver) Watch(ctx context.Context, scene Scene, src *source.Source) error {
	files, err := newWatcher(ctx)
	if err != nil {
		return err
	}
	d.watch = &watch{ctx: ctx, scene: scene, files: files, shown: src}
	if d.stalled = src == nil; d.stalled {
		d.startReload()
	}
	return d.watch.track()
}

// track watches the files that the scene has asked for so far.
func (w *watch) track() error {
	paths, folders := w.scene.Paths, []string(nil)
	for _, src := range []*source.Source{w.shown, w.opened.Load()} {
		if src != nil {
			paths, folders = append(src.Files(), paths...), append(src.Folders(), folders...)
		}
	}
	return w.files.add(paths, folders)
}

// followEdits reports whether a reload runs, during which time stands still.
func (d *Driver) followEdits() bool {
	w := d.watch
	if w == nil {
		return false
	}
	if w.files.takeChange() {
		d.startReload()
	}
	const trackEvery = 8
	track := w.updates%trackEvery == 0
	w.updates++
	select {
	case done := <-w.result:
		w.cancel()
		if w.result, track = nil, true; done.err != nil {
			d.show(done.err)
			break
		}
		w.shown = done.src
		d.adopt(done.runner)
		d.tell("reloaded")
	default:
	}
	if track {
		if err := w.track(); err != nil {
			d.tell(err.Error())
		}
	}
	return w.result != nil
}

// startReload runs the saved scene up to this tick, with the input so far.
func (d *Driver) startReload() {
	w := d.watch
	if w.result != nil {
		w.cancel()
	}
	ctx, cancel := context.WithCancel(w.ctx)
	result, recording, ticks := make(chan reloaded, 1), d.Recording(), d.runner.Ticks()
	w.result, w.cancel = result, cancel
	go func() {
		src, err := w.scene.Open()
		if err != nil {
			result <- reloaded{err: err}
			return
		}
		w.opened.Store(src)
		r, err := runner.Seek(ctx, func() (*runner.Runner, error) { return w.scene.Start(src) }, recording, ticks)
		result <- reloaded{src, r, err}
	}()
}
