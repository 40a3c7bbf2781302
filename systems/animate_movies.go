package systems

import (
	"fmt"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/label"
)

// showMovies paints the frame that each Movie has come to, and removes those that have ended. Mix moves them on.
func (a *Animate) showMovies() error {
	w := a.world
	var ended []components.Handle
	for _, b := range a.core.Batches() {
		if !b.HasMovies() {
			continue
		}
		movies, surfaces := w.Movie.Write(ecs.Batch(b)), w.Surface.Read(ecs.Batch(b))
		for i := range movies {
			h, m := b.Handles()[i], &movies[i]
			if surfaces == nil || surfaces[i].Slot >= label.None.Slot {
				return movieError(h, fmt.Errorf("the object has no Surface with a slot for %s to play in, or shows a text or a shape", m.File))
			}
			player, err := a.players.Of(a.core, h, m.File)
			if err != nil {
				return movieError(h, err)
			}
			position := positionIn(m, player.Length)
			if err := player.Show(a.core, m, surfaces[i].Slot, position); err != nil {
				return movieError(h, err)
			}
			if position >= player.Length {
				ended = append(ended, h)
			}
		}
	}
	for _, h := range ended {
		w.Movie.Remove(h)
	}
	a.players.Sweep()
	return nil
}

// positionIn returns how many samples a movie is into its present pass.
func positionIn(m *components.Movie, length int64) int64 {
	if m.Loop {
		return samplesIn(m.Position) % length
	}
	return samplesIn(m.Position)
}

func movieError(h components.Handle, err error) error {
	return world.PlacedError{Err: fmt.Errorf("the movie of object %d: %w", h, err)}
}
