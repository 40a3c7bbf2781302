package systems

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/world"
)

// inkOf returns the alphas of the picture that an object shows.
func inkOf(t *testing.T, w *ecs.World, h components.Handle) (alphas []byte) {
	shown, visible := w.Surface.Get(h)
	require.True(t, visible)
	core := world.Behind(w)
	laidOut, err := core.LayOut(core.Labels.Labels[shown.Slot].Text)
	require.NoError(t, err)
	m := image.NewNRGBA(image.Rect(0, 0, int(shown.Source.W), int(shown.Source.H)))
	laidOut.Paint(m)
	for i := 3; i < len(m.Pix); i += 4 {
		alphas = append(alphas, m.Pix[i])
	}
	return alphas
}

func TestATextBecomesItsObjectsPictureAndIsLaidOutOnce(t *testing.T) {
	w, system, text := newWorld(t, ecs.Config{}), new(Text), components.Text{String: "Hi"}
	w.Text.Set(1, text)
	tick(t, w, 0, system)
	size, err := w.Measure(text)
	require.NoError(t, err)
	shown, _ := w.Surface.Get(1)
	assert.EqualValues(t, []int{size.X, size.Y}, []int{int(shown.Source.W), int(shown.Source.H)})
	assert.False(t, shown.Slot.Valid(), "a script cannot name the slot")
	assert.Contains(t, inkOf(t, w, 1), byte(255))

	world.Behind(w).ClearDrawn()
	w.Text.Set(1, text)
	w.Transform.Edit(1).X++
	tick(t, w, 1, system)
	assert.False(t, world.Behind(w).Changes.Relabelled)
}

func TestATextThatGoesGivesUpItsPictureAndItsLabel(t *testing.T) {
	w, system := newWorld(t, ecs.Config{}), new(Text)
	w.Text.Set(1, components.Text{String: "W"})
	w.Text.Set(2, components.Text{String: "i"})
	tick(t, w, 0, system)
	w.Text.Remove(1)
	w.Text.Set(3, components.Text{String: "i"})
	tick(t, w, 1, system)
	assert.False(t, w.Surface.Has(1))
	assert.Len(t, world.Behind(w).Labels.Labels, 2)
	assert.Equal(t, inkOf(t, w, 2), inkOf(t, w, 3))
}

func TestTextsFollowSwapsAndClones(t *testing.T) {
	w, system := newWorld(t, ecs.Config{}), new(Text)
	w.Text.Set(1, components.Text{String: "a"})
	w.Text.Set(2, components.Text{String: "b"})
	tick(t, w, 0, system)
	a, b := inkOf(t, w, 1), inkOf(t, w, 2)
	w.Swap(1, 2)
	w.Clone(1, 3)
	w.Text.Edit(1).String = "a"
	restacked := w.Restack(2, 0)
	tick(t, w, 1, system)
	assert.Equal(t, [][]byte{a, a, b}, [][]byte{inkOf(t, w, 1), inkOf(t, w, restacked), inkOf(t, w, 3)})
	assert.Len(t, world.Behind(w).Labels.Labels, 3)
}

func TestMoreChangedTextsThanALogHoldsAreAllLaidOut(t *testing.T) {
	w, system := newWorld(t, ecs.Config{}), new(Text)
	count := world.Room(0) + 1
	for range count {
		w.Spawn(0, components.Text{String: "a", Size: 8})
	}
	tick(t, w, 0, system)
	cells := map[components.Surface]bool{}
	ecs.Each(w, func(_ components.Handle, shown *components.Surface) { cells[*shown] = true })
	assert.Len(t, cells, count)
}

func TestTextWarnsOnceOfACharacterAndFailsOnAFont(t *testing.T) {
	w, system := newWorld(t, ecs.Config{}), new(Text)
	var warnings []string
	world.Behind(w).Host.Warn = func(message string) { warnings = append(warnings, message) }
	w.Text.Set(1, components.Text{String: "\U00013000"})
	w.Text.Set(2, components.Text{String: "a\U00013000"})
	tick(t, w, 0, system)
	assert.Len(t, warnings, 1)
	w.Text.Edit(2).Font = "none.ttf"
	assert.ErrorContains(t, system.Update(w), "the text of object 2")
}

func TestATextTakesMarkupAndFailsOnABadForm(t *testing.T) {
	w, system := newWorld(t, ecs.Config{}), new(Text)
	w.Text.Set(1, components.Text{String: "{b}Hi{/b}{br}{{you}}", Markup: true})
	w.Text.Set(2, components.Text{String: "Hi\n{you}"})
	w.Text.Set(3, components.Text{String: "Hi{br}{{you}}", Markup: true})
	tick(t, w, 0, system)
	assert.Equal(t, inkOf(t, w, 2), inkOf(t, w, 3))
	assert.NotEqual(t, inkOf(t, w, 2), inkOf(t, w, 1))

	w.Text.Edit(2).Markup = true
	assert.ErrorContains(t, system.Update(w), "the text of object 2: {you} is no markup")
}
