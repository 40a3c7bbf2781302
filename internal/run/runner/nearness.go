package runner

import (
	"cmp"
	"strings"

	"example.com/maid/internal/script/progress"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/history"
	"example.com/maid/internal/service/story"
	"example.com/maid/internal/world"
)

// nearness says how close a story that is told again has come to an old save. The weightiest field is first.
type nearness struct {
	choicesOff int
	likeness   float64 // of the last passages
	signsOff   int     // of what the script is doing, and of its random generator
	pagesOff   int
	isSameTick bool

	ticks, records int // at which it was measured
}

func (n nearness) exceeds(other nearness) bool {
	return cmp.Or(
		cmp.Compare(other.choicesOff, n.choicesOff), cmp.Compare(n.likeness, other.likeness),
		cmp.Compare(other.signsOff, n.signsOff), cmp.Compare(other.pagesOff, n.pagesOff),
		cmp.Compare(count(n.isSameTick), count(other.isSameTick)),
	) > 0
}

func (n nearness) isPerfect() bool { return n.choicesOff+n.pagesOff+n.signsOff == 0 && n.likeness == 1 }

// measure is given its last result, since comparing text in each tick would be slow.
func (old *oldSave) measure(r *Runner, last nearness) nearness {
	script := r.Script()
	// This tells a page that appears from one that is over. In version 1 a fade was plain sleeps.
	isRepeating := world.Resource[vm.State](r.world).IsRepeating() && !script.Story.IsFading()
	n := nearness{
		choicesOff: distance(script.Story.State().Answered, old.answered),
		likeness:   last.likeness,
		pagesOff:   distance(r.Pages(), old.dialogue.Pages()),
		signsOff: count(script.Machine.Ended() != old.machine.HasEnded(), isRepeating != old.machine.IsRepeating(),
			script.Dialogue.Waiting() != old.dialogue.IsWaiting(), !script.Machine.HasDrawnAs(old.machine)),
		isSameTick: r.Ticks() == old.State.Ticks,
		ticks:      r.Ticks(),
		records:    len(script.History.Records),
	}
	if last.ticks == 0 || n.records != last.records {
		n.likeness = old.likenessOfEnd(script.History.Records)
	}
	return n
}

// marksFor says how well a whole history agrees with the saved one, the weightiest mark first.
func (old *oldSave) marksFor(records []history.Record) []float64 {
	var choices float64
	chosen := chosenIn(records)
	for back := 1; back <= min(len(chosen), len(old.chosen)); back++ {
		choices += progress.Likeness(chosen[len(chosen)-back], old.chosen[len(old.chosen)-back])
	}
	return []float64{choices, old.likenessOfEnd(records), float64(countShared(passagesOf(records), old.passages))}
}

// likenessOfEnd compares the last few passages with the saved ones, from 0 to 1.
func (old *oldSave) likenessOfEnd(records []history.Record) float64 {
	const compared, enoughRecords, least = 3, 64, 0.5
	told := passagesOf(records[max(len(records)-enoughRecords, 0):])
	if len(old.passages) == 0 {
		return float64(count(len(told) == 0))
	}
	var sum, most float64
	for back := 1; back <= min(compared, len(old.passages)); back++ {
		weight := 1 / float64(back)
		most += weight
		if back > len(told) {
			continue
		}
		if likeness := progress.Likeness(told[len(told)-back], old.passages[len(old.passages)-back]); likeness >= least {
			sum += weight * likeness
		}
	}
	return sum / most
}

// passagesOf leaves out names and chosen options, which the earlier maid may have cut short, and
// spaces, which depend on where lines were broken.
func passagesOf(records []history.Record) (texts []string) {
	for _, p := range story.Passages(&history.State{Records: records}) {
		if text := strings.Join(strings.Fields(p.Text), ""); text != "" && !p.IsChosen {
			texts = append(texts, text)
		}
	}
	return texts
}

func chosenIn(records []history.Record) (texts []string) {
	for _, record := range records {
		if record.Kind == history.Chosen {
			texts = append(texts, record.Text)
		}
	}
	return texts
}

func countShared(a, b []string) (shared int) {
	left := map[string]int{}
	for _, text := range a {
		left[text]++
	}
	for _, text := range b {
		if left[text]--; left[text] >= 0 {
			shared++
		}
	}
	return shared
}

func count(conditions ...bool) (met int) {
	for _, is := range conditions {
		if is {
			met++
		}
	}
	return met
}

func distance(a, b int) int { return max(a-b, b-a) }
