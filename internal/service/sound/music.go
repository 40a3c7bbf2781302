package sound

import (
	"slices"

	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
)

// music is the channel of the current track, and its fade.
type music struct {
	channel
	track  program.Resource // a track's number as the ID, or a file's name; zero for none
	cued   bool             // the track has not been started
	paused bool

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
	if !m.paused {
		m.channel.advance(frames)
	}
	m.elapsed += int64(frames)
	if m.elapsed >= m.length {
		m.completeFade()
	}
}

func (m *music) completeFade() {
	if m.length > 0 && m.to == 0 {
		*m = music{}
	}
	m.length = 0
}

func (p *Player) playMusic(m *vm.Machine) error {
	track := m.Resource(0)
	p.music.completeFade()
	stands := !p.music.cued && (p.lastLooped || !isGameSince(m, firstLoopCheck))
	if track == (program.Resource{}) || stands && p.sameTrack(track, p.music.track) {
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
	p.lastLooped = looping
	file, exists := track, track.Name != ""
	if !exists && track.ID != 0 {
		m.Charge(openSteps)
		file, exists = p.trackFile(track.ID)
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

func (p *Player) setMusicTrack(m *vm.Machine) {
	track := m.Resource(0)
	p.music.completeFade()
	p.music.cued = p.music.cued || !p.music.playing() || !p.sameTrack(track, p.music.track)
	p.music.track = track
}

func (p *Player) fadeMusic(m *vm.Machine) (err error) {
	f := &p.music
	from := f.to
	setting := p.shelf.files.Setting("TRANSFERMUSICVOLUME")
	switch {
	case f.length == 0 || !isGameSince(m, firstFadeSetting) || setting == "2":
		f.completeFade()
	case setting == "1":
		from = f.levelAt(0)
	default:
		from = f.from
	}
	to := clampLevel(m.Int(0))
	later := isGameSince(m, firstForgettingFade)
	switch {
	case to == 0 && later:
		f.track = program.Resource{}
	case to > 0 && f.track != (program.Resource{}) && (f.cued || later && !f.playing()):
		from = 0
		err = p.startMusic(m, f.track, p.lastLooped)
	}
	f.from, f.to = from, to
	f.elapsed, f.length = 0, max(0, int64(m.Int(1))*Rate/1000)
	if f.length == 0 && to == 0 {
		*f = music{}
	}
	return err
}

// A track's number holds its group in the top byte, and its entry below that.
const (
	groupShift = 24
	maxGroups  = 255
	maxEntries = 1<<groupShift - 1
)

func (p *Player) trackFile(track int32) (program.Resource, bool) {
	group, entry := int(uint32(track)>>groupShift), int(track&maxEntries)
	if group == 0 {
		return p.shelf.files.Track(entry)
	}
	if group > len(p.groups) || entry == 0 || entry > len(p.groups[group-1]) {
		return program.Resource{}, false
	}
	file := p.groups[group-1][entry-1]
	return file, file != program.Resource{}
}

func (p *Player) resetGroup(group int32) int32 {
	switch {
	case group < 1 || group > maxGroups:
		return -1
	case int(group) <= len(p.groups):
		p.groups[group-1] = nil
		return 0
	}
	p.groups = append(p.groups, make([][]program.Resource, int(group)-len(p.groups))...)
	return group - 1
}

func (p *Player) addToGroup(m *vm.Machine, group int32, file program.Resource) int32 {
	if group < 1 || int(group) > len(p.groups) || len(p.groups[group-1]) == maxEntries {
		return -1
	}
	entries := &p.groups[group-1]
	m.Charge(int64(len(*entries)))
	if free := slices.Index(*entries, program.Resource{}); free >= 0 {
		(*entries)[free] = file
		return int32(free + 1)
	}
	*entries = append(*entries, file)
	return group<<groupShift + int32(len(*entries))
}
