package engine_test

import (
	"bytes"
	"fmt"
	"image"
	"log"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/engine"
)

func ExampleEngine_Snapshot() {
	e, err := engine.New(engine.Config{})
	if err != nil {
		log.Fatal(err)
	}
	type Score struct{ Points int }
	score := ecs.Resource[Score](e.World())
	score.Points = 10

	checkpoint, err := e.Snapshot()
	if err != nil {
		log.Fatal(err)
	}
	score.Points = 0
	if err := e.Restore(checkpoint); err != nil {
		log.Fatal(err)
	}
	fmt.Println(score.Points, checkpoint.Ticks())
	// Output: 10 0
}

func ExampleSnapshot_MarshalBinary() {
	e, err := engine.New(engine.Config{})
	if err != nil {
		log.Fatal(err)
	}
	saved, err := e.Snapshot()
	if err != nil {
		log.Fatal(err)
	}
	file, err := saved.MarshalBinary()
	if err != nil {
		log.Fatal(err)
	}
	var loaded engine.Snapshot
	fmt.Println(loaded.UnmarshalBinary(file))
	fmt.Println(loaded.UnmarshalBinary(file[:50]))
	// Output:
	// <nil>
	// the snapshot is damaged or cut short: its checksum does not match
}

type trail struct {
	name   string
	points []image.Point
}

type dice struct {
	state uint32
	rolls map[uint32]int
}

// wander depends on the order of batches, and makes, changes and erases objects.
func wander(w *ecs.World) {
	d, trails := ecs.Resource[dice](w), ecs.ColumnOf[trail](w)
	roll := func(sides uint32) uint32 {
		d.state = d.state*1664525 + 1013904223
		d.rolls[sides]++
		return d.state >> 8 % sides
	}
	for _, h := range batchOrder(w) {
		past, _ := trails.Get(h)
		at := image.Pt(int(roll(60)), int(roll(60)))
		switch roll(9) {
		case 0:
			w.Erase(h)
		case 1:
			w.Fade.Set(h, components.Fade{Timing: components.Timing{Duration: 50}, To: components.ARGB(d.state)})
		case 2:
			trails.Set(h, trail{past.name + ".", append(past.points, at)})
		default:
			w.Draw(h, whiteBox, float32(at.X+len(past.points)), float32(at.Y+len(past.name)))
		}
	}
	w.Draw(components.Handle(roll(99)), whiteBox, 0, 0)
}

func wanderers(t *testing.T, rules components.Rules, workers int) *engine.Engine {
	e, w := boxWorld(t, engine.Config{Size: image.Pt(80, 80), Rules: &rules, Workers: workers})
	ecs.Resource[dice](w).rolls = map[uint32]int{}
	ecs.ColumnOf[trail](w)
	drawBoxes(w, 600)
	e.AddSystem("wander", always(wander))
	return e
}

func bytesOf(t *testing.T, e *engine.Engine) []byte {
	s, err := e.Snapshot()
	require.NoError(t, err)
	file, err := s.MarshalBinary()
	require.NoError(t, err)
	return file
}

func restoreBytes(e *engine.Engine, file []byte) error {
	var s engine.Snapshot
	if err := s.UnmarshalBinary(file); err != nil {
		return err
	}
	return e.Restore(&s)
}

func TestAProgramsOwnStateSurvivesBeingCut(t *testing.T) {
	for _, rules := range []components.Rules{components.SceneRules, components.AGERules} {
		whole, cut := wanderers(t, rules, 1), wanderers(t, rules, 1)
		for tick := range 25 {
			fresh := wanderers(t, rules, 1+tick%3)
			require.NoError(t, restoreBytes(fresh, bytesOf(t, cut)))
			cut = fresh
			stepTimes(t, whole, 1)
			stepTimes(t, cut, 1)
			require.Equal(t, whole.Hash(), cut.Hash(), "tick %d", tick)
		}
		assert.Equal(t, ecs.Resource[dice](whole.World()), ecs.Resource[dice](cut.World()))
	}
}

func TestWhatCannotBeStoredIsNamed(t *testing.T) {
	type callback struct{ run func() }
	e, w := boxWorld(t, engine.Config{})
	ecs.ColumnOf[callback](w).Set(1, callback{run: func() {}})
	_, err := e.Snapshot()
	assert.ErrorContains(t, err, "engine_test.callback cannot be stored")

	w.Erase(1)
	ecs.Resource[*int](w)
	_, err = e.Snapshot()
	assert.ErrorContains(t, err, "*int cannot be stored")
}

func TestASnapshotThatDoesNotFitIsRefusedWithTheCause(t *testing.T) {
	files := fstest.MapFS{"a.maid": {Data: []byte("sleep 100")}, "b.maid": {Data: []byte("sleep 200")}}
	open := func(name string, c engine.Config) *engine.Engine {
		e, err := engine.OpenFS(files, name, c)
		require.NoError(t, err)
		stepTimes(t, e, 2)
		return e
	}
	file := bytesOf(t, open("a.maid", engine.Config{}))
	bare, _ := boxWorld(t, engine.Config{})
	for want, e := range map[string]*engine.Engine{
		"from another script":   open("b.maid", engine.Config{}),
		"canvas is 800x600":     open("a.maid", engine.Config{Size: image.Pt(9, 9)}),
		"60 frames a second":    open("a.maid", engine.Config{FPS: 30}),
		"under the scene rules": open("a.maid", engine.Config{Rules: new(components.AGERules)}),
		"this run has none":     bare,
	} {
		before := bytesOf(t, e)
		assert.ErrorContains(t, restoreBytes(e, file), want)
		assert.Equal(t, before, bytesOf(t, e), want)
	}
	assert.ErrorContains(t, bare.Restore(nil), "empty")
}

func TestADamagedOrNewerSnapshotIsRefusedWithTheCause(t *testing.T) {
	e, _ := boxWorld(t, engine.Config{Size: image.Pt(2, 2)})
	file := bytesOf(t, e)
	assert.ErrorContains(t, restoreBytes(e, nil), "the file is empty")
	assert.ErrorContains(t, restoreBytes(e, []byte("\x89PNG\r\n")), "not a snapshot")
	assert.ErrorContains(t, restoreBytes(e, bytes.Replace(file, []byte(" 2\n"), []byte(" 3\n"), 1)), "newer maid")
	for at := range file {
		flipped := slices.Clone(file)
		flipped[at] ^= 4
		require.Error(t, restoreBytes(e, flipped), at)
		require.Error(t, restoreBytes(e, file[:at]), at)
	}
}

func TestRestoringRevivesAFailedRun(t *testing.T) {
	e, _ := boxWorld(t, engine.Config{})
	start, err := e.Snapshot()
	require.NoError(t, err)
	e.AddSystem("hasty", ecs.SystemFunc(func(*ecs.World) error {
		if e.Ticks() != 1 {
			return nil
		}
		early, err := e.Snapshot()
		require.NoError(t, err)
		return e.Restore(early)
	}))
	stepTimes(t, e, 1)
	require.ErrorContains(t, e.Step(), "filled when its tick ends")
	require.NoError(t, e.Restore(start))
	assert.NoError(t, e.Step())
}
