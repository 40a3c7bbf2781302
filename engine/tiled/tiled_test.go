package tiled_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
	"example.com/maid/engine/tiled"
)

// sheet has two tiles of 2x2 with a margin and a spacing of 1. Each texel's red is a letter: abcd, and efgh.
var sheet = func() []byte {
	m := image.NewNRGBA(image.Rect(0, 0, 7, 4))
	for i := range 8 {
		m.Set(1+i/4*3+i%2, 1+i%4/2, color.NRGBA{R: 'a' + uint8(i), A: 255})
	}
	var file bytes.Buffer
	if err := engine.WritePNG(&file, m); err != nil {
		panic(err)
	}
	return file.Bytes()
}()

const (
	setAttributes = `name="letters" tilewidth="2" tileheight="2" margin="1" spacing="1"`
	setImage      = `<image source="../art/Sheet.png" width="7" height="4"/>`
	letters       = `<tileset firstgid="1" ` + setAttributes + `>` + setImage + `</tileset>`

	flipX, flipY, flipDiagonally = 1 << 31, 1 << 30, 1 << 29
)

func tmx(attributes, content string) string {
	return `<map tilewidth="2" tileheight="2" ` + attributes + ">\n" + content + "\n</map>"
}

func csv(attributes, cells string) string {
	return `<layer name="ground" ` + attributes + `><data encoding="csv">` + cells + `</data></layer>`
}

func load(size image.Point, text string, more ...string) (*engine.Engine, *tiled.Map, error) {
	files := fstest.MapFS{"maps/a.tmx": {Data: []byte(text)}, "art/sheet.png": {Data: sheet}}
	for pair := range slices.Chunk(more, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	e, err := engine.New(engine.Config{Size: size, FPS: 10, Workers: 1, MaxPixelBytes: 64 << 20})
	if err != nil {
		return nil, nil, err
	}
	m, err := tiled.Load(e.World(), files, "maps/a.tmx", 0)
	return e, m, err
}

// next steps, and returns the frame's letters, row by row.
func next(t *testing.T, e *engine.Engine) string {
	require.NoError(t, e.Step())
	var rows []string
	for row := range slices.Chunk(e.Frame().Pix, e.Frame().Stride) {
		var text []byte
		for pixel := range slices.Chunk(row, 4) {
			text = append(text, max(pixel[0], '.'))
		}
		rows = append(rows, string(text))
	}
	return strings.Join(rows, " ")
}

func shows(t *testing.T, want, text string, more ...string) (*engine.Engine, *tiled.Map) {
	t.Helper()
	rows := strings.Fields(want)
	e, m, err := load(image.Pt(len(rows[0]), len(rows)), text, more...)
	require.NoError(t, err)
	assert.Equal(t, want, next(t, e))
	return e, m
}

func packed(compression string, cells ...uint32) string {
	var data bytes.Buffer
	text := base64.NewEncoder(base64.StdEncoding, &data)
	packer := text
	switch compression {
	case "gzip":
		packer = gzip.NewWriter(text)
	case "zlib":
		packer = zlib.NewWriter(text)
	case "zstd":
		packer, _ = zstd.NewWriter(text)
	}
	_ = binary.Write(packer, binary.LittleEndian, cells)
	for _, writer := range []io.Closer{packer, text} {
		_ = writer.Close()
	}
	return data.String()
}

const jsonSet = `{"name": "letters", "tilewidth": 2, "tileheight": 2, "margin": 1, "spacing": 1, "image": "..\/art\/sheet.png"`

func spellings() map[string]string {
	const size = `width="3" height="1"`
	json := func(layer string) string {
		return `{"type": "map", "width": 3, "height": 1, "tilewidth": 2, "tileheight": 2,
			"layers": [{"type": "tilelayer", ` + layer + `}], "tilesets": [` + jsonSet + `, "firstgid": 1}]}`
	}
	plain := tmx(size, letters+csv("", "\n2,0,\n2147483649\n"))
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + plain)
	all := map[string]string{
		"csv": plain, "windows": "\ufeff" + strings.ReplaceAll(strings.ReplaceAll(plain, "\n", "\r\n"), "../art/", `..\art\`), "utf-16": utf16,
		"elements":     tmx(size, letters+`<layer><data><tile gid="2"/><tile/><tile gid="2147483649"/></data></layer>`),
		"outside":      tmx(size, `<tileset firstgid="5" source="../sets/b.tsx"/>`+csv("", "6,0,2147483653")),
		"outside json": tmx(size, `<tileset firstgid="70000" source="../sets/b.tsj"/>`+csv("", "70001,0,2147553648")),
		"automapped":   tmx(size, letters+`<tileset firstgid="3" source=":/automap-tiles.tsx"/>`+csv("", "2,0,2147483649")),
		"json":         json(`"data": [2, 0, 2147483649]`),
		"embedded": strings.Replace(plain, setImage,
			`<image format="png"><data encoding="base64">`+base64.StdEncoding.EncodeToString(sheet)+`</data></image>`, 1),
	}
	for _, compression := range []string{"", "gzip", "zlib", "zstd"} {
		data := packed(compression, 2, 0, 1|flipX)
		all["base64 "+compression] = tmx(size, letters+`<layer><data encoding="base64" compression="`+compression+"\">\n   "+data+"\n  </data></layer>")
		all["json "+compression] = json(`"encoding": "base64", "compression": "` + compression + `", "data": "` + strings.ReplaceAll(data, "/", `\/`) + `"`)
	}
	return all
}

var outsideSets = []string{"sets/b.tsx", `<tileset ` + setAttributes + `>` + setImage + `</tileset>`, "sets/b.tsj", jsonSet + "}"}

func TestEveryFormOfAMapShowsTheSame(t *testing.T) {
	for name, text := range spellings() {
		t.Run(name, func(t *testing.T) {
			_, m := shows(t, "ef..ba gh..dc", text, outsideSets...)
			assert.Equal(t, components.Rect{W: 6, H: 2}, m.Bounds)
		})
	}
}

func TestTilesAreFlippedDiagonallyFirst(t *testing.T) {
	var cells []string
	for flags := range uint32(8) {
		cells = append(cells, fmt.Sprint(1|flags*flipDiagonally))
	}
	shows(t, "abaccdbdbacadcdb cdbdabacdcdbbaca", tmx(`width="8" height="1"`, letters+csv("", strings.Join(cells, ","))))
}

func TestEachGridPutsItsCellsWhereTheEditorDoes(t *testing.T) {
	for attributes, want := range map[string]string{
		`orientation="isometric"`:                                                ".ab. efef gabh .cd.",
		`orientation="staggered"`:                                                "abef. cefab .ghcd",
		`orientation="staggered" staggeraxis="x" staggerindex="even"`:            ".ef abh cab efd gh.",
		`orientation="hexagonal" hexsidelength="2" staggerindex="odd"`:           "abef. cdgh. .efab .ghcd",
		`orientation="hexagonal" hexsidelength="2" staggeraxis="x" infinite="0"`: "ab.. cdef efgh ghab ..cd",
	} {
		shows(t, want, tmx(`width="2" height="2" `+attributes, letters+csv("", "1,2,2,1")))
	}
}

func TestAnInfiniteMapKeepsTheEditorsPlaces(t *testing.T) {
	const chunks = `<layer><data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">1,2</chunk>
		<chunk x="1" y="0" width="1" height="1">2</chunk></data></layer>`
	e, m := shows(t, "..ef ..gh", tmx(`width="9" height="9" infinite="1"`, letters+chunks))
	assert.Equal(t, components.Rect{X: -4, Y: -2, W: 8, H: 4}, m.Bounds)
	assert.Equal(t, image.Pt(-2, -1), m.Layers[0].First)
	e.World().Transform.Set(m.Root, components.Transform{X: 4, Y: 2})
	assert.Equal(t, "abef cdgh", next(t, e))
}

func TestGroupsHandOnTheirOffsetOpacityAndParallax(t *testing.T) {
	const group = `<group name="far" offsetx="1" opacity="0.5" parallaxx="0.5">`
	e, m := shows(t, "..01 ..12", tmx(`width="1" height="1" parallaxoriginx="2" parallaxoriginy="1"`,
		letters+group+csv(`offsetx="1" parallaxx="0.5"`, "1")+`</group>`+csv(`visible="0"`, "2")))
	w := e.World()
	w.Spawn(1, components.Focus{}, components.Transform{X: 10, Y: 1})
	assert.Equal(t, "01.. 12..", next(t, e))
	hidden := m.Layers[2]
	assert.False(t, hidden.Visible)
	for _, tile := range w.TouchingTiles(components.Box{W: 1, H: 1}, hidden.Handle) {
		assert.Equal(t, tiled.Tile{Set: "letters", ID: 1}, m.Tile(tile))
		return
	}
	assert.Fail(t, "a hidden layer still collides")
}

func TestAnimatedTilesPlayInLayersAndAsObjects(t *testing.T) {
	const animated = `<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="0" duration="200"/></animation></tile>`
	set := strings.Replace(letters, "</tileset>", animated+"</tileset>", 1)
	e, _ := shows(t, "effe ghhg", tmx(`width="1" height="1"`, set+csv("", "1")+`<objectgroup><object gid="2147483649" x="2" y="2"/></objectgroup>`))
	for _, want := range []string{"abba cddc", "abba cddc", "effe ghhg"} {
		assert.Equal(t, want, next(t, e))
	}
}

func TestAnImageLayerRepeats(t *testing.T) {
	shows(t, "f..ab.ef. h..cd.gh.", tmx(`width="1" height="1"`,
		`<imagelayer offsetx="2" offsety="-1" repeatx="1"><image source="../art/sheet.png"/></imagelayer>`))
}

func TestAnItalicTextLeans(t *testing.T) {
	size := image.Pt(80, 24)
	got, _, err := load(size, tmx(`width="1" height="1"`,
		`<objectgroup><object><text italic="1" color="#ffffff">{Inn}</text></object></objectgroup>`))
	require.NoError(t, err)
	want, err := engine.New(engine.Config{Size: size})
	require.NoError(t, err)
	want.World().Spawn(0, components.Text{String: "{i}{{Inn}}{/i}", Markup: true, Size: 16})
	require.NoError(t, got.Step())
	require.NoError(t, want.Step())
	assert.Equal(t, want.Hash(), got.Hash())
}

func TestObjectsAndPropertiesComeBackAsValues(t *testing.T) {
	const template = `<template><tileset firstgid="9" source="b.tsx"/><object name="chest" type="loot" gid="10" width="2" height="2">
		<properties><property name="gold" type="int" value="5"/><property name="locked" type="bool" value="true"/></properties></object></template>`
	xml := tmx(`width="2" height="1"`, `<objectgroup name="things" offsetx="1">
		<object id="1" template="../sets/c.tx" x="1" y="2"><properties><property name="gold" type="int" value="9"/>
			<property name="look" type="class"><properties><property name="tint" type="color" value="#80ff0000"/></properties></property>
			<property name="note">two
lines</property></properties></object>
		<object id="2" class="road" x="3.5" y="4" rotation="10"><polyline points="0,0 5,-2.5"/></object></objectgroup>`)
	const json = `{"width": 2, "height": 1, "tilewidth": 2, "tileheight": 2, "layers": [{"type": "objectgroup", "name": "things", "offsetx": 1, "objects": [
		{"id": 1, "template": "../sets/c.tx", "x": 1, "y": 2, "properties": [{"name": "gold", "type": "int", "value": 9},
			{"name": "look", "type": "class", "value": {"tint": "#80ff0000"}}, {"name": "note", "value": "two\nlines"}]},
		{"id": 2, "type": "road", "x": 3.5, "y": 4, "rotation": 10, "polyline": [{"x": 0, "y": 0}, {"x": 5, "y": -2.5}]}]}]}`
	for _, text := range []string{xml, json} {
		e, m := shows(t, "..ef ..gh", text, append(outsideSets, "sets/c.tx", template)...)
		objects := slices.Collect(m.Objects())
		assert.Equal(t, []tiled.Object{{
			Kind: tiled.TileObject, ID: 1, Name: "chest", Class: "loot", Visible: true, X: 2, Y: 2, W: 2, H: 2, Handle: objects[0].Handle,
			Properties: tiled.Properties{"gold": "9", "locked": "true", "look.tint": "#80ff0000", "note": "two\nlines"},
		}, {
			Kind: tiled.Polyline, ID: 2, Class: "road", Visible: true, X: 4.5, Y: 4, Degrees: 10, Points: []components.Vector{{}, {X: 5, Y: -2.5}},
		}}, objects)
		p := objects[0].Properties
		assert.Equal(t, []any{9, float32(9), true, components.ARGB(0x80ff0000)}, []any{p.Int("gold"), p.Float("gold"), p.Bool("locked"), p.Color("look.tint")})

		*ecs.Resource[tiled.Map](e.World()) = *m
		snapshot, err := e.Snapshot()
		require.NoError(t, err)
		_, err = snapshot.MarshalBinary()
		assert.NoError(t, err)
		m.Unload(e.World())
		assert.Zero(t, e.World().Len())
	}
}

func faultyMaps() map[string]string {
	const one = `width="1" height="1"`
	data := func(attributes, text string) string {
		return tmx(one, letters+"\n<layer><data "+attributes+">"+text+"</data></layer>")
	}
	return map[string]string{
		"a.tmx:1: the file is neither XML nor JSON":                 "",
		"a.tmx:2: the XML is damaged: unexpected EOF":               "<map>\n<layer",
		"a.tmx:2: the JSON is damaged":                              "{\n\"width\": ?}",
		"a.tmx:1: the JSON is cut short":                            `{"layers": [`,
		"a.tmx:1: this is no map":                                   letters,
		"a.tmx:1: the map has no tilewidth":                         "<map/>",
		`a.tmx:1: the map's width, "x", is no number`:               tmx(`width="x"`, ""),
		`a.tmx:1: the map's orientation is "oblique"`:               tmx(`orientation="oblique"`, ""),
		"a.tmx:1: 99999x99999 cells pass the limit":                 tmx(`width="99999" height="99999"`, ""),
		"a.tmx:2: the tileset: cannot read sets/gone.tsx":           tmx(one, `<tileset source="../sets/gone.tsx"/>`),
		"lies outside the files":                                    tmx(one, `<tileset source="../../b.tsx"/>`),
		"a.tmx:2: the picture maps/a.tmx:":                          tmx(one, `<imagelayer><image source="a.tmx"/></imagelayer>`),
		"a.tmx:3: column 0 of row 0 has the tile 3, which is in no": data(`encoding="csv"`, "3"),
		`a.tmx:5: "x" is no tile`:                                   data(`encoding="csv"`, "\n\nx"),
		"a.tmx:3: the layer's data has 0 cells, and not 1x1":        data(`encoding="csv"`, ""),
		"a.tmx:3: the layer's data has more than its 1x1 cells":     data(`encoding="base64" compression="zstd"`, packed("zstd", make([]uint32, 1<<20)...)),
		"a.tmx:3: the layer's data is damaged":                      data(`encoding="base64" compression="zlib"`, packed("zlib", 1)[:16]),
		"a.tmx:3: 1000001x1000001 cells pass":                       data("", `<chunk width="1" height="1">1</chunk><chunk x="1000000" y="1000000" width="1" height="1">1</chunk>`),
		"a.tmx:2: the file passes the limit of 60 elements":         tmx(one, strings.Repeat("<group>", 99)),
		`a.tmx:2: "1;2" is no point`:                                tmx(one, `<objectgroup><object><polygon points="1;2"/></object></objectgroup>`),
		"a.tmx:1: this is no template":                              tmx(one, `<objectgroup><object template="a.tmx"/></objectgroup>`),
	}
}

func TestABadFileIsAnErrorWithItsPlaceAndLeavesNothing(t *testing.T) {
	for want, text := range faultyMaps() {
		e, m, err := load(image.Pt(8, 8), text)
		assert.ErrorContains(t, err, want)
		assert.Nil(t, m)
		assert.Zero(t, e.World().Len())
	}
}

func FuzzLoad(f *testing.F) {
	for _, text := range spellings() {
		f.Add(text)
	}
	for _, text := range faultyMaps() {
		f.Add(text)
	}
	f.Add(tmx(`orientation="hexagonal" width="1" height="1" hexsidelength="1"`, `<tileset tilerendersize="grid"><tileoffset x="1"/>
		<tile id="0" x="1" width="2"><image source="../art/sheet.png" trans="ff00ff"/><objectgroup><object width="1"><ellipse/></object></objectgroup>
		<animation><frame tileid="0" duration="1"/></animation></tile></tileset>`+csv(`tintcolor="#808080" parallaxx="2"`, "805306369")+
		`<imagelayer repeatx="1" repeaty="1"><image source="../art/sheet.png"/></imagelayer>
		<objectgroup><object gid="1" width="9" height="3" rotation="5"/><object width="9"><text wrap="1" halign="center">Hi</text></object></objectgroup>`))
	f.Fuzz(func(t *testing.T, text string) {
		e, _, err := load(image.Pt(16, 16), text, outsideSets...)
		if err != nil {
			require.Regexp(t, `^(maps|sets)/`, err.Error())
			return
		}
		require.NoError(t, e.Step())
	})
}
