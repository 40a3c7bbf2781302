package sweep

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/scene"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/profile"
	"example.com/maid/internal/world"
)

// The limits of a search through one script's choices.
const (
	DefaultMaxOptions = 10_000  // that are tried
	MaxSnapshotBytes  = 1 << 30 // of the choices that wait their turn
)

// Paths is what trying a script's options has found.
type Paths struct {
	Trace
	Halts     map[vm.Halt]int // how the paths end
	Faults    []Fault         // each once, with the first path to it
	Unreached []program.Place // one for each line
	Tried     int             // options
	Cut       Limit           // that has left some untried
}

// end counts the end of a path, whose error may be nil.
func (p *Paths) end(fault Fault) {
	p.Halts[vm.HaltOf(fault.Err)]++
	isKnown := func(f Fault) bool { return f.Err.Error() == fault.Err.Error() }
	if fault.Err != nil && !slices.ContainsFunc(p.Faults, isKnown) {
		p.Faults = append(p.Faults, fault)
	}
}

// Limit is what has stopped a search.
type Limit uint8

// The limits.
const (
	NoLimit Limit = iota
	OptionLimit
	MemoryLimit
	TotalFrameLimit
)

// Fault is an error, with the answers and the globals that lead to it.
type Fault struct {
	Choose  []int
	Globals []program.Global
	Err     error
}

// WithPath returns the fault's error, with a last line that tells how to get there if that takes flags.
func (f Fault) WithPath() error {
	if f.flags() == "" {
		return f.Err
	}
	return fmt.Errorf("%w\n  reached%s", f.Err, f.flags())
}

// Choices tries every option of every choice that each script can reach. The run's own answers, if
// it has any, come first.
func Choices(ctx context.Context, scripts []source.Candidate, c Config) []source.Outcome[Paths] {
	try := func(_ source.Candidate, src *source.Source) (Paths, error) {
		s := newSearch(c)
		s.Paths = firstPaths(src)
		err := s.run(ctx, src)
		return s.Paths, err
	}
	return source.Each(ctx, scripts, c.Run.Workers, c.Done, try)
}

// search goes breadth first, so that it finds short paths to errors. Options that it has never taken
// go before those that it has with other values in the variables, which a limit is thus first to cut.
type search struct {
	Paths
	config Config
	runner *runner.Runner
	watch  func(*runner.Runner, Leg) error // may be nil

	asksForFiles bool // some script does, whether they were opened

	fresh, again []step
	held         int // bytes of snapshots
	frames       int // of all the paths
	repeats      int // options that were queued again
	met          map[option]bool
	states       map[[sha256.Size]byte]bool
	reached      map[vm.Site]bool
}

func newSearch(c Config) *search {
	return &search{
		Paths: Paths{Halts: map[vm.Halt]int{}}, config: c,
		met: map[option]bool{}, states: map[[sha256.Size]byte]bool{}, reached: map[vm.Site]bool{},
	}
}

// option is one of those that a choice shows.
type option struct {
	choice     vm.Site
	number, of int32
}

// fork is a run that waits at a choice.
type fork struct {
	after    *step // nil for the first
	snapshot *snapshot.Snapshot
	left     int // options to try
}

// step is an answer to a fork.
type step struct {
	*fork
	answer int32
}

func (s *step) answers() (answers []int) {
	for ; s != nil; s = s.after {
		answers = append(answers, int(s.answer))
	}
	slices.Reverse(answers)
	return answers
}

func (s *search) run(ctx context.Context, src *source.Source) (err error) {
	if src.Entry().Version == program.Version2 {
		traced, err := scene.Traced(src.Entry())
		if err != nil {
			return err
		}
		src = src.Starting(traced)
	}
	config := s.config.unseen(&s.Trace)
	config.Script.Reached = func(site vm.Site) { s.reached[site] = true }
	if err = s.walk(ctx, src, config); s.runner != nil {
		s.listUnreached(src.Entry())
	}
	return err
}

func (s *search) walk(ctx context.Context, src *source.Source, config runner.Config) (err error) {
	for p, err := range src.Reachable {
		s.asksForFiles = s.asksForFiles || err == nil && p.Holds(opcode.WasOpened)
	}
	if s.runner, err = runner.New(src, config); err != nil {
		return err
	}
	var first Leg
	if first.from, err = s.runner.Snapshot(); err != nil {
		return err
	}
	err = s.follow(ctx, nil, first)
	for err == nil && len(s.fresh)+len(s.again) > 0 && s.Cut == NoLimit {
		err = s.take(ctx, s.next())
	}
	return err
}

func (s *search) next() *step {
	queue := &s.fresh
	if len(s.fresh) == 0 {
		queue = &s.again
	}
	next := (*queue)[0]
	*queue = (*queue)[1:]
	return &next
}

func (s *search) take(ctx context.Context, next *step) error {
	switch {
	case s.Tried == cmp.Or(s.config.MaxOptions, DefaultMaxOptions):
		s.Cut = OptionLimit
		return nil
	case s.held > MaxSnapshotBytes:
		s.Cut = MemoryLimit
		return nil
	case s.config.MaxTotalFrames > 0 && s.frames >= s.config.MaxTotalFrames:
		s.Cut = TotalFrameLimit
		return nil
	}
	s.Tried++
	leg := Leg{next.snapshot, next.answer}
	if err := leg.Enter(s.runner); err != nil {
		return err
	}
	next.left--
	if next.left == 0 {
		s.held -= next.snapshot.Size()
		next.snapshot = nil
	}
	return s.follow(ctx, next, leg)
}

// follow runs a path up to its end, or to a choice that has no answer.
func (s *search) follow(ctx context.Context, path *step, leg Leg) error {
	r, given := s.runner, s.config.Run.Script.Choose
	story := r.Script().Story.State()
	var fault error
	for fault == nil && !r.Done() {
		if story.Options() > 0 && story.Answer == 0 && story.Answered >= len(given) {
			return s.branch(path, story.Options())
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		pages := r.Pages()
		if fault = r.CheckFrameLimit(s.config.MaxFrames); fault == nil {
			fault = r.Step(nil)
			s.frames++
		}
		if fault == nil && s.watch != nil && r.Pages() > pages {
			if err := s.watch(r, leg); err != nil {
				return err
			}
		}
	}
	s.end(Fault{slices.Concat(given, path.answers()), s.config.Run.Script.Globals, fault})
	return nil
}

// branch queues the options of the waiting choice, unless the script has been there in this very state.
func (s *search) branch(path *step, options int32) (err error) {
	key := s.stateKey()
	if s.states[key] {
		return nil
	}
	s.states[key] = true
	f := &fork{after: path}
	for n := range options {
		o, queue := option{s.runner.Script().Machine.Site(), n, options}, &s.fresh
		if s.met[o] {
			if s.config.MaxRepeats > 0 && s.repeats == s.config.MaxRepeats {
				continue
			}
			s.repeats++
			queue = &s.again
		}
		s.met[o] = true
		f.left++
		*queue = append(*queue, step{f, n + 1})
	}
	if f.left == 0 {
		return nil
	}
	if f.snapshot, err = s.runner.Snapshot(); err != nil {
		return err
	}
	s.held += f.snapshot.Size()
	return nil
}

// stateKey is the same for paths that have the same values in their variables and their profiles.
func (s *search) stateKey() [sha256.Size]byte {
	sum, machine := sha256.New(), s.runner.Script().Machine
	machine.HashValues(sum)
	kept := *world.Resource[profile.State](s.runner.Inner())
	if !s.asksForFiles {
		kept.OpenedIDs, kept.OpenedNames = nil, nil
	}
	_, _ = fmt.Fprintf(sum, "%#v", kept) // which sorts maps, and cannot fail
	return [sha256.Size]byte(sum.Sum(nil))
}

func (s *search) listUnreached(p *program.Program) {
	line := func(at program.Place) program.Place { return program.Place{File: at.File, Line: at.Line} }
	done := map[program.Place]bool{}
	for site := range s.reached {
		done[line(s.runner.Script().Machine.PlaceOf(site))] = true
	}
	for _, at := range scene.TracedPlaces(p) {
		if !done[line(at)] {
			done[line(at)] = true
			s.Unreached = append(s.Unreached, at)
		}
	}
}
