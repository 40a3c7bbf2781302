//go:build js && !nowindow

package display

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"syscall/js"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/maid/internal/host/playback"
)

const keysHelp = "F1 overlay  Shift+F4 pause  F6 step  F7 slower  F8 faster  Alt+Enter full screen"

var readersCommands = map[ebiten.Key]command{}

var developersCommands = map[ebiten.Key]command{
	ebiten.KeyF1: toggleOverlay,
	ebiten.KeyF6: step,
	ebiten.KeyF7: (*playback.Driver).Slower,
	ebiten.KeyF8: (*playback.Driver).Faster,
	ebiten.KeyF9: (*playback.Driver).Rewind,
}

// F5 is the browser's, and F4 alone shows a story's history.
var developersChords = []chord{{ebiten.KeyShift, ebiten.KeyF4, (*playback.Driver).TogglePause}}

// Browsers count the wheel in pixels, mostly 100 or 120 to a notch.
const wheelUnitsPerNotch = 100

const isPage = true

// page is the web page around the canvas.
type page struct {
	shown   bool
	hashing bool // its address ends in ?hash
	ticks   int  // at the last hash

	hasFingers bool
	isReading  bool // as the tab's storage says
	speech     speech
}

func (p *page) setTitle(title string) { js.Global().Get("document").Set("title", title) }

func (p *page) open(driver *playback.Driver, o Options, f *fingers) {
	window := js.Global()
	query := window.Get("URLSearchParams").New(window.Get("location").Get("search"))
	p.hashing = query.Call("has", "hash").Bool()
	window.Set("maidRecording", js.FuncOf(func(js.Value, []js.Value) any {
		var text strings.Builder
		_ = driver.Runner().Recording().Write(&text) // a Builder cannot fail
		return text.String()
	}))

	// Ebitengine would take every key that reaches its canvas.
	intercept("keydown", func(event js.Value) {
		isGames := o.AllKeys && event.Get("key").String() == "F5" && !event.Get("ctrlKey").Bool()
		if isBrowsersKey(event) && !isGames {
			event.Call("stopPropagation")
		}
	})
	intercept("wheel", func(event js.Value) {
		if event.Get("ctrlKey").Bool() { // which zooms
			event.Call("stopPropagation")
		}
	})
	for _, kind := range []string{"mousedown", "mouseup"} {
		intercept(kind, func(event js.Value) {
			const backButton = 3 // and forward is the next
			if event.Get("button").Int() >= backButton {
				event.Call("stopPropagation")
			}
		})
	}
	p.hasFingers = window.Call("matchMedia", "(pointer: coarse)").Get("matches").Bool()
	intercept("touchstart", func(js.Value) { p.hasFingers = true })
	watchFingers(f, o.MouseAsFinger)
	passTouchOn("pointerdown", "mousedown")
	passTouchOn("pointermove", "mousemove")
	passTouchOn("pointerup", "mouseup")
	passTouchOn("pointercancel", "mouseup")

	if p.isReading = tabStorage("getItem", readingKey()).Truthy(); p.isReading {
		driver.Reader().GoOn()
	}
}

func (p *page) isTouched() bool { return p.hasFingers }

// readingKey is in the tab's storage while a story is under way. That outlasts a reload, but not the tab.
func readingKey() string { return "maid reads " + js.Global().Get("location").Get("pathname").String() }

// tabStorage calls a method of sessionStorage. If the browser refuses that, a reload starts afresh.
func tabStorage(method string, args ...any) js.Value {
	defer func() { _ = recover() }()
	return js.Global().Get("Reflect").Call("get", js.Global(), "sessionStorage").Call(method, args...)
}

// follow is called after each update.
func (p *page) follow(driver *playback.Driver) {
	r := driver.Runner()
	p.speech.follow(driver)
	if !p.hasFingers && r.Desktop().NameDialog.Open {
		focusTextField()
	}
	if isReading := driver.Reader().IsReading(); isReading != p.isReading {
		p.isReading = isReading
		tabStorage("setItem", readingKey(), map[bool]string{true: "yes"}[isReading])
	}
	if !p.shown {
		p.shown = true
		js.Global().Call("dispatchEvent", js.Global().Get("Event").New("maidshown"))
	}
	if p.hashing && r.Ticks() != p.ticks {
		p.ticks = r.Ticks()
		fmt.Println(p.ticks-1, r.Hash())
	}
}

// focusTextField lets a field that has just opened have the first letter. Ebitengine would wait for
// a key or a button to be released, which only a phone's keyboard needs.
func focusTextField() {
	document := js.Global().Get("document")
	if active := document.Get("activeElement"); active.Truthy() && active.Get("tagName").String() == "CANVAS" {
		document.Get("body").Call("dispatchEvent", js.Global().Get("Event").New("keyup"))
	}
}

// intercept hears of each event of a kind before the canvas does.
func intercept(kind string, handle func(event js.Value)) {
	const capture = true
	js.Global().Call("addEventListener", kind, js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	}), capture)
}

// isBrowsersKey reports whether a press is one with which people reload, zoom, navigate, leave or debug.
// Ctrl with the arrows or the space bar is for games, and Ctrl with Alt is how Windows types AltGr.
func isBrowsersKey(event js.Value) bool {
	key, hasControl, hasAlt := event.Get("key").String(), event.Get("ctrlKey").Bool(), event.Get("altKey").Bool()
	isCharacter := utf8.RuneCountInString(key) == 1 && key != " "
	switch {
	case key == "F5" || key == "F11" || key == "F12" || strings.HasPrefix(key, "Browser") || event.Get("metaKey").Bool():
		return true
	case hasControl && !hasAlt:
		return isCharacter || slices.Contains([]string{"Tab", "PageUp", "PageDown", "F4"}, key)
	case hasAlt && !hasControl:
		return slices.Contains([]string{"ArrowLeft", "ArrowRight", "Home", "d", "F4"}, key)
	}
	return key == "Tab" && event.Get("shiftKey").Bool() // which leads out of the canvas
}

// watchFingers goes by the page's own events. Ebitengine tells only which fingers are down at an
// update, and so misses a quick tap and a touch that the system cancels.
func watchFingers(f *fingers, withMouse bool) {
	place := func(event js.Value) image.Point {
		scale := js.Global().Get("devicePixelRatio").Float()
		pixel := func(name string) int { return int(math.Floor(event.Get(name).Float() * scale)) }
		return image.Pt(pixel("clientX"), pixel("clientY"))
	}
	id := func(event js.Value) contact { return contact(event.Get("pointerId").Int()) }
	intercept("pointerdown", func(event js.Value) {
		kind := event.Get("pointerType").String()
		isFinger := kind == "touch" || withMouse && kind == "mouse" && event.Get("button").Int() == 0
		if isFinger && event.Get("target").Get("tagName").String() == "CANVAS" {
			f.press(id(event), place(event))
		}
	})
	intercept("pointermove", func(event js.Value) { f.move(id(event), place(event)) })
	intercept("pointerup", func(event js.Value) {
		f.move(id(event), place(event))
		f.lift(id(event))
	})
	intercept("pointercancel", func(event js.Value) { f.lift(id(event)) }) // which has no place
	intercept("blur", func(event js.Value) {
		if event.Get("target").Equal(js.Global()) {
			f.liftAll()
		}
	})
}

// passTouchOn makes the first finger on the canvas act as the mouse.
func passTouchOn(pointerKind, mouseKind string) {
	intercept(pointerKind, func(event js.Value) {
		if event.Get("pointerType").String() == "touch" && event.Get("isPrimary").Bool() {
			place := map[string]any{"clientX": event.Get("clientX"), "clientY": event.Get("clientY")}
			event.Get("target").Call("dispatchEvent", js.Global().Get("MouseEvent").New(mouseKind, place))
		}
	})
}
