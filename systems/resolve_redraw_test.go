package systems

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/internal/world"
)

func TestWhatATickRedraws(t *testing.T) {
	for name, c := range map[string]struct {
		facts
		want redraw
	}{
		"nothing has changed":       {facts{covered: true, current: true}, redrawNothing},
		"a change, under a cover":   {facts{due: true, covered: true}, redrawDamage},
		"a change, over the last":   {facts{due: true}, redrawAll},
		"a change, while seeking":   {facts{omit: world.OmitCanvas, due: true}, redrawLater},
		"no change, while seeking":  {facts{omit: world.OmitCanvas}, redrawNothing},
		"timing a change":           {facts{omit: world.OmitNothing, due: true, covered: true}, redrawAll},
		"timing a still frame":      {facts{omit: world.OmitNothing, covered: true, current: true}, redrawAll},
		"timing would blend twice":  {facts{omit: world.OmitNothing}, redrawNothing},
		"timing would wipe a range": {facts{omit: world.OmitNothing, covered: true}, redrawNothing},
	} {
		assert.Equal(t, c.want, redrawFor(c.facts), name)
	}
}
