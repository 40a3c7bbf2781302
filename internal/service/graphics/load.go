package graphics

import (
	"errors"
	"fmt"
	"image"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/surface"
)

// noResource is what a slot remembers of a picture that it has no id for.
const noResource = -1

func (s *Service) loadHandlers() vm.Handlers {
	return vm.Join(
		vm.On(s.loadPicture),
		vm.On(func(m *vm.Machine, o op.LoadTiled) error { return s.load(m, op.Load(o), false) }),
		// The picture would show around the canvas in full screen, so it is only checked.
		vm.On(func(m *vm.Machine, o op.SetBackgroundImage) error {
			d := decoder{machine: m, files: s.files, resource: o.Picture}
			_, err := d.Measure()
			return d.report(err)
		}),
	)
}

func (s *Service) loadPicture(m *vm.Machine, o op.Load) error { return s.load(m, o, true) }

// load fills a slot, which may then remember where its picture is from.
func (s *Service) load(m *vm.Machine, o op.Load, remember bool) error {
	if !charge(m, 0, 0) {
		return nil
	}
	id := o.Picture.ID
	if !remember || o.Picture.Name != "" {
		id = noResource
	}
	key, err := s.files.Key(o.Picture)
	file := surface.File{Address: surface.Address(o.Picture), Key: key, Colorkey: o.Colorkey}
	if err == nil && s.surfaces.LoadCached(o.Slot, file, id) {
		s.noteLoad(o, remember)
		return nil
	}
	s.decodings[key]++
	d := decoder{machine: m, files: s.files, cache: s.pictures, resource: o.Picture, nth: s.decodings[key]}
	if err == nil && s.blank {
		err = s.surfaces.LoadBlank(o.Slot, id, &d)
	} else if err == nil {
		err = s.surfaces.Load(o.Slot, file, id, &d)
	}
	if err == nil {
		s.noteLoad(o, remember)
		return m.Err()
	}
	fatal := d.report(err)
	if fatal == nil && d.opened {
		s.release(o.Slot)
	}
	return fatal
}

// decoder reads a picture, and charges the script for it.
type decoder struct {
	machine  *vm.Machine
	files    Files
	cache    *picture.Cache
	resource vm.Resource
	nth      int // decoding of its file in this tick
	opened   bool
	data     []byte
	size     image.Point
}

func (d *decoder) Measure() (_ image.Point, err error) {
	if d.data, err = d.files.Read(d.resource); err != nil {
		return d.size, err
	}
	d.opened = true
	d.machine.Charge(fileSteps + int64(len(d.data))/32)
	d.size, err = picture.Measure(d.data)
	return d.size, err
}

func (d *decoder) Decode() (image.Image, error) {
	d.machine.Charge(decodingSteps(d.size, d.nth))
	if err := d.machine.Err(); err != nil {
		return nil, err
	}
	return d.cache.Decode(d.data, func(warning string) {
		d.machine.Warnf("%s: %s", d.files.Name(d.resource), warning)
	})
}

// report returns a failure that stops the script. In an AGE script, one that
// passes no limit is only a warning, as in the original.
func (d *decoder) report(err error) error {
	m := d.machine
	if err == nil || m.Err() != nil {
		return m.Err()
	}
	if d.opened {
		err = fmt.Errorf("%s: %w", d.files.Name(d.resource), err)
	}
	if m.Program().Scene || errors.As(err, new(*surface.BudgetError)) {
		return err
	}
	m.Charge(fileSteps)
	m.Warnf("%v", err)
	return nil
}

// Library reads pictures that a script has loaded and paid for before.
type Library struct{ Files Files }

// Key implements [surface.Library].
func (l Library) Key(a surface.Address) (string, error) { return l.Files.Key(program.Resource(a)) }

// Decode implements [surface.Library].
func (l Library) Decode(a surface.Address) (image.Image, error) {
	data, err := l.Files.Read(program.Resource(a))
	if err != nil {
		return nil, err
	}
	decoded, err := picture.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", l.Files.Name(program.Resource(a)), err)
	}
	return decoded, nil
}
