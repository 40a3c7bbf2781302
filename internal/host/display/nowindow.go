//go:build nowindow

package display

import (
	"context"
	"fmt"

	"example.com/maid/internal/host/playback"
)

// Show fails, since this build has no window.
func Show(context.Context, *playback.Driver, Options) error {
	return fmt.Errorf("%w: this build was made with the tag nowindow", ErrNoDisplay)
}
