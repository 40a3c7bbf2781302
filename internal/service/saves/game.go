package saves

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/asset/savefile"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service"
	"example.com/maid/internal/service/graphics"
	"example.com/maid/internal/service/sound"
)

// loadCallback is the script that a game may have to run before a save resumes.
const loadCallback = "CALLBACK_LOAD.BIN"

// capture returns the game as a save holds it.
func (s *Service) capture(
	marks []program.Bookmark, globals func(*charset.Charset) program.Globals,
) (*savefile.Save, error) {
	if s.World.Len() > savefile.MaxObjects {
		return nil, fmt.Errorf("it has more than the %d objects that a save can", savefile.MaxObjects)
	}
	save := &savefile.Save{Camera: storeCamera(s.World.Camera())}
	for h := range s.World.All() {
		if s.core.HasObject(h) && !s.Story.Owns(h) && !s.core.WasSpawned(h) {
			save.Objects = append(save.Objects, storeObject(s.World, h))
		}
	}
	for _, mark := range marks {
		save.Calls = append(save.Calls, savefile.Call{
			Script:  s.idOf(save, mark.Script),
			Returns: mark.Returns, Message: mark.Message, Callee: mark.Callee,
		})
	}
	s.storeGlobals(save, globals(s.format.charset))
	s.storeSlots(save)
	s.storeSound(save)
	s.storeHistory(save)
	return save, nil
}

// checkLimits refuses what a run could not hold, before a load changes anything.
func (s *Service) checkLimits(save *savefile.Save) error {
	isTooLong := func(text string) bool { return len(text) > program.MaxStringSize }
	switch {
	case len(save.Calls) > program.MaxDepth:
		return fmt.Errorf("its %d scripts pass the limit of %d", len(save.Calls), program.MaxDepth)
	case len(save.Objects) > s.core.Config.MaxObjects:
		return fmt.Errorf("its %d objects pass the limit of %d", len(save.Objects), s.core.Config.MaxObjects)
	case max(len(save.Integers), len(save.Floats), len(save.Strings)) > program.MaxCells:
		return errors.New("it has more variables than a script can")
	case slices.ContainsFunc(save.Strings, isTooLong):
		return errors.New("it has a longer string than a script can")
	}
	return nil
}

// Charset returns the character set of a save's strings.
func (s *Service) Charset() *charset.Charset { return s.format.charset }

// Restore takes over a save's pictures, objects and sounds. Its variables are for the caller to take.
func (s *Service) Restore(by service.Caller, save *savefile.Save) error {
	if err := s.Graphics.Reload(by, loadSlots(save)); err != nil {
		return err
	}
	for i := range save.Objects {
		loadObject(s.World, &save.Objects[i])
	}
	s.World.SetCamera(loadCamera(&save.Camera))
	return cmp.Or(s.loadSound(by, save), s.World.Err())
}

// Resume takes over a save's history and play time. It returns where the scripts go on, and any that runs first.
func (s *Service) Resume(save *savefile.Save) (marks []program.Bookmark, first *program.Asset) {
	s.loadHistory(save)
	s.setPlayed(save.Stamp.Played)
	for _, call := range save.Calls {
		marks = append(marks, program.Bookmark{
			Script:  s.asScript(resourceOf(save, call.Script)),
			Returns: call.Returns, Message: call.Message, Callee: call.Callee,
		})
	}
	if callback, ok := s.Source.Member(loadCallback); ok {
		first = &callback
	}
	return marks, first
}

// storeGlobals keeps as many cells as the catalog says. If it does not say, all are kept.
func (s *Service) storeGlobals(save *savefile.Save, g program.Globals) {
	save.Integers, save.Floats, save.Strings = g.Integers, g.Floats, g.Strings
	cells := s.Source.Saving().Cells
	if cells == [6]uint32{} {
		return
	}
	save.Integers = resized(g.Integers, cells[0])
	save.Floats = resized(g.Floats, cells[1])
	save.Strings = resized(g.Strings, cells[2])
	save.Pointers = [3]uint32(cells[3:])
}

func resized[T any](bank []T, cells uint32) []T {
	result := make([]T, min(cells, program.MaxCells))
	copy(result, bank)
	return result
}

func (s *Service) storeSlots(save *savefile.Save) {
	for slot := range save.Surfaces {
		save.Surfaces[slot].Resource = savefile.NoResource
	}
	for slot, note := range s.Graphics.SlotNotes() {
		stored := &save.Surfaces[slot]
		if note.Loaded {
			stored.Resource = s.idOf(save, note.Picture)
		}
		if note.Picture != (program.Asset{}) || note.Loaded {
			stored.Colorkey = storeColorkey(note.Colorkey)
		}
		stored.Reload = flagIf[int32](note.Reload, 1)
		stored.SecondFlag = flagIf[int32](note.SecondFlag, 1)
		stored.Drawn = flagIf[int32](note.Drawn, 1)
	}
}

func storeColorkey(key components.Colorkey) uint32 {
	return flagIf(key >= 0, uint32(components.RGB(key).WithAlpha(255)))
}

func loadSlots(save *savefile.Save) (notes []graphics.SlotNote) {
	for _, stored := range save.Surfaces {
		note := graphics.SlotNote{
			Picture:    resourceOf(save, stored.Resource),
			Colorkey:   components.NoColorkey,
			Reload:     stored.Reload == 1,
			SecondFlag: stored.SecondFlag != 0,
		}
		note.Loaded = note.Picture.ID >= 0
		if stored.Colorkey != 0 {
			note.Colorkey = components.Colorkey(components.ARGB(stored.Colorkey).RGB())
		}
		notes = append(notes, note)
	}
	return notes
}

func (s *Service) storeSound(save *savefile.Save) {
	track := s.SoundState.Music.Track
	save.Track = track.ID
	if track.Name != "" { // a track's number is no resource id, so a game's file keeps its name
		save.Track = save.ID(cmp.Or(s.Source.Portable(track).Name, track.Name))
		save.TrackByTags = s.SoundState.Music.ByTags
	}
	for channel := range save.Effects {
		save.Effects[channel] = s.idOf(save, s.SoundState.Effects[channel].Clip.File)
	}
}

func (s *Service) loadSound(by service.Caller, save *savefile.Save) error {
	var effects [sound.EffectCount]program.Asset
	for channel, id := range save.Effects {
		if file := resourceOf(save, id); file.ID >= 0 {
			effects[channel] = file
		}
	}
	return s.Sound.Reload(by, resourceOf(save, save.Track), save.TrackByTags, effects)
}
