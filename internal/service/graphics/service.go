// Package graphics edits surfaces and objects as AGE does, and asks for frames.
// It draws no object itself: see [world.Painter].
package graphics

import (
	"errors"
	"fmt"
	"image"
	"io"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
)

// Files is where pictures come from.
type Files interface {
	Game
	Read(program.Asset) ([]byte, error)
	Stream(program.Asset) (*io.SectionReader, error)
	Key(program.Asset) (string, error) // the same for all names of a file
	Name(program.Asset) string         // for messages
}

// Skipping tells when the player wants effects cut short.
type Skipping interface {
	FastForward() bool
	// ClickSkipsEffect uses up a click, if there is one and the settings let it end an effect.
	ClickSkipsEffect() bool
}

// Movies take part in the wait for animations.
type Movies interface {
	// Hold reports whether one holds the wait, after letting the player skip it if that is allowed.
	Hold(maySkip bool) (bool, error)
}

// State is what the service keeps beside the objects and the stage.
type State struct {
	hold        hold                    `stored:"hold"`
	waitFlags   WaitFlags               `stored:"waitFlags"`
	effectStart components.Millis       `stored:"effectStart"` // of the whole-screen effect that blocks the script
	digits      [digitStyles]digitStyle `stored:"digits"`

	// vertices is at least as many as all polygons have.
	vertices int `stored:"vertices"`

	notes     slotNotes `stored:"notes"`
	pageNotes slotNotes `stored:"pageNotes"` // as they were when the last page began
}

// StoredName names it in a snapshot.
func (*State) StoredName() string { return "graphics" }

// Check refuses a state that no script could have set up.
func (s *State) Check() error {
	// A snapshot of version 1 may have notes on the pages of text too.
	if len(s.notes) > raster.Slots || len(s.pageNotes) > len(s.notes) {
		return errors.New("there are notes on slots that do not exist")
	}
	for n, style := range s.digits {
		if !style.zero.Slot.Valid() {
			return fmt.Errorf("digit style %d has no slot", n)
		}
	}
	return nil
}

// Config is what a [Service] works with.
type Config struct {
	World    *ecs.World
	Files    Files
	Skipping Skipping
	Movies   Movies
	Pictures *picture.Cache // or nil
	// WillLoad, unless it is nil, hears of each picture that would be decoded if the run did not omit pictures.
	// It returns the picture's size, or zero.
	WillLoad func(surface.File) image.Point
}

// Service edits the graphics of one world.
type Service struct {
	Ahead *Ahead // or nil

	state    *State
	world    *ecs.World
	core     *world.Core
	stage    *stage.Stage
	surfaces *surface.Store
	files    Files
	pictures *picture.Cache
	measured map[string]*early // by the file's key, and without pixels
	willLoad func(surface.File) image.Point
	painter  world.Painter
	skipping Skipping
	movies   Movies
	edition  edition

	// pay charges payer for a drawing. It is made once, since a closure for each would be allocated.
	pay   func(objects, pixels int64) bool
	payer service.Caller

	// Of the running tick.
	request      stage.Request
	skippedWaits int
	decodings    map[string]int // by the file's key
}

// New returns a service, after making the surfaces that transitions draw in.
func New(state *State, c Config) (*Service, error) {
	core := world.Behind(c.World)
	s := &Service{
		state: state, world: c.World, core: core, stage: core.Stage, surfaces: core.Surfaces,
		files: c.Files, painter: core.Host.Painter, skipping: c.Skipping, movies: c.Movies,
		pictures:  c.Pictures,
		willLoad:  c.WillLoad,
		edition:   editionOf(c.Files),
		decodings: map[string]int{},
		measured:  map[string]*early{},
	}
	s.pay = func(objects, pixels int64) bool { return charge(s.payer, objects, pixels) }
	*state = State{}
	s.stage.CopyClear = s.edition.copiesClear
	reserve := s.surfaces.Reserve
	if core.Host.Omit.Any(world.OmitPictures) {
		reserve = s.surfaces.ReserveBlank
	}
	for _, scratch := range []components.Slot{stage.OldSlot, stage.NewSlot} {
		if err := reserve(scratch, s.core.Config.Size); err != nil {
			return nil, fmt.Errorf("canvas: a script needs two more surfaces of its size, and %w", err)
		}
	}
	return s, nil
}

// Reset forgets everything, as a game starts afresh. The surfaces stay, unless
// the catalog asks otherwise.
func (s *Service) Reset() {
	if s.edition.autoFrees {
		s.ReleaseFrom(0)
	}
	s.core.EraseUnspawned(world.AllHandles)
	s.world.SetCamera(components.Camera{Pose: components.NeutralPose()})
	s.stage.Reset(s.core.Rules)
	*s.state = State{}
}

// EndTick returns what the script has asked of the tick's frame.
func (s *Service) EndTick() stage.Request {
	if s.skipping.FastForward() {
		s.Finish()
	}
	request := s.request
	s.request, s.skippedWaits = stage.Request{}, 0
	clear(s.decodings)
	s.core.Origin = 0
	return request
}
