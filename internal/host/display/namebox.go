//go:build !nowindow

package display

import (
	"image"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"golang.org/x/text/width"

	"example.com/maid/components"
	"example.com/maid/internal/host/playback"
	"example.com/maid/internal/service/nameentry"
)

// nameBox types into a game's dialog or a story's field through the desktop's input method, and
// shows the dialog.
type nameBox struct {
	composer  *textinput.Composer // nil while there is no dialog
	composing string              // what the input method has yet to commit
	typed     string              // in this update
	nextErase time.Time           // while Backspace is held

	panel   playback.Caption
	caption string
	within  image.Point // the window's size when the caption was painted
	image   *ebiten.Image
	bounds  image.Rectangle // in the window
}

// poll returns an update's events. While the dialog is open, typed text takes
// the place of all presses but those that a story's reader needs.
func (b *nameBox) poll(dialog nameentry.State, events []components.Event) ([]components.Event, error) {
	if !dialog.Open {
		if b.composer != nil {
			b.composer.Cancel()
			b.composer, b.composing = nil, ""
		}
		return events, nil
	}
	b.typed = ""
	if b.composer == nil {
		b.composer = b.newComposer()
		b.typed = "\x00" // edits nothing, but keeps the dialog open in a replay even if no key follows
	}
	draft := b.composing
	composed, err := b.composer.Update()
	if !composed {
		b.typed += b.editingKeys()
	}
	if isLeftOver := b.composing == "" && dialog.Draft != ""; b.composing != draft || isLeftOver {
		b.typed = string(nameentry.BeginDraft) + b.composing + string(nameentry.EndDraft) + b.typed
	}
	if dialog.Rule.WideOnly { // so that a keyboard without an input method will do
		b.typed = width.Widen.String(b.typed)
	}
	events = slices.DeleteFunc(events, func(e components.Event) bool {
		if dialog.Rule.InStory {
			return e.Kind == components.KeyDown && (composed || !isReaders(e.Key))
		}
		return e.Kind == components.KeyDown || e.Kind == components.ButtonDown
	})
	for _, r := range b.typed {
		events = append(events, components.Event{Kind: components.TextInput, Rune: r})
	}
	return events, err
}

// isReaders reports whether a key opens one of the reader's screens or rolls back, and types nothing.
func isReaders(key components.Key) bool {
	return key == components.KeyEscape || key == components.KeyPageUp || key >= components.KeyF1 && key <= components.KeyF10
}

func (b *nameBox) newComposer() *textinput.Composer {
	return &textinput.Composer{
		OnNewSession: func() *textinput.SessionOptions {
			return &textinput.SessionOptions{CaretBounds: b.bounds} // candidates open below the box
		},
		OnComposition: func(c *textinput.Composition) { b.composing = c.Text() },
		OnCommit:      func(c *textinput.Commit) { b.typed += c.Text() },
	}
}

// editingKeys returns the control character of a key that has just gone down, or that repeats.
func (b *nameBox) editingKeys() string {
	const repeatAfter, repeatEvery = 400 * time.Millisecond, 40 * time.Millisecond
	pressed := inpututil.IsKeyJustPressed
	if !ebiten.IsKeyPressed(ebiten.KeyBackspace) {
		b.nextErase = time.Time{}
	}
	switch now := time.Now(); {
	case pressed(ebiten.KeyBackspace):
		b.nextErase = now.Add(repeatAfter)
		return string(nameentry.Erase)
	case !b.nextErase.IsZero() && now.After(b.nextErase):
		b.nextErase = now.Add(repeatEvery)
		return string(nameentry.Erase)
	case pressed(ebiten.KeyEscape):
		return string(nameentry.Cancel)
	case ebiten.IsKeyPressed(ebiten.KeyAlt): // with Enter, it switches to the full screen
	case pressed(ebiten.KeyEnter), pressed(ebiten.KeyNumpadEnter):
		return string(nameentry.Accept)
	}
	return ""
}

func (b *nameBox) draw(screen *ebiten.Image, dialog nameentry.State, scale float64) {
	size := screen.Bounds().Size()
	if !dialog.Open || dialog.Rule.InStory {
		b.bounds = image.Rect(size.X/3, size.Y/3, size.X*2/3, size.Y/2) // about where a field is
		return
	}
	if caption := nameCaption(dialog); caption != b.caption || size != b.within {
		const magnified = 1.25
		b.caption, b.within = caption, size
		b.image = replaced(b.image, b.panel.Paint(caption, size, magnified*scale))
	}
	if b.image == nil {
		return
	}
	corner := size.Sub(b.image.Bounds().Size()).Div(2)
	b.bounds = b.image.Bounds().Add(corner)
	var at ebiten.DrawImageOptions
	at.GeoM.Translate(float64(corner.X), float64(corner.Y))
	screen.DrawImage(b.image, &at)
}

func nameCaption(dialog nameentry.State) string {
	line := dialog.Line()
	if dialog.HasSelection() {
		line = "[" + line + "]"
	}
	// The last line is there even when it is empty, so that the box keeps its place.
	return "Type a name. Enter accepts it, and Esc cancels.\n\n  " + line + "\n\n" + dialog.Problem + " "
}
