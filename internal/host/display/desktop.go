//go:build !js && !nowindow

package display

import (
	"github.com/hajimehoshi/ebiten/v2"

	"example.com/maid/internal/host/playback"
)

const keysHelp = "F1 overlay  F5 pause  F6 step  F7 slower  F8 faster  F11 full screen  F12 screenshot"

var developersCommands = map[ebiten.Key]command{
	ebiten.KeyF1: toggleOverlay,
	ebiten.KeyF5: (*playback.Driver).TogglePause,
	ebiten.KeyF6: step,
	ebiten.KeyF7: (*playback.Driver).Slower,
	ebiten.KeyF8: (*playback.Driver).Faster,
	ebiten.KeyF9: (*playback.Driver).Rewind,
}

var readersCommands = map[ebiten.Key]command{
	ebiten.KeyF11: toggleFullScreen,
	screenshotKey: (*playback.Driver).Screenshot,
}

var developersChords []chord

const wheelUnitsPerNotch = 1

const isPage = false

// page stands in for a browser's.
type page struct{}

func (page) open(*playback.Driver, Options, *fingers) {}
func (page) setTitle(title string)                    { ebiten.SetWindowTitle(title) }
func (page) follow(*playback.Driver)                  {}
func (page) isTouched() bool                          { return false }
