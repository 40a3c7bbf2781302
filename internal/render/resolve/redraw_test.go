package resolve

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWhatATickRedraws(t *testing.T) {
	for name, c := range map[string]struct {
		facts
		want redraw
	}{
		"in a statement block":      {facts{due: true, covered: true}, redrawNothing},
		"in a sweep":                {facts{drawing: DrawNothing, open: true, due: true}, redrawNothing},
		"nothing has changed":       {facts{open: true, covered: true, current: true}, redrawNothing},
		"a change, under a cover":   {facts{open: true, due: true, covered: true}, redrawDamage},
		"a change, over the last":   {facts{open: true, due: true}, redrawAll},
		"a change, while seeking":   {facts{drawing: DrawSurfaces, open: true, due: true}, redrawLater},
		"no change, while seeking":  {facts{drawing: DrawSurfaces, open: true}, redrawNothing},
		"timing a change":           {facts{drawing: DrawAll, open: true, due: true, covered: true}, redrawAll},
		"timing a still frame":      {facts{drawing: DrawAll, open: true, covered: true, current: true}, redrawAll},
		"timing would blend twice":  {facts{drawing: DrawAll, open: true}, redrawNothing},
		"timing would wipe a range": {facts{drawing: DrawAll, open: true, covered: true}, redrawNothing},
	} {
		assert.Equal(t, c.want, redrawFor(c.facts), name)
	}
}
