// Package graphics runs the opcodes that edit surfaces and objects, and those
// that ask for frames. It draws no object itself: see [Painter].
package graphics

import (
	"maps"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/world/journal"
	"example.com/maid/internal/world/polygon"
	"example.com/maid/internal/world/stage"
	"example.com/maid/internal/world/surface"
)

// Files is where pictures come from.
type Files interface {
	Game
	Read(program.Resource) ([]byte, error)
	Key(program.Resource) (string, error) // the same for all names of a file
	Name(program.Resource) string         // for messages
}

// Painter draws objects in the middle of a tick.
type Painter interface {
	// Sample does to the channels what a frame would.
	Sample()
	// Present draws a full frame into the selected surface.
	Present(Pay) error
	// PresentRange draws some objects into the selected target.
	PresentRange(components.Range, Pay) error
}

// Work is what a drawing touches.
type Work struct{ Objects, Pixels int64 }

// Pay counts work toward the tick's limit, and reports whether it may be done.
type Pay func(Work) bool

// What work counts toward the step limit, a step being a few nanoseconds.
const (
	pixelsPerStep = 8
	editSteps     = 4  // of changing an object
	objectSteps   = 16 // of making, erasing or drawing one
	surfaceSteps  = 64 // of any opcode on a surface
)

// Service is the state of the graphics opcodes in one run.
type Service struct {
	world    *ecs.World
	stage    *stage.Stage
	surfaces *surface.Store
	journal  *journal.Journal
	files    Files

	painter     Painter
	fastForward func() bool
	machine     *vm.Machine // that runs the current drawing opcode
	pay         Pay         // on that machine

	waiting waiting
	screen  screenEffect
	digits  [digitStyles]digitStyle
	edition edition
}

// New returns a service that edits w.
func New(w *ecs.World, files Files, fastForward func() bool) *Service {
	s := &Service{world: w, stage: stage.Of(w), journal: ecs.Resource[journal.Journal](w), files: files, fastForward: fastForward}
	s.surfaces, s.edition = s.stage.Surfaces, editionOf(files)
	s.stage.CopyClear = s.edition.copiesClear
	s.pay = func(work Work) bool { return charge(s.machine, work) }
	s.surfaces.Reserve(stage.OldSlot, w.Config().Size)
	s.surfaces.Reserve(stage.NewSlot, w.Config().Size)
	return s
}

// Reset forgets everything, as a game starts afresh. The surfaces stay, unless
// the catalog asks otherwise.
func (s *Service) Reset() {
	if s.edition.autoFrees {
		s.releaseFrom(0)
	}
	s.stage.Polygons = polygon.Set{}
	s.world.EraseAll()
	s.world.SetCamera(components.Camera{Pose: components.NeutralPose()})
	s.stage.Reset()
	s.waiting, s.digits = waiting{}, [digitStyles]digitStyle{}
}

// Begin starts a tick, before the script runs.
func (s *Service) Begin(p Painter) {
	s.painter, s.stage.Tick, s.waiting.skipped = p, stage.Tick{}, 0
}

// End ends a tick, after the script has run.
func (s *Service) End() {
	s.journal.Origin = 0
	if s.fastForward() {
		s.force()
	}
}

// Handlers returns the service's opcodes.
func (s *Service) Handlers() vm.Handlers {
	all := vm.Handlers{}
	for _, group := range []vm.Handlers{
		s.surfaceHandlers(), s.objectHandlers(), s.digitHandlers(), s.transformHandlers(), s.channelHandlers(), s.cameraHandlers(),
		s.presentHandlers(), s.waitHandlers(), s.transitionHandlers(), s.screenHandlers(), s.polygonHandlers(), movieHandlers,
	} {
		maps.Copy(all, group)
	}
	return all
}

func charge(m *vm.Machine, work Work) bool {
	m.Charge(surfaceSteps + work.Objects*objectSteps + work.Pixels/pixelsPerStep)
	return m.Err() == nil
}

// edits adapts an opcode whose first operand is the handle of an object that
// it changes, or makes.
func (s *Service) edits(edit func(*vm.Machine, components.Handle)) vm.Handler {
	return func(m *vm.Machine) error {
		m.Charge(editSteps)
		edit(m, handle(m, 0))
		return s.world.Err()
	}
}

// editsEach applies an edit to each object of the range in the first two operands.
func (s *Service) editsEach(edit func(*vm.Machine, components.Handle)) vm.Handler {
	return vm.Always(func(m *vm.Machine) {
		for h := range s.world.Handles(handleRange(m, 0)) {
			m.Charge(objectSteps)
			edit(m, h)
		}
	})
}

func nothing(*vm.Machine) error { return nil }
