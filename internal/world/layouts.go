package world

import (
	"example.com/maid/components"
	"example.com/maid/internal/asset/text"
)

// layouts is a cache of the texts that were last laid out, since one that is measured
// is soon painted, and a long one is painted again as it scrolls.
type layouts struct {
	byText map[components.Text]*text.Label
	bytes  int
	setter *text.Typesetter // that made them
}

// LayOut lays out a Text component.
func (w *Core) LayOut(t components.Text) (*text.Label, error) {
	const room, perText = 96 << 10, 64 // in bytes of strings
	c := &w.layouts
	if setter := w.Host.Typesetter(); c.setter != setter {
		*c = layouts{setter: setter}
	}
	if known := c.byText[t]; known != nil {
		return known, nil
	}
	laidOut, err := c.setter.LayOut(t, w.ReadFile)
	if err != nil {
		return nil, err
	}
	if c.bytes += len(t.String) + perText; c.byText == nil || c.bytes > room {
		c.byText, c.bytes = map[components.Text]*text.Label{}, len(t.String)+perText
	}
	c.byText[t] = &laidOut
	return &laidOut, nil
}
