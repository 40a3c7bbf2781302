package graphics

import (
	"errors"
	"fmt"
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/surface"
)

// noResource is what a slot remembers of a picture that it has no id for.
const noResource = -1

// Load fills a slot with a picture, which a saved game may load again.
func (s *Service) Load(by service.Caller, slot components.Slot, from program.Asset, key components.Colorkey) error {
	return s.load(by, slot, SlotNote{Picture: from, Colorkey: key, Loaded: true})
}

// LoadUnsaved is Load for a slot that does not remember where its picture is from.
func (s *Service) LoadUnsaved(
	by service.Caller, slot components.Slot, from program.Asset, key components.Colorkey,
) error {
	return s.load(by, slot, SlotNote{Picture: from, Colorkey: key})
}

// CheckPicture fails or warns as Load would for a file that is missing or is no picture.
func (s *Service) CheckPicture(by service.Caller, file program.Asset) error {
	d := decoder{by: by, files: s.files, resource: file}
	_, err := d.Measure()
	return d.report(err)
}

func (s *Service) load(by service.Caller, slot components.Slot, note SlotNote) error {
	if !charge(by, 0, 0) {
		return nil
	}
	id := note.Picture.ID
	if !note.Loaded || note.Picture.Name != "" {
		id = noResource
	}
	key, err := s.files.Key(note.Picture)
	file := surface.File{Address: surface.Address(note.Picture), Key: key, Colorkey: note.Colorkey}
	if err == nil && (s.foresee(slot, file, id) || s.surfaces.LoadCached(slot, file, id)) {
		s.noteLoad(slot, note)
		return nil
	}
	s.decodings[key]++
	d := decoder{
		by: by, files: s.files, cache: s.pictures, resource: note.Picture, colorkey: note.Colorkey,
		preparer: s.surfaces.Preparer, nth: s.decodings[key],
	}
	if err == nil && s.core.Host.Omit.Any(world.OmitPictures) {
		err = s.loadBlank(slot, id, key, &d)
	} else if err == nil {
		d.early = s.Ahead.take(file)
		err = s.surfaces.Load(slot, file, id, &d)
	}
	if err == nil {
		s.noteLoad(slot, note)
		return by.Err()
	}
	fatal := d.report(err)
	if fatal == nil && d.opened {
		s.Release(slot)
	}
	return fatal
}

// foresee is the load of a run that goes ahead of another. It reports whether it has filled the slot.
func (s *Service) foresee(slot components.Slot, file surface.File, id int32) bool {
	if s.willLoad == nil {
		return false
	}
	size, isCached := s.surfaces.CachedSize(file)
	if !isCached {
		size = s.willLoad(file)
	}
	return s.surfaces.LoadBlank(slot, id, size) == nil
}

// loadBlank reads each file only once, since it needs no more than the size.
func (s *Service) loadBlank(slot components.Slot, id int32, key string, d *decoder) error {
	d.early = s.measured[key]
	if _, err := d.Measure(); err != nil {
		return err
	}
	if d.early == nil {
		s.measured[key] = &early{fileBytes: len(d.data), size: d.size}
	}
	return s.surfaces.LoadBlank(slot, id, d.size)
}

// decoder reads a picture, and charges the caller for it.
type decoder struct {
	by       service.Caller
	files    Files
	cache    *picture.Cache
	resource program.Asset
	colorkey components.Colorkey
	preparer surface.Preparer
	nth      int    // decoding of its file in this tick
	early    *early // or nil
	opened   bool
	data     []byte
	size     image.Point
}

func (d *decoder) Measure() (_ image.Point, err error) {
	if d.early != nil {
		// The file is opened all the same, since a game keeps track of those that it has seen.
		if file, err := d.files.Stream(d.resource); err == nil && file.Size() == int64(d.early.fileBytes) {
			d.payForOpening(d.early.fileBytes)
			d.size = d.early.size
			return d.size, nil
		}
		d.early = nil
	}
	if d.data, err = d.files.Read(d.resource); err != nil {
		return d.size, err
	}
	d.payForOpening(len(d.data))
	d.size, err = picture.Measure(d.data)
	return d.size, err
}

func (d *decoder) payForOpening(fileBytes int) {
	d.opened = true
	d.by.Pay(fileSteps + int64(fileBytes)/32)
}

func (d *decoder) Decode() (*raster.Image, error) {
	d.by.Pay(decodingSteps(d.size, d.nth))
	if err := d.by.Err(); err != nil {
		return nil, err
	}
	warn := func(warning string) { d.by.Warnf("%s: %s", d.files.Name(d.resource), warning) }
	if d.early != nil {
		for _, warning := range d.early.warnings {
			warn(warning)
		}
		return d.early.image, nil
	}
	decoded, err := d.cache.Decode(d.data, warn)
	if err != nil {
		return nil, err
	}
	return d.preparer.Prepare(decoded, d.colorkey), nil
}

// report returns a failure that stops the caller. In an AGE script, one that
// passes no limit is only a warning, as in the original.
func (d *decoder) report(err error) error {
	by := d.by
	if err == nil || by.Err() != nil {
		return by.Err()
	}
	if d.opened {
		err = fmt.Errorf("%s: %w", d.files.Name(d.resource), err)
	}
	if !by.IsGame() || errors.As(err, new(*surface.BudgetError)) {
		return err
	}
	by.Pay(fileSteps)
	by.Warnf("%v", err)
	return nil
}

// Library reads pictures that a script has loaded and paid for before.
type Library struct {
	Files    Files
	Pictures *picture.Cache // or nil
}

// Key implements [surface.Library].
func (l Library) Key(a surface.Address) (string, error) { return l.Files.Key(program.Asset(a)) }

// Decode implements [surface.Library].
func (l Library) Decode(a surface.Address) (image.Image, error) {
	data, err := l.Files.Read(program.Asset(a))
	if err != nil {
		return nil, err
	}
	decoded, err := l.Pictures.Decode(data, func(string) {}) // the first load has warned
	if err != nil {
		return nil, fmt.Errorf("%s: %w", l.Files.Name(program.Asset(a)), err)
	}
	return decoded, nil
}
