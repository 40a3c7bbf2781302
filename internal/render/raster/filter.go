package raster

import "image"

// Filter makes the pixels of a whole target from other images, none of which
// may be that target. It is one of [Mix], [Bands], [Mosaic], [KeepOpaque],
// [LineBlur], [RadialBlur] and [Shrink].
//
// A filter's image may be nil, and is clear wherever it has no texel.
type Filter interface {
	// filterRows rewrites some rows of the target.
	filterRows(rowRange)
}

// preparer is a filter that has work to do before its rows.
type preparer interface {
	prepare(r *Rasterizer, target *Image)
}

// filtering is a filter at work.
type filtering struct {
	filter Filter
	target *Image
	sealed pixel // is set in each pixel
	kernel *Kernel
	blur   blurring
}

// rowRange is one worker's task: the rows of the target from one up to another.
type rowRange struct {
	*filtering
	worker, from, to int
}

// rowsPerTask is how many rows make a task.
const rowsPerTask = 16

// Apply runs a filter on the workers. A target without alpha stays opaque.
func (r *Rasterizer) Apply(f Filter, target *Image, hasAlpha bool) {
	blur := &r.filtering.blur
	if p, ok := f.(preparer); ok {
		blur.workers = resized(blur.workers, r.pool.Workers())
		p.prepare(r, target)
	}
	sealed := opaqueBlack
	if hasAlpha {
		sealed = 0
	}
	r.runFilter(f, target, sealed)
	blur.source = nil
}

func (r *Rasterizer) runFilter(filter Filter, target *Image, sealed pixel) {
	f := &r.filtering
	f.filter, f.target, f.sealed, f.kernel = filter, target, sealed, r.Kernel
	r.pool.Run(divideUp(target.H, rowsPerTask), r.filterJob)
	f.filter, f.target = nil, nil
}

func (r *Rasterizer) filterTask(worker, task int) {
	f := &r.filtering
	f.filter.filterRows(rowRange{f, worker, task * rowsPerTask, min((task+1)*rowsPerTask, f.target.H)})
}

// eachRow has a function rewrite each row.
func (b rowRange) eachRow(rewrite func(row []byte, y int)) {
	for y := b.from; y < b.to; y++ {
		row := b.target.row(y)
		rewrite(row, y)
		for i := 3; i < len(row) && b.sealed != 0; i += 4 {
			row[i] = 255
		}
	}
}

// row returns a row's texels, or nothing if there is no such image or row.
func (m *Image) row(y int) []byte {
	if m == nil || y < 0 || y >= m.H {
		return nil
	}
	return m.Pix[4*m.W*y:][:4*m.W]
}

// texelOr returns the texel at a byte offset in a row, if the row reaches so far.
func texelOr(row []byte, at int, otherwise pixel) pixel {
	if at+4 > len(row) {
		return otherwise
	}
	return load(row[at:])
}

// Mix goes from one picture to another in 256 steps.
type Mix struct {
	From, To Picture
	Step     int // from 0 to MixSteps
}

// MixSteps is the step at which a [Mix] shows only its second picture.
const MixSteps = 256

// Picture is an image, and a level of grey wherever that has no texel.
type Picture struct {
	Image *Image
	Grey  uint8
}

func (p Picture) grey() pixel { return pixel(p.Grey) * 0x010101 }

func (f Mix) filterRows(b rowRange) { b.eachRow(f.filterRow) }

func (f Mix) filterRow(row []byte, y int) {
	from, to, k := f.From.Image.row(y), f.To.Image.row(y), lanes(f.Step)
	fromGrey, toGrey := f.From.grey(), f.To.grey()
	for at := 0; at < len(row); at += 4 {
		sum := texelOr(from, at, fromGrey).lanes()*(MixSteps-k) + texelOr(to, at, toGrey).lanes()*k
		store(row[at:], sum.highBytes())
	}
}

// Bands copies some rectangles of an image to the same places in the target,
// and leaves the rest.
type Bands struct {
	Source *Image
	Parts  []image.Rectangle
}

func (f Bands) filterRows(b rowRange) { b.eachRow(f.filterRow) }

func (f Bands) filterRow(row []byte, y int) {
	source := f.Source.row(y)
	for _, part := range f.Parts {
		if part = part.Intersect(image.Rect(0, y, len(row)/4, y+1)); !part.Empty() {
			band := row[4*part.Min.X : 4*part.Max.X]
			clear(band[copy(band, source[min(4*part.Min.X, len(source)):]):])
		}
	}
}

// Mosaic cuts a rectangle of the target into squares, counted from its corner,
// and fills each with the source's texel at the square's top left.
type Mosaic struct {
	Source *Image
	Corner image.Point     // in the source; not negative
	Area   image.Rectangle // in the target; not negative
	Dot    int             // a square's side, at least 1
}

func (f Mosaic) filterRows(b rowRange) { b.eachRow(f.filterRow) }

func (f Mosaic) filterRow(row []byte, y int) {
	if y < f.Area.Min.Y || y >= f.Area.Max.Y {
		return
	}
	down := y - f.Area.Min.Y
	source, end := f.Source.row(f.Corner.Y+down-down%f.Dot), min(f.Area.Max.X, len(row)/4)
	for x := f.Area.Min.X; x < end; {
		texel := texelOr(source, 4*(f.Corner.X+x-f.Area.Min.X), 0)
		for next := x + min(f.Dot, end-x); x < next; x++ {
			store(row[4*x:], texel)
		}
	}
}

// KeepOpaque gives the target full alpha wherever an image has it.
type KeepOpaque struct{ Source *Image }

func (f KeepOpaque) filterRows(b rowRange) { b.eachRow(f.filterRow) }

func (f KeepOpaque) filterRow(row []byte, y int) {
	source := f.Source.row(y)
	for i := 3; i < min(len(row), len(source)); i += 4 {
		if source[i] == 255 {
			row[i] = 255
		}
	}
}
