package graphics

import (
	"image"
	"slices"
	"sync"

	"example.com/maid/components"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/world/surface"
)

// aheadBytes bounds the pixels that wait for their loads. It is room for a menu of four large sheets.
const aheadBytes = 54 << 20

// Ahead hands pictures that another goroutine has decoded early to the loads that want them. Such a load
// still pays, warns and fails as any other. It is safe for concurrent use, and a nil Ahead has nothing.
type Ahead struct {
	surface.Preparer // the run's

	mutex   sync.Mutex
	waiting []*early // those of the latest forecast first, the soonest at the front
	current int      // how many those are
	taken   int
}

// early is a picture that is decoded before its load.
type early struct {
	key       string
	colorkey  components.Colorkey
	fileBytes int
	size      image.Point

	done     chan struct{} // closed when the rest is set
	image    *raster.Image // nil if the file is damaged, which the load then finds for itself
	warnings []string
}

// Begin starts a forecast. The pictures of earlier ones stay until their room is needed.
func (a *Ahead) Begin() {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.current = 0
}

// Expect decodes the forecast's next picture if there is room for that. The size is zero if it cannot be read.
func (a *Ahead) Expect(from Library, file surface.File) (size image.Point, hasRoom bool) {
	if e := a.renew(file); e != nil {
		return e.size, true
	}
	data, err := from.Files.Read(program.Asset(file.Address))
	if err != nil {
		return size, true
	}
	e := &early{key: file.Key, colorkey: file.Colorkey, fileBytes: len(data), done: make(chan struct{})}
	if e.size, err = picture.Measure(data); err != nil {
		return size, true
	}
	if !a.add(e) {
		return e.size, false
	}
	defer close(e.done)
	decoded, err := from.Pictures.Decode(data, func(warning string) { e.warnings = append(e.warnings, warning) })
	if err == nil {
		e.image = a.Prepare(decoded, file.Colorkey)
	}
	return e.size, true
}

func (a *Ahead) find(file surface.File) int {
	return slices.IndexFunc(a.waiting, func(e *early) bool { return e.key == file.Key && e.colorkey == file.Colorkey })
}

// renew makes a picture part of the latest forecast, and returns it, if it is waiting already.
func (a *Ahead) renew(file surface.File) *early {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	at := a.find(file)
	if at < 0 {
		return nil
	}
	e := a.waiting[at]
	if at >= a.current {
		a.waiting = slices.Insert(slices.Delete(a.waiting, at, at+1), a.current, e)
		a.current++
	}
	return e
}

func (a *Ahead) add(e *early) bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	fits := func(others []*early) bool {
		pixels := pixelsIn(e.size)
		for _, other := range others {
			pixels += pixelsIn(other.size)
		}
		return 4*pixels <= aheadBytes
	}
	if !fits(a.waiting[:a.current]) {
		return false
	}
	for !fits(a.waiting) {
		a.waiting = slices.Delete(a.waiting, len(a.waiting)-1, len(a.waiting))
	}
	a.waiting = slices.Insert(a.waiting, a.current, e)
	a.current++
	return true
}

// take returns a picture, once it is decoded, or nil.
func (a *Ahead) take(file surface.File) *early {
	if a == nil {
		return nil
	}
	a.mutex.Lock()
	at := a.find(file)
	if at < 0 {
		a.mutex.Unlock()
		return nil
	}
	e := a.waiting[at]
	a.waiting = slices.Delete(a.waiting, at, at+1)
	if at < a.current {
		a.current--
	}
	a.taken++
	a.mutex.Unlock()
	if <-e.done; e.image == nil {
		return nil
	}
	return e
}

// Taken returns how many pictures have gone to their loads.
func (a *Ahead) Taken() int {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return a.taken
}
