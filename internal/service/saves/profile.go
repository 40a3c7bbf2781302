package saves

import (
	"errors"
	"io/fs"
	"time"

	"example.com/maid/internal/asset/game"
	"example.com/maid/internal/asset/savefile"
	"example.com/maid/internal/service/profile"
)

func (f *Folder) openProfile(name string) (*profile.File, error) {
	return profile.Format{
		Load: func() (profile.State, error) { return f.loadProfile(name) },
		Encode: func(state *profile.State) ([]byte, error) {
			if err := f.backUp(name, profileBackup); err != nil {
				return nil, err
			}
			return f.encodeProfile(state)
		},
		Manual: f.savesProfileOnlyWithGames(),
	}.Open(f.files, name, f.warn)
}

func (f *Folder) saveProfile(played int32) error {
	if f.profile == nil {
		return nil
	}
	f.played.Store(played)
	return f.profile.Save()
}

func (f *Folder) savesProfileOnlyWithGames() bool {
	const key = "NoSaveDat"
	setting := numberSetting(f.source, key)
	if f.settings != nil {
		setting, _ = f.settings.Get("system", key, setting) // nonsense counts as not set
	}
	return setting != 0
}

func (f *Folder) loadProfile(name string) (profile.State, error) {
	if _, err := f.files.Head(name, 0); errors.Is(err, fs.ErrNotExist) {
		name = profileBackup // the original may have stopped between its two renames
	}
	stored, err := readShared(f, name, f.format.ReadProfile, new(savefile.Profile))
	if err != nil {
		return profile.State{}, err
	}
	state := profile.State{
		Integers:  stored.Integers,
		Strings:   map[int32]string{},
		OpenedIDs: map[int32]bool{},
	}
	for cell, raw := range stored.Strings {
		state.Strings[cell] = f.format.charset.Decode(raw)
	}
	for pack, flags := range stored.Opened {
		for index, opened := range flags {
			if opened {
				state.OpenedIDs[int32(game.PackStart(pack))+int32(index)] = true
			}
		}
	}
	return state, nil
}

// maxPackSize bounds the table for a pack that is not installed now, and so has no size.
const maxPackSize = 1 << 16

func (f *Folder) encodeProfile(state *profile.State) ([]byte, error) {
	stored := savefile.Profile{
		Stamp:    savefile.NewStamp(time.Now(), f.played.Load()),
		Integers: state.Integers,
		Strings:  map[int32]string{},
	}
	for cell, text := range state.Strings {
		// A text that would change is left out, so that maid's own profile can supply it.
		if raw := f.format.encode(text); f.format.charset.Decode(raw) == text {
			stored.Strings[cell] = raw
		}
	}
	for pack := range stored.Opened {
		stored.Opened[pack] = make([]bool, f.source.PackSize(pack))
	}
	for id := range state.OpenedIDs {
		flags, index := &stored.Opened[game.ID(id).Pack()], game.ID(id).Index()
		if index >= len(*flags) && index < maxPackSize {
			*flags = append(*flags, make([]bool, index+1-len(*flags))...)
		}
		if index < len(*flags) {
			(*flags)[index] = true
		}
	}
	return f.format.WriteProfile(&stored)
}
