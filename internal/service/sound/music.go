package sound

import (
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
)

// music is the channel of the current track, and its fade.
type music struct {
	channel
	track program.Resource // a track's number as the ID, or a file's name; zero for none

	from, to        int64 // levels
	elapsed, length int64 // frames of the mix
}

// levelAt returns the level so many frames from now.
func (m *music) levelAt(ahead int64) int64 {
	if at := m.elapsed + ahead; at < m.length {
		return m.from + (m.to-m.from)*at/m.length
	}
	return m.to
}

func (m *music) advance(frames int) {
	m.channel.advance(frames)
	if m.elapsed += int64(frames); m.elapsed >= m.length {
		m.completeFade()
	}
}

func (m *music) completeFade() {
	if m.length = 0; m.to == 0 {
		*m = music{}
	}
}

func (p *Player) playMusic(m *vm.Machine) error {
	track := m.Resource(0)
	p.music.completeFade()
	if track == (program.Resource{}) || p.sameTrack(track, p.music.track) {
		return nil
	}
	return p.startMusic(m, track, true)
}

func (p *Player) sameTrack(a, b program.Resource) bool {
	if a.Name == "" || b.Name == "" {
		return a == b
	}
	keyA, errA := p.shelf.files.Key(a)
	keyB, errB := p.shelf.files.Key(b)
	return errA == nil && errB == nil && keyA == keyB
}

func (p *Player) restartMusic(looping bool) vm.Handler {
	return func(m *vm.Machine) error {
		track := m.Resource(0)
		p.music.completeFade()
		if track == (program.Resource{}) {
			track = p.music.track
		}
		return p.startMusic(m, track, looping)
	}
}

func (p *Player) startMusic(m *vm.Machine, track program.Resource, looping bool) error {
	p.music = music{track: track, to: fullLevel}
	file, exists := track, track.Name != ""
	if !exists && track.ID != 0 {
		m.Charge(openSteps)
		file, exists = p.shelf.files.Track(int(track.ID))
	}
	if !exists {
		return nil
	}
	c, err := p.shelf.load(m, file)
	p.music.load(c)
	p.music.start(looping)
	return err
}

func (p *Player) stopMusic(*vm.Machine) error {
	p.music = music{}
	return nil
}

func (p *Player) getMusicTrack(m *vm.Machine) error {
	if p.music.track.Name != "" {
		m.SetInt(0, -1)
	} else {
		m.SetInt(0, p.music.track.ID)
	}
	return nil
}

func (p *Player) fadeMusic(m *vm.Machine) error {
	f := &p.music
	f.completeFade()
	f.from, f.to = f.to, clampLevel(m.Int(0))
	if f.elapsed, f.length = 0, int64(m.Int(1))*Rate/1000; f.length <= 0 {
		f.completeFade()
	}
	return nil
}
