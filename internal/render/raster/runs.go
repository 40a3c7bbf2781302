package raster

import "sort"

// depth counts the commands of a drawing, through all runs, from the back.
type depth int

// run is some commands of a list, up to but not including to.
type run struct {
	list     *List
	from, to int
	start    depth // of the first
}

func (r run) end() depth { return r.start + depth(r.to-r.from) }

// between returns the part of a run from one depth up to another.
func (r run) between(from, to depth) run {
	from, to = max(from, r.start), min(to, r.end())
	return run{r.list, r.from + int(from-r.start), r.from + int(to-r.start), from}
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
	for i := range p.Parts {
		layer := &p.Parts[i]
		r := run{list: p.List, from: layer.From, to: layer.To}
		if len(layer.Polygon.Vertices) > 0 {
			r = d.addPolygon(&layer.Polygon)
		}
		if r.from < r.to {
			r.start = depth(d.commands)
			d.runs = append(d.runs, r)
			d.commands += r.to - r.from
		}
	}
}

func (d *drawing) runAt(at depth) run {
	return d.runs[sort.Search(len(d.runs), func(i int) bool { return d.runs[i].end() > at })]
}

// batchFrom returns the next commands from one depth toward another: those of
// one run, and at most pickBatch.
func (d *drawing) batchFrom(from, to depth) run {
	return d.runAt(from).between(from, min(from+pickBatch, to))
}

// batchBehind is batchFrom in the other direction.
func (d *drawing) batchBehind(at depth) run { return d.runAt(at-1).between(at-pickBatch, at) }

// hasManyWarps looks at a few commands.
func (d *drawing) hasManyWarps() bool {
	const looks = 7
	warps := 0
	for i := 1; i <= looks && d.commands > 0; i++ {
		at := depth(i * d.commands / (looks + 1))
		if r := d.batchFrom(at, at+1); r.list.Paints[r.from].Source == Warped {
			warps++
		}
	}
	return warps > 1
}
