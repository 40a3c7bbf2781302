//go:build !nowindow

package display

import (
	"github.com/hajimehoshi/ebiten/v2"

	"example.com/maid/internal/host/playback"
)

// command is what a key does that the window keeps for itself.
type command func(*playback.Driver)

// chord is a key that the window keeps for itself only while another is held.
type chord struct {
	held, pressed ebiten.Key
	command       command
}

const screenshotKey = ebiten.KeyF12

var fullScreenChord = chord{ebiten.KeyAlt, ebiten.KeyEnter, toggleFullScreen}

const rewindHelp = "F9 rewind  Shift+F6 step back  Shift+wheel roll back a page"

func toggleOverlay(driver *playback.Driver) { driver.ToggleOverlay(keysHelp + "\n" + rewindHelp) }

func step(driver *playback.Driver) {
	if ebiten.IsKeyPressed(ebiten.KeyShift) {
		driver.StepBack()
	} else {
		driver.StepOnce()
	}
}

func toggleFullScreen(*playback.Driver) { ebiten.SetFullscreen(!ebiten.IsFullscreen()) }
