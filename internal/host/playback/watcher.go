package playback

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settleTime lets an editor finish the several steps of one save.
const settleTime = 80 * time.Millisecond

// watcher notices changes to files. It watches their folders, since an editor
// may save by putting another file in a file's place.
type watcher struct {
	notify  *fsnotify.Watcher
	changed atomic.Bool
	asked   map[string]bool // the paths as they were given

	mutex   sync.Mutex
	files   map[string]bool // by key
	folders map[string]bool // by key; any file in them counts
}

func newWatcher(ctx context.Context) (*watcher, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files: %w", err)
	}
	w := &watcher{notify: notify, asked: map[string]bool{}, files: map[string]bool{}, folders: map[string]bool{}}
	go w.listen(ctx)
	return w, nil
}

// key is the same for the names that a script takes to be one.
func key(path string) string { return strings.ToLower(path) }

func (w *watcher) listen(ctx context.Context) {
	defer func() { _ = w.notify.Close() }()
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-w.notify.Events:
			if event.Op != fsnotify.Chmod && w.concerns(event.Name) {
				settled = time.After(settleTime)
			}
		case <-w.notify.Errors: // events were lost
			settled = time.After(settleTime)
		case <-settled:
			w.changed.Store(true)
		}
	}
}

func (w *watcher) concerns(path string) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	isDraft := strings.HasPrefix(filepath.Base(path), ".")
	return w.files[key(path)] || w.folders[key(filepath.Dir(path))] && !isDraft
}

// takeChange reports whether something has changed since the last call.
func (w *watcher) takeChange() bool {
	changed := w.changed.Swap(false)
	if changed {
		clear(w.asked) // links and folders may be other ones now
	}
	return changed
}

// add watches some files, which need not exist, and all files in some folders.
func (w *watcher) add(files, folders []string) (err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for i, path := range append(folders, files...) {
		if w.asked[path] {
			continue
		}
		w.asked[path] = true
		path, _ = filepath.Abs(path)
		if i < len(folders) {
			w.folders[key(realPath(path))] = true
			err = errors.Join(err, w.notify.Add(realPath(path)))
		} else {
			err = errors.Join(err, w.addFile(path), w.addFile(realPath(path)))
		}
	}
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	return nil
}

// addFile watches a file or, while its folder is missing, for that to appear.
func (w *watcher) addFile(path string) error {
	folder := filepath.Dir(path)
	if _, err := os.Stat(folder); err != nil && folder != path {
		return w.addFile(folder)
	}
	w.files[key(filepath.Join(realPath(folder), filepath.Base(path)))] = true
	return w.notify.Add(realPath(folder))
}

func realPath(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
