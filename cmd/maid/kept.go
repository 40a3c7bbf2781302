package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/service/profile"
	"example.com/maid/internal/service/saves"
)

// keptFiles are what outlasts a run. Either may be nil.
type keptFiles struct {
	profile *profile.File
	saves   *saves.Folder
}

// openNamed opens the profile and the folder of saves that flags name. Either may be "".
func (k *keptFiles) openNamed(con *console, src *source.Source, profilePath, savesDir string) (err error) {
	if profilePath != "" {
		if k.profile, err = profile.Open(profilePath, con.guard, con.warn); err != nil {
			return err
		}
	}
	if savesDir != "" && src != nil {
		all := saves.Keep{Profile: true, Progress: true}
		k.saves, err = saves.OpenFolder(savesDir, src, all, con.guard, con.warn)
	}
	return err
}

// openOwn adds the source's own files, in the user's configuration folder, for those
// that no flag has named. A failure is only a warning.
func (k *keptFiles) openOwn(con *console, f sourceFlags, src *source.Source) {
	if f.isDemo() {
		return
	}
	path := cmp.Or(f.Game, f.Source)
	// A scene starts the same each time, and a named profile is the only one.
	keep := saves.Keep{Progress: f.Game != "" || src != nil && src.Kind() == source.Game}
	keep.Profile = keep.Progress && k.profile == nil
	if k.profile == nil {
		file, err := profile.DefaultPath(path)
		if err == nil {
			k.profile, err = profile.Open(file, con.guard, con.warn)
		}
		if err != nil {
			con.warn(fmt.Sprintf("%v; playing with an empty profile, which is not saved", err))
		}
	}
	if k.saves == nil && src != nil {
		dir, err := saves.DefaultDir(path)
		if err == nil {
			k.saves, err = saves.OpenFolder(dir, src, keep, con.guard, con.warn)
		}
		if err != nil {
			con.warn(fmt.Sprintf("%v; saves last only until the window closes", err))
		}
	}
}

// lend hands the files to a run. What only the profile has goes into SAVE.DAT too.
func (k *keptFiles) lend(script *interpreter.Config) {
	if shared := k.saves.Profile(); shared != nil && k.profile != nil {
		shared.Adopt(k.profile)
	}
	script.Profile, script.Saves = k.profile, k.saves
}

// warnOfReplay tells which files a recording of the run will depend on.
func (k *keptFiles) warnOfReplay(con *console) {
	if k.profile != nil && k.profile.HadValues() {
		con.warn("the game may read its profile: to replay this input, pass --profile a copy of " +
			k.profile.Path() + " as it is now")
	}
	if k.saves == nil {
		return
	}
	if files, _ := os.ReadDir(k.saves.Dir()); len(files) > 0 {
		con.warn("the game may read its saves and settings: to replay this input, pass --saves a copy of " +
			k.saves.Dir() + " as it is now")
	}
}

func (k *keptFiles) close() error { return errors.Join(k.profile.Close(), k.saves.Close()) }
