package engine_test

import (
	"bytes"
	"image"
	"image/color"
	"io/fs"
	"os"
	"sync"

	"example.com/maid/components"
	"example.com/maid/internal/asset/mpeg"
	"example.com/maid/internal/testkit/naive"
	"example.com/maid/internal/world/label"
)

// film has 30 frames of 72x40 in a second, and 1018 ms of sound.
const film = "small.mpg"

var films = os.DirFS("../internal/asset/mpeg/testdata")

var openFilm = sync.OnceValue(func() *mpeg.Movie {
	data, err := fs.ReadFile(films, film)
	must(err)
	opened, err := mpeg.Open(bytes.NewReader(data), int64(len(data)))
	must(err)
	return opened
})

func filmFrame(n int64) *image.NRGBA {
	frame := image.NewNRGBA(image.Rectangle{Max: openFilm().Size})
	openFilm().NewVideo().Frame(n).Draw(frame)
	return frame
}

func pictureOf(m image.Image, size image.Point) *naive.Picture {
	p := naive.NewPicture(size, false)
	for i := range size.X * size.Y {
		x, y := i%size.X, i/size.X
		c := color.NRGBAModel.Convert(m.At(x, y)).(color.NRGBA)
		p.Fill(image.Rect(x, y, x+1, y+1), naive.RGBA{int(c.R), int(c.G), int(c.B), int(c.A)})
	}
	return p
}

// shapesOwn stands for any surface that the world has given to a shape.
var shapesOwn = label.None

// showShapes gives each shape its picture, as a question does.
func (m *plainWorld) showShapes() {
	for _, o := range m.objects {
		if o.shape != nil && o.surface != nil {
			o.surface = &shapesOwn
		}
	}
}

// settleShapes does what the Text system does.
func (m *plainWorld) settleShapes() {
	for _, o := range m.objects {
		if o.shape != nil {
			o.surface = &shapesOwn
		} else if o.surface == &shapesOwn {
			o.surface = nil
		}
	}
}

// stopMovies removes those that have no slot to play in, and in most trials all, since one replaces the sheet.
func (r *trial) stopMovies() {
	for _, h := range r.model.handles() {
		if o := r.model.objects[h]; o.movie != nil && (!r.cinema || o.surface == nil || o.surface == &shapesOwn || o.shape != nil) {
			movies.remove(r, h)
		}
	}
}

func (m *plainWorld) showMovies() {
	for _, o := range m.objects {
		if o.movie != nil && o.movie.Shown == 0 {
			o.movie = &components.Movie{File: film, Paused: true, VolumeDB: o.movie.VolumeDB, Shown: 1}
			m.sheet = pictureOf(filmFrame(0), openFilm().Size)
		}
	}
}
