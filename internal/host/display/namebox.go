//go:build !nowindow

package display

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"golang.org/x/text/width"

	"example.com/maid/components"
	"example.com/maid/internal/host/playback"
	"example.com/maid/internal/service/nameentry"
)

// nameBox shows a script's dialog for a name, and types into it through the
// desktop's input method.
type nameBox struct {
	composer  *textinput.Composer // nil while there is no dialog
	composing string              // what the input method has yet to commit
	typed     string              // in this update

	panel   playback.Caption
	caption string
	within  image.Point // the window's size when the caption was painted
	image   *ebiten.Image
	bounds  image.Rectangle // in the window
}

// poll returns an update's events. While the dialog is open, typed text takes
// the place of all presses.
func (b *nameBox) poll(dialog nameentry.State, events []components.Event) ([]components.Event, error) {
	if !dialog.Open {
		if b.composer != nil {
			b.composer.Cancel()
			b.composer = nil
		}
		return events, nil
	}
	b.typed = ""
	if b.composer == nil {
		b.composer = b.newComposer()
		b.typed = "\x00" // edits nothing, but keeps the dialog open in a replay even if no key follows
	}
	composed, err := b.composer.Update()
	if !composed {
		b.typed += editingKeys()
	}
	if dialog.Rule.WideOnly { // so that a keyboard without an input method will do
		b.typed = width.Widen.String(b.typed)
	}
	events = slices.DeleteFunc(events, func(e components.Event) bool {
		return e.Kind == components.KeyDown || e.Kind == components.ButtonDown
	})
	for _, r := range b.typed {
		events = append(events, components.Event{Kind: components.TextInput, Rune: r})
	}
	return events, err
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

// editingKeys returns the control character of a key that has just gone down.
func editingKeys() string {
	pressed := inpututil.IsKeyJustPressed
	switch {
	case pressed(ebiten.KeyBackspace):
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
	if !dialog.Open {
		return
	}
	size := screen.Bounds().Size()
	if caption := nameCaption(dialog, b.composing); caption != b.caption || size != b.within {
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

func nameCaption(dialog nameentry.State, composing string) string {
	line := dialog.Text + composing + "_"
	if dialog.Selected && dialog.Text != "" {
		line = "[" + dialog.Text + "]" + composing
	}
	// The last line is there even when it is empty, so that the box keeps its place.
	return "Type a name. Enter accepts it, and Esc cancels.\n\n  " + line + "\n\n" + dialog.Problem + " "
}
