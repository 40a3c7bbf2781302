// Package interpreter joins a script to a world. It makes each service's state a
// resource, hands the service what it needs, and has the handlers of the
// opcodes, which read operands, charge steps, block, and call the services.
package interpreter

import (
	"cmp"
	"image"
	"io"

	"example.com/maid/ecs"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/asset/text"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/dialogue"
	"example.com/maid/internal/service/graphics"
	"example.com/maid/internal/service/history"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/service/movie"
	"example.com/maid/internal/service/nameentry"
	"example.com/maid/internal/service/profile"
	"example.com/maid/internal/service/saves"
	"example.com/maid/internal/service/settings"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/service/story"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
)

// DefaultSeed is the random generator's first state, unless another is given.
const DefaultSeed = 1

// Config sets up an [Interpreter]. Any field may be zero.
type Config struct {
	Seed              uint32
	MaxSteps          int64
	SkipUnimplemented bool
	Fonts             text.Fonts
	Pictures          *picture.Cache
	Profile           *profile.File
	Saves             *saves.Folder // without one, saves are kept in memory
	Interactive       bool          // there is a player or a recording to wait for
	Transcript        io.Writer
	Observe           func(dialogue.Placement)
	Globals           []program.Global               // see vm.Config
	Choose            []int                          // see story.Config
	Reached           func(vm.Site)                  // hears of each statement of a traced script
	WillLoad          func(surface.File) image.Point // see graphics.Config
	Warn              func(string)
}

// Interpreter is one run of a script.
type Interpreter struct {
	Machine   *vm.Machine
	Dialogue  *dialogue.Service
	Story     *story.Service
	Input     *input.Service
	Settings  *settings.Settings
	History   *history.State
	ReadText  *history.ReadText
	NameEntry *nameentry.State

	// WillType reports whether anybody is going to type. Without it, nobody is.
	WillType func() bool

	world    *ecs.World
	core     *world.Core
	stage    *stage.Stage
	files    files
	graphics *graphics.Service
	movies   *movie.Service
	saves    *saves.Service
	sound    *sound.Service
	handlers vm.Handlers
	warn     func(string)
	observe  func(dialogue.Placement) // or nil
	reached  func(vm.Site)            // or nil
}

// Tick runs the script with the world's events until it blocks or ends, and
// returns what it asks of the tick's frame.
func (in *Interpreter) Tick() (stage.Request, error) {
	repeated := in.core.Host.Omit.Any(world.OmitFiles)
	in.files.profile.Unsaved = repeated
	in.saves.Begin(!repeated)
	in.Input.Begin()
	in.Story.Begin(in.core.Input.Events)
	in.Dialogue.SetPageKnown(in.Story.IsPageRead())
	in.Dialogue.Begin()
	in.sound.Begin()
	err := cmp.Or(in.movies.Begin(), in.Machine.Run(), in.movies.End())
	request := in.graphics.EndTick()
	request.Present = request.Present || in.movies.Blocking()
	// A wait that the game's pause holds up must not keep the pause menu from being drawn.
	showsMenu := in.core.Clock.IsSlowed() && in.core.HasUnpaused()
	request.Pause = in.Machine.InTimedWait() && !showsMenu
	held := in.stage.Blocks > 0 && !request.Present
	in.sound.StartDue(sound.Moment{FastForward: in.FastForward(), Held: held, InStory: in.Story.State().Begun})
	return request, err
}

// Play adds the script's sounds and movies to a mixer, unless that is nil, and moves them on.
func (in *Interpreter) Play(mixer *sound.Mixer, length int) {
	if mixer != nil {
		in.sound.AddTo(mixer)
		in.movies.AddTo(mixer, length)
	}
	in.sound.Advance(length)
	in.movies.Advance(length)
}

// TakePicturesFrom lets loads use pictures that were decoded early.
func (in *Interpreter) TakePicturesFrom(ahead *graphics.Ahead) { in.graphics.Ahead = ahead }

func (in *Interpreter) setFirstAuto() {
	in.stage.Auto = in.core.Rules.GamesDrawOn || in.files.Kind() != source.Game
}
