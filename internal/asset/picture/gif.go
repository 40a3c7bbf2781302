package picture

import (
	"image"
	"image/gif"
)

func measureGIF(data []byte) (image.Point, error) {
	config, err := gif.DecodeConfig(&strictReader{data})
	return image.Pt(config.Width, config.Height), err
}

// decodeGIF returns the first frame of an animation.
func decodeGIF(data []byte, size image.Point, _ func(string)) (*image.NRGBA, error) {
	first, err := gif.Decode(&strictReader{data})
	if err != nil {
		return nil, err
	}
	return onCanvas(Straight(first), first.Bounds().Min, size), nil
}

// onCanvas puts part of an animation on a clear picture of the whole one's size.
func onCanvas(part *image.NRGBA, at, size image.Point) *image.NRGBA {
	whole := image.Rectangle{Max: size}
	if part.Rect.Add(at) == whole {
		return part
	}
	canvas := image.NewNRGBA(whole)
	area := part.Rect.Add(at).Intersect(whole)
	for y := range area.Dy() {
		copy(row(canvas, at.Y+y)[4*at.X:], row(part, y))
	}
	return canvas
}
