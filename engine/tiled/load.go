package tiled

import (
	"bytes"
	"fmt"
	"image"
	"io/fs"
	"math"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/place"
	"example.com/maid/internal/render/raster"
)

// The limits on a map.
const (
	maxFileSize = 128 << 20
	maxCells    = 1 << 26 // in all layers
	maxValues   = 1 << 21 // elements, properties and points, each time that it is used
	maxDepth    = 60      // of elements within elements
	longestKey  = 256
	farthest    = 1 << 24 // pixels, beyond which a float32 skips some
)

// Load reads a map and spawns what it shows, all in one layer and in the editor's order. Its
// pictures take the highest slots that are empty. The files that it names must be in fsys too.
//
// An error names the file and the line, and leaves no object or picture in the world.
func Load(w *ecs.World, fsys fs.FS, name string, layer components.Layer) (*Map, error) {
	if fsys == nil {
		return nil, fmt.Errorf("%s: there are no files to look in", name)
	}
	file, err := winpath.In(fsys, ".").Find(name)
	if err != nil {
		return nil, err
	}
	l := &loader{
		w: w, layer: layer, files: map[string]*element{}, pictures: map[pictureName]loadedPicture{},
		numbers: map[gid]components.Tile{}, ofTemplates: map[*element][]*tileSet{},
	}
	root, err := l.read(file, "map")
	if err != nil {
		return nil, err
	}
	l.Root = w.Spawn(layer)
	if l.readMap(root); l.fault == nil {
		l.fault = w.Err()
	}
	if l.fault != nil {
		l.Unload(w)
		return nil, l.fault
	}
	return new(l.Map), nil
}

// loader is one call of Load.
type loader struct {
	Map
	w     *ecs.World
	layer components.Layer
	fault error

	files         map[string]*element
	pictures      map[pictureName]loadedPicture
	cells, values int // toward the limits

	grid     place.Grid // of the whole map
	hexagons bool
	infinite bool
	rest     components.Vector // the scroll at which no layer lags

	sets        []*tileSet
	ofTemplates map[*element][]*tileSet
	palette     []components.TileLook
	numbers     map[gid]components.Tile // of the tiles that do not keep their own
	plain       int                     // how many may keep their own
	// tileMaps wait for the palette to be whole.
	tileMaps []waitingMap
}

type waitingMap struct {
	components.TileMap
	handle components.Handle
}

// spend counts some values toward the limit, and reports whether to go on.
func (l *loader) spend(e *element, values int) bool {
	if l.values += values; l.values > maxValues {
		e.fail("the map passes the limit of %d elements, properties and points", maxValues)
	}
	return l.fault == nil
}

// admit is spend for an element that is being parsed.
func (l *loader) admit(e *element, depth int) bool {
	if depth > maxDepth {
		e.fail("the file passes the limit of %d elements within each other", maxDepth)
	}
	return l.spend(e, 1)
}

// read returns a file's outermost element, which must have a name.
func (l *loader) read(file winpath.Path, kind string) (*element, error) {
	root := l.files[file.String()]
	if root == nil {
		data, err := file.Read(maxFileSize)
		if err != nil {
			return nil, err
		}
		if root = l.parse(&document{file, &l.fault}, data); root == nil {
			return nil, l.fault
		}
		l.files[file.String()] = root
	}
	if root.name != kind {
		root.fail("this is no %s of Tiled's", kind)
	}
	return root, l.fault
}

func (l *loader) parse(in *document, data []byte) *element {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	switch start := bytes.TrimSpace(text); {
	case err != nil:
		l.fault = fmt.Errorf("%s: %w", in.path, err)
	case bytes.HasPrefix(start, []byte("<")):
		return l.parseXML(in, text)
	case bytes.HasPrefix(start, []byte("{")):
		return l.parseJSON(in, text)
	default:
		l.fault = fmt.Errorf("%s:1: the file is neither XML nor JSON", in.path)
	}
	return nil
}

// follow reads the file that an attribute names, or gives nil after a fault.
func (l *loader) follow(from *element, attribute, kind string) *element {
	file, err := from.in.path.Dir().Find(from.text(attribute))
	var root *element
	if err == nil {
		root, err = l.read(file, kind)
	}
	if err != nil {
		from.fail("the %s: %w", kind, err)
		return nil
	}
	return root
}

func (l *loader) readMap(e *element) {
	l.Class, l.Background, l.Properties = e.text("class"), e.color("backgroundcolor", 0), l.properties(e)
	l.readGrid(e)
	middle := l.w.Config().Size.Div(2)
	l.rest.X = float32(e.number("parallaxoriginx", 0)) - float32(middle.X)
	l.rest.Y = float32(e.number("parallaxoriginy", 0)) - float32(middle.Y)
	l.readTileSets(e)
	l.readLayers(e, inherited{parent: l.Root, tint: components.White, parallaxX: 1, parallaxY: 1})
	for _, m := range l.tileMaps {
		m.Palette = l.palette
		l.w.TileMap.Set(m.handle, m.TileMap)
	}
}

func (l *loader) readGrid(e *element) {
	l.TileSize = image.Pt(e.needed("tilewidth", 1, raster.MaxSide), e.needed("tileheight", 1, raster.MaxSide))
	g := components.Grid{W: int32(l.TileSize.X), H: int32(l.TileSize.Y)}
	switch kind := e.oneOf("orientation", "orthogonal", "isometric", "staggered", "hexagonal"); kind {
	case "orthogonal":
		order := e.oneOf("renderorder", "right-down", "right-up", "left-down", "left-up")
		g.RightToLeft, g.BottomToTop = order == "left-down" || order == "left-up", order == "right-up" || order == "left-up"
	case "isometric":
		g.Kind = components.GridIsometric
	default:
		g.Kind, g.Even = components.GridStaggeredRows, e.oneOf("staggerindex", "odd", "even") == "even"
		if e.oneOf("staggeraxis", "y", "x") == "x" {
			g.Kind = components.GridStaggeredColumns
		}
		if l.hexagons = kind == "hexagonal"; l.hexagons {
			g.Side = int32(e.whole("hexsidelength", 0, 0, raster.MaxSide))
		}
	}
	cells := image.Pt(e.whole("width", 0, 0, farthest), e.whole("height", 0, 0, farthest))
	l.grid, l.infinite = place.NewGrid(g, cells), e.flag("infinite", false)
	if !l.infinite {
		l.checkRoom(e, cells)
		l.include(e, &l.grid, place.Point{})
	}
}

// checkRoom refuses more cells than the limit leaves.
func (l *loader) checkRoom(e *element, size image.Point) bool {
	if int64(size.X)*int64(size.Y) > int64(maxCells-l.cells) {
		e.fail("%dx%d cells pass the limit of %d in all layers", size.X, size.Y, maxCells)
	}
	return l.fault == nil
}

// include widens the bounds to a grid whose corner lies at a point.
func (l *loader) include(e *element, g *place.Grid, at place.Point) {
	w, h := g.Size()
	if max(math.Abs(at.X), math.Abs(at.Y), at.X+w, at.Y+h) > farthest {
		e.fail("the map reaches past the limit of %d pixels", farthest)
		return
	}
	b := l.Bounds
	r := image.Rect(0, 0, int(b.W), int(b.H)).Add(image.Pt(int(b.X), int(b.Y)))
	r = r.Union(image.Rect(int(at.X), int(at.Y), int(at.X+w), int(at.Y+h)))
	l.Bounds = components.Rect{X: int32(r.Min.X), Y: int32(r.Min.Y), W: int32(r.Dx()), H: int32(r.Dy())}
}
