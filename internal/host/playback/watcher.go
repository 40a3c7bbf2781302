package playback

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"

	"example.com/maid/internal/disk/winpath"
)

// settleTime lets an editor finish the several steps of one save.
const settleTime = 80 * time.Millisecond

// routeInterval is how often the watcher checks where its paths lead.
const routeInterval = 200 * time.Millisecond

// watcher notices changes to files. It watches their folders, since an editor
// may save by putting another file in a file's place.
type watcher struct {
	notify  *fsnotify.Watcher
	changed atomic.Bool

	mutex   sync.Mutex
	asked   map[string]bool // the paths as they were given
	files   map[string]bool // by winpath.Fold, as a script finds them
	folders map[string]bool // likewise; any file in them counts
	// routes holds what each folder and link led to, or nil for nothing. No event
	// tells when a folder or a link further up is replaced.
	routes map[string]fs.FileInfo
}

func newWatcher(ctx context.Context) (*watcher, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files: %w", err)
	}
	w := &watcher{
		notify:  notify,
		asked:   map[string]bool{},
		files:   map[string]bool{},
		folders: map[string]bool{},
		routes:  map[string]fs.FileInfo{},
	}
	go w.listen(ctx)
	return w, nil
}

func (w *watcher) listen(ctx context.Context) {
	defer func() { _ = w.notify.Close() }()
	checkRoutes := time.Tick(routeInterval)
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
		case <-checkRoutes:
			if w.rerouted() {
				settled = time.After(settleTime)
			}
		case <-settled:
			w.changed.Store(true)
		}
	}
}

func (w *watcher) concerns(path string) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	isDraft := strings.HasPrefix(filepath.Base(path), ".")
	return w.files[winpath.Fold(path)] || w.folders[winpath.Fold(filepath.Dir(path))] && !isDraft
}

// rerouted reports whether a path has come to lead elsewhere since the last call.
func (w *watcher) rerouted() bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	found := false
	for path, before := range w.routes {
		now := identify(path)
		if (before != nil || now != nil) && !os.SameFile(before, now) {
			w.routes[path] = now
			found = true
		}
	}
	return found
}

// takeChange reports whether something has changed since the last call. If so,
// all must be added again, since links and folders may be other ones now.
func (w *watcher) takeChange() bool {
	if !w.changed.Swap(false) {
		return false
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	clear(w.asked)
	clear(w.files)
	clear(w.folders)
	clear(w.routes)
	return true
}

// add watches some files, which need not exist, and all files in some folders.
func (w *watcher) add(files, folders []string) (err error) {
	// This must not hold the mutex: on Windows, Add may wait until listen has taken earlier events.
	for _, folder := range w.note(files, folders) {
		err = errors.Join(err, w.notify.Add(folder))
	}
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	return nil
}

// note lists the files and folders that concern the watcher, and returns the folders in which to look out for the new ones.
func (w *watcher) note(files, folders []string) (lookIn []string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, folder := range w.newPaths(folders) {
		w.addRoute(folder)
		w.folders[winpath.Fold(realPath(folder))] = true
		lookIn = append(lookIn, realPath(folder))
	}
	for _, file := range w.newPaths(files) {
		w.addRoute(filepath.Dir(file))
		if info, err := os.Lstat(file); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			w.addRoute(file)
		}
		lookIn = append(lookIn, w.noteFile(file), w.noteFile(realPath(file)))
	}
	slices.Sort(lookIn)
	return slices.Compact(lookIn)
}

// newPaths returns those that were not asked for before, made absolute.
func (w *watcher) newPaths(paths []string) (absolute []string) {
	for _, path := range paths {
		if path == "" || w.asked[path] {
			continue
		}
		w.asked[path] = true
		path, _ = filepath.Abs(path)
		absolute = append(absolute, path)
	}
	return absolute
}

func (w *watcher) addRoute(path string) {
	if _, known := w.routes[path]; !known {
		w.routes[path] = identify(path)
	}
}

// identify returns what a path leads to now, or nil.
func identify(path string) fs.FileInfo {
	info, _ := os.Stat(path)
	os.SameFile(info, info) // on Windows, only the first comparison finds out which file it is
	return info
}

// noteFile lists a file or, while its folder is missing, that folder. It returns where to look out for it.
func (w *watcher) noteFile(path string) (lookIn string) {
	folder := filepath.Dir(path)
	if _, err := os.Stat(folder); err != nil && folder != path {
		return w.noteFile(folder)
	}
	w.files[winpath.Fold(filepath.Join(realPath(folder), filepath.Base(path)))] = true
	return realPath(folder)
}

func realPath(path string) string { return winpath.OnDisk(path).Canonical() }
