//go:build js && !nowindow

package display

import (
	"cmp"
	"slices"
	"syscall/js"

	"example.com/maid/internal/host/playback"
	"example.com/maid/internal/host/reader"
)

// speech gives screen readers what the canvas shows of a story, in elements that nobody sees.
type speech struct {
	text, lit, options js.Value // undefined until there is something to say
	said               reader.Spoken
	updates            int
}

const unseen = "position:fixed;top:0;left:0;width:1px;height:1px;overflow:hidden;clip-path:inset(50%);white-space:pre-line"

func (s *speech) open(driver *playback.Driver) {
	document := js.Global().Get("document")
	add := func(id, role string) js.Value {
		element := document.Call("createElement", "div")
		element.Set("id", id)
		element.Set("style", unseen)
		element.Call("setAttribute", "role", role)
		return document.Get("body").Call("appendChild", element)
	}
	s.text, s.lit, s.options = add("maid-text", "status"), add("maid-lit", "status"), add("maid-options", "group")
	s.options.Call("addEventListener", "click", js.FuncOf(func(_ js.Value, args []js.Value) any {
		buttons := js.Global().Get("Array").Call("from", s.options.Get("children"))
		driver.Reader().Choose(buttons.Call("indexOf", args[0].Get("target")).Int())
		return nil
	}))
}

func (s *speech) follow(driver *playback.Driver) {
	const perSecond = 10
	if s.updates++; s.updates%(driver.UpdateRate()/perSecond) != 0 {
		return
	}
	now := driver.Reader().Spoken()
	if s.text.IsUndefined() {
		if len(now.Options) == 0 {
			return
		}
		s.open(driver)
	}
	document := js.Global().Get("document")
	if now.Text != s.said.Text {
		s.text.Set("textContent", now.Text)
		src := driver.Runner().Source()
		document.Get("documentElement").Set("lang", cmp.Or(src.Language().Tag, src.Entry().Title.Language))
	}
	if now.Lit != s.said.Lit {
		s.lit.Set("textContent", now.Lit)
	}
	if !slices.Equal(now.Options, s.said.Options) {
		s.offer(now.Options)
	}
	s.said = now
}

// offer keeps the buttons that it can, since one of them may have the screen reader's focus.
func (s *speech) offer(options []string) {
	buttons := s.options.Get("children")
	for buttons.Length() > len(options) {
		s.options.Get("lastChild").Call("remove")
	}
	for n, name := range options {
		if n == buttons.Length() {
			s.options.Call("appendChild", js.Global().Get("document").Call("createElement", "button"))
		}
		buttons.Index(n).Set("textContent", name)
	}
}
