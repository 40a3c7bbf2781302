//go:build !nowindow

package display

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// Ebitengine does not tell how much of the screen a title bar and a task bar take, so these are
// guesses, in the desktop's units. It opens a window with a third of the spare height above it.
const (
	titleBarHeight = 32
	taskBarHeight  = 2 * titleBarHeight
)

// screenRoom returns the part of the screen in which a window may lie, in the desktop's units.
// It is empty if the screen is not known.
func screenRoom() image.Rectangle {
	monitor := ebiten.Monitor()
	if monitor == nil {
		return image.Rectangle{}
	}
	width, height := monitor.Size()
	return image.Rectangle{Min: image.Pt(0, titleBarHeight), Max: image.Pt(width, height-taskBarHeight)}
}

// sizeWindow gives the window some times a canvas's size, or as much of that as the screen has room for.
func sizeWindow(canvas image.Point, scale int) image.Point {
	room := screenRoom()
	size := shrunk(enlarged(canvas, scale, room), room)
	ebiten.SetWindowSize(size.X, size.Y)
	return size
}

// resizeWindow is sizeWindow for an open window, which may grow past the screen's edge.
func resizeWindow(canvas image.Point, scale int) {
	at := image.Pt(ebiten.WindowPosition())
	if to := movedInto(screenRoom(), at, sizeWindow(canvas, scale)); to != at {
		ebiten.SetWindowPosition(to.X, to.Y)
	}
}

// enlarged returns the largest whole multiple of a size, up to a scale, that fits a room; or else the size.
func enlarged(size image.Point, scale int, room image.Rectangle) image.Point {
	return size.Mul(max(min(scale, room.Dx()/size.X, room.Dy()/size.Y), 1))
}

// shrunk returns a size, or the largest of its shape that fits a room.
func shrunk(size image.Point, room image.Rectangle) image.Point {
	width, height := room.Dx(), room.Dy()
	switch {
	case room.Empty() || size.X <= width && size.Y <= height:
		return size
	case size.X*height > size.Y*width:
		return image.Pt(width, max(size.Y*width/size.X, 1))
	}
	return image.Pt(max(size.X*height/size.Y, 1), height)
}

// movedInto returns the nearest place at which a window that fits a room lies in it.
func movedInto(room image.Rectangle, at, size image.Point) image.Point {
	if room.Empty() {
		return at
	}
	last := room.Max.Sub(size)
	return image.Pt(max(min(at.X, last.X), room.Min.X), max(min(at.Y, last.Y), room.Min.Y))
}
