package game

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"strconv"
	"strings"
)

type setting struct{ key, value string }

// readTrailer reads the music block and the settings, either of which may be
// the end of the catalog.
func (c *catalog) readTrailer(r *reader) error {
	if r.done() {
		return nil
	}
	music := r.take(int64(r.word("the size of the music block")), "the music block")
	c.tracks = trackTable(&reader{data: music})
	if r.done() {
		return r.err
	}
	size := r.word("the size of the settings")
	if size == 0 {
		return r.err
	}
	pairs := r.word("the count of settings")
	rest := r.take(int64(size), "the settings")
	for ; pairs > 0 && len(rest) > 0; pairs-- {
		var key, value []byte
		key, rest, _ = bytes.Cut(rest, []byte{0})
		value, rest, _ = bytes.Cut(rest, []byte{0})
		c.settings = append(c.settings, setting{string(key), narrow.decode(value)})
	}
	if pairs > 0 {
		r.failf("cut short: the settings end %d before their count does", pairs)
	}
	return r.err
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

// Setting returns the first value of a key in the catalog's settings, or "".
func (g *Game) Setting(key string) string {
	for _, s := range g.base().settings {
		if strings.EqualFold(s.key, key) {
			return s.value
		}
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
// failing that, the record that is named for the number.
func (g *Game) Track(n int) (ID, bool) {
	if tracks := g.base().tracks; n >= firstTrack && n-firstTrack < len(tracks) {
		return tracks[n-firstTrack], true
	}
	record, err := g.Find(TrackName(n))
	return record.ID, err == nil
}

// TrackName returns the usual file name of a music track.
func TrackName(n int) string { return fmt.Sprintf("BGM%03d.OGG", n) }
