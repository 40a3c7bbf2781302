package dialogue

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCheckRefusesIndexesThatLeadNowhere(t *testing.T) {
	for name, damage := range map[string]func(*State){
		"shown":   func(s *State) { s.layouts[1].shown = 1 },
		"row":     func(s *State) { s.layouts[1].glyphs = []glyph{{row: 3}} },
		"number":  func(s *State) { s.layouts[1].number = 2000 },
		"slot":    func(s *State) { s.layouts[1].lines.part.Slot = -1 },
		"size":    func(s *State) { s.style.Size = 1 << 20 },
		"hotspot": func(s *State) { s.hotspots.hovered = 0 },
	} {
		s := State{style: defaultStyle(), hotspots: hotspots{hovered: noHotspot}}
		for n := range s.layouts {
			s.layouts[n].number = Layout(n)
		}
		require.NoError(t, s.Check())
		damage(&s)
		assert.Error(t, s.Check(), name)
	}
}
