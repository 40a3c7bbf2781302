package saves

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"example.com/maid/components"
	"example.com/maid/internal/asset/savefile"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/surface"
)

// status is an opcode's answer.
type status int32

const (
	done      status = 0
	noFile    status = 1 // or, where there is no other status, any failure
	badFile   status = 2
	noPicture status = 2 // the thumbnail has failed, whatever became of the save
)

// What saves count toward the step limit, a step being a few nanoseconds.
const (
	lookUpSteps = 10_000
	writeSteps  = 100_000
	cellSteps   = 8 // of a variable
	recordSteps = 400
	pixelSteps  = 2
)

// Handlers returns the service's opcodes.
func (s *Service) Handlers() vm.Handlers {
	return vm.Join(
		vm.Do(s.save), vm.On(s.load), vm.On(s.loadData), vm.Do(s.query), vm.Do(s.delete), vm.Do(s.copy),
		vm.Do(s.writeThumbnail), vm.On(s.loadThumbnail),
	)
}

// answer gives a script its status. Unless the file is just missing, the player is told why.
func answer(m *vm.Machine, to vm.Operand, err error, failure status) {
	if err == nil {
		to.SetInt(int32(done))
		return
	}
	if !errors.Is(err, fs.ErrNotExist) {
		m.Warnf("%v", err)
	}
	to.SetInt(int32(failure))
}

// readStatus tells a file that is no good from one that cannot be read.
func readStatus(err error) status {
	if errors.Is(err, errContent) {
		return badFile
	}
	return noFile
}

// pay charges for work, and reports whether it may be done.
func pay(m *vm.Machine, steps int) bool {
	m.Charge(int64(steps))
	return m.Err() == nil
}

func costOf(save *savefile.Save) int {
	cells := len(save.Integers) + len(save.Floats) + len(save.Strings)
	for _, text := range save.Strings {
		cells += len(text) / 4
	}
	return writeSteps + cells*cellSteps + (4*len(save.Objects)+len(save.History.Records))*recordSteps
}

func (s *Service) save(m *vm.Machine, o op.SaveGame) {
	save, err := s.capture(m)
	if err == nil && pay(m, costOf(save)) {
		err = s.Write(Number(o.Save), save)
	}
	if err != nil {
		err = errors.New("the game is not saved: " + err.Error()) // also for a missing folder
	}
	answer(m, o.Status, err, noFile)
}

// read returns nil after telling the script of a failure.
func (s *Service) read(m *vm.Machine, n Number, status vm.Operand) *savefile.Save {
	save, err := s.Read(n)
	switch {
	case err == nil && pay(m, costOf(save)):
		return save
	case errors.Is(err, errContent):
		m.Charge(10 * writeSteps)
	}
	m.Charge(lookUpSteps)
	answer(m, status, err, noFile)
	return nil
}

func (s *Service) load(m *vm.Machine, o op.LoadGame) error {
	save := s.read(m, Number(o.Save), o.Status)
	if save == nil {
		return nil
	}
	s.Loaded(true)
	err := s.restore(m, save)
	if err == nil && m.Err() == nil {
		s.resume(m, save)
	}
	return err
}

func (s *Service) loadData(m *vm.Machine, o op.LoadGameData) error {
	save := s.read(m, Number(o.Save), o.Status)
	if save == nil {
		return nil
	}
	s.Loaded(false)
	err := s.restore(m, save)
	if m.Err() == nil {
		o.Status.SetInt(int32(done))
	}
	return err
}

func (s *Service) query(m *vm.Machine, o op.QuerySave) {
	m.Charge(lookUpSteps)
	stamp, err := s.Stamp(Number(o.Save))
	if err == nil {
		o.Year.SetInt(int32(stamp.Year))
		o.Month.SetInt(int32(stamp.Month))
		o.Day.SetInt(int32(stamp.Day))
		o.Hour.SetInt(int32(stamp.Hour))
		o.Minute.SetInt(int32(stamp.Minute))
		o.Second.SetInt(int32(stamp.Second))
		o.Played.SetInt(stamp.Played)
	}
	answer(m, o.Status, err, readStatus(err))
}

// answerForBoth is for the opcodes that try a save and its thumbnail.
func answerForBoth(m *vm.Machine, to vm.Operand, saveErr, thumbnailErr error) {
	answer(m, to, saveErr, noFile)
	if thumbnailErr != nil {
		answer(m, to, thumbnailErr, noPicture)
	}
}

func (s *Service) delete(m *vm.Machine, o op.DeleteSave) {
	n := Number(o.Save)
	if pay(m, 2*lookUpSteps) {
		s.usedDisk = s.onDisk()
		answerForBoth(m, o.Status, s.store.remove(n.saveName()), s.store.remove(n.thumbnailName()))
	}
}

func (s *Service) copy(m *vm.Machine, o op.CopySave) {
	copyFile := func(name func(Number) string) error {
		data, err := s.store.read(name(Number(o.From)))
		if !pay(m, writeSteps+len(data)/4) || err != nil {
			return err
		}
		return s.put(Number(o.To), name, data)
	}
	answerForBoth(m, o.Status, copyFile(Number.saveName), copyFile(Number.thumbnailName))
}

func (s *Service) writeThumbnail(m *vm.Machine, o op.WriteSaveThumbnail) {
	size := s.World.Surfaces.Size(o.Slot)
	if size.X == 0 || size.X*size.Y > savefile.MaxThumbnailPixels {
		err := fmt.Errorf("slot %d has %dx%d pixels, so it cannot be a save's thumbnail", o.Slot, size.X, size.Y)
		answer(m, o.Status, err, badFile)
	} else if pay(m, writeSteps+size.X*size.Y*pixelSteps) {
		data := savefile.WriteThumbnail(s.World.Surfaces.Images()[o.Slot].NRGBA())
		answer(m, o.Status, s.put(Number(o.Save), Number.thumbnailName, data), noFile)
	}
}

func (s *Service) loadThumbnail(m *vm.Machine, o op.LoadSaveThumbnail) error {
	name := Number(o.Save).thumbnailName()
	data, err := s.store.read(name)
	if !pay(m, lookUpSteps+len(data)) || err != nil {
		answer(m, o.Status, err, noFile)
		return nil
	}
	thumbnail, err := savefile.ReadThumbnail(data)
	err = cmp.Or(badContent(s.store.path(name), err), surface.CheckSlot(o.Slot))
	answer(m, o.Status, err, badFile)
	if err != nil || !pay(m, len(thumbnail.Pix)/4*pixelSteps) {
		return nil
	}
	return s.World.Surfaces.Set(o.Slot, thumbnail, components.NoColorkey)
}
