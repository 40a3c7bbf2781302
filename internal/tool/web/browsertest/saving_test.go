package browsertest

import (
	"bytes"
	"image"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/testkit/xvfb"
)

const (
	storyProgram = "internal/tool/web/testdata/story"
	story        = storyProgram + "/story.maid"

	// The story's background tells where it is.
	firstPage, savedPage, firstEnding, secondEnding = "#204080", "#802040", "#808020", "#208040"
)

var storySize = image.Pt(400, 300)

// host shows the story to a reader. Keys have their names in X11.
type host interface {
	visit()
	press(key string)
	screenshot() image.Image
	awaitEnd()
}

// reader presses keys, and waits to see what they do.
type reader struct {
	host
	t *testing.T
}

func (r reader) sees(what string, holds func(background string) bool) {
	r.t.Helper()
	for start := time.Now(); !holds(hex(r.screenshot().At(2, 150))); time.Sleep(50 * time.Millisecond) {
		require.Less(r.t, time.Since(start), patience, "waiting for %s", what)
	}
}

func (r reader) seesPage(page string) {
	r.t.Helper()
	r.sees(page, func(background string) bool { return background == page })
}

// uses opens a screen over a page, and presses a key in it.
func (r reader) uses(screenKey, over, key string) {
	r.t.Helper()
	r.seesPage(over)
	r.press(screenKey)
	r.sees("the screen of "+screenKey, func(background string) bool { return background != over })
	r.press(key)
}

func (r reader) turns(from, to string) {
	r.t.Helper()
	r.seesPage(from)
	r.press("Return")
	r.seesPage(to)
}

func (r reader) savesAndEnds() {
	r.visit()
	r.turns(firstPage, savedPage)
	r.uses("F4", savedPage, "Escape")
	r.uses("F2", savedPage, "Return")
	r.turns(savedPage, firstEnding)
	r.press("Return")
	r.awaitEnd()
}

func (r reader) loadsAndEnds() {
	r.visit()
	r.uses("F3", firstPage, "Return")
	r.turns(savedPage, secondEnding)
	r.press("Return")
	r.awaitEnd()
}

func TestAStoryIsSavedAndLoadedInEveryHost(t *testing.T) {
	for name, start := range map[string]func(*testing.T) host{
		"command": func(t *testing.T) host {
			maid(t, "version")
			return &window{t: t, server: xvfb.Start(t), args: []string{filepath.Join(scratch, "maid"), "play", story}}
		},
		"library": func(t *testing.T) host {
			program := filepath.Join(t.TempDir(), "story")
			build := exec.Command("go", "build", "-C", root, "-o", program, "./"+storyProgram)
			complaints, err := build.CombinedOutput()
			require.NoError(t, err, "%s", complaints)
			return &window{t: t, server: xvfb.Start(t), args: []string{program}}
		},
		"page": func(t *testing.T) host { return visited{open(t, site(t, story), "", storySize), "/"} },
	} {
		t.Run(name, func(t *testing.T) {
			r := reader{start(t), t}
			r.savesAndEnds()
			r.loadsAndEnds()
		})
	}
}

func TestAPagesStorage(t *testing.T) {
	files := site(t, story)
	twice := http.NewServeMux()
	twice.Handle("/", files)
	twice.Handle("/other/", http.StripPrefix("/other", files))

	t.Run("is its own", func(t *testing.T) {
		page := open(t, twice, "", storySize)
		reader{visited{page, "/"}, t}.savesAndEnds()
		reader{visited{page, "/other/"}, t}.savesAndEnds()
		reader{visited{page, "/?from=friend"}, t}.loadsAndEnds()
	})

	for name, c := range map[string]struct {
		fault, warning string
		staysOpen      bool // the screen of slots
	}{
		"is refused": {
			`Object.defineProperty(window, "indexedDB", {get() { throw new DOMException("no", "SecurityError") }})`,
			"refuses this page its storage", false,
		},
		"is full": {
			`IDBObjectStore.prototype.put = () => { throw new DOMException("no", "QuotaExceededError") }`,
			"storage is full", true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			page := open(t, files, "", storySize)
			page.runFirst(c.fault)
			r := reader{visited{page, "/"}, t}
			r.visit()
			r.turns(firstPage, savedPage)
			r.uses("F2", savedPage, "Return")
			if c.staysOpen {
				page.settle()
				r.press("Escape")
			}
			r.turns(savedPage, firstEnding)
			assert.Contains(t, value[string](page, `printed.join("\n")`), c.warning)
		})
	}
}

func TestAStoryWithAnIDHasItsSavesOnEveryPageOfASite(t *testing.T) {
	script, err := os.ReadFile(filepath.Join(root, story))
	require.NoError(t, err)
	named := filepath.Join(t.TempDir(), filepath.Base(story))
	script = bytes.Replace(script, []byte("\n"), []byte("\nstory \"Lake & <Lantern>\" id \"湖/#1\"\n"), 1)
	require.NoError(t, os.WriteFile(named, script, 0o666))

	first, second := site(t, story), site(t, named)
	var isReleased atomic.Bool
	releases := http.NewServeMux()
	releases.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		r.Header.Del("If-Modified-Since")
		if isReleased.Load() {
			second.ServeHTTP(w, r)
		} else {
			first.ServeHTTP(w, r)
		}
	})
	releases.Handle("/moved/", http.StripPrefix("/moved", second))

	page := open(t, releases, "", storySize)
	reader{visited{page, "/"}, t}.savesAndEnds()
	isReleased.Store(true)
	r := reader{titled{visited{page, "/"}}, t}
	r.visit()
	r.seesPage(firstPage)
	assert.Equal(t, "Lake & <Lantern>", value[string](page, "document.title"))
	reader{titled{visited{page, "/moved/"}}, t}.loadsAndEnds()
}

// window is a program on a virtual X server, which also has its configuration folder.
type window struct {
	t       *testing.T
	server  *xvfb.Server
	args    []string
	process *exec.Cmd
	id      string
}

func (w *window) visit() {
	process := exec.CommandContext(w.t.Context(), w.args[0], w.args[1:]...)
	process.Dir, process.Env, process.Stderr = root, append(os.Environ(), w.server.Env...), w.t.Output()
	require.NoError(w.t, process.Start())
	w.t.Cleanup(func() { _ = process.Wait() })
	require.Eventually(w.t, func() bool { return w.server.Window() != "" }, patience, 50*time.Millisecond)
	w.process, w.id = process, w.server.Window()
	w.server.Xdotool("windowfocus", w.id)
}

func (w *window) press(key string)        { w.server.Xdotool("key", key) }
func (w *window) screenshot() image.Image { return w.server.Picture(w.id) }
func (w *window) awaitEnd()               { require.NoError(w.t, w.process.Wait()) }

// visited is a tab that each visit takes to an address on its site.
type visited struct {
	tab
	address string
}

func (v visited) visit() {
	v.do(chromedp.Navigate(value[string](v.tab, "location.origin") + v.address))
}

// titled starts a story from its title, where the saves that it has found make Continue the lit button.
type titled struct{ visited }

func (v titled) visit() {
	v.visited.visit()
	v.untilTrue(`document.getElementById("maid-lit")?.textContent === "Continue"`)
	v.do(chromedp.KeyEvent(kb.ArrowUp))
	v.settle()
	v.do(chromedp.KeyEvent(kb.Enter))
}

func (v visited) press(key string) {
	keys := map[string]string{"Return": kb.Enter, "Escape": kb.Escape, "F2": kb.F2, "F3": kb.F3, "F4": kb.F4}
	v.do(chromedp.KeyEvent(keys[key]))
}

func (v visited) awaitEnd() {
	v.until("the end", func() bool { return strings.HasPrefix(v.status(), "The end.") })
}
