package translation

import (
	"cmp"
	"context"
	"image"
	"slices"
	"sync"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/flow"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/dialogue"
	"example.com/maid/internal/service/story"
	"example.com/maid/internal/world"
)

// sighting is what a run saw of a page's entry.
type sighting struct {
	room      dialogue.Room    // at its start
	follows   string           // the id of the entry before it on its page, if there is one
	followsAt image.Point      // where that one ended
	texts     map[int32]string // that its instructions showed, by offset, if it has codes
	speaker   string
	waited    bool // the player was waited for on its layout
	forced    bool // only a run with forced branches came here
	overflow  dialogue.Overflow

	// In a story:
	boxes   int // that its page fills
	fit     story.Fit
	label   story.LabelKind // that fits so
	lacking []rune
}

func (s *sighting) hasWindow() bool { return s.room.Flow.Bound != image.Point{} }

// sightings are by the ids of entries.
type sightings map[string]*sighting

func (all sightings) overflows() (count int) {
	for _, s := range all {
		if s.overflow != dialogue.Fits {
			count++
		}
	}
	return count
}

// take adds what another visit saw.
func (all sightings) take(more sightings) {
	for id, s := range more {
		if known := all[id]; known == nil || known.forced && !s.forced {
			all[id] = s
		}
	}
}

// visit runs one script until it has seen some of its pages.
type visit struct {
	edition *edition // of the script
	around  *edition // of the start-up and all other scripts
	source  *source.Source
	config  runner.Config
	onPage  onPage // may be nil

	route route // that runs before the script

	seen    sightings
	stopped error // the fault of the script's own run, if it had one

	// While it covers its pages:
	booted *booted
	goesOn bool // the last run has ended well, and the next may go on from there
}

const blindFPS = 10 // fewer ticks for each wait

// newVisit prepares a visit that draws nothing.
func newVisit(ed *edition, src *source.Source, config runner.Config) *visit {
	config.Omit = world.OmitDrawing | world.OmitText | world.OmitPictures
	config.FPS, config.Workers = blindFPS, 1
	return &visit{edition: ed, around: ed, source: src, config: config}
}

// Limits on the work for one script.
const (
	idleSeconds   = 300 // in which a run shows nothing new, as in a menu that waits
	maxForcedRuns = 200
	maxVainRuns   = 3 // forced runs in a row that show nothing new
)

// cover runs the script as it is, and then once more for each wanted page that no
// run has shown, with the branches forced that lead there. Scenes choose their
// part by variables that the game sets, so most pages need this.
func (v *visit) cover(ctx context.Context, pool *bootedPool, wanted []*Entry) (err error) {
	if v.booted, err = pool.take(v); err != nil {
		return err
	}
	defer func() { pool.put(v.booted); v.booted = nil }()
	v.seen, v.goesOn = sightings{}, false
	if v.booted.first == nil {
		v.stopped = v.booted.Step(nil) // the fault of the start-up
		return nil
	}
	p := v.edition.rewrite(v.source.Entry())
	if v.stopped, err = v.run(ctx, v.newWatcher(false), p, nil); err != nil {
		return err
	}
	graph := sync.OnceValue(func() *flow.Graph { return flow.New(p) })
	runs, vain := 0, 0
	for _, e := range wanted {
		if v.seen[e.ID] != nil || !e.isPage() || runs == maxForcedRuns || vain == maxVainRuns {
			continue
		}
		goal, _ := p.IndexAt(e.Place.Offset)
		way := graph().WayTo(goal)
		if way == nil {
			continue
		}
		known, jumps := len(v.seen), forcing(way.Turns())
		if jumps == nil {
			continue
		}
		if err := v.force(ctx, p, jumps); err != nil {
			return err
		}
		runs++
		vain++
		if len(v.seen) > known {
			vain = 0
		}
	}
	return nil
}

// force runs a script with forced branches. What the run before has left in the
// variables can keep it from clearing its pages, so only a fresh run is believed
// that text overflows.
func (v *visit) force(ctx context.Context, p *program.Program, jumps []vm.Jump) error {
	wentOn, w := v.goesOn, v.newWatcher(true)
	if _, err := v.run(ctx, w, p, jumps); err != nil || !wentOn || w.found.overflows() == 0 {
		return err
	}
	for id := range w.found {
		delete(v.seen, id)
	}
	v.goesOn = false
	_, err := v.run(ctx, v.newWatcher(true), p, jumps)
	return err
}

// run runs a script once, without input. A fault of the script's is no error.
func (v *visit) run(ctx context.Context, w *watcher, p *program.Program, jumps []vm.Jump) (fault, err error) {
	r := v.booted
	r.observe = nil
	if err := v.prepare(ctx); err != nil {
		return nil, err
	}
	r.observe = w.observe
	r.Script().Machine.Then(p, jumps)
	pages, known, lastNews := r.Pages(), len(v.seen), r.Ticks()
	for fault == nil && !r.Done() && r.Ticks()-lastNews < idleSeconds*r.Config().FPS {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		fault = r.Step(nil)
		if len(v.seen) > known {
			known, lastNews = len(v.seen), r.Ticks()
		}
		if r.Pages() > pages {
			pages = r.Pages()
			w.waitOn(r.Script().Dialogue.WaitingLayout())
			if err := w.endPage(r.Frame()); err != nil {
				return nil, err
			}
		}
	}
	v.goesOn = r.Done() && !r.Quit() && v.config.Omit.Any(world.OmitDrawing)
	return fault, w.endPage(r.Frame())
}

// prepare brings the run to where the script starts. One that draws nothing goes on from the last, with
// its pages cleared, which is quicker than going back. A route that cannot be taken is left out.
func (v *visit) prepare(ctx context.Context) error {
	r := v.booted
	if v.goesOn {
		return r.Script().Dialogue.ClearPages()
	}
	// A start-up that ends at the script's call has been its route.
	if v.route != nil && !slices.Contains(r.called, v.source.Entry().Name) {
		for _, callsOthers := range []bool{true, false} {
			if err := r.reset(); err != nil {
				return err
			}
			if arrives, err := v.route.run(ctx, r.Runner, callsOthers); arrives || err != nil {
				return cmp.Or(err, r.Script().Dialogue.ClearPages())
			}
		}
		v.route = nil
	}
	return r.reset()
}

// watcher follows the text of one run.
type watcher struct {
	*visit
	forced bool
	found  sightings                  // that no run had before
	page   []placed                   // since the last wait
	last   map[dialogue.Layout]placed // by layout
}

func (v *visit) newWatcher(forced bool) *watcher {
	return &watcher{visit: v, forced: forced, found: sightings{}, last: map[dialogue.Layout]placed{}}
}

// placed is a string that was laid out.
type placed struct {
	dialogue.Placement
	id    string // "" if it is no entry's
	first bool   // the entry is being shown for the first time
}

func (w *watcher) observe(p dialogue.Placement) {
	now, before := placed{Placement: p}, w.last[p.Layout]
	if e := w.edition.of(p.Script).pageAt[p.Offset]; e != nil {
		now.id = e.ID
		s := w.seen[e.ID]
		now.first = s == nil || before.id == e.ID && before.first && before.Offset != p.Offset
		if s == nil {
			s = &sighting{room: p.Room, forced: w.forced}
			w.seen[e.ID] = s
			w.found[e.ID] = s
			if p.Room.Glyphs > 0 {
				s.follows, s.followsAt = before.id, before.End
			}
		}
		if now.first && e.codes != nil {
			if s.texts == nil {
				s.texts = map[int32]string{}
			}
			s.texts[p.Offset] = p.Text
		}
		if w.found[e.ID] != nil {
			s.overflow = max(s.overflow, p.Overflow)
		}
	}
	w.last[p.Layout] = now
	const longestPage = 1 << 16 // a script may show text for ever and never wait
	if len(w.page) < longestPage {
		w.page = append(w.page, now)
	}
}

// waitOn notes that the script waits on a layout. What another layout got since
// the last wait is the name of the speaker.
func (w *watcher) waitOn(layout dialogue.Layout) {
	var speaker string
	for _, p := range w.page {
		if p.Layout != layout && !isBlank(p.Text) {
			speaker = p.Text
		}
	}
	for _, p := range w.page {
		if s := w.seen[p.id]; p.first && p.Layout == layout && !s.waited {
			s.waited, s.speaker = true, speaker
		}
	}
}

func (w *watcher) endPage(frame *image.RGBA) error {
	var ids []string
	for _, p := range w.page {
		if p.first && (ids == nil || ids[len(ids)-1] != p.id) {
			ids = append(ids, p.id)
		}
	}
	w.page = w.page[:0]
	if ids == nil || w.onPage == nil {
		return nil
	}
	return w.onPage(frame, ids)
}
