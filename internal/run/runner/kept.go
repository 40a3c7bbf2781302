package runner

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"sync/atomic"

	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/disk/store"
	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/profile"
	"example.com/maid/internal/service/saves"
)

// Keep says where the files are that outlast a run. Without any, it keeps no profile, and
// its slots and saves are in memory.
type Keep struct {
	Profile string // a file
	Saves   string // a folder, which gets the slots and all of a game's own files

	// A source has places of its own for what is not named above.
	// Without Home, they are in the user's configuration folder, once a player attends. There
	// a story's id, if it has one, stands in for Owner.
	Home   string // a folder for both
	Owner  Owner  // if empty, the source has none in the user's folder
	InGame bool   // the source is a script in a game, and shares its progress

	NoScript bool // the run has none so far, and so needs no profile
}

// kept is the open files of a run, and of those that take its place after a reload.
type kept struct {
	Keep
	src    *source.Source // may be nil
	guard  *outfile.Guard
	warn   func(string)
	notice atomic.Pointer[string]
	memory store.Dir // for the slots, if they have no folder
	users  place     // once it has been chosen

	// Each may be nil.
	profile *profile.File
	slots   store.Dir
	saves   *saves.Folder
}

func newKept(src *source.Source, o Options, warn func(string)) *kept {
	return &kept{Keep: o.Keep, src: src, guard: o.Guard, warn: warn, memory: store.Memory(new(map[string]string))}
}

// tell warns, from any goroutine, and keeps the message for the window.
func (k *kept) tell(message string) {
	k.notice.Store(&message)
	if k.warn != nil {
		k.warn(message)
	}
}

func (k *kept) openNamed() (err error) {
	if k.Profile != "" {
		err = k.openProfile(k.Profile)
	}
	if err == nil && k.Saves != "" {
		err = k.openSaves(k.Saves, saves.Keep{Profile: true, Progress: true})
	}
	if err == nil && k.Home != "" {
		err = errors.Join(k.openOwn(placeIn(k.Home)))
	}
	return err
}

// openUsers opens the owner's files. A failure is only a warning.
func (k *kept) openUsers() {
	if k.Owner == "" || k.Home != "" || k.profile != nil && k.saves != nil {
		return
	}
	var err error
	// A script that a program loads later must not move the slots which the program has looked at.
	if k.users == (place{}) {
		k.users, err = k.choosePlace()
	}
	noProfile, noSaves := err, err
	if err == nil {
		noProfile, noSaves = k.openOwn(k.users)
	}
	if noProfile != nil && k.profile == nil {
		k.tell(fmt.Sprintf("%v; playing with an empty profile, which is not saved", noProfile))
	}
	if noSaves != nil && k.slots == nil {
		k.tell(fmt.Sprintf("%v; saves last only until the window closes", noSaves))
	}
}

// openOwn opens what is not open yet.
func (k *kept) openOwn(at place) (noProfile, noSaves error) {
	// A scene starts the same each time, and a named profile is the only one.
	keep := saves.Keep{Progress: k.InGame || k.src != nil && k.src.Kind() == source.Game}
	keep.Profile = keep.Progress && k.profile == nil
	if k.profile == nil && !k.NoScript {
		noProfile = k.openProfile(at.profile)
	}
	if k.slots == nil || k.saves == nil && k.src != nil {
		noSaves = k.openSaves(at.saves, keep)
	}
	return noProfile, noSaves
}

func (k *kept) openProfile(path string) (err error) {
	k.profile, err = k.readProfile(path)
	return err
}

func (k *kept) readProfile(path string) (*profile.File, error) {
	files, err := store.File(path, k.guard)
	if err != nil {
		return nil, err
	}
	return profile.Open(files, path, k.tell)
}

func (k *kept) folder(dir string) (store.Dir, error) {
	return store.Folder(dir, saves.FirstName, k.guard)
}

func (k *kept) openSaves(dir string, keep saves.Keep) error {
	files, err := k.folder(dir)
	if err != nil {
		return err
	}
	k.slots, k.Saves = files, dir
	if k.src != nil {
		k.saves = saves.OpenFolder(files, k.src, keep, k.tell)
	}
	return nil
}

// forReload returns the files for a source that takes the place of the run's. They are the same,
// unless it is the first to name the story, as when the run began with a mistake in the script.
func (k *kept) forReload(src *source.Source, o Options) (*kept, error) {
	if k.title().ID != "" || src.Entry().Title.ID == "" || k.users == (place{}) {
		return k, nil
	}
	if err := k.profile.Flush(); err != nil {
		return nil, err
	}
	next := newKept(src, o, k.warn)
	if err := next.openNamed(); err != nil {
		return nil, err
	}
	next.openUsers()
	next.shareProfile()
	return next, nil
}

// title returns what the script's story line says, if there is one.
func (k *kept) title() program.Title {
	if k.src == nil {
		return program.Title{}
	}
	return k.src.Entry().Title
}

// StoryTitle returns the title in the script's story line, fit for a window, or else "".
func (r *Runner) StoryTitle() string { return program.Printable(r.kept.title().Name) }

// shareProfile puts what only the profile has into SAVE.DAT too.
func (k *kept) shareProfile() {
	if shared := k.saves.Profile(); shared != nil && k.profile != nil {
		shared.Adopt(k.profile)
	}
}

// filled returns the paths of the profile and of the folder of saves, each if it holds anything.
func (k *kept) filled() (profile, saves string) {
	if k.profile != nil && k.profile.HadValues() {
		profile = k.profile.Path()
	}
	if files, _ := os.ReadDir(k.Saves); k.saves != nil && len(files) > 0 {
		saves = k.Saves
	}
	return profile, saves
}

// OpenUsersFiles gives a run that began unattended its owner's files. What they hold wins
// over what the run has set so far.
func (r *Runner) OpenUsersFiles(warn func(string)) {
	k := r.kept
	if k.Home != "" {
		return
	}
	k.warn = warn
	wereInMemory := k.slots == nil
	k.openUsers()
	if wereInMemory && k.slots != nil {
		k.storeEarlySlots()
	}
	k.shareProfile()
	if script := r.Script(); script != nil {
		script.Keep(k.profile, k.saves)
		if !r.justWentBack() {
			r.back = wentBack{restored, r.Ticks()}
		}
	}
}

// storeEarlySlots keeps what was saved before there was a folder. The program could not see the
// player's saves then, so it replaces none.
func (k *kept) storeEarlySlots() {
	leftOut, err := store.CopyMissing(k.slots, k.memory, snapshot.MaxSize)
	if leftOut {
		k.tell("a save from before the window opened is dropped, since the player has one in that slot")
	}
	if err != nil {
		k.tell(err.Error())
	}
}

func (r *Runner) slots() store.Files {
	return cmp.Or(r.kept.slots, r.kept.memory)
}

// KeepsSlots reports whether the slots outlast the run.
func (r *Runner) KeepsSlots() bool { return r.kept.slots != nil }

// notify warns, and keeps the message for the window.
func (r *Runner) notify(message string) {
	r.kept.notice.Store(&message)
	r.warn(message)
}

// TakeNotice returns the latest warning about the kept files or a load, once, or else "".
func (r *Runner) TakeNotice() string {
	if message := r.kept.notice.Swap(nil); message != nil {
		return *message
	}
	return ""
}

// Flush writes all that the profile and a game's shared files still lack.
func (r *Runner) Flush() (err error) {
	if script := r.Script(); script != nil {
		r.remember()
		err = script.Flush()
	}
	return errors.Join(r.kept.profile.Flush(), err, r.kept.saves.Profile().Flush())
}
