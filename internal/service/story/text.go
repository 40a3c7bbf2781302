package story

import (
	"cmp"
	"image"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/dialogue"
)

// TextSize returns the size of text that suits a canvas.
func TextSize(canvas image.Point) int {
	side := min(canvas.Y, canvas.X*3/4)
	return max(1, min((side+150)/30, side/6, text.MaxSize))
}

// TakeStyle sets the script's style aside, and starts a plain one in a font. No name is the run's.
func (s *Service) TakeStyle(font program.Asset) error {
	d := s.config.Dialogue
	read := func() ([]byte, error) { return s.config.Read(font) }
	if err := s.typesetter.Load(font.Name, font.Name, read); err != nil {
		return err
	}
	s.state.Font = cmp.Or(font.Name, s.state.Font)
	if !s.state.hasStyle {
		s.state.hasStyle, s.state.ownStyle = true, d.Style()
	}
	d.SetStyle(dialogue.Style{Font: font.Name})
	return nil
}

// ReturnStyle gives the script its own style again.
func (s *Service) ReturnStyle() {
	if s.state.hasStyle {
		s.config.Dialogue.SetStyle(s.state.ownStyle)
		s.state.hasStyle, s.state.ownStyle = false, dialogue.Style{}
	}
}

// Cut is the start of a text that fits a box, and what is left.
type Cut struct {
	Head, Rest   string
	Width, Lines int // of the head
	Measured     int // bytes
}

// Cut takes from a text as much as fits some lines of a width.
func (s *Service) Cut(whole string, face text.Face, width, lines int) Cut {
	if s.omitsText() {
		return Cut{Head: whole, Lines: 1}
	}
	// Only as much is measured as could fit, so that a long text costs no more than its pages.
	const thinnest = 8 // characters to the em
	width, lines = min(max(width, 1), program.MaxSide), min(max(lines, 1), program.MaxSide)
	end := min(len(whole), (lines+1)*(thinnest*width/face.Size+thinnest)*utf8.UTFMax)
	for end < len(whole) && !utf8.RuneStart(whole[end]) {
		end++
	}
	broken := s.typesetter.Wrap(whole[:end], face, width)
	c := Cut{Lines: min(lines, len(broken)), Measured: end}
	c.Head = strings.TrimRightFunc(strings.Join(broken[:c.Lines], ""), unicode.IsSpace)
	c.Rest = strings.TrimLeftFunc(strings.Join(broken[c.Lines:], "")+whole[end:], unicode.IsSpace)
	for _, line := range broken[:c.Lines] {
		c.Width = max(c.Width, s.typesetter.Width(line, face))
	}
	return c
}
