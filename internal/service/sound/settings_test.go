package sound

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHalfTheVolumeIsTenDecibelsLess(t *testing.T) {
	for master, want := range map[Level]float64{10000: -10, 5000: -20} {
		s := DefaultSettings()
		s.Volumes[KindMaster], s.Volumes[KindEffect] = master, 5000
		assert.InDelta(t, want, 20*math.Log10(float64(s.Gain(KindEffect))/float64(Unity)), 0.01)
	}
	assert.Equal(t, Unity, loudness(FullLevel))
	assert.Zero(t, loudness(0))
}

func TestSwitchingMusicStartsItAgain(t *testing.T) {
	s := Service{state: &State{Music: Music{Sound: Sound{Position: 99}}}}
	s.Switch(KindMusic, true)
	assert.EqualValues(t, 99, s.state.Music.Position, "it was on already")
	s.Switch(KindMusic, false)
	assert.Zero(t, s.state.Music.Position)
}
