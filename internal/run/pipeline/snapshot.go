package pipeline

import (
	"slices"

	"example.com/maid/internal/render/resolve"
	"example.com/maid/internal/world/stage"
)

// SaveCanvas readies the world for a snapshot. It returns a copy of the canvas's
// pixels, or nil if they can be drawn anew from the world.
func (p *Pipeline) SaveCanvas() []byte {
	if p.Resolver.Settle() {
		return nil
	}
	return slices.Clone(p.Frame().Pix)
}

// Restored brings the pipeline in line with a world that has just been restored.
// It takes what SaveCanvas returned.
func (p *Pipeline) Restored(canvas []byte) error {
	p.request, p.job, p.planned = stage.Request{}, resolve.Job{}, false
	p.Resolver.Rebuild()
	if len(canvas) > 0 {
		p.Compositor.SetPixels(canvas)
		return nil
	}
	p.world.Surfaces.Study()
	return p.Compositor.Run(p.Resolver.Reproduce())
}

// DropCaches forgets all that is known of the world and the canvas.
func (p *Pipeline) DropCaches() {
	p.Resolver.Settle()
	p.world.Surfaces.DropCaches()
	p.Resolver.Rebuild()
}
