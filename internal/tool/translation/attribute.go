package translation

import (
	"regexp"
	"slices"
	"strings"

	"example.com/maid/internal/asset/markup"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
	"example.com/maid/internal/service/story"
)

// line is a line of a script's source.
type line struct {
	file   string
	number int
}

func lineOf(at program.Place) line { return line{at.File, at.Line} }

var telling = []opcode.Code{opcode.Say, opcode.Ask, opcode.BeginChoice, opcode.AddOption}

// tellers returns, for each line that tells a story's text, the instruction that does so.
func tellers(p *program.Program) map[line]int {
	found := map[line]int{}
	for i, in := range p.Instructions {
		if slices.Contains(telling, in.Code) {
			found[lineOf(p.Place(i))] = i
		}
	}
	return found
}

// markTold marks the entries that are written in a say, a prompt or an option.
func markTold(p *program.Program, entries []*Entry) {
	lines := tellers(p)
	for _, e := range entries {
		_, tells := lines[lineOf(e.Place)]
		e.isTold = tells && e.literals[0].Role == syntax.Shown
	}
}

// attributor finds the entries that a story's labels come from.
type attributor struct {
	edition *edition
	known   map[string]bool   // the names of the programs
	texts   map[string]string // by id
	onLine  map[line][]wording
	loose   []wording           // that may show on any page: names, and strings in variables
	byText  map[string][]*Entry // those that were found among them
}

// wording is a place where an entry is written, with its words in an edition.
type wording struct {
	*Entry
	role  syntax.Role
	words []string // between its values and its markup
}

func newAttributor(ed *edition) *attributor {
	return &attributor{
		edition: ed, known: map[string]bool{}, texts: map[string]string{},
		onLine: map[line][]wording{}, byText: map[string][]*Entry{},
	}
}

var notWords = regexp.MustCompile(`\{[^{}]*\}|[{}\n]|\\n`)

// learn takes in the entries of a script, in either language.
func (a *attributor) learn(p *program.Program) {
	if a.known[p.Name] {
		return
	}
	a.known[p.Name] = true
	v := a.edition.of(p)
	for _, e := range v.entries {
		a.texts[e.ID] = v.textOf(e)
		words := notWords.Split(a.texts[e.ID], -1)
		for i, l := range e.literals {
			w, at := wording{e, l.Role, words}, lineOf(l.Place())
			a.onLine[at] = append(a.onLine[at], w)
			if i == 0 && l.Role != syntax.Shown {
				a.loose = append(a.loose, w)
			}
		}
	}
	clear(a.byText)
}

// isIn returns how many bytes of a plain text the words account for, or 0 if some are not in it.
func (w wording) isIn(text string) (length int) {
	for _, word := range w.words {
		if !strings.Contains(text, word) {
			return 0
		}
		length += len(word)
	}
	return length
}

// credited is a label, with an entry that it shows.
type credited struct {
	story.Label
	*Entry
}

// credit returns the entries of the labels of a run's page.
func (a *attributor) credit(r *runner.Runner, labels []story.Label) (all []credited) {
	m := r.Script().Machine
	a.learn(m.Program())
	here, calls := m.PlaceOf(m.Site()), m.Calls()
	for _, l := range labels {
		at, role := here, syntax.Shown
		switch l.Kind {
		case story.OnPlate:
			role = syntax.Speaker
		case story.OnButton:
			at = placeOfOption(m.Program(), here, l.Option)
		}
		for _, e := range a.entriesOf(markup.Plain(story.Shown(l.Text)), role, at, calls) {
			all = append(all, credited{l, e})
		}
	}
	return all
}

// entriesOf looks on the line that shows a text, and on those that have called it. For a text that is
// on none of them, it takes the names and stored strings that have the most of its words.
func (a *attributor) entriesOf(text string, role syntax.Role, at program.Place, calls []program.Place) []*Entry {
	var found []*Entry
	for _, w := range a.onLine[lineOf(at)] {
		if w.role == role {
			found = append(found, w.Entry)
		}
	}
	for _, call := range calls {
		for _, w := range a.onLine[lineOf(call)] {
			if w.isIn(text) > 0 {
				found = append(found, w.Entry)
			}
		}
	}
	if found != nil {
		return found
	}
	if known, has := a.byText[text]; has {
		return known
	}
	most := 1
	for _, w := range a.loose {
		if length := w.isIn(text); length > most {
			most, found = length, []*Entry{w.Entry}
		} else if length == most {
			found = append(found, w.Entry)
		}
	}
	a.byText[text] = found
	return found
}

// placeOfOption returns where an option of the choice that waits at a place is written.
func placeOfOption(p *program.Program, choice program.Place, number int32) program.Place {
	end, _ := p.IndexAt(choice.Offset)
	for i, in := range slices.Backward(p.Instructions[:end]) {
		if in.Code == opcode.AddOption && p.Operands(i)[0].Value == number {
			return p.Place(i)
		}
	}
	return choice
}
