package sweep

import (
	"context"
	"fmt"
	"slices"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/flow"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
)

// Coverage is what the runs of one script, each with other globals, have come to.
type Coverage struct {
	Paths    // whose Unreached are the pages
	Pages    int
	Sections []Section
}

// Section is a part that a script chooses by a global.
type Section struct {
	By      program.Cell
	At      program.Place
	Entered bool
}

// Branches runs each script as it is, and then once more for each section and page that no run has
// reached, with globals that lead there. The run's own globals stay as they are given.
func Branches(ctx context.Context, scripts []source.Candidate, c Config) []source.Outcome[Coverage] {
	try := func(_ source.Candidate, src *source.Source) (Coverage, error) {
		e := &explorer{config: c, tried: map[string]bool{}, reached: map[int]bool{}}
		e.Paths = firstPaths(src)
		err := e.explore(ctx, src)
		return e.Coverage, err
	}
	return source.Each(ctx, scripts, c.Run.Workers, c.Done, try)
}

type explorer struct {
	Coverage
	config Config
	runner *runner.Runner

	first *snapshot.Snapshot // after the start-up
	start []program.Global   // the values that conditions read, at that moment

	tried   map[string]bool // sets of globals
	reached map[int]bool    // instructions of the script, by index
}

func (e *explorer) explore(ctx context.Context, src *source.Source) (err error) {
	p := src.Entry()
	graph := flow.New(p)
	sections, pages := graph.Sections(), pagesOf(p)
	defer e.count(p, sections, pages)
	if e.runner, err = runner.New(src, e.config.unseen(&e.Trace)); err != nil {
		return err
	}
	machine, goals := e.runner.Script().Machine, slices.Clone(pages)
	if machine.Booting() {
		return e.run(ctx, nil) // which reports the fault of the start-up
	}
	for _, s := range sections {
		goals = append(goals, s.Start)
	}
	machine.Watch(goals, func(index int) { e.reached[index] = true })
	e.start = machine.GlobalsIn(graph.Cells())
	if e.first, err = e.runner.Snapshot(); err != nil {
		return err
	}
	err = e.run(ctx, nil)
	for _, s := range sections {
		if err == nil && !e.reached[s.Start] {
			err = e.take(ctx, graph.WayInto(s))
		}
	}
	for _, page := range pages {
		if err == nil && !e.reached[page] {
			err = e.take(ctx, graph.WayTo(page))
		}
	}
	return err
}

// pagesOf returns the instructions that wait for a page to be read.
func pagesOf(p *program.Program) (indices []int) {
	for i, in := range p.Instructions {
		if in.Code == opcode.Pause || in.Code == opcode.Say {
			indices = append(indices, i)
		}
	}
	return indices
}

// take runs the script with the globals for a way, which may be nil, unless it has run with those.
func (e *explorer) take(ctx context.Context, way *flow.Way) error {
	if way == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	globals, found := way.Globals(e.start, e.config.Run.Script.Globals)
	if !found || e.tried[fmt.Sprintf("%q", globals)] {
		return nil
	}
	if err := e.runner.Restore(e.first); err != nil {
		return err
	}
	return e.run(ctx, globals)
}

func (e *explorer) run(ctx context.Context, globals []program.Global) error {
	e.tried[fmt.Sprintf("%q", globals)] = true
	if err := e.runner.Script().Machine.Preset(globals); err != nil {
		return err
	}
	fault := e.runner.Finish(ctx, e.config.MaxFrames)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	given := e.config.Run.Script
	e.end(Fault{Choose: given.Choose, Globals: slices.Concat(given.Globals, globals), Err: fault})
	return nil
}

func (e *explorer) count(p *program.Program, sections []flow.Section, pages []int) {
	for _, s := range sections {
		e.Sections = append(e.Sections, Section{s.By, p.Place(s.Start), e.reached[s.Start]})
	}
	e.Pages = len(pages)
	for _, page := range pages {
		if !e.reached[page] {
			e.Unreached = append(e.Unreached, p.Place(page))
		}
	}
}

// firstPaths has the faults that need no run.
func firstPaths(src *source.Source) Paths {
	paths := Paths{Halts: map[vm.Halt]int{}}
	for _, err := range src.CheckTitle() {
		paths.Halts[vm.HaltError]++
		paths.Faults = append(paths.Faults, Fault{Err: err})
	}
	return paths
}
