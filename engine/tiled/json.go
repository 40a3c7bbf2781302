package tiled

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A JSON file is first read as it is: each object or list is an element under its key, and each plain
// value an attribute. It is then given the form of a TMX file, so that one reader serves both.

type jsonParser struct {
	*loader
	in      *document
	text    []byte
	decoder *json.Decoder

	line, counted int // the line of an offset
}

func (l *loader) parseJSON(in *document, text []byte) *element {
	p := jsonParser{loader: l, in: in, text: text, decoder: json.NewDecoder(bytes.NewReader(text)), line: 1}
	p.decoder.UseNumber()
	file := p.newElement("")
	if p.addValue(file, "", 1); l.fault != nil {
		return nil
	}
	root := file.children[0]
	root.name = root.text("type")
	switch { // early releases of the editor name no type
	case root.name != "":
	case root.child("layers") != nil:
		root.name = "map"
	case root.has("tilewidth"):
		root.name = "tileset"
	}
	root.rename("type", "")
	root.asTMX()
	return root
}

func (p *jsonParser) newElement(name string) *element {
	offset := min(int(p.decoder.InputOffset()), len(p.text))
	p.line += bytes.Count(p.text[p.counted:offset], []byte("\n"))
	p.counted = offset
	return &element{name: name, in: p.in, line: p.line}
}

func (p *jsonParser) token() json.Token {
	token, err := p.decoder.Token()
	p.check(err)
	return token
}

func (p *jsonParser) check(err error) {
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		p.newElement("").fail("the JSON is damaged: %w", err)
	} else if err != nil {
		p.newElement("").fail("the JSON is cut short")
	}
}

func (p *jsonParser) addValue(to *element, key string, depth int) {
	if key == "data" && to.name == "" { // a layer's cells, which are too many for a token each
		var raw json.RawMessage
		cells := p.newElement(key)
		p.check(p.decoder.Decode(&raw))
		cells.content = bytes.ReplaceAll(bytes.Trim(raw, `[]"`), []byte(`\/`), []byte("/"))
		to.children = append(to.children, cells)
		return
	}
	switch value := p.token().(type) {
	case nil:
	case json.Delim:
		e := p.newElement(key)
		to.children = append(to.children, e)
		for p.admit(e, depth) && p.decoder.More() {
			member := ""
			if value == '{' {
				if member, _ = p.token().(string); len(member) > longestKey {
					e.fail("a key passes the limit of %d bytes", longestKey)
				}
			}
			p.addValue(e, member, depth+1)
		}
		p.token()
	default:
		to.attributes = append(to.attributes, attribute{key, fmt.Sprint(value)})
	}
}

func (e *element) rename(from, to string) {
	if at := e.find(from); at >= 0 {
		e.attributes[at].name = to
	}
}

// add gives an element a child, with those of its own attributes that are named, under other names.
func (e *element) add(name string, fromAndTo ...string) *element {
	c := &element{name: name, in: e.in, line: e.line}
	for pair := range slices.Chunk(fromAndTo, 2) {
		if e.has(pair[0]) {
			c.attributes = append(c.attributes, attribute{pair[1], e.text(pair[0])})
		}
	}
	e.children = append(e.children, c)
	return c
}

// listed has the elements that the items of JSON's lists stand for.
var listed = map[string]string{
	"layers": "layer", "tilesets": "tileset", "tiles": "tile", "objects": "object", "animation": "frame", "chunks": "chunk",
}

// asTMX reshapes an element of a JSON file, and all within it.
func (e *element) asTMX() {
	members := e.children
	e.children = nil
	for _, member := range members {
		e.addMember(member)
	}
	if e.text("image") != "" {
		e.add("image", "image", "source", "imagewidth", "width", "imageheight", "height", "transparentcolor", "trans")
	}
	for _, kind := range [...]string{"ellipse", "capsule", "point"} {
		if e.name == "object" && e.flag(kind, false) {
			e.add(kind)
		}
	}
}

func (e *element) addMember(member *element) {
	switch member.name {
	case "data":
		if e.name == "chunk" {
			e.content = member.content
		} else {
			e.addData().content = member.content
		}
	case "chunks":
		e.addData().addItems(member)
	case "animation":
		e.add("animation").addItems(member)
	case "layers", "tilesets", "tiles", "objects":
		e.addItems(member)
	case "properties":
		e.add("properties").addProperties(member)
	case "polygon", "polyline":
		var points strings.Builder
		for _, p := range member.children {
			fmt.Fprintf(&points, "%s,%s ", p.text("x"), p.text("y"))
		}
		e.add(member.name).attributes = []attribute{{"points", points.String()}}
	default:
		member.content = []byte(member.text("text"))
		member.asTMX()
		e.children = append(e.children, member)
	}
}

func (e *element) addData() *element {
	return e.add("data", "encoding", "encoding", "compression", "compression")
}

func (e *element) addItems(list *element) {
	for _, item := range list.children {
		if item.name != "" { // early releases list tiles under their ids
			item.attributes = append(item.attributes, attribute{"id", item.name})
		}
		if item.name = listed[list.name]; item.name == "layer" {
			if kind := item.oneOf("type", "tilelayer", "objectgroup", "imagelayer", "group"); kind != "tilelayer" {
				item.name = kind
			}
			item.rename("type", "")
		}
		item.asTMX()
		e.children = append(e.children, item)
	}
}

// addProperties takes a list of properties, or the object that early releases write.
func (e *element) addProperties(list *element) {
	e.addValues("", list.attributes, nil)
	for _, p := range list.children {
		e.addProperty(p.text("name"), p)
	}
}

func (e *element) addProperty(name string, p *element) {
	value := p.child("value")
	switch {
	case value == nil:
		e.addValues(name, []attribute{{"", p.text("value")}}, nil)
	case p.text("type") == "list":
		for i, item := range value.children {
			e.addProperty(name+"."+strconv.Itoa(i), item)
		}
	default:
		e.addValues(name+".", value.attributes, value.children)
	}
}

// addValues adds the members of a class, which may be classes too.
func (e *element) addValues(prefix string, plain []attribute, classes []*element) {
	for _, a := range plain {
		e.add("property").attributes = []attribute{{"name", prefix + a.name}, {"value", a.value}}
	}
	for _, class := range classes {
		e.addValues(prefix+class.name+".", class.attributes, class.children)
	}
}
