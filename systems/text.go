package systems

import (
	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world"
)

// Text lays out each Text and Shape component that has changed, and gives its object a Surface that
// shows it. [Resolve] later paints the part that comes into view.
type Text struct{}

// Update implements [ecs.System]. The loop is the world's, since Bounds and Pick run it too.
func (*Text) Update(w *ecs.World) error {
	core := world.Behind(w)
	core.BetweenSystems()
	if err := core.SettleLabels(); err != nil {
		return err
	}
	// These are the pages of a snapshot of version 1, whose texts have labels by now.
	for slot := components.Slot(components.Slots); slot < raster.FirstTransitionSlot && core.Surfaces.Size(slot).X > 0; slot++ {
		core.Surfaces.Release(slot)
	}
	return nil
}
