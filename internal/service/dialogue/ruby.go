package dialogue

import (
	"image"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/service"
)

// RubySettings are the settings of a game's catalog that move its ruby.
type RubySettings struct {
	ShiftMode string // RUBYSHIFTMODE
	DrawMode  string // DRAWMODE
}

// rubyUse says whether ruby is written for the first time, or drawn again from the history.
type rubyUse bool

const (
	writtenRuby  rubyUse = false
	recalledRuby rubyUse = true
)

// placeRuby spreads ruby above a box of text.
func (s *Service) placeRuby(by service.Caller, use rubyUse, ruby []text.Cluster, base image.Rectangle) {
	if s.config.Ruby.ShiftMode == "2" {
		base.Min.Y -= s.state.margins.Top
	}
	if !by.IsGame() {
		text.Spread(ruby, base)
		return
	}
	base.Min.Y += s.rubyDrop(by, use)
	spreadOnCells(ruby, base, hasLaterGlyphs(by))
}

// rubyDrop returns how far below the top of its base a game's ruby ends.
func (s *Service) rubyDrop(by service.Caller, use rubyUse) (drop int) {
	settings, later := s.config.Ruby, hasLaterGlyphs(by)
	if later && settings.ShiftMode != "" && settings.ShiftMode != "0" {
		return 0
	}
	if !later || use == writtenRuby && settings.DrawMode != "1" {
		drop = 1
	}
	if pen := s.state.style.Pen; pen.Effect == text.Outlined {
		drop -= pen.Offset.Y
	}
	return drop
}

// spreadOnCells puts one gap of whole pixels before, between and after the glyphs, as AGE does, and
// centres ruby that is too long. AGE counts the glyphs by their bytes, in pairs. Later revisions round
// that count up, and follow a narrow glyph with half a gap.
func spreadOnCells(ruby []text.Cluster, base image.Rectangle, later bool) {
	spare, halves := base.Dx(), 0
	for _, c := range ruby {
		spare -= c.Advance
		halves += 2
		if c.Narrow {
			halves--
		}
	}
	if later {
		halves++
	}
	gap := max(spare, 0) / (halves/2 + 1)
	x := base.Min.X + gap + min(spare, 0)/2
	for i := range ruby {
		c := &ruby[i]
		c.At = image.Pt(x, base.Min.Y-c.Face.Size)
		if later && c.Narrow {
			x += c.Advance + gap/2
		} else {
			x += c.Advance + gap
		}
	}
}
