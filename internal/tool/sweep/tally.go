package sweep

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/maid/internal/script/vm"
)

// Tally is something that happened in some runs.
type Tally struct {
	Text string // as the first of them put it
	Runs int
}

// tallies counts the runs in which each thing happened.
type tallies struct {
	all     []Tally
	byKey   map[string]int // in all
	lastRun map[string]int
}

func newTallies() *tallies { return &tallies{byKey: map[string]int{}, lastRun: map[string]int{}} }

func (t *tallies) add(run int, key, text string) {
	last, known := t.lastRun[key]
	if !known {
		t.byKey[key] = len(t.all)
		t.all = append(t.all, Tally{Text: text})
	}
	if !known || last != run {
		t.all[t.byKey[key]].Runs++
	}
	t.lastRun[key] = run
}

func (t *tallies) mostFrequentFirst() []Tally {
	slices.SortStableFunc(t.all, func(a, b Tally) int { return cmp.Compare(b.Runs, a.Runs) })
	return t.all
}

// place matches the start of a warning, as in "SC0010.BIN+0x1f: " or "a.maid:3:1: ".
var place = regexp.MustCompile(`^.*?(\+0x[0-9a-f]+|:\d+:\d+): `)

// Warnings returns the warnings, most frequent first. Those that differ only in
// their place count as one.
func Warnings(results []Result) []Tally {
	t := newTallies()
	for run, result := range results {
		for _, warning := range result.Value.Warnings {
			t.add(run, place.ReplaceAllString(warning, ""), warning)
		}
	}
	return t.mostFrequentFirst()
}

// Stops returns the opcodes at which runs stopped, most frequent first.
func Stops(results []Result) []Tally {
	t := newTallies()
	for run, result := range results {
		if code := result.Value.StoppedAt; code != 0 {
			text := fmt.Sprintf("%#x (%v)", uint16(code), code)
			t.add(run, text, text)
		}
	}
	return t.mostFrequentFirst()
}

// countHalts lists the halt reasons, exit first, as in "exit=284, STEP-LIMIT=13".
func countHalts(halts map[vm.Halt]int) string {
	var counts []string
	for _, halt := range slices.Sorted(maps.Keys(halts)) {
		count := fmt.Sprintf("%s=%d", halt, halts[halt])
		if halt == vm.HaltExit {
			counts = slices.Insert(counts, 0, count)
		} else {
			counts = append(counts, count)
		}
	}
	return strings.Join(counts, ", ")
}
