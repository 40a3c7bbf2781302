package sound_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/world/clock"
	"example.com/maid/internal/world/plain"
)

// numberedFiles are sounds by resource id and by track, and count how often they are read.
type numberedFiles struct{ reads int }

var numbered = [][]byte{
	nil, gametest.OggTone, gametest.Tone(700, 300), steady(900, 20),
	slices.Concat(gametest.OggTone, gametest.OggTone[:len(gametest.OggTone)-4], []byte("torn")),
}

func (f *numberedFiles) Read(r program.Asset) ([]byte, error) {
	f.reads++
	return numbered[r.ID], nil
}
func (*numberedFiles) Key(r program.Asset) (string, error) { return r.String(), nil }
func (*numberedFiles) Name(r program.Asset) string         { return r.String() }
func (*numberedFiles) Setting(string) string               { return "" }
func (*numberedFiles) Track(n int) (program.Asset, bool) {
	return program.Asset{ID: int32(n)}, n < len(numbered)
}

// run is a service with all that it needs.
type run struct {
	state    sound.State
	clock    clock.Clock
	service  *sound.Service
	mixer    *sound.Mixer
	warnings []string
}

func newRun() *run {
	files := &numberedFiles{}
	clips := sound.NewLibrary(files)
	r := &run{clock: clock.Clock{FPS: 70}, mixer: sound.NewMixer()}
	r.service = sound.New(&r.state, &r.clock, clips, sound.Config{
		Catalog: files,
		Warn:    func(warning string) { r.warnings = append(r.warnings, warning) },
	})
	return r
}

// restored returns a fresh run that has the state of this one.
func (r *run) restored(t *testing.T) *run {
	fresh := newRun()
	fresh.state = plain.Clone(&r.state)
	fresh.clock = r.clock
	fresh.warnings = r.warnings
	require.NoError(t, fresh.state.Check())
	return fresh
}

// tick does what the seed and the tick's number choose.
func (r *run) tick(seed uint64, mixing bool) (samples []sound.Sample) {
	random := rand.New(rand.NewPCG(seed, uint64(r.clock.Tick)))
	r.service.Begin()
	r.act(random)
	r.service.StartDue(sound.Moment{FastForward: r.clock.Tick%50 > 44, Held: random.IntN(9) == 0})
	length := sound.TickLength(&r.clock)
	if mixing {
		r.mixer.Start(length)
		r.service.AddTo(r.mixer)
		samples = r.mixer.Finish()
	}
	r.service.Advance(length)
	r.clock.Tick++
	return samples
}

// act makes one call or none. Resource 0 is no sound, and its error is passed over.
func (r *run) act(random *rand.Rand) {
	file := program.Asset{ID: random.Int32N(int32(len(numbered)))}
	channel, voice := sound.Channel(random.IntN(3)), sound.VoiceID(random.IntN(sound.VoiceCount))
	delay, loop := components.Millis(random.IntN(300)), random.IntN(3) == 0
	level := sound.Level(random.IntN(3) * 5000)
	s := r.service
	switch random.IntN(40) {
	case 0:
		_ = s.PlayMusic(file, loop)
	case 1:
		s.CueMusic(file)
	case 2:
		_ = s.FadeMusic(level, delay, sound.FadeStart(random.IntN(3)))
	case 3:
		_ = s.LoadEffect(channel, file)
		s.PlayEffectLater(channel, loop, delay)
	case 4:
		s.PlayEffect(channel, loop)
	case 5:
		_ = s.PlayVoice(voice, file, sound.Delivery{})
	case 6:
		_ = s.PlayVoiceLater(voice, file, sound.Delivery{Loop: loop, Background: loop, Delay: delay})
	case 7:
		r.state.Voices[voice].Pan = sound.Pan(level/10 - 500)
	case 8:
		r.state.Voices[voice].Next = sound.Requests{Mute: loop, HasLevel: true, Level: level}
	}
}

func TestARunThatIsCutOrMixedLateSoundsTheSame(t *testing.T) {
	require.NoError(t, plain.Check(reflect.TypeFor[sound.State]()))
	audible, warnings := 0, 0
	for seed := range uint64(8) {
		whole, cut, late := newRun(), newRun(), newRun()
		random := rand.New(rand.NewPCG(seed, 0))
		for tick := range 300 {
			switch random.IntN(20) {
			case 0:
				cut = cut.restored(t)
			case 1:
				cut.mixer = sound.NewMixer()
			}
			want, listening := whole.tick(seed, true), tick%100 > 70
			require.True(t, slices.Equal(want, cut.tick(seed, true)), "seed %d, tick %d", seed, tick)
			got := late.tick(seed, listening)
			require.Equal(t, listening, slices.Equal(want, got), "seed %d, tick %d", seed, tick)
			if want[1] != (sound.Sample{}) {
				audible++
			}
		}
		assert.Equal(t, whole.warnings, cut.warnings)
		assert.LessOrEqual(t, len(whole.warnings), 1, "one file is damaged")
		warnings += len(whole.warnings)
	}
	assert.Greater(t, audible, 1500)
	assert.Positive(t, warnings)
}

func TestTheStateSurvivesAsBytes(t *testing.T) {
	r := newRun()
	for range 300 {
		r.tick(1, false)
	}
	r.state.Damaged = map[program.Asset]bool{{Name: "a.ogg", From: "b.maid"}: true}
	data, err := plain.Hold(reflect.ValueOf(&r.state).Elem()).MarshalCBOR()
	require.NoError(t, err)
	var stored plain.Value
	require.NoError(t, stored.UnmarshalCBOR(data))
	back, err := stored.As(reflect.TypeFor[sound.State]())
	require.NoError(t, err)
	assert.Equal(t, r.state, back.Interface())
}

func TestCheckRefusesAnImpossiblePosition(t *testing.T) {
	for _, position := range []int64{-1, 1 << 62} {
		var state sound.State
		state.Voices[2].Position = position
		assert.Error(t, state.Check())
	}
}

func TestAMixerTakesAnySoundsWithNoScript(t *testing.T) {
	files := &numberedFiles{}
	clips := sound.NewLibrary(files)
	c, _, err := clips.Load(program.Asset{ID: 3})
	require.NoError(t, err)
	sounds := []sound.Sound{
		{Clip: c, Playing: true, Loop: true, Level: sound.FullLevel, Position: 1e9},
		{Clip: c, Playing: true, Loop: true, Level: sound.FullLevel / 2, Pan: -sound.MaxPan},
		{Clip: c, Playing: true, Paused: true, Level: sound.FullLevel},
	}
	mixer, other := sound.NewMixer(), []sound.Sample{{20, 2}}
	var first sound.Sample
	allocations := testing.AllocsPerRun(1, func() {
		for range 5 {
			mixer.Start(500)
			for i := range sounds {
				err = mixer.Add(clips, &sounds[i], sound.Unity)
				sounds[i].Advance(500)
			}
			mixer.AddSamples(other, sound.Unity/2)
			first = mixer.Finish()[0]
		}
	})
	require.NoError(t, err)
	assert.Equal(t, sound.Sample{900 + 450 + 10, 900 + 1}, first)
	assert.Equal(t, 1, files.reads)
	assert.Zero(t, allocations)
}
