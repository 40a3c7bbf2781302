package translation

import (
	"bytes"
	"fmt"
	"html/template"
	"image"
	"image/draw"
	"slices"
)

// Page is a picture of a page on a sheet.
type Page struct {
	File  string
	Under string       // if File has only a part of the page, the picture that it lies on
	Style template.CSS // that puts it there
}

// album saves the pages of one run. Whole, those of a novel would take gigabytes, so past the
// first ones it saves only the part in which a page differs from a recent one.
type album struct {
	prefix    string
	save      Picture
	mostWhole int // pages at its start

	count  int
	recent []wholePicture // the latest first
}

type wholePicture struct {
	*image.RGBA
	name string
}

// wholePages are so many that a short story's pictures can each be used by itself.
const wholePages = 100

func (a *album) add(frame *image.RGBA) (Page, error) {
	a.count++
	page := Page{File: fmt.Sprintf("%s_%04d.png", a.prefix, a.count)}
	if a.count <= a.mostWhole {
		return page, a.save(page.File, frame)
	}
	all, part := frame.Rect, frame.Rect
	for _, earlier := range a.recent {
		if changed := difference(earlier.RGBA, frame); area(changed) < min(area(part), area(all)/3) {
			page.Under, part = earlier.name, changed
		}
	}
	if page.Under == "" {
		const mostRecent = 6
		kept := wholePicture{image.NewRGBA(all), page.File}
		draw.Draw(kept, all, frame, all.Min, draw.Src)
		a.recent = slices.Insert(a.recent[:min(len(a.recent), mostRecent-1)], 0, kept)
		return page, a.save(page.File, frame)
	}
	if part.Empty() {
		return Page{File: page.Under}, nil
	}
	percent := func(n, of int) float64 { return 100 * float64(n) / float64(of) }
	page.Style = template.CSS(fmt.Sprintf("left:%.3f%%;top:%.3f%%;width:%.3f%%",
		percent(part.Min.X, all.Dx()), percent(part.Min.Y, all.Dy()), percent(part.Dx(), all.Dx())))
	return page, a.save(page.File, frame.SubImage(part).(*image.RGBA))
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// difference returns a rectangle outside which two frames are equal.
func difference(a, b *image.RGBA) (changed image.Rectangle) {
	const strip = 16 // pixels that are compared at once
	if a.Rect != b.Rect {
		return b.Rect
	}
	for y := b.Rect.Min.Y; y < b.Rect.Max.Y; y++ {
		differs := func(from, to int) bool {
			return !bytes.Equal(a.Pix[a.PixOffset(from, y):][:4*(to-from)], b.Pix[b.PixOffset(from, y):][:4*(to-from)])
		}
		left, right := b.Rect.Min.X, b.Rect.Max.X
		if !differs(left, right) {
			continue
		}
		for left+strip < right && !differs(left, left+strip) {
			left += strip
		}
		for left+strip < right && !differs(right-strip, right) {
			right -= strip
		}
		changed = changed.Union(image.Rect(left, y, right, y+1))
	}
	return changed
}
