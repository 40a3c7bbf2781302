package translation

import (
	"image"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/service/dialogue"
)

// wrapper breaks the pages of one script, in order, to fit their windows.
type wrapper struct {
	script  *version
	seen    sightings
	ruler   *ruler
	ends    map[string]dialogue.Room // by id: what each wrapped entry left of its page
	nearest *sighting                // the last page of the script that a run showed, or else the first
}

func newWrapper(script *version, seen sightings, fonts text.Fonts) *wrapper {
	w := &wrapper{script: script, seen: seen, ruler: newRuler(script, fonts), ends: map[string]dialogue.Room{}}
	for _, e := range slices.Backward(script.entries) {
		w.note(seen[e.ID])
	}
	return w
}

// ruler measures words, each only once.
type ruler struct {
	setter *text.Typesetter
	known  map[styledWord]extent
}

type styledWord struct {
	text string
	face text.Face
}

type extent struct{ width, glyphs int }

func newRuler(script *version, fonts text.Fonts) *ruler {
	setter := text.NewTypesetter(fonts).WithNarrow(func(r rune) bool { return isRawByte(r) || script.original.Charset.Width(r) == 1 })
	return &ruler{setter, map[styledWord]extent{}}
}

func (r *ruler) measure(word styledWord) extent {
	size, ok := r.known[word]
	if !ok {
		line := text.Flow{Bound: image.Pt(text.Unbounded, text.Unbounded)}
		clusters, _ := r.setter.Place(nil, &line, word.text, word.face, 0)
		size = extent{line.Cursor.X, len(clusters)}
		r.known[word] = size
	}
	return size
}

func (w *wrapper) note(s *sighting) {
	if s != nil && s.waited && s.hasWindow() {
		w.nearest = s
	}
}

// wrap returns an entry's pieces with breaks added, or as they are if no window is known.
func (w *wrapper) wrap(e *Entry, pieces []piece) (_ []piece, ok bool) {
	s := w.seen[e.ID]
	w.note(s)
	f := filler{ruler: w.ruler}
	switch {
	case s != nil && s.hasWindow():
		f.Room, f.turnsPages = w.roomFor(s), s.waited
	case w.nearest != nil:
		f.Room, f.turnsPages = w.nearest.room.Emptied(), true
	default:
		return pieces, false
	}
	for _, word := range words(w.atoms(e, pieces, s)) {
		f.add(word)
	}
	w.ends[e.ID] = f.Room
	return joinPlain(f.pieces), true
}

// roomFor returns the room that an entry finds. Where it shares a page with the
// one before, that depends on how long the other has become.
func (w *wrapper) roomFor(s *sighting) dialogue.Room {
	room := s.room
	end, moved := w.ends[s.follows]
	if !moved {
		return room
	}
	room.Glyphs = end.Glyphs
	if room.Flow.Cursor == s.followsAt {
		room.Flow.Cursor = end.Flow.Cursor
	} else {
		room.Flow.Cursor.Y += end.Flow.Cursor.Y - s.followsAt.Y
	}
	return room
}

// atom is a piece that no line breaks within, and the text that it shows.
type atom struct {
	piece
	shows string
}

func (w *wrapper) atoms(e *Entry, pieces []piece, s *sighting) (atoms []atom) {
	for _, p := range pieces {
		switch p.kind {
		case plain:
			for rest, state := p.text, -1; rest != ""; {
				var letter string
				letter, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
				atoms = append(atoms, atom{piece{kind: plain, text: letter}, letter})
			}
		case ruby:
			atoms = append(atoms, atom{p, p.text})
		case lineBreak, pageBreak:
			atoms = append(atoms, atom{p, "\n"})
		case code:
			var shows string
			for i := e.codes[p.code-1].from; s != nil && i < e.codes[p.code-1].to; i++ {
				shows += s.texts[w.script.original.Instructions[i].Offset]
			}
			atoms = append(atoms, atom{p, shows})
		}
	}
	return atoms
}

func shown(atoms []atom) string {
	var all strings.Builder
	for _, a := range atoms {
		all.WriteString(a.shows)
	}
	return all.String()
}

// words cuts atoms where Unicode lets a line break.
func words(atoms []atom) (all [][]atom) {
	start, end := 0, 0
	untaken := 0 // bytes of the words so far that no atom has been taken for
	for rest, state := shown(atoms), -1; rest != ""; {
		var word string
		word, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
		for untaken += len(word); untaken > 0; end++ {
			untaken -= len(atoms[end].shows)
		}
		if untaken == 0 {
			all = append(all, atoms[start:end])
			start = end
		}
	}
	return append(all, atoms[start:])
}

// filler fills pages with words.
type filler struct {
	dialogue.Room
	ruler      *ruler
	turnsPages bool // a name plate cannot wait for the player
	pieces     []piece
}

// measure returns the width of atoms, and how many glyph objects they take.
func (f *filler) measure(atoms []atom) (width, glyphs int) {
	size := f.ruler.measure(styledWord{strings.ReplaceAll(shown(atoms), "\n", ""), f.Face})
	for _, a := range atoms {
		glyphs += utf8.RuneCountInString(a.reading)
	}
	return size.width, glyphs + size.glyphs
}

func (f *filler) add(word []atom) {
	seen := word
	for len(seen) > 0 && seen[len(seen)-1].shows != "" && isBlank(seen[len(seen)-1].shows) {
		seen = seen[:len(seen)-1]
	}
	width, glyphs := f.measure(seen)
	if len(seen) > 1 && width > f.Flow.Bound.X-f.Flow.Margin {
		for i := range word {
			f.add(word[i : i+1])
		}
		return
	}
	if shown(seen) != "" {
		f.makeRoom(width, glyphs)
	}
	for _, a := range seen {
		f.pieces = append(f.pieces, a.piece)
	}
	f.Flow.Cursor.X += width
	f.Glyphs += glyphs
	for _, a := range word[len(seen):] {
		f.addBlank(a)
	}
}

func (f *filler) makeRoom(width, glyphs int) {
	if f.Flow.Cursor.X > f.Flow.Margin && f.Flow.Cursor.X+width > f.Flow.Bound.X {
		f.breakWith(lineBreak)
	}
	pastBottom := f.Flow.Cursor.Y+f.Face.Size > f.Flow.Bound.Y
	if f.turnsPages && f.Glyphs > 0 && (pastBottom || !f.Shows(glyphs)) {
		f.breakWith(pageBreak)
	}
}

// addBlank adds a space or a break. A space that does not fit becomes a break,
// once a word follows it.
func (f *filler) addBlank(a atom) {
	if a.kind == lineBreak || a.kind == pageBreak {
		f.addBreak(a.kind)
		return
	}
	width, glyphs := f.measure([]atom{a})
	f.Flow.Cursor.X += width
	if a.kind == code || f.Flow.Cursor.X <= f.Flow.Bound.X {
		f.pieces = append(f.pieces, a.piece)
		f.Glyphs += glyphs
	}
}

// breakWith adds a break in the place of the spaces before it. A new page also
// takes the place of line breaks.
func (f *filler) breakWith(kind pieceKind) {
	for len(f.pieces) > 0 {
		last := f.pieces[len(f.pieces)-1]
		isSpace := last.kind == plain && isBlank(last.text)
		if !isSpace && (kind != pageBreak || last.kind != lineBreak) {
			break
		}
		f.pieces = f.pieces[:len(f.pieces)-1]
	}
	f.addBreak(kind)
}

func (f *filler) addBreak(kind pieceKind) {
	f.pieces = append(f.pieces, piece{kind: kind})
	if kind == pageBreak {
		f.Room = f.Emptied()
	} else {
		f.Flow.Newline(f.Pitch)
	}
}
