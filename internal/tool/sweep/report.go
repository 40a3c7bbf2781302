package sweep

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
)

// Findings are what a sweep has to tell.
type Findings struct {
	Text     string
	Warnings []string
	Failed   int // the runs that did not end in exit
}

// summary gathers how the paths of several scripts end.
type summary struct {
	text   strings.Builder
	traces []Result
	halts  map[vm.Halt]int
}

func (s *summary) printf(format string, args ...any) { fmt.Fprintf(&s.text, format, args...) }

// add tells of a script's faults, among them the one that has ended its search, if any.
func (s *summary) add(name string, paths Paths, stopped error) {
	s.traces = append(s.traces, Result{Value: paths.Trace})
	for halt, n := range paths.Halts {
		s.halts[halt] += n
	}
	if stopped != nil {
		s.halts[vm.HaltOf(stopped)]++
		paths.Faults = append(paths.Faults, Fault{Err: stopped})
	}
	for _, fault := range paths.Faults {
		s.printf("%s: %s%s\n%s\n", name, vm.HaltOf(fault.Err), fault.flags(), indented(fault.Err))
	}
}

func (s *summary) finish() Findings {
	found := Findings{Text: fmt.Sprintln(s.text.String() + countHalts(s.halts)), Warnings: warningsOf(s.traces)}
	for halt, runs := range s.halts {
		if halt != vm.HaltExit {
			found.Failed += runs
		}
	}
	return found
}

// ReportChoices tells how the paths of some stories end, and what they warned of.
func ReportChoices(outcomes []source.Outcome[Paths]) Findings {
	report := summary{halts: map[vm.Halt]int{}}
	for _, o := range outcomes {
		name, paths := program.Printable(o.Script.Name), o.Value
		report.add(name, paths, o.Err)
		for _, at := range paths.Unreached {
			report.printf("%s:%d: no path reached this line\n", program.Printable(at.File), at.Line)
		}
		switch tried := program.Plural(paths.Tried, "option"); paths.Cut {
		case OptionLimit:
			report.printf("%s: stopped at the limit, after %s; see --max-options\n", name, tried)
		case MemoryLimit:
			report.printf("%s: stopped after %s, with the limit of %d GiB of snapshots waiting; "+
				"narrow the search with --choose\n", name, tried, MaxSnapshotBytes>>30)
		}
	}
	return report.finish()
}

// ReportBranches tells how the runs of some scenes end, what they left out, and what they warned of.
func ReportBranches(outcomes []source.Outcome[Coverage]) Findings {
	report := summary{halts: map[vm.Halt]int{}}
	sections := map[program.Cell][]Section{}
	pages, unreached := 0, 0
	for _, o := range outcomes {
		name, c := program.Printable(o.Script.Name), o.Value
		report.add(name, c.Paths, o.Err)
		for _, s := range c.Sections {
			sections[s.By] = append(sections[s.By], s)
		}
		if c.Unreached != nil {
			report.printf("%s: no run reached %s, the first at %v\n",
				name, program.Plural(len(c.Unreached), "page"), c.Unreached[0])
		}
		pages, unreached = pages+c.Pages, unreached+len(c.Unreached)
	}
	for _, by := range slices.SortedFunc(maps.Keys(sections), program.Cell.Compare) {
		all := len(sections[by])
		left := slices.DeleteFunc(sections[by], func(s Section) bool { return s.Entered })
		report.printf("sections entered by global %v: %d of %d", by, all-len(left), all)
		if len(left) > 0 {
			report.printf(", and not the one at %v", left[0].At)
		}
		report.printf("\n")
	}
	report.printf("pages that no run reached: %d of %d\n", unreached, pages)
	return report.finish()
}

// flags returns " with" and the flags that repeat a fault, if it takes any.
func (f Fault) flags() (text string) {
	for _, g := range f.Globals {
		text += " --global " + shellWord(g.String())
	}
	if len(f.Choose) > 0 {
		text += " --choose " + strings.ReplaceAll(strings.Trim(fmt.Sprint(f.Choose), "[]"), " ", ",")
	}
	if text == "" {
		return ""
	}
	return " with" + text
}

var plainWord = regexp.MustCompile(`^[\pL\pN_:=.+-]*$`)

// shellWord quotes a word that a POSIX shell would split or expand.
func shellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

func indented(err error) string { return "    " + strings.ReplaceAll(err.Error(), "\n", "\n    ") }

// Report tells how some runs have ended, and what they warned of.
func Report(results []Result) Findings {
	report := summary{halts: map[vm.Halt]int{}}
	for _, result := range results {
		report.add(program.Printable(result.Script.Name), Paths{Trace: result.Value}, result.Err)
		if result.Err == nil {
			report.halts[vm.HaltExit]++
		}
	}
	for _, stop := range Stops(results) {
		report.printf("%s stopped at %s\n", program.Plural(stop.Runs, "run"), stop.Text)
	}
	return report.finish()
}

func warningsOf(results []Result) (lines []string) {
	for _, warning := range Warnings(results) {
		lines = append(lines, fmt.Sprintf("%s (in %s)", warning.Text, program.Plural(warning.Runs, "run")))
	}
	return lines
}
