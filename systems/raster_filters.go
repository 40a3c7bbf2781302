package systems

import (
	"image"

	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/stage"
)

// filters has room for one filter of each kind, so that binding one allocates nothing.
type filters struct {
	mix        raster.Mix
	bands      raster.Bands
	mosaic     raster.Mosaic
	keepOpaque raster.KeepOpaque
	lineBlur   raster.LineBlur
	radialBlur raster.RadialBlur
	shrink     raster.Shrink
}

// bind gives a pass's filter the images of its slots.
func (room *filters) bind(f *stage.Filter, images *raster.Sources, target *raster.Image) raster.Filter {
	source := pictureOf(f.Source, images)
	switch f.Kind {
	case stage.Mix:
		room.mix = raster.Mix{From: source, To: pictureOf(f.Second, images), Step: f.Step}
		return &room.mix
	case stage.Bands:
		room.bands = raster.Bands{Source: source.Image, Parts: f.Parts}
		return &room.bands
	case stage.Mosaic:
		room.mosaic = raster.Mosaic{Source: source.Image, Corner: f.At, Area: f.Area, Dot: f.Size}
		return &room.mosaic
	case stage.KeepOpaque:
		room.keepOpaque = raster.KeepOpaque{Source: source.Image}
		return &room.keepOpaque
	case stage.Straighten:
		room.shrink = raster.Shrink{Source: target, Block: image.Pt(1, 1)}
		return &room.shrink
	case stage.BlurAlong:
		room.lineBlur = raster.LineBlur{Source: source.Image, Length: int32(f.Size), Cos: f.Cos, Sin: f.Sin}
		return &room.lineBlur
	}
	room.radialBlur = raster.RadialBlur{
		Source: source.Image, Length: int32(f.Size), X: int32(f.At.X), Y: int32(f.At.Y),
	}
	return &room.radialBlur
}

func pictureOf(p stage.Picture, images *raster.Sources) raster.Picture {
	if !raster.HasSlot(p.Slot) {
		return raster.Picture{Grey: p.Grey}
	}
	return raster.Picture{Image: images[p.Slot], Grey: p.Grey}
}
