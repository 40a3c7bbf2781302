package main

import (
	"fmt"
	"strings"

	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/tool/sweep"
)

func reportChoices(con *console, outcomes []source.Outcome[sweep.Paths]) error {
	var report strings.Builder
	var traces []sweep.Result
	halts := map[vm.Halt]int{}
	for _, o := range outcomes {
		name, paths := program.Printable(o.Script.Name), o.Value
		traces = append(traces, sweep.Result{Value: paths.Trace})
		for halt, n := range paths.Halts {
			halts[halt] += n
		}
		if o.Err != nil {
			halts[vm.HaltOf(o.Err)]++
			paths.Faults = append(paths.Faults, sweep.Fault{Err: o.Err})
		}
		for _, fault := range paths.Faults {
			fmt.Fprintf(&report, "%s: %s%s\n%s\n",
				name, vm.HaltOf(fault.Err), chooseFlag(fault.Choose), indented(fault.Err))
		}
		for _, at := range paths.Unreached {
			fmt.Fprintf(&report, "%s:%d: no path reached this line\n", program.Printable(at.File), at.Line)
		}
		if paths.Cut {
			fmt.Fprintf(&report, "%s: stopped at the limit, after %s; see --max-options\n",
				name, program.Plural(paths.Tried, "option"))
		}
	}
	warnOfSweep(con, traces)
	return con.printf("%s%s\n", report.String(), sweep.CountHalts(halts))
}

func chooseFlag(answers []int) string {
	if len(answers) == 0 {
		return ""
	}
	return " with --choose " + strings.ReplaceAll(strings.Trim(fmt.Sprint(answers), "[]"), " ", ",")
}
