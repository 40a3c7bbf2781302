package progress

import (
	"cmp"
	"errors"

	"example.com/maid/internal/script/program"
)

// Route is where a saved story goes on.
type Route struct {
	Frames []Frame // the outermost first
	Notice Notice

	finder *finder
}

// Frame is a script that is to be running.
type Frame struct {
	File    program.Asset // zero for the first
	Program *program.Program
	Stops   []Stop    // its running calls, and then the statement that it is at
	Sources []*Source // for each of its outline's variables; nil for a new one
}

// Stop is a statement that is to be under way.
type Stop struct {
	Statement int32
	Change    Change
}

// Change says how a statement differs from the saved one.
type Change uint8

// The changes.
const (
	Same     Change = iota
	Reworded        // or translated
	Other           // it was not running
)

// Notice tells the reader that the story does not simply go on at the saved page.
type Notice string

// The notices.
const (
	lostLine    Notice = "the saved page is no longer in the story where it was, so that goes on from the nearest place before it"
	maybePassed Notice = "the story has changed around the saved page, so some pages may be passed over"
	Ended       Notice = "the story had ended when it was saved, and has changed since"
)

var errForeign = errors.New("the story has nothing in common with the one that was saved")

// level is a saved step.
type level struct {
	Step
	at     line
	script int // in the old book
}

// link is a line of the route.
type link struct {
	at     line
	change Change
}

type finder struct {
	*alignment
	edition   edition
	saved     *Saved
	levels    []level
	scriptNow []int // the present script for each of the old book's, or -1

	hasLikePage  bool // some page is the same as a saved one, or nearly
	isTranslated bool // most pages are not
	notice       Notice
}

// Find returns the route in a story whose outermost script is first. files are those of the saved
// scripts after that. It fails if the story is another one.
func Find(saved *Saved, first *program.Program, files []program.Asset, load Loader) (*Route, error) {
	f := &finder{saved: saved, edition: edition{load: load, loaded: map[program.Asset]*program.Program{}}}
	f.openBooks(first, files)
	if f.edition.err != nil {
		return nil, f.edition.err
	}
	if !f.align() {
		return nil, errForeign
	}
	chain, found := f.leadTo(len(f.levels) - 1)
	switch {
	case !found:
		chain, f.notice = f.backToPage(f.leadToEarlier()), lostLine
	case f.passesPages(chain):
		f.notice = maybePassed
	}
	route := &Route{Frames: f.frames(chain), Notice: f.notice, finder: f}
	f.findSources(route.Frames)
	return route, f.edition.err
}

func (f *finder) openBooks(first *program.Program, files []program.Asset) {
	old, e := new(book), &f.edition
	for i, script := range f.saved.Scripts {
		n := old.add(script.Name, script.Digest)
		for _, step := range script.Steps {
			f.levels = append(f.levels, level{step, old.starts[n] + line(step.Statement), n})
		}
		switch {
		case n < len(f.scriptNow):
		case i == 0:
			f.scriptNow = append(f.scriptNow, e.addScript(program.Asset{}, first))
		case e.open(files[i-1]) != nil:
			f.scriptNow = append(f.scriptNow, e.addScript(files[i-1], e.open(files[i-1])))
		default:
			f.scriptNow = append(f.scriptNow, -1)
		}
	}
	// Lines may have moved to the scripts that new calls lead to.
	known := map[uint32]bool{}
	for _, call := range linesLike(old, run{0, old.end()}, program.ScriptCall) {
		known[old.Words[call]] = true
	}
	for l := line(0); l < e.end(); l++ {
		if e.Kinds[l] == program.ScriptCall && !known[e.Words[l]] {
			e.callee(l)
		}
	}
	f.alignment = newAlignment(old, &e.book)
}

// align pairs what lines it can, and reports whether the two books are of one story.
func (f *finder) align() bool {
	for script, now := range f.scriptNow {
		if now >= 0 {
			f.pair(f.old.starts[script], f.new.starts[now])
			f.pair(f.old.bottom(script), f.new.bottom(now))
		}
	}
	old, present := run{0, f.old.end()}, run{0, f.new.end()}
	f.pairEqual(old, present)
	f.eachGap(f.pairRepeated)

	pages, keptPages := f.countKept(program.StatementKind.IsPage)
	others, keptOthers := f.countKept(func(k program.StatementKind) bool {
		return !k.IsPage() && k != program.Top && k != program.Bottom && k != program.Setting
	})
	f.hasLikePage, f.isTranslated = keptPages > 0, 2*keptPages < pages
	for _, step := range f.levels {
		f.pairStep(step)
	}
	f.eachGap(f.pairReworded)

	// A translation may share no page with its source, but only the lines that show nothing.
	const fewestKept = 3
	hasSameID := f.saved.ID != "" && f.saved.ID == f.edition.programs[0].Title.ID
	keepsLogic := keptOthers >= max(others/2, fewestKept)
	keepsShape := f.differInStrings(old, present) && (keptOthers > 0 || hasSameID)
	return f.hasLikePage || keepsLogic || keepsShape
}

// countKept counts the old lines of some kinds, and those of them that are paired.
func (f *finder) countKept(counts func(program.StatementKind) bool) (all, kept int) {
	for l, kind := range f.old.Kinds {
		if counts(kind) {
			all++
		}
		if counts(kind) && f.newOf[l] != none {
			kept++
		}
	}
	return all, kept
}

func (f *finder) frames(chain []link) (frames []Frame) {
	e, file, begins := &f.edition, program.Asset{}, true
	for _, l := range chain {
		script := e.scriptOf(l.at)
		if begins {
			frames = append(frames, Frame{File: cmp.Or(file, e.files[script]), Program: e.programs[script]})
		}
		frame := &frames[len(frames)-1]
		frame.Stops = append(frame.Stops, Stop{int32(l.at - e.starts[script]), l.change})
		file, _ = e.calledFile(l.at)
		begins = e.Kinds[l.at] == program.ScriptCall
	}
	return frames
}

// Label returns the present offset of a label that a saved script had.
func (r *Route) Label(script string, offset int32) (in *program.Program, moved int32, found bool) {
	f := r.finder
	for _, saved := range f.saved.Scripts {
		statement, isLabel := saved.Labels[offset]
		if saved.Name != script || !isLabel {
			continue
		}
		if at := f.newOf[f.oldLine(script, statement)]; at != none {
			in = f.edition.programs[f.new.scriptOf(at)]
			return in, in.Instructions[f.edition.statement(at).Code.From].Offset, true
		}
	}
	return nil, 0, false
}
