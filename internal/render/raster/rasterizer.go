package raster

import (
	"image"

	"example.com/maid/internal/render/pool"
)

// Wide tiles make for long rows and cut few sprites. Each tile goes through the
// whole list, so a long list gets large ones, up to what a second-level cache holds.
const (
	maxTileWidth     = 2048
	minTilePixels    = 48 << 10
	maxTilePixels    = 256 << 10
	pixelsPerCommand = 8
	// minSharedPixels is the least work that is worth another worker's while.
	minSharedPixels = 16 << 10
)

// Occlusion says whether hidden commands are looked for.
type Occlusion uint8

// The choices.
const (
	OcclusionAuto Occlusion = iota // in each tile that seems deep enough
	OcclusionOn
	OcclusionOff
)

// Options choose among ways to the same pixels. The zero value is the fastest.
type Options struct {
	Kernel    *Kernel
	Tile      image.Point
	Occlusion Occlusion
	Large     bool // treat any target as one that outgrows the caches
}

// Rasterizer draws passes on a pool's workers, one pass at a time.
type Rasterizer struct {
	Options

	pool           *pool.Pool
	tilers         []*tiler
	job, filterJob pool.Job
	filtering      filtering
	drawing        drawing
	tiles          []Box
	touched        int
}

// New returns a rasterizer with the default options.
func New(workers *pool.Pool) *Rasterizer {
	r := &Rasterizer{Options: Options{Kernel: FastestKernel()}, pool: workers}
	r.job = func(worker, task int) { r.tilers[worker].drawTile(r.tiles[task]) }
	r.filterJob = r.filterTask
	return r
}

// Draw draws a pass.
func (r *Rasterizer) Draw(p Pass) {
	r.drawing.begin(p)
	size := r.tileSize()
	r.tiles, r.touched = r.tiles[:0], 0
	for y := 0; y < p.Target.H; y += size.Y {
		for x := 0; x < p.Target.W; x += size.X {
			tile := Box{int16(x), int16(y), int16(min(x+size.X, p.Target.W)), int16(min(y+size.Y, p.Target.H))}
			if tile = p.Damage.within(tile); !tile.Empty() {
				r.tiles = append(r.tiles, tile)
				r.touched += tile.Area()
			}
		}
	}
	r.prepare(size)
	if r.touched+64*r.drawing.commands < minSharedPixels {
		for task := range r.tiles {
			r.job(0, task)
		}
	} else {
		r.pool.Run(len(r.tiles), r.job)
	}
}

// Touched returns how many pixels the tiles of the last pass held.
func (r *Rasterizer) Touched() int { return r.touched }

// tileSize shares a target out evenly, in a multiple of the number of workers.
func (r *Rasterizer) tileSize() image.Point {
	if r.Tile != (image.Point{}) {
		return image.Pt(min(r.Tile.X, maxTileWidth), r.Tile.Y)
	}
	target, workers := r.drawing.Target, r.pool.Workers()
	pixels := min(minTilePixels+pixelsPerCommand*r.drawing.commands, maxTilePixels)
	if r.drawing.hasManyWarps() {
		pixels = minTilePixels // since their filtered texels are kept beside the pixels
	}
	width := divideUp(target.W, divideUp(target.W, maxTileWidth))
	bands := divideUp(divideUp(width*target.H, pixels), workers) * workers
	return image.Pt(width, divideUp(target.H, bands))
}

func divideUp(n, d int) int { return (n + d - 1) / d }

func (r *Rasterizer) makeTilers() {
	for len(r.tilers) < r.pool.Workers() {
		r.tilers = append(r.tilers, &tiler{pass: &r.drawing})
	}
}

// prepare takes all the memory that the workers may need, so that it does not
// matter in which frame one of them first takes a path.
func (r *Rasterizer) prepare(tile image.Point) {
	p := &r.drawing
	r.makeTilers()
	for _, t := range r.tilers {
		t.kernel, t.occlusion = r.Kernel, r.Occlusion
		t.large = r.Large || p.isLarge()
		t.blendJob.dst, t.blendJob.dstStride = p.Target.Pix, 4*p.Target.W
		t.blendJob.rounding = p.Rounding
		t.blendJob.sealed = opaqueBlack
		if p.HasAlpha {
			t.blendJob.sealed = 0
		}
		t.tints.reset()
		if t.canStamp() {
			t.stamps.beginPass(p.Target)
			t.stampJob = stampJob{blendJob: t.blendJob, dabs: &t.stamps.dabs, spots: &t.stamps.spots}
		}
		if p.commands > 0 {
			t.prepareCulling(tile)
		}
	}
}

// Covers reports whether a pass gives the same pixels whatever its target held.
func (r *Rasterizer) Covers(p Pass) bool {
	if p.Clear {
		return true
	}
	r.drawing.begin(p)
	r.prepare(image.Point{})
	_, found := r.tilers[0].frontCover(p.Target.Bounds(), depth(r.drawing.commands))
	return found
}
