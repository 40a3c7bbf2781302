package progress

import "example.com/maid/internal/script/program"

// Source is a saved variable.
type Source struct {
	program.Variable
	Script int // of [Saved.Scripts]

	taken bool
}

// findSources gives each variable the saved one of its name. Of several, that is the one whose
// line it still has, or else one of its own script and proc.
func (f *finder) findSources(frames []Frame) {
	named := map[string][]*Source{}
	for n, script := range f.saved.Scripts {
		for _, v := range script.Variables {
			named[v.Name] = append(named[v.Name], &Source{Variable: v, Script: n})
		}
	}
	for i := range frames {
		frames[i].Sources = make([]*Source, len(frames[i].Program.Outline.Variables))
	}
	for closeness := sameLine; closeness >= sameName; closeness-- {
		for _, frame := range frames {
			for i, v := range frame.Program.Outline.Variables {
				for _, source := range named[v.Name] {
					if frame.Sources[i] == nil && !source.taken && f.closeness(source, frame.Program, v) >= closeness {
						frame.Sources[i], source.taken = source, true
					}
				}
			}
		}
	}
}

// closeness is how surely a saved variable is a present one of the same name.
type closeness int8

const (
	unfit closeness = iota
	sameName
	sameBody
	sameLine
)

func (f *finder) closeness(source *Source, p *program.Program, v program.Variable) closeness {
	isNumber := func(k program.Kind) bool { return k == program.Int || k == program.Float }
	if source.Kind != v.Kind && (!isNumber(source.Kind) || !isNumber(v.Kind)) {
		return unfit
	}
	name := f.saved.Scripts[source.Script].Name
	old := f.oldLine(name, source.Statement)
	at := f.newOf[old]
	if at != none && f.edition.statement(at) == &p.Outline.Statements[v.Statement] {
		return sameLine
	}
	if now := f.scriptNow[f.old.scriptOf(old)]; now >= 0 && f.edition.programs[now] == p && source.Proc == v.Proc {
		return sameBody
	}
	if (source.Proc == "") != (v.Proc == "") {
		return unfit
	}
	return sameName
}
