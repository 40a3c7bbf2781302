package sound

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/program"
)

// VoiceID is a voice's number, below VoiceCount.
type VoiceID int32

// Voice is a channel on which lines are spoken.
type Voice struct {
	Sound    `stored:"sound"`
	Delivery Delivery `stored:"delivery"` // of the line that plays
	Begun    bool     `stored:"begun"`    // it no longer waits for fast-forward to end
	Muted    bool     `stored:"muted"`
	Resume   Timer    `stored:"resume"` // of a background line that has given way

	Next  Requests    `stored:"next"`
	Later DelayedLine `stored:"later"`
}

// Requests are for a voice's next line only.
type Requests struct {
	Mute     bool  `stored:"mute"`
	HasLevel bool  `stored:"hasLevel"`
	Level    Level `stored:"level"` // may be above FullLevel, to make up for a low volume
}

// Delivery says how a line is played.
type Delivery struct {
	Loop bool `stored:"loop"`
	// A line in the background pauses while another voice speaks, and then waits
	// out its delay again. It does not count as speech.
	Background bool              `stored:"background"`
	Delay      components.Millis `stored:"delay"`
	Centred    bool              `stored:"centred"` // it resets the voice's pan
	Unmuted    bool              `stored:"unmuted"` // it drops a request for silence
}

// DelayedLine is a line that waits for its time.
type DelayedLine struct {
	Timer    `stored:"timer"`
	Clip     File     `stored:"clip"`
	Delivery Delivery `stored:"delivery"`
}

// Ducking is the voices' hold on the music's volume.
type Ducking struct {
	On         bool `stored:"on"`
	Disabled   bool `stored:"disabled"`
	MayRecover bool `stored:"mayRecover"` // once the voices have ended
}

// PlayVoice starts a line in place of the voice's last. After an error it has none.
func (s *Service) PlayVoice(id VoiceID, file program.Asset, d Delivery) error {
	c, err := s.load(file)
	s.speak(&s.state.Voices[id], c, d)
	return err
}

// PlayVoiceLater is PlayVoice after the delivery's delay, in place of any line that waits.
func (s *Service) PlayVoiceLater(id VoiceID, file program.Asset, d Delivery) error {
	c, err := s.load(file)
	s.state.Voices[id].Later = DelayedLine{Timer: s.after(d.Delay), Clip: c, Delivery: d}
	return err
}

// ReplayVoice plays a line of the text history. A request for silence waits for the next line.
func (s *Service) ReplayVoice(id VoiceID, file program.Asset, pan Pan) error {
	v := &s.state.Voices[id]
	mute := v.Next.Mute
	err := s.PlayVoice(id, file, Delivery{Unmuted: true})
	v.Next.Mute = mute
	v.Pan = pan
	return err
}

// speak uses up the voice's requests.
func (s *Service) speak(v *Voice, c File, d Delivery) {
	sound := Sound{Clip: c, Level: FullLevel}
	if v.Next.HasLevel {
		sound.Level = v.Next.Level
	}
	if !d.Centred {
		sound.Pan = v.Pan
	}
	if !s.state.Settings.Off[KindVoice] {
		sound.Start(d.Loop)
	}
	*v = Voice{Sound: sound, Delivery: d, Muted: v.Next.Mute && !d.Unmuted, Later: v.Later}
}

// StopVoice leaves a voice nothing but its pan.
func (s *Service) StopVoice(id VoiceID) {
	v := &s.state.Voices[id]
	*v = Voice{Sound: Sound{Pan: v.Pan}}
}

// VoicePlaying reports whether any voice speaks.
func (s *Service) VoicePlaying() bool { return s.state.othersSpeak(-1) }

// Sounds reports whether a voice plays. That is false for a line that waits for fast-forward or
// other voices to end.
func (s *State) Sounds(id VoiceID) bool {
	v := &s.Voices[id]
	return v.Moving() && (v.Begun || !s.FastForward)
}

// Speaks is Sounds for a line that is not in the background.
func (s *State) Speaks(id VoiceID) bool { return s.Sounds(id) && !s.Voices[id].Delivery.Background }

func (s *State) othersSpeak(than VoiceID) bool {
	for id := range VoiceID(VoiceCount) {
		if id != than && s.Speaks(id) {
			return true
		}
	}
	return false
}

func (s *Service) startDueVoices() {
	for i := range s.state.Voices {
		if v := &s.state.Voices[i]; !v.Later.Delivery.Background {
			s.startIfDue(v)
		}
	}
}

func (s *Service) startIfDue(v *Voice) {
	if v.Later.fire(s.clock.Elapsed()) {
		s.speak(v, v.Later.Clip, v.Later.Delivery)
		v.Later = DelayedLine{}
	}
}

// giveWayToSpeech pauses, starts and resumes the lines in the background.
func (s *Service) giveWayToSpeech(held bool) {
	for id := range VoiceID(VoiceCount) {
		v := &s.state.Voices[id]
		switch {
		case s.state.othersSpeak(id):
			s.putOff(v)
		case !held:
			s.startIfDue(v)
			v.Paused = v.Paused && !v.Resume.fire(s.clock.Elapsed())
		}
	}
}

// putOff makes a voice's background lines count their delays from the next tick.
func (s *Service) putOff(v *Voice) {
	next := *s.clock
	next.Tick++
	if d := v.Later.Delivery; d.Background {
		v.Later.Due = next.Elapsed() + int64(d.Delay)
	}
	if d := v.Delivery; d.Background {
		v.Paused = true
		v.Resume = Timer{Set: true, Due: next.Elapsed() + int64(d.Delay)}
	}
}

// beginVoices lets the new lines sound, and lowers or restores the music.
func (s *Service) beginVoices(recovers bool) {
	ducking := &s.state.Ducking
	for id := range VoiceID(VoiceCount) {
		v := &s.state.Voices[id]
		if !v.Begun && s.state.Speaks(id) {
			ducking.On = !ducking.Disabled
		}
		v.Begun = v.Begun || s.state.Sounds(id)
	}
	if ducking.On && (ducking.MayRecover || recovers) && !s.VoicePlaying() {
		*ducking = Ducking{Disabled: ducking.Disabled}
	}
}
