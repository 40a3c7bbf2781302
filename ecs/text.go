package ecs

import (
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/service/labels"
)

// Measure returns the size of the picture that a text makes: its lines, which are
// about a quarter higher than its Size, its Width and its outline. It fails where
// showing the text would, as on a font that is missing.
func (w *World) Measure(t components.Text) (image.Point, error) { return labels.Of(w.world).Measure(t) }
