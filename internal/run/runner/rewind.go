package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/service/input"
	"example.com/maid/internal/world"
)

const (
	// rewindBudget bounds the bytes of a timeline's snapshots.
	rewindBudget = 192 << 20
	maxSnapshots = 256
	// A snapshot is taken twice a second, or less often if it is so large that
	// copying it would be felt.
	snapshotsPerSecond = 2
	bytesPerTick       = 128 << 10
	// stillSpacing is how much further apart they are on a page that stands still, which is quick to run again.
	stillSpacing = 600
)

// timeline is the past of a run: a few snapshots, ever further apart with age. Going back
// replays the recorded input from the nearest. Its zero value keeps nothing.
type timeline struct {
	runner  *Runner
	moments []moment // the oldest first
	isStill bool     // a page has waited since the latest, and nothing has happened
	err     error    // why there are none
	ahead   ahead
}

// ahead is the pages that a reader has rolled back from.
type ahead struct {
	input   *input.Recording // that led through them
	changes []moment         // of language, on the way
	pages   int              // up to the last
	fork    wentBack         // up to whose tick the run has had that input
	at      int              // the page there
}

// pagesAhead returns how many pages can be rolled forward.
func (r *Runner) pagesAhead() int {
	if a := r.timeline.ahead; a.at == r.Pages() && a.fork == r.back {
		return a.pages - a.at
	}
	return 0
}

// moment is a snapshot, with what is asked of it often.
type moment struct {
	*snapshot.Snapshot
	pages, size int
	language    *source.Source // in which the ticks from here on were run
	// A change of language starts its page again, which no replay does. So none leads across it.
	isChange bool
}

// KeepPast lets the run be rewound as far as its present tick, unless it can be already.
func (r *Runner) KeepPast() {
	r.Record()
	if r.timeline.runner == nil {
		r.timeline.runner = r
		r.timeline.keep()
	}
}

// follow is called after each tick.
func (t *timeline) follow() {
	if len(t.moments) == 0 {
		return
	}
	r, spacing := t.runner, t.spacing()
	t.isStill = t.isStill && r.changed.Empty() && len(r.events) == 0 && r.Script() != nil && r.Script().Dialogue.Waiting()
	if t.isStill {
		spacing *= stillSpacing
	}
	if r.Ticks() >= t.latest().Ticks+spacing {
		t.keep()
	}
}

// forget starts the timeline anew, after something that a replay could not repeat.
func (t *timeline) forget() {
	if t.runner != nil {
		t.moments, t.err, t.ahead = nil, nil, ahead{}
		t.keep()
	}
}

// goOnFrom gives a timeline that a change of language has started anew its earlier moments back.
func (t *timeline) goOnFrom(earlier []moment) {
	if len(t.moments) > 0 {
		t.moments[0].isChange = true
		t.moments = append(earlier, t.moments...)
	}
}

// changes returns the moments at which the language changed.
func (t *timeline) changes() []moment {
	return slices.DeleteFunc(slices.Clone(t.moments), func(m moment) bool { return !m.isChange })
}

func (t *timeline) latest() moment { return t.moments[len(t.moments)-1] }

func (t *timeline) hasJustKept() bool {
	return len(t.moments) > 0 && t.latest().Ticks == t.runner.Ticks()
}

// spacing returns the ticks from one snapshot to the next.
func (t *timeline) spacing() int {
	return max(t.runner.Config().FPS/snapshotsPerSecond, t.latest().size/bytesPerTick, 1)
}

func (t *timeline) keep() {
	s, err := t.runner.Snapshot()
	if err == nil && s.Size() > rewindBudget {
		err = fmt.Errorf("its state is past the limit of %d MiB", rewindBudget>>20)
	}
	if err != nil {
		t.moments, t.err = nil, fmt.Errorf("this run cannot be rewound: %w", err)
		return
	}
	t.moments = append(t.moments, moment{Snapshot: s, pages: t.runner.Pages(), size: s.Size(), language: t.runner.Source()})
	t.isStill = true
	for len(t.moments) > 1 && (len(t.moments) > maxSnapshots || t.size() > rewindBudget) {
		at := t.leastNeeded()
		t.moments = slices.Delete(t.moments, at, at+1)
	}
}

// leastNeeded returns the snapshot whose loss leaves the smallest gap for its age.
// The oldest goes only when no other can.
func (t *timeline) leastNeeded() (index int) {
	now, least := t.latest().Ticks, 0.0
	for i := 1; i < len(t.moments)-1; i++ {
		gap := t.moments[i+1].Ticks - t.moments[i-1].Ticks
		need := float64(gap) / float64(now-t.moments[i].Ticks)
		if !t.moments[i].isChange && (index == 0 || need < least) {
			index, least = i, need
		}
	}
	return index
}

// size returns about how many bytes the snapshots keep alive.
func (t *timeline) size() (size int) {
	counted := map[*byte]bool{}
	for _, m := range t.moments {
		size += m.size
		for _, pixels := range m.Shared() {
			if !counted[&pixels[0]] {
				counted[&pixels[0]] = true
				size += len(pixels)
			}
		}
	}
	return size
}

// ErrStart says that a run is already as far back as it can go.
var ErrStart = errors.New("there is nothing earlier")

// Back takes a run that keeps its past to where so many ticks had run, or as near as it
// can. It keeps the first frame, and forgets all that came after.
func (r *Runner) Back(ctx context.Context, ticks int) error {
	t := &r.timeline
	if t.err != nil {
		return t.err
	}
	ticks = max(ticks, t.moments[0].Ticks, 1)
	for _, change := range t.changes() {
		ticks = max(ticks, change.Ticks)
	}
	if ticks >= r.Ticks() {
		return ErrStart
	}
	t.moments = slices.DeleteFunc(t.moments, func(m moment) bool { return m.Ticks > ticks })
	return r.rewind(r.Recording(), func() error {
		// Snapshots on the way keep the next step back short.
		for t.err == nil && ticks-r.Ticks() > 2*t.spacing() {
			if err := r.Seek(ctx, (r.Ticks()+ticks)/2, nil); err != nil {
				return err
			}
			t.keep()
		}
		return r.Seek(ctx, ticks, nil)
	})
}

// BackToPage takes the run to the frame in which a page, counted from 1, began to wait.
func (r *Runner) BackToPage(ctx context.Context, page int) error {
	t := &r.timeline
	if t.err != nil {
		return t.err
	}
	if page < max(t.moments[0].pages, 1) || page > r.Pages() {
		return ErrStart
	}
	if r.pagesAhead() == 0 {
		t.ahead = ahead{input: r.Recording(), changes: t.changes(), pages: r.Pages()}
	}
	first := t.moments[0] // which may be of the very page, if that was loaded
	t.moments = slices.DeleteFunc(t.moments, func(m moment) bool { return m.pages >= page && m != first })
	repeats, err := r.rollTo(ctx, page)
	if repeats && page > max(first.pages, 1) {
		return r.BackToPage(ctx, page-1)
	}
	return err
}

// ErrLatest says that a run has not been rolled back, or has gone another way since.
var ErrLatest = errors.New("there is nothing later")

// ForwardAPage undoes [Runner.BackToPage] by a page, with the choice that was made there.
func (r *Runner) ForwardAPage(ctx context.Context) error {
	t := &r.timeline
	if r.pagesAhead() == 0 || t.err != nil || t.moments[0].Ticks > t.ahead.fork.tick {
		return ErrLatest
	}
	t.moments = slices.DeleteFunc(t.moments, func(m moment) bool {
		return m.Ticks > t.ahead.fork.tick || m.isChange && !slices.Contains(t.ahead.changes, m)
	})
	for _, change := range t.ahead.changes {
		if change.pages == r.Pages() {
			t.moments = append(t.moments, change)
		}
	}
	repeats, err := r.rollTo(ctx, r.Pages()+1)
	if repeats && r.pagesAhead() > 0 {
		return r.ForwardAPage(ctx)
	}
	return err
}

// maxRetellingSeconds is far more than any page takes to appear.
const maxRetellingSeconds = 600

// rollTo goes from the latest moment to a page. The input leads there only in the language that it
// was given in, so the page is found in that one, and then told again in the present one.
// That repeats the line that was showing if the line took more pages then.
func (r *Runner) rollTo(ctx context.Context, page int) (repeats bool, err error) {
	t, line := &r.timeline, r.line()
	a, moments := t.ahead, slices.Clone(t.moments)
	present, then := r.Source(), t.latest().language
	seek := func(past *input.Recording, limit int) error {
		return r.rewind(past, func() error { return r.Seek(ctx, limit, func() bool { return r.Pages() >= page }) })
	}
	if then != present {
		if err := r.ChangeLanguage(then); err != nil {
			return false, err
		}
		t.moments = moments
	}
	r.recorder.edit(func(recording *input.Recording) { *recording = *a.input }) // the moment may lie ahead
	err = seek(a.input, a.input.Last+1)
	if then != present {
		if err = errors.Join(err, r.ChangeLanguage(present), t.err); err == nil {
			err = seek(new(input.Recording), r.Ticks()+maxRetellingSeconds*r.Config().FPS)
		}
	}
	a.fork, a.at = r.back, r.Pages()
	t.ahead = a
	return err == nil && then != present && r.line() == line, err
}

// rewind runs ticks once more, from the latest snapshot.
func (r *Runner) rewind(past *input.Recording, run func() error) error {
	r.remember()
	if err := r.Restore(r.timeline.latest().Snapshot); err != nil {
		return err
	}
	undo := r.Omit(world.OmitSound | world.OmitTranscript | world.OmitWarnings)
	err := r.repeat(past, run)
	undo()
	r.back = wentBack{rewound, r.Ticks()}
	return err
}
