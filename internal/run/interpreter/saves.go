package interpreter

import (
	"errors"
	"io/fs"

	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/saves"
	"example.com/maid/internal/world/surface"
)

// saveStatus is the answer of an opcode on saves.
type saveStatus int32

const (
	saveDone saveStatus = 0
	noFile   saveStatus = 1 // or, where there is no other status, any failure
	badFile  saveStatus = 2 // also for a thumbnail that has failed, whatever became of the save
)

var errStoryPictures = errors.New("a numbered save cannot bring back the pictures of scene and show: use the story's slots")

func (in *Interpreter) saveHandlers() vm.Handlers {
	s := in.saves
	return vm.Join(
		vm.Do(func(m *vm.Machine, o op.SaveGame) {
			err := errStoryPictures
			if !in.Story.HasPictures() || !m.Program().Holds(opcode.ContinueRestore) {
				err = s.Save(callerOf(m), saves.Number(o.Save), m.Bookmarks(), m.Globals)
			}
			if err != nil {
				err = errors.New("the game is not saved: " + err.Error()) // also for a missing folder
			}
			setStatus(m, o.Status, err, noFile)
		}),
		vm.On(func(m *vm.Machine, o op.LoadGame) error { return in.loadGame(m, o, true) }),
		vm.On(func(m *vm.Machine, o op.LoadGameData) error { return in.loadGame(m, op.LoadGame(o), false) }),
		vm.Do(in.querySave),
		vm.Do(func(m *vm.Machine, o op.DeleteSave) {
			saveErr, thumbnailErr := s.Delete(callerOf(m), saves.Number(o.Save))
			setStatusOfBoth(m, o.Status, saveErr, thumbnailErr)
		}),
		vm.Do(func(m *vm.Machine, o op.CopySave) {
			saveErr, thumbnailErr := s.Copy(callerOf(m), saves.Number(o.From), saves.Number(o.To))
			setStatusOfBoth(m, o.Status, saveErr, thumbnailErr)
		}),
		vm.Do(func(m *vm.Machine, o op.WriteSaveThumbnail) {
			err := s.WriteThumbnail(callerOf(m), saves.Number(o.Save), o.Slot)
			setStatus(m, o.Status, err, thumbnailFailure(err))
		}),
		vm.On(in.loadThumbnail),
	)
}

// setStatus gives a script its status. Unless the file is just missing, the player is told why.
func setStatus(m *vm.Machine, to vm.Operand, err error, failure saveStatus) {
	if err == nil {
		to.SetInt(int32(saveDone))
		return
	}
	if !errors.Is(err, fs.ErrNotExist) {
		m.Warnf("%v", err)
	}
	to.SetInt(int32(failure))
}

// setStatusOfBoth is for the opcodes that try a save and its thumbnail.
func setStatusOfBoth(m *vm.Machine, to vm.Operand, saveErr, thumbnailErr error) {
	setStatus(m, to, saveErr, noFile)
	if thumbnailErr != nil {
		setStatus(m, to, thumbnailErr, badFile)
	}
}

func thumbnailFailure(err error) saveStatus {
	if errors.As(err, new(saves.PictureError)) {
		return badFile
	}
	return noFile
}

// loadGame takes over a save. Unless it resumes the save's scripts too, the running ones go on.
func (in *Interpreter) loadGame(m *vm.Machine, o op.LoadGame, resume bool) error {
	by := callerOf(m)
	save, err := in.saves.Load(by, saves.Number(o.Save))
	if err != nil {
		setStatus(m, o.Status, err, noFile)
		return nil
	}
	in.movies.RemoveAll()
	in.Story.Erase()
	if resume {
		in.Dialogue.Loaded()
		in.stage.Blocks = 0 // the scripts that opened them are gone
	}
	globals := program.Globals{Integers: save.Integers, Floats: save.Floats, Strings: save.Strings}
	m.SetGlobals(globals, in.saves.Charset())
	if err := in.saves.Restore(by, save); err != nil || m.Err() != nil {
		return err
	}
	if resume {
		m.Resume(in.saves.Resume(save))
	} else {
		o.Status.SetInt(int32(saveDone))
	}
	return nil
}

func (in *Interpreter) querySave(m *vm.Machine, o op.QuerySave) {
	m.Charge(saves.LookUpSteps)
	stamp, err := in.saves.Stamp(saves.Number(o.Save))
	failure := noFile
	if saves.IsDamaged(err) {
		failure = badFile
	}
	if err == nil {
		o.Year.SetInt(int32(stamp.Year))
		o.Month.SetInt(int32(stamp.Month))
		o.Day.SetInt(int32(stamp.Day))
		o.Hour.SetInt(int32(stamp.Hour))
		o.Minute.SetInt(int32(stamp.Minute))
		o.Second.SetInt(int32(stamp.Second))
		o.Played.SetInt(stamp.Played)
	}
	setStatus(m, o.Status, err, failure)
}

func (in *Interpreter) loadThumbnail(m *vm.Machine, o op.LoadSaveThumbnail) error {
	by := callerOf(m)
	thumbnail, err := in.saves.ReadThumbnail(by, saves.Number(o.Save))
	failure := thumbnailFailure(err)
	if err == nil {
		err, failure = surface.CheckSlot(o.Slot), badFile
	}
	setStatus(m, o.Status, err, failure)
	if err != nil || !by.Pay(int64(len(thumbnail.Pix))/4*saves.PixelSteps) {
		return nil
	}
	return in.core.Surfaces.Set(o.Slot, thumbnail, components.NoColorkey)
}
