package dialogue

import (
	"cmp"
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/asset/markup"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/service"
)

// admit charges for setting a string, and returns as many of its words as may be set.
func (s *Service) admit(by service.Caller, str string, face text.Face) string {
	s.charset = cmp.Or(by.Charset, charset.CP932)
	str = markup.Unmarked(str)
	count := 0
	for i := range str {
		if count == maxGlyphs {
			str = str[:i]
			break
		}
		count++
	}
	const glyphSteps = 64
	if !by.Pay(int64(count) * int64(glyphSteps+face.Size*face.Size/8)) {
		return ""
	}
	return str
}

// place lays out a string, and reports whether all of it fits. The clusters
// last until the next call.
func (s *Service) place(by service.Caller, flow *text.Flow, str string, face text.Face) (_ []text.Cluster, whole bool) {
	str = s.admit(by, str, face)
	s.clusters, whole = s.typesetter.Place(s.clusters[:0], flow, str, face, s.state.style.pitch())
	return s.clusters, whole
}

// placeLine is place without bounds.
func (s *Service) placeLine(by service.Caller, at image.Point, str string, face text.Face) []text.Cluster {
	flow := text.Flow{Cursor: at, Margin: at.X, Bound: image.Pt(text.Unbounded, text.Unbounded)}
	clusters, _ := s.place(by, &flow, str, face)
	return clusters
}

// reading returns the clusters of some ruby, which have no places yet.
func (s *Service) reading(by service.Caller, ruby string, face text.Face) []text.Cluster {
	if ruby == "" {
		return nil
	}
	return s.typesetter.Reading(s.admit(by, ruby, face), face)
}

// paint paints clusters of one face on a surface.
func (s *Service) paint(by service.Caller, slot components.Slot, pen text.Pen, clusters []text.Cluster) error {
	if len(clusters) == 0 || s.omitsText() {
		return nil
	}
	s.warnOfLacking(by, clusters)
	size := clusters[0].Face.Size
	if !by.Pay(int64(len(clusters)) * int64(size*size*(pen.Passes()+1)/2)) {
		return nil
	}
	pen.Dim = hasLaterGlyphs(by)
	return s.core.Surfaces.Paint(slot, func(dst *image.NRGBA) { s.typesetter.Paint(dst, pen, clusters...) })
}

// warnOfLacking warns once in a run of each character that no font has.
func (s *Service) warnOfLacking(by service.Caller, clusters []text.Cluster) {
	for i := range clusters {
		c := &clusters[i]
		if !c.Missing || s.state.lacking[c.Char()] {
			continue
		}
		if s.state.lacking == nil {
			s.state.lacking = map[rune]bool{}
		}
		s.state.lacking[c.Char()] = true
		by.Warnf("%s", s.typesetter.Lacks(c.Char(), text.Face{}))
	}
}
