package movie

import (
	"bytes"
	"fmt"
	"maps"

	"example.com/maid/components"
	"example.com/maid/internal/asset/mpeg"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/surface"
)

// Players is a cache of the decoders of Movie components. The zero value is empty.
type Players struct {
	all     map[components.Handle]*Player
	samples []sound.Sample
}

// Player decodes the movie of one object. Its positions are in samples of the mix.
type Player struct {
	*decoder
	Length int64

	file   string
	used   bool
	warned bool // of damage

	// Where and when it last painted a frame.
	slot    components.Slot
	painted surface.Version
}

// Of returns an object's player.
func (p *Players) Of(w *world.Core, h components.Handle, file string) (*Player, error) {
	if known := p.all[h]; known != nil && known.file == file {
		known.used = true
		return known, nil
	}
	delete(p.all, h)
	data, err := w.ReadFile(file)
	if err != nil {
		return nil, err
	}
	opened, err := mpeg.Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	total := pixelsOf(opened)
	for _, other := range p.all {
		if other.used {
			total += pixelsOf(other.Movie)
		}
	}
	if total > maxPixels {
		return nil, errTooMany
	}
	if p.all == nil {
		p.all = map[components.Handle]*Player{}
	}
	p.all[h] = &Player{decoder: newDecoder(opened), Length: int64(lengthOf(opened.Info, sound.Rate)), file: file, used: true}
	return p.all[h], nil
}

// Sweep drops those that were not asked for since the last call.
func (p *Players) Sweep() {
	maps.DeleteFunc(p.all, func(_ components.Handle, player *Player) bool {
		unused := !player.used
		player.used = false
		return unused
	})
}

// Show puts the frame of a position in a slot, unless that has it already.
func (p *Player) Show(w *world.Core, m *components.Movie, slot components.Slot, position int64) error {
	if err := surface.CheckSlot(slot); err != nil {
		return err
	}
	if w.Surfaces.Size(slot) != p.Size {
		if err := w.Surfaces.Create(slot, p.Size.X, p.Size.Y, surface.OpaqueTarget); err != nil {
			return err
		}
		m.Shown = 0
	}
	number := frameAt(p.Info, Time(position), sound.Rate)
	isThere := m.Shown == number+1 && p.slot == slot && !w.Surfaces.ChangedSince(slot, p.painted)
	if isThere || w.Host.Omit.Any(world.OmitDrawing) {
		return nil
	}
	m.Shown = number + 1
	frame, damage := p.video.Frame(number), p.Damage
	if damage == nil && frame.Damaged {
		damage = errDamagedFrame
	}
	if damage != nil && !p.warned {
		p.warned = true
		w.Host.Warn(damageWarning(m.File, damage))
	}
	err := w.Surfaces.Paint(slot, frame.Draw)
	p.slot, p.painted = slot, w.Surfaces.Version()
	return err
}

// AddTo adds some samples of a player's sound to a mix, from a position on.
func (p *Players) AddTo(mixer *sound.Mixer, player *Player, position int64, samples int, gain sound.Gain) {
	if player.Samples > 0 {
		p.samples = player.read(p.samples, samples, position, sound.Rate)
		mixer.AddSamples(p.samples, gain)
	}
}
