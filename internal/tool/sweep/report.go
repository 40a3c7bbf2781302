package sweep

import (
	"fmt"
	"strings"

	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
)

// ReportChoices tells how the paths of some stories end, and what they warned of.
func ReportChoices(outcomes []source.Outcome[Paths]) (text string, warned []string) {
	var report strings.Builder
	var traces []Result
	halts := map[vm.Halt]int{}
	for _, o := range outcomes {
		name, paths := program.Printable(o.Script.Name), o.Value
		traces = append(traces, Result{Value: paths.Trace})
		for halt, n := range paths.Halts {
			halts[halt] += n
		}
		if o.Err != nil {
			halts[vm.HaltOf(o.Err)]++
			paths.Faults = append(paths.Faults, Fault{Err: o.Err})
		}
		for _, fault := range paths.Faults {
			fmt.Fprintf(&report, "%s: %s%s\n%s\n",
				name, vm.HaltOf(fault.Err), chooseFlag(fault.Choose), indented(fault.Err))
		}
		for _, at := range paths.Unreached {
			fmt.Fprintf(&report, "%s:%d: no path reached this line\n", program.Printable(at.File), at.Line)
		}
		switch tried := program.Plural(paths.Tried, "option"); paths.Cut {
		case OptionLimit:
			fmt.Fprintf(&report, "%s: stopped at the limit, after %s; see --max-options\n", name, tried)
		case MemoryLimit:
			fmt.Fprintf(&report, "%s: stopped after %s, with the limit of %d GiB of snapshots waiting; "+
				"narrow the search with --choose\n", name, tried, MaxSnapshotBytes>>30)
		}
	}
	return fmt.Sprintln(report.String() + CountHalts(halts)), warningsOf(traces)
}

func chooseFlag(answers []int) string {
	if len(answers) == 0 {
		return ""
	}
	return " with --choose " + strings.ReplaceAll(strings.Trim(fmt.Sprint(answers), "[]"), " ", ",")
}

func indented(err error) string { return "    " + strings.ReplaceAll(err.Error(), "\n", "\n    ") }

// Report tells how some runs have ended, and what they warned of.
func Report(results []Result) (text string, warned []string) {
	var report strings.Builder
	for _, result := range results {
		if result.Err != nil {
			name := program.Printable(result.Script.Name)
			fmt.Fprintf(&report, "%s: %s\n%s\n", name, vm.HaltOf(result.Err), indented(result.Err))
		}
	}
	for _, stop := range Stops(results) {
		fmt.Fprintf(&report, "%s stopped at %s\n", program.Plural(stop.Runs, "run"), stop.Text)
	}
	return fmt.Sprintln(report.String() + Halts(results)), warningsOf(results)
}

func warningsOf(results []Result) (lines []string) {
	for _, warning := range Warnings(results) {
		lines = append(lines, fmt.Sprintf("%s (in %s)", warning.Text, program.Plural(warning.Runs, "run")))
	}
	return lines
}
