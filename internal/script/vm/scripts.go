package vm

import (
	"slices"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/script/program"
)

// scriptID counts the scripts of a run from 1, in order of loading. 0 is none.
type scriptID int32

// loadedScript is what a state knows of a script: enough to load it again, and
// to tell whether it is still the same.
type loadedScript struct {
	origin    origin `stored:"origin"` // zero for a root
	name      string `stored:"name"`   // portable, and only for messages
	digest    uint64 `stored:"digest"`
	length    int32  `stored:"length"` // in instructions
	firstSite Site   `stored:"firstSite"`
}

// origin is a [Asset] that stays true when the scripts' folder has another path.
type origin struct {
	id   int32    `stored:"id"`
	name string   `stored:"name"`
	from scriptID `stored:"from"` // to whose folder the name is relative
}

func (l loadedScript) is(p *program.Program) bool {
	return l.digest == p.Digest() && int(l.length) == len(p.Instructions)
}

func (s *State) addScript(from origin, p *program.Program) {
	firstSite := Site(1)
	if n := len(s.scripts); n > 0 {
		firstSite = s.scripts[n-1].firstSite + Site(s.scripts[n-1].length) + 1
	}
	s.scripts = append(s.scripts, loadedScript{
		origin: from, name: p.Portable(), digest: p.Digest(),
		length: int32(len(p.Instructions)), firstSite: firstSite,
	})
}

// catalog holds the scripts that a state names.
type catalog struct {
	byID     []*script
	ids      map[Asset]scriptID
	digests  map[uint64]bool
	codePage *charset.Charset // of those that are not in UTF-8; a run has only one
}

func (c *catalog) get(id scriptID) *script { return c.byID[id-1] }

func (c *catalog) addRoot(s *script) {
	if c.byID == nil {
		c.ids, c.digests, c.codePage = map[Asset]scriptID{}, map[uint64]bool{}, charset.CP932
	}
	c.byID = append(c.byID, s)
	c.digests[s.program.Digest()] = true
	if s.program.Charset != charset.UTF8 {
		c.codePage = s.program.Charset
	}
}

func (c *catalog) add(r Asset, s *script) {
	c.addRoot(s)
	c.ids[r] = scriptID(len(c.byID))
}

func (c *catalog) resourceOf(o origin) Asset {
	r := Asset{ID: o.id, Name: o.name}
	if o.from != 0 {
		r.From = c.get(o.from).program.Portable()
	}
	return r
}

// What loading counts toward the step limit. A run has only so many scripts to
// read, but no end of ways to spell their names, so size counts from the second time.
const (
	loadSteps                 = 20_000
	reloadStepsPerInstruction = 200
	reloadStepsPerByte        = 4
)

// load returns the script of a resource, or 0 after a fault. What it costs
// depends on the state alone.
func (m *Machine) load(r Asset) scriptID {
	if id := m.scripts.ids[r]; id != 0 || m.fault != nil {
		return id
	}
	s, err := m.read(r)
	if err != nil {
		m.Fail(err)
		return 0
	}
	p := s.program
	m.Charge(loadSteps)
	if m.scripts.digests[p.Digest()] {
		m.Charge(int64(len(p.Instructions))*reloadStepsPerInstruction + int64(len(p.Source))*reloadStepsPerByte)
	}
	from := origin{id: r.ID, name: r.Name}
	if r.From != "" {
		from.from = m.state.running.script
	}
	m.state.addScript(from, p)
	m.scripts.add(r, s)
	return m.scripts.ids[r]
}

// read asks the environment for a script, and compiles it unless it did before.
func (m *Machine) read(r Asset) (*script, error) {
	p, err := m.env.Script(r)
	if err != nil {
		return nil, err
	}
	if known := m.compiled[r]; known == nil || known.program != p {
		m.compiled[r] = compile(p)
	}
	return m.compiled[r], nil
}

// Site identifies an instruction among all that a run has loaded. It is never 0.
type Site = uint32

// Site returns the running instruction's site. Between ticks, it is that of
// the instruction that ended the last one.
func (m *Machine) Site() Site {
	running := m.state.running
	return m.state.scripts[running.script-1].firstSite + Site(running.index)
}

// PlaceOf returns where a site's instruction stands, or the zero Place for 0.
func (m *Machine) PlaceOf(site Site) program.Place {
	for i, loaded := range slices.Backward(m.state.scripts) {
		if site >= loaded.firstSite {
			return m.scripts.byID[i].program.Place(int(site - loaded.firstSite))
		}
	}
	return program.Place{}
}

// Message tells which page the running script started last: the script, the
// page's number among the script's or -1 before the first, and how many it has.
func (m *Machine) Message() (script Asset, index int32, count int) {
	pages := m.scripts.get(m.top.script).pages
	return m.resourceOf(m.top.script), pages.placeOf(m.top.page), len(pages)
}

// resourceOf knows a root only by its program's portable name.
func (m *Machine) resourceOf(id scriptID) Asset {
	if int(id) <= len(m.roots) {
		return Asset{Name: m.scripts.get(id).program.Portable()}
	}
	return m.scripts.resourceOf(m.state.scripts[id-1].origin)
}
