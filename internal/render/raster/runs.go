package raster

import (
	"iter"
	"slices"
)

// run is some commands of a list, up to but not including to.
type run struct {
	list     *List
	from, to int
}

// drawing is a pass in the form that tiles read, in which a polygon is a run too.
type drawing struct {
	Pass
	runs     []run // none is empty
	commands int   // in all runs

	// shapes has the commands that polygons became. One whose source is shaded
	// draws the triangle with its index.
	shapes    List
	triangles []triangle
}

func (d *drawing) begin(p Pass) {
	d.Pass, d.runs, d.commands = p, d.runs[:0], 0
	d.shapes.Resize(0)
	d.triangles = d.triangles[:0]
	for i := range p.Layers {
		layer := &p.Layers[i]
		r := run{p.List, layer.From, layer.To}
		if len(layer.Polygon.Vertices) > 0 {
			r = d.addPolygon(&layer.Polygon)
		}
		if r.from < r.to {
			d.runs = append(d.runs, r)
			d.commands += r.to - r.from
		}
	}
}

// depth counts the commands of a drawing, through all runs, from the back.
type depth int

// batches yields the commands from one depth up to another, at most pickBatch
// at a time, each batch with the depth of its first command.
func (d *drawing) batches(from, to depth) iter.Seq2[depth, run] {
	return func(yield func(depth, run) bool) {
		var start depth
		for _, r := range d.runs {
			offset := r.from - int(start)
			start += depth(r.to - r.from)
			for end := min(start, to); from < end; {
				next := min(from+pickBatch, end)
				if !yield(from, run{r.list, int(from) + offset, int(next) + offset}) {
					return
				}
				from = next
			}
		}
	}
}

// batchesBehind is batches for all that lies behind a depth, from the front.
func (d *drawing) batchesBehind(to depth) iter.Seq2[depth, run] {
	return func(yield func(depth, run) bool) {
		start := depth(d.commands)
		for _, r := range slices.Backward(d.runs) {
			start -= depth(r.to - r.from)
			offset := r.from - int(start)
			for to > start {
				from := max(to-pickBatch, start)
				if !yield(from, run{r.list, int(from) + offset, int(to) + offset}) {
					return
				}
				to = from
			}
		}
	}
}

// from returns the commands from a depth to the end of its run.
func (d *drawing) from(at depth) run {
	for _, r := range d.runs {
		if r.from += int(at); r.from < r.to {
			return r
		}
		at = depth(r.from - r.to)
	}
	return run{}
}

// hasManyWarps looks at a few commands.
func (d *drawing) hasManyWarps() bool {
	const looks = 7
	warps := 0
	for i := 1; i <= looks && d.commands > 0; i++ {
		if r := d.from(depth(i * d.commands / (looks + 1))); r.list.Paints[r.from].Source == Warped {
			warps++
		}
	}
	return warps > 1
}
