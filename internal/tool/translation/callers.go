package translation

import (
	"context"
	"math"
	"slices"
	"sync"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/flow"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/dialogue"
)

// A scene may rely on its caller for its text window. Such a caller runs first, as far as the call.

// call is where one of a game's scripts calls another.
type call struct {
	caller      program.Asset
	name        string // the caller's
	offset      int32
	setsWindows bool // the caller defines or chooses one somewhere
	isImplied   bool // the caller does not run, and only the globals are set under which it makes the call

	window dialogue.Layout // if not 0, there is no caller: this stands in for one that the game lacks
}

// route is the calls that lead to a script, the outermost first. It is empty for a script by itself.
type route []call

// callers knows the calls of a game's scripts, also of those that are not in the project.
type callers struct {
	once       sync.Once
	byID       map[string][]call // by the name of the called script
	byVariable []call            // of the scripts that set windows
	standIns   []call            // one for each window that some script chooses
}

// Limits on the routes to one script.
const (
	maxRoutes     = 8 // of each kind
	maxRouteCalls = 4
)

func (c *callers) read(src *source.Source) {
	names, byID := map[int32]string{}, map[int32][]call{}
	for file, p := range src.GameScripts {
		names[file.ID] = p.Name
		sets := p.Holds(opcode.DefineLayout) || p.Holds(opcode.SelectLayout)
		for i, in := range p.Instructions {
			if in.Code == opcode.SelectLayout {
				c.noteChoice(p.Operands(i)[0])
			}
			if in.Code != opcode.CallScript {
				continue
			}
			here, called := call{caller: file, name: p.Name, offset: in.Offset, setsWindows: sets}, p.Operands(i)[0]
			if called.Type == program.Immediate {
				byID[called.Value] = append(byID[called.Value], here)
			} else if sets {
				c.byVariable = append(c.byVariable, here)
			}
		}
	}
	c.byID = map[string][]call{}
	for id, name := range names {
		c.byID[name] = byID[id]
	}
}

func (c *callers) noteChoice(window program.Operand) {
	standIn := call{window: dialogue.Layout(window.Value)}
	if window.Type == program.Immediate && window.Value != 0 && len(c.standIns) < maxRoutes && !slices.Contains(c.standIns, standIn) {
		c.standIns = append(c.standIns, standIn)
	}
}

// routesTo returns the routes that may give a script its window, the likeliest first: calls by its id,
// the script by itself, calls by a variable, which may be of any script, and stand-ins if it has no known caller.
func (c *callers) routesTo(src *source.Source) []route {
	if !src.IsOfGame() || src.Boot() == nil {
		return []route{nil}
	}
	c.once.Do(func() { c.read(src) })
	name := src.Entry().Name
	routes := append(c.routesByID(name), nil)
	for _, call := range c.byVariable[:min(len(c.byVariable), maxRoutes)] {
		if call.name != name {
			routes = append(routes, route{call})
		}
	}
	for i, r := range routes {
		routes[i] = c.withImplied(r)
	}
	if len(c.byID[name]) == 0 && !src.Entry().Holds(opcode.SelectLayout) {
		for _, standIn := range c.standIns {
			routes = append(routes, route{standIn})
		}
	}
	return routes
}

// withImplied puts before a route the calls without which its first script never runs.
func (c *callers) withImplied(r route) route {
	for len(r) > 0 && len(r) < maxRouteCalls && len(c.byID[r[0].name]) == 1 {
		only := c.byID[r[0].name][0]
		only.isImplied = true
		r = slices.Concat(route{only}, r)
	}
	return r
}

// routesByID goes up from a script to its callers, and returns the routes that start at one that sets windows.
func (c *callers) routesByID(name string) (routes []route) {
	type reached struct {
		name  string
		below route
	}
	met := map[string]bool{name: true}
	for queue := []reached{{name, nil}}; len(queue) > 0; queue = queue[1:] {
		for _, call := range c.byID[queue[0].name] {
			longer := slices.Concat(route{call}, queue[0].below)
			// The start-up has run resource 0 already, so it runs again only if nothing nearer sets a window.
			isStartUp := call.caller.ID == 0
			if met[call.name] || len(longer) > maxRouteCalls || isStartUp && longer[1:].setsWindows() {
				continue
			}
			met[call.name], queue = true, append(queue, reached{call.name, longer})
			if call.setsWindows && len(routes) < maxRoutes {
				routes = append(routes, longer)
			}
		}
	}
	return routes
}

func (r route) setsWindows() bool {
	return slices.ContainsFunc(r, func(c call) bool { return c.setsWindows })
}

// run takes a run from the end of its start-up to the last call, and reports whether it got there.
// Any other script that the callers call could wait for ever, so it can be passed over.
func (r route) run(ctx context.Context, run *runner.Runner, callsOthers bool) (arrives bool, err error) {
	machine := run.Script().Machine
	for _, c := range r {
		if c.window != 0 {
			run.Script().Dialogue.Select(c.window)
			continue
		}
		p, graph, way := c.way(run.Source())
		if way == nil {
			if c.isImplied {
				continue
			}
			return false, nil
		}
		// The called script may ask again what its caller has asked.
		globals, _ := way.Globals(machine.GlobalsIn(graph.Cells()), nil)
		if err := machine.Preset(globals); err != nil {
			return false, err
		}
		if c.isImplied {
			continue
		}
		machine.Then(p, c.jumps(p, way, callsOthers))
		for last := run.Ticks() + idleSeconds*run.Config().FPS; !machine.Ended() || run.Quit(); {
			if ctx.Err() != nil || run.Quit() || run.Ticks() == last || run.Step(nil) != nil {
				return false, ctx.Err()
			}
		}
	}
	return true, nil
}

// way returns the caller and its way to the call, which is nil if there is none.
func (c call) way(src *source.Source) (*program.Program, *flow.Graph, *flow.Way) {
	p, err := src.Script(c.caller)
	if err != nil {
		return nil, nil, nil
	}
	graph := flow.New(p)
	goal, _ := p.IndexAt(c.offset)
	return p, graph, graph.WayTo(goal)
}

// jumps returns those that take the caller to the call, and end it there.
func (c call) jumps(p *program.Program, way *flow.Way, callsOthers bool) []vm.Jump {
	jumps := forcing(slices.Concat(way.Turns(), way.Shortcuts()))
	for i, in := range p.Instructions {
		if in.Offset == c.offset {
			jumps = append(jumps, vm.Jump{At: i, To: len(p.Instructions)})
		} else if in.Code == opcode.CallScript && !callsOthers {
			jumps = append(jumps, vm.Jump{At: i, To: i + 1})
		}
	}
	return jumps
}

// visit covers a script's wanted pages, behind the first route on which its original text fits best.
func (p *Project) visit(ctx context.Context, v *visit, pool *bootedPool, wanted []*Entry) error {
	routes := p.callers.routesTo(v.source)
	v.route = routes[0]
	// What is drawn cannot be taken back. Any other visit can try its luck, and mostly is right.
	mayTry := v.onPage == nil || len(routes) == 1
	if mayTry {
		if err := v.cover(ctx, pool, wanted); err != nil || len(routes) == 1 || v.seen.overflows() == 0 {
			return err
		}
	}
	best, fewest := 0, math.MaxInt
	for i := 0; i < len(routes) && fewest > 0; i++ {
		trial := newVisit(v.edition, v.source, p.config.Run)
		trial.route, trial.edition = routes[i], p.original
		if err := trial.cover(ctx, pool, wanted); err != nil {
			return err
		}
		if len(trial.seen) > 0 && trial.seen.overflows() < fewest {
			best, fewest = i, trial.seen.overflows()
		}
	}
	if best == 0 && mayTry {
		return nil
	}
	v.route = routes[best]
	return v.cover(ctx, pool, wanted)
}
