// Package saves keeps a game in the original engine's files: numbered saves with their
// thumbnails, and the profile, read marks and settings that all of them share.
//
// A save is not a snapshot. It holds globals, objects and the places of the running
// scripts, and those scripts set up the rest again when they resume.
package saves

import (
	"errors"
	"fmt"
	"io/fs"

	"example.com/maid/ecs"
	"example.com/maid/internal/asset/savefile"
	"example.com/maid/internal/disk/store"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service/graphics"
	"example.com/maid/internal/service/history"
	"example.com/maid/internal/service/settings"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/service/story"
	"example.com/maid/internal/world"
)

// State is what saves keep in the world.
type State struct {
	// Played is the play time, in seconds, at the clock's second Since.
	Played int32 `stored:"played"`
	Since  int32 `stored:"since"`

	Files     map[string]string `stored:"files"` // of a run that has no folder, by name
	FilesSize int               `stored:"filesSize"`
}

// StoredName names it in a snapshot.
func (*State) StoredName() string { return "saves" }

// Check refuses a state that is wrong about its files.
func (s *State) Check() error {
	size := 0
	for _, data := range s.Files {
		size += len(data)
	}
	if size != s.FilesSize {
		return errors.New("the size of the saves does not match their files")
	}
	return nil
}

// Config is what a [Service] works with.
type Config struct {
	Source Source
	Folder *Folder // nil to keep the saves in memory

	World      *ecs.World
	Graphics   *graphics.Service
	Story      *story.Service
	Sound      *sound.Service
	SoundState *sound.State
	Settings   *settings.Settings
	History    *history.State
	ReadText   *history.ReadText
}

// Service saves and loads one run.
type Service struct {
	Config
	core     *world.Core
	state    *State
	format   format
	files    store.Files
	usedDisk bool // in this tick

	keys         []settingKey
	seenSettings []int32 // the value of each key when the folder last heard of it
}

// New returns a service, after giving the run the read marks and settings of earlier ones.
func New(state *State, c Config) *Service {
	*state = State{}
	core := world.Behind(c.World)
	s := &Service{Config: c, state: state, core: core, format: formatOf(c.Source), files: store.Memory(&state.Files)}
	s.keys = s.settingKeys()
	if c.Folder != nil {
		s.Use(c.Folder)
		s.ReadText.Scripts = map[program.Asset][]bool{}
		s.addMarks(c.Folder.firstMarks)
		s.setSettings(nil)
	}
	return s
}

// Reset starts the play time anew, as a game starts afresh.
func (s *Service) Reset() { s.setPlayed(0) }

func (s *Service) seconds() int32 { return int32(s.core.Clock.Elapsed() / 1000) }

func (s *Service) played() int32 { return s.state.Played + s.seconds() - s.state.Since }

func (s *Service) setPlayed(seconds int32) { s.state.Played, s.state.Since = seconds, s.seconds() }

// errContent marks a file that could be read, but is not what it should be.
var errContent = errors.New("cannot use")

func badContent(path string, cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("%w %s: %w", errContent, path, cause)
}

// Stamp returns when a save was made. It reads only the header.
func (s *Service) Stamp(n Number) (savefile.Stamp, error) {
	head, err := s.files.Head(n.saveName(), savefile.HeaderSize)
	if err != nil {
		return savefile.Stamp{}, err
	}
	stamp, err := s.format.ReadStamp(head)
	return stamp, badContent(s.files.Path(n.saveName()), err)
}

// Write stores a save, and then the shared files. It does not replace a file that is
// no save of this game, about which the original would ask.
func (s *Service) Write(n Number, save *savefile.Save) error {
	if _, err := s.Stamp(n); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; it is left as it is: move it away, or choose another number", err)
	}
	save.Stamp = savefile.NewStamp(s.now(), s.played())
	data, err := s.format.WriteSave(save)
	if err == nil {
		err = s.put(n, Number.saveName, data)
	}
	if err != nil || !s.onDisk() {
		return err
	}
	s.Remember()
	if err := errors.Join(s.Folder.saveProfile(s.played()), s.Flush()); err != nil {
		s.Folder.warn(err.Error()) // the save itself is there, and the script must not think otherwise
	}
	return nil
}

// Read returns a save that has been checked from end to end.
func (s *Service) Read(n Number) (*savefile.Save, error) {
	data, err := s.readFile(n.saveName())
	if err != nil {
		return nil, err
	}
	s.usedDisk = s.onDisk()
	save, err := s.format.ReadSave(data)
	if err == nil {
		err = s.checkLimits(save)
	}
	return save, badContent(s.files.Path(n.saveName()), err)
}
