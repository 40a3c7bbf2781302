package graphics

import (
	"errors"
	"fmt"
	"image"

	"example.com/maid/components"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/surface"
)

// fileSteps is what going to the file system counts toward the step limit.
const fileSteps = 10_000

func (s *Service) load(m *vm.Machine, into components.Slot) error {
	d := decoder{machine: m, files: s.files, resource: m.Resource(0)}
	file := surface.File{Resource: d.resource.ID, Colorkey: components.Colorkey(m.Int(2))}
	if d.resource.Name != "" || m.Code() == opcode.LoadTiled {
		file.Resource = -1
	}
	if !charge(m, Work{}) {
		return nil
	}
	var err error
	if file.Name, err = s.files.Key(d.resource); err == nil {
		if s.surfaces.LoadCached(into, file) {
			return nil
		}
		err = s.surfaces.Load(into, file, &d)
	}
	if err == nil || m.Err() != nil {
		return nil
	}
	if d.opened {
		err = fmt.Errorf("%s: %w", s.files.Name(d.resource), err)
	}
	if m.Program().Scene || errors.As(err, new(*surface.BudgetError)) {
		return err
	}
	if d.opened {
		s.release(into)
	}
	m.Charge(fileSteps)
	m.Warnf("%v", err)
	return nil
}

// checkPicture fails as load does, for a picture that is never shown.
func (s *Service) checkPicture(m *vm.Machine) error {
	d := decoder{machine: m, files: s.files, resource: m.Resource(0)}
	_, err := d.Measure()
	if err == nil {
		return nil
	}
	if d.opened {
		err = fmt.Errorf("%s: %w", s.files.Name(d.resource), err)
	}
	if m.Program().Scene {
		return err
	}
	m.Charge(fileSteps)
	m.Warnf("%v", err)
	return nil
}

// decoder reads a picture, and charges the script for it.
type decoder struct {
	machine  *vm.Machine
	files    Files
	resource vm.Resource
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
	if d.machine.Charge(int64(d.size.X) * int64(d.size.Y) / 2); d.machine.Err() != nil {
		return nil, d.machine.Err()
	}
	return picture.DecodeAndWarn(d.data, func(warning string) {
		d.machine.Warnf("%s: %s", d.files.Name(d.resource), warning)
	})
}
