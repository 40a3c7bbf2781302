//go:build !nowindow

package display

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/components"
)

func TestAFingerKeepsItsNumberWhileOthersComeAndGo(t *testing.T) {
	var f fingers
	f.press(1000, image.Pt(1, 2))
	for c := range contact(600) {
		f.events = nil
		f.press(c, image.Point{})
		f.lift(c)
		assert.Equal(t, components.Finger(1+c%255), f.events[0].Finger)
	}
	f.events = nil
	f.move(5, image.Pt(9, 9)) // which is not down
	f.move(1000, image.Pt(1, 2))
	f.move(1000, image.Pt(3, 4))
	f.liftAll()
	want := []components.Event{{Kind: components.TouchMove, X: 3, Y: 4}, {Kind: components.TouchUp, X: 3, Y: 4}}
	assert.Equal(t, want, f.appendEvents(nil))
	assert.Empty(t, f.appendEvents(nil))
}
