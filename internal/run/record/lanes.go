package record

import (
	"image"
	"runtime"
	"sync"
)

// A task encodes one frame. It keeps its buffers for the next.
type task interface {
	encode()        // on a goroutine of its own
	deliver() error // afterwards, on the caller's, in the order of the frames
}

// lanes runs a fixed number of tasks side by side, which bounds the memory of
// a recording however long it is.
type lanes[T task] struct {
	ring []lane[T]
	next int
}

type lane[T task] struct {
	task     T
	encoding sync.WaitGroup
	busy     bool
}

func newLanes[T task](size image.Point, newTask func() T) *lanes[T] {
	const pixelBudget = 64 << 20
	// One more than the cores, so that none idles while a lane is refilled.
	count := max(1, min(runtime.GOMAXPROCS(0)+1, pixelBudget/(size.X*size.Y)))
	l := &lanes[T]{ring: make([]lane[T], count)}
	for i := range l.ring {
		l.ring[i].task = newTask()
	}
	return l
}

// start delivers the oldest task, has prepare refill it, and sets it going.
func (l *lanes[T]) start(prepare func(T)) error {
	lane, err := l.vacate()
	if err != nil {
		return err
	}
	prepare(lane.task)
	lane.busy = true
	lane.encoding.Go(lane.task.encode)
	return nil
}

// flush delivers every task that was started.
func (l *lanes[T]) flush() error {
	for range l.ring {
		if _, err := l.vacate(); err != nil {
			return err
		}
	}
	return nil
}

func (l *lanes[T]) vacate() (*lane[T], error) {
	oldest := &l.ring[l.next]
	l.next = (l.next + 1) % len(l.ring)
	if !oldest.busy {
		return oldest, nil
	}
	oldest.encoding.Wait()
	oldest.busy = false
	return oldest, oldest.task.deliver()
}

// copyPicture makes dst a copy of an area of src, in dst's own memory.
func copyPicture(dst, src *image.RGBA, area image.Rectangle) {
	*dst = image.RGBA{Pix: dst.Pix[:0], Stride: 4 * area.Dx(), Rect: area}
	if cap(dst.Pix) < dst.Stride*area.Dy() {
		dst.Pix = make([]byte, 0, len(src.Pix))
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		dst.Pix = append(dst.Pix, src.Pix[src.PixOffset(area.Min.X, y):][:dst.Stride]...)
	}
}

// row returns the bytes of one row of a picture.
func row(picture *image.RGBA, y int) []byte {
	return picture.Pix[picture.PixOffset(picture.Rect.Min.X, y):][:4*picture.Rect.Dx()]
}
