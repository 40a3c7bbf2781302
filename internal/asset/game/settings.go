package game

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"strconv"
	"strings"
)

// Setting is one of the pairs with which a catalog sets up the engine.
type Setting struct{ Key, Value string }

// readTrailer reads the music block, the settings and the fonts, any of which
// may be the end of the catalog.
func (c *catalog) readTrailer(r *reader) error {
	if r.done() {
		return nil
	}
	music := r.take(int64(r.word("the size of the music block")), "the music block")
	c.tracks = trackTable(&reader{data: music})
	if !r.done() {
		c.readSettings(r)
	}
	if !r.done() && c.revision >= fontListRevision {
		c.fonts = fontList(&reader{data: r.data[r.at:]})
	}
	return r.err
}

func (c *catalog) readSettings(r *reader) {
	size := r.word("the size of the settings")
	if size == 0 {
		return
	}
	pairs := r.word("the count of settings")
	rest := r.take(int64(size), "the settings")
	for ; pairs > 0 && len(rest) > 0; pairs-- {
		var key, value []byte
		key, rest, _ = bytes.Cut(rest, []byte{0})
		value, rest, _ = bytes.Cut(rest, []byte{0})
		c.settings = append(c.settings, Setting{string(key), narrow.decode(value)})
	}
	if pairs > 0 {
		r.failf("cut short: the settings end %d before their count does", pairs)
	}
}

// fontListRevision is the first release whose catalogs list fonts.
const fontListRevision = 4438

// fontList returns the files of the listed fonts. A game runs without them, so
// a list that is cut short counts as none.
func fontList(r *reader) (fonts []ID) {
	entries := r.take(int64(r.word("the size of the font list")), "the font list")
	for len(entries) > 4 {
		fonts = append(fonts, ID(binary.LittleEndian.Uint32(entries)))
		_, entries, _ = bytes.Cut(entries[4:], []byte{0}) // past the face's name
	}
	return fonts
}

// Font returns the file that has the glyphs of the game's user-defined characters.
func (g *Game) Font() (ID, bool) {
	if fonts := g.base().fonts; len(fonts) > 0 {
		return fonts[0], true
	}
	return 0, false
}

// trackTable returns the second of the music block's two lists of ids. A block
// of any other shape has no table, and tracks are then found by name.
func trackTable(r *reader) []ID {
	r.table(r.word("a count"), 4, "ids")
	var tracks []ID
	for id := range r.table(r.word("a count"), 4, "ids") {
		tracks = append(tracks, ID(binary.LittleEndian.Uint32(id)))
	}
	return tracks
}

// Settings returns the values of a key in the catalog, where repeating it makes a list.
func (g *Game) Settings(key string) (values []string) {
	for _, s := range g.base().settings {
		if strings.EqualFold(s.Key, key) {
			values = append(values, s.Value)
		}
	}
	return values
}

// Setting returns the first value of a key in the catalog, or "".
func (g *Game) Setting(key string) string {
	if values := g.Settings(key); len(values) > 0 {
		return values[0]
	}
	return ""
}

// Canvas returns the size of the game's screen.
func (g *Game) Canvas() image.Point {
	side := func(key string, otherwise int) int {
		if n, err := strconv.ParseInt(strings.TrimSpace(g.Setting(key)), 10, 32); err == nil && n > 0 {
			return int(n)
		}
		return otherwise
	}
	return image.Pt(side("SCREENX", 640), side("SCREENY", 480))
}

// firstTrack is the number of the track table's first entry.
const firstTrack = 2

// Track returns the file of a music track: the entry in the catalog's table or,
// failing that, the member that is named for the number.
func (g *Game) Track(n int) (ID, bool) {
	if tracks := g.base().tracks; n >= firstTrack && n-firstTrack < len(tracks) {
		return tracks[n-firstTrack], true
	}
	member, err := g.Find(TrackName(n))
	return member.ID, err == nil
}

// TrackName returns the usual file name of a music track.
func TrackName(n int) string { return fmt.Sprintf("BGM%03d.OGG", n) }
