package dialogue_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/testkit/scenetest"
)

// busy keeps a loop, fades, a block, a hotspot, the history, a name and read text in play.
const busy = `string $name;set-message-glyph-delay 20;set-message-fade 300;set-read-message-skip 1;` +
	`define-adv-text-layout 2 60 30 0 0;set-text-loop 2 1 50;text 2 "ab";set-text-alignment 1 1 40;` +
	`register-hotspot-callbacks 0 0 9 9 -1 -1 hit;arm-hotspot-wait;` +
	`again:;page 0;begin-text-block;display-furigana 0 "灯" "ひ";text 0 "ก";end-text-block;pause 0;` +
	`edit-fullwidth-string-dialog $name "x";text 0 $name;jmp again;` +
	`hit:;redraw-retained-text-group 1 0 2 0xff00 0;text 9 "hit";ret`

func TestARunGoesOnAlikeFromEveryTicksSnapshot(t *testing.T) {
	start := func() *scenetest.Scene {
		s := scenetest.Start(t, "screen 120 80;"+busy, nil, runner.Config{})
		s.Attend()
		return s
	}
	events := map[int][]components.Event{
		16: components.Click(2, 2),
		19: enter,
		21: {{Kind: components.TextInput, Rune: 'y'}},
		23: enter,
	}
	whole, cut := start(), start()
	var said, warned int
	for tick := range 32 {
		require.Equal(t, whole.Tick(events[tick]...).Hash(), cut.Tick(events[tick]...).Hash(), "tick %d", tick)
		require.Equal(t, whole.Pages(), cut.Pages())
		require.Equal(t, whole.Desktop(), cut.Desktop())
		said += len(bytes.Fields([]byte(cut.Said())))
		warned += len(cut.Warnings)

		taken, err := cut.Snapshot()
		require.NoError(t, err)
		file, err := taken.Encode()
		require.NoError(t, err)
		read, err := snapshot.Decode(bytes.NewReader(file))
		require.NoError(t, err)
		cut = start()
		require.NoError(t, cut.Restore(read))
	}
	assert.Equal(t, "ab 灯 ก hit y 灯 ก", whole.Said())
	assert.Equal(t, 7, said)
	assert.Equal(t, 1, warned, "of the lacking character")
}
