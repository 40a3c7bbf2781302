// Package movie plays movies into surfaces, with their sound, by the clock's ticks.
//
// A tick is Begin, the script's calls, End, AddTo if anyone listens, and Advance.
package movie

import (
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service"
	"example.com/maid/internal/service/sound"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
)

// Files is where movies come from.
type Files interface {
	Stream(program.Asset) (*io.SectionReader, error)
	Name(program.Asset) string // for messages
	Setting(key string) string
}

// Painter draws objects into the selected target, if pay allows the work.
type Painter interface {
	PresentRange(r components.Range, pay func(objects, pixels int64) bool) error
}

// Config is what a [Service] works with.
type Config struct {
	World   *world.Core
	Stage   *stage.Stage
	Painter Painter
	Files   Files
	Volumes *sound.Settings
	Skip    func() bool // uses up a press that skips movies, if there is one
	Unseen  func() bool // nobody will see this tick, so its frames need no decoding
	Warn    func(string)
}

// Service plays the movies of one script.
type Service struct {
	Config
	state *State

	blocking bool // the script waits for a movie in this tick

	// Caches.
	decoders  map[components.Slot]*decoder
	maskFrame image.NRGBA
	samples   []sound.Sample
}

// New returns a service with no movies.
func New(state *State, c Config) *Service {
	*state = State{}
	return &Service{Config: c, state: state, decoders: map[components.Slot]*decoder{}}
}

// DropCaches forgets the decoders.
func (s *Service) DropCaches() { clear(s.decoders) }

func (s *Service) second() Time { return tick * Time(s.World.Clock.FPS) }

func (s *Service) timeOf(ms components.Millis) Time { return Time(ms) * s.second() / 1000 }

// In returns a slot's movie, or nil. The pointer holds until a movie starts or ends.
func (s *Service) In(slot components.Slot) *Movie {
	for i := range s.state.Movies {
		if m := &s.state.Movies[i]; m.Slot == slot {
			return m
		}
	}
	return nil
}

// Remove takes away a slot's movie, and leaves its pixels.
func (s *Service) Remove(slot components.Slot) {
	s.state.Movies = slices.DeleteFunc(s.state.Movies, func(m Movie) bool { return m.Slot == slot })
	delete(s.decoders, slot)
}

// RemoveAll is Remove for every slot.
func (s *Service) RemoveAll() {
	s.state.Movies = nil
	clear(s.decoders)
}

// What movies count toward the step limit. Opening one reads all of its file,
// and a pixel costs a step.
const (
	lookUpSteps  = 8
	openSteps    = 100_000
	bytesPerStep = 8
	objectSteps  = 16
)

// Find is [Service.In] for a caller that pays for the search.
func (s *Service) Find(by service.Caller, slot components.Slot) *Movie {
	by.Pay(lookUpSteps + int64(len(s.state.Movies)))
	return s.In(slot)
}

// Play gives a slot a movie in place of any that it has. An empty slot gets the canvas's size.
// It returns none if the caller must stop, or if there is no such slot.
func (s *Service) Play(by service.Caller, slot components.Slot, file program.Asset, style Style) (*Movie, error) {
	by.Pay(openSteps)
	if stream, err := s.Files.Stream(file); err == nil {
		by.Pay(stream.Size() / bytesPerStep)
	}
	if err := surface.CheckSlot(slot); err != nil {
		by.Warnf("%v, so the movie is not played", err)
	}
	if by.Err() != nil || !slot.Valid() {
		return nil, nil
	}
	movie, err := s.add(slot, file, style)
	pastLimit := errors.Is(err, errTooMany) || errors.As(err, new(*surface.BudgetError))
	switch {
	case err == nil:
		by.Pay(int64(movie.Info.Size.X * movie.Info.Size.Y))
	case !by.IsGame() || pastLimit:
		return nil, err
	default:
		by.Warnf("%v", err)
	}
	return movie, nil
}

// add adds a movie even after an error. It then has no length, so it ends in the next tick.
func (s *Service) add(slot components.Slot, file program.Asset, style Style) (*Movie, error) {
	s.Remove(slot)
	movie := Movie{Style: style, Slot: slot, File: file, Speed: Speed{1, 1}}
	d, err := s.open(file)
	if err == nil {
		err = s.admit(d.Movie)
	}
	if err == nil {
		err = s.needSurface(slot)
	}
	if err == nil {
		s.decoders[slot] = d
		movie.Info, movie.Length = d.Info, lengthOf(d.Info, s.second())
		s.warnOnce(file, d.Damage)
	}
	s.state.Movies = append(s.state.Movies, movie)
	return s.In(slot), err
}

func (s *Service) needSurface(slot components.Slot) error {
	if s.World.Surfaces.Size(slot) != (image.Point{}) {
		return nil
	}
	canvas := s.World.Config.Size
	return s.World.Surfaces.Create(slot, canvas.X, canvas.Y, surface.AlphaTarget)
}

// Cue makes a movie wait for a delay, and then start some way in.
func (s *Service) Cue(m *Movie, delay, start components.Millis) {
	if m.Length > 0 {
		last := components.Millis(max(m.Info.Milliseconds()-1, 0))
		m.Delay, m.Position = s.timeOf(delay), s.timeOf(min(start, last))
		s.placeSound(m)
	}
}

// SetSpeed changes how fast picture and sound go.
func (s *Service) SetSpeed(m *Movie, speed Speed) {
	m.Speed, m.Leftover = speed, 0
	s.placeSound(m)
}

// Begin starts a tick, so that the script finds each movie as it is now.
func (s *Service) Begin() error {
	s.blocking = false
	for i := range s.state.Movies {
		if m := &s.state.Movies[i]; m.advance() {
			s.placeSound(m)
		}
	}
	return errors.Join(s.end((*Movie).IsOver), s.showAll())
}

// End shows the movies that the script has started in this tick.
func (s *Service) End() error { return s.showAll() }

// Wait lets the player skip movies, and reports whether a slot's still plays. Call it in each tick until not.
func (s *Service) Wait(slot components.Slot) (playing bool, err error) {
	err = s.offerSkip()
	movie := s.In(slot)
	playing = movie != nil && !movie.IsOver()
	s.blocking = s.blocking || playing
	return playing, err
}

// Blocking reports whether the script waits for a modal movie, which calls for a frame.
func (s *Service) Blocking() bool { return s.blocking }

// Hold reports whether a movie holds the wait for animations. If it may, it lets the
// player skip them first.
func (s *Service) Hold(maySkip bool) (bool, error) {
	var err error
	if maySkip {
		err = s.offerSkip()
	}
	holds := func(m Movie) bool { return m.Holds && !m.IsOver() }
	return slices.ContainsFunc(s.state.Movies, holds), err
}

func (s *Service) offerSkip() error {
	skippable := func(m Movie) bool { return m.Skippable && !m.IsOver() }
	if !slices.ContainsFunc(s.state.Movies, skippable) || !s.Skip() {
		return nil
	}
	return s.end(func(m *Movie) bool { return m.Skippable })
}

// end gives some movies' slots their last picture, and removes those movies.
func (s *Service) end(chosen func(*Movie) bool) (err error) {
	for i := len(s.state.Movies) - 1; i >= 0; i-- {
		if m := &s.state.Movies[i]; chosen(m) {
			err = errors.Join(err, s.showEnd(m))
			s.Remove(m.Slot)
		}
	}
	return err
}

func (s *Service) showEnd(m *Movie) error {
	surfaces := s.World.Surfaces
	switch {
	case m.Mask.On:
		return s.fillMask(m, ^m.Mask.Before)
	case m.Length == 0:
		return nil
	case m.Ending == Keep:
		return s.show(m, m.Info.Frames-1)
	}
	return surfaces.Fill(m.Slot, image.Rectangle{Max: surfaces.Size(m.Slot)}, 0)
}

func (s *Service) showAll() (err error) {
	for i := range s.state.Movies {
		if m := &s.state.Movies[i]; m.isRunning() && !s.Unseen() {
			err = errors.Join(err, s.show(m, frameAt(m.Info, m.Position, s.second())))
		}
	}
	return err
}

var errDamagedFrame = errors.New("a picture is damaged")

func (s *Service) show(m *Movie, number int64) error {
	if m.Shown == number+1 {
		return nil
	}
	m.Shown = number + 1
	d, err := s.decoderOf(m)
	if err != nil {
		return err
	}
	frame := d.video.Frame(number)
	if frame.Damaged {
		s.warnOnce(m.File, errDamagedFrame)
	}
	if m.Mask.On {
		return s.maskWith(m, frame)
	}
	return s.World.Surfaces.Paint(m.Slot, frame.Draw)
}

func (s *Service) warnOnce(file program.Asset, damage error) {
	if damage == nil || s.state.Warned[file] {
		return
	}
	if s.state.Warned == nil {
		s.state.Warned = map[program.Asset]bool{}
	}
	s.state.Warned[file] = true
	s.Warn(damageWarning(s.Files.Name(file), damage))
}

func damageWarning(file string, damage error) string {
	return fmt.Sprintf("%s plays as far as it can: %v", file, damage)
}
