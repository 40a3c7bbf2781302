//go:build !nowindow

package display

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAWindowShrinksToTheScreenInItsOwnShape(t *testing.T) {
	room := image.Rect(0, 32, 1280, 656)
	for canvas, want := range map[image.Point]image.Point{
		{800, 600}:   {800, 600},
		{1280, 624}:  {1280, 624},
		{1920, 1080}: {1109, 624},
		{2560, 400}:  {1280, 200},
		{600, 1248}:  {300, 624},
		{1, 4000}:    {1, 624},
		{4000, 1}:    {1280, 1},
	} {
		assert.Equal(t, want, shrunk(canvas, room))
		assert.Equal(t, canvas, shrunk(canvas, image.Rectangle{}), "no screen is known")
	}
}

func TestAWindowGrowsByWholeTimesWithinTheScreen(t *testing.T) {
	room, canvas := image.Rect(0, 32, 1280, 656), image.Pt(320, 180)
	for scale, times := range map[int]int{0: 1, 1: 1, 2: 2, 4: 3, math.MaxInt: 3} {
		assert.Equal(t, canvas.Mul(times), enlarged(canvas, scale, room))
	}
	assert.Equal(t, image.Pt(1920, 1080), enlarged(image.Pt(1920, 1080), 2, room))
}

func TestAWindowMovesOnlyAsFarAsItMust(t *testing.T) {
	room, size := image.Rect(0, 32, 1280, 656), image.Pt(800, 600)
	for at, want := range map[image.Point]image.Point{
		{100, 40}:  {100, 40},
		{900, 500}: {480, 56},
		{-50, 0}:   {0, 32},
	} {
		assert.Equal(t, want, movedInto(room, at, size))
		assert.Equal(t, at, movedInto(image.Rectangle{}, at, size), "no screen is known")
	}
}
