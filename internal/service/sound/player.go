// Package sound plays a script's music, effects and voices into one stereo mix.
//
// The mix runs on the tick clock, not on a device's, so a script gets the same
// answers about sound in a window as headless, mixed or not. Files are Ogg
// Vorbis or WAVE, and are decoded as they play.
package sound

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/maid/internal/script/program"
)

// Files is where sounds come from.
type Files interface {
	Read(program.Resource) ([]byte, error)
	Key(program.Resource) (string, error) // the same for all names of a file
	Name(program.Resource) string         // for messages
	Track(n int) (program.Resource, bool)
	Setting(key string) string // of the catalog
}

// Config sets up a Player.
type Config struct {
	FPS  int          // ticks a second; 0 is 60
	Mix  bool         // Tick returns samples; otherwise nothing is decoded
	Warn func(string) // is told of damage that only decoding finds; may be nil

}

// Moment is what the rest of the engine is doing in a tick.
type Moment struct {
	FastForward bool // new voices wait until it is over
	Held        bool // a statement block is open, so delayed sounds wait
}

// The channels that scripts name by number.
const (
	effectChannels = 10
	musicChannel   = 11
	voiceChannel   = 12
	voiceCount     = 3
)

// Player is the sound of one run. Restarting the game leaves it playing.
type Player struct {
	config Config
	shelf  shelf
	tick   int64

	music       music
	lastLooped  bool // the last start of music
	groups      [][]program.Resource
	effects     [effectChannels]effect
	voices      [voiceCount]voice
	ducking     ducking
	fastForward bool // as of the last tick
	volumes     volumes

	sum    []wideFrame
	frames []Frame
}

// NewPlayer returns a silent player at tick 0.
func NewPlayer(files Files, config Config) *Player {
	config.FPS = cmp.Or(config.FPS, 60)
	return &Player{config: config, shelf: shelf{files: files}, volumes: newVolumes()}
}

// VoicePlaying reports whether a voice is speaking.
func (p *Player) VoicePlaying() bool { return p.anySpeaks(p.voices[:]) }

// now returns this tick's time in milliseconds.
func (p *Player) now() int64 { return p.tick * 1000 / int64(p.config.FPS) }

// StartMixing makes Tick return samples from now on.
func (p *Player) StartMixing() { p.config.Mix = true }

// frameAt returns the frame of the mix at which a tick starts.
func (p *Player) frameAt(tick int64) int64 { return tick * Rate / int64(p.config.FPS) }

// Tick lets one tick's time go by, after the script has run in it. If the player
// mixes, it returns that time's sound, which is good until the next call.
func (p *Player) Tick(moment Moment) []Frame {
	if !moment.Held {
		p.startDelayed()
	}
	p.beginVoices(moment)

	length := int(p.frameAt(p.tick+1) - p.frameAt(p.tick))
	if p.config.Mix {
		p.mix(length)
	}
	p.music.advance(length)
	for i := range p.voices {
		p.voices[i].advance(length)
	}
	for i := range p.effects {
		p.effects[i].advance(length)
	}
	p.tick++
	return p.frames
}

// timer is a start that waits for its time. The zero value waits for nothing.
type timer struct {
	set bool
	due int64
}

func (p *Player) after(ms int32) timer { return timer{true, p.now() + int64(ms)} }

// fire reports, only once, that the time has come.
func (t *timer) fire(now int64) bool {
	fired := t.set && now >= t.due
	t.set = t.set && !fired
	return fired
}

func (p *Player) startDelayed() {
	for i := range p.effects {
		if e := &p.effects[i]; e.timer.fire(p.now()) {
			p.startEffect(e, e.loopLater)
		}
	}
	for i := range p.voices {
		if v := &p.voices[i]; !v.later.background && v.timer.fire(p.now()) {
			p.speak(v, v.later)
		}
	}
}

func (p *Player) mix(length int) {
	p.sum = slices.Grow(p.sum[:0], length)[:length]
	clear(p.sum)

	musicGain := p.volumes.gain(musicKind)
	if p.ducking.on {
		musicGain /= 2
	}
	if !p.music.paused {
		p.add(&p.music.channel, 0, func(i int) int64 { return musicGain * p.music.levelAt(int64(i)) / fullLevel })
	}
	for i := range p.effects {
		p.addSteady(&p.effects[i].channel, effectKind)
	}
	for i := range p.voices {
		if v := &p.voices[i]; p.sounds(v) {
			gain := min(unity, p.volumes.gain(voiceKind)*v.gain()/fullLevel)
			p.add(&v.channel, v.pan, func(int) int64 { return gain })
		}
	}

	p.frames = p.frames[:0]
	for _, wide := range p.sum {
		p.frames = append(p.frames, Frame{saturate(wide[0]), saturate(wide[1])})
	}
}

func (p *Player) addSteady(c *channel, k kind) {
	gain := p.volumes.gain(k)
	p.add(c, 0, func(int) int64 { return gain })
}

func (p *Player) add(c *channel, pan int32, gain func(i int) int64) {
	if err := c.mixInto(p.sum, pan, gain); err != nil && p.config.Warn != nil {
		p.config.Warn(fmt.Sprintf("%s: the rest of the sound is silent: %v", c.clip.name, err))
	}
}

func saturate(sample int32) int16 { return int16(max(math.MinInt16, min(math.MaxInt16, sample))) }
