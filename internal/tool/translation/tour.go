package translation

import (
	"context"
	"errors"
	"math"
	"slices"

	"example.com/maid/internal/asset/markup"
	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/service/settings"
	"example.com/maid/internal/service/story"
	"example.com/maid/internal/tool/sweep"
	"example.com/maid/internal/world"
)

// tour shows the pages of stories. A scout first takes every path without setting any text. Then a
// second run, which sees what a reader would, repeats the legs on which the scout met wanted entries.
type tour struct {
	*attributor
	config  runner.Config
	scripts []*script
	onPage  onPage // nil if nothing is to be drawn

	wanted  map[string]bool // the ids of the entries that are still to be seen
	met     map[string]meeting
	seen    sightings
	faults  []error
	lacking func(text string) []rune // in the box's font; nil until a story has run
}

// meeting is how a scout first came to an entry.
type meeting struct {
	leg      sweep.Leg
	isForced bool // no path calls its script, or offers its option
	isOwnSay bool // a say of its own script told it, so that a detour may start there
}

// cacheBytes of decoded pictures spare each leg the decoding of its own.
const cacheBytes = 512 << 20

// tour looks for some entries in the project's stories.
func (p *Project) tour(ctx context.Context, ed *edition, wanted []*Entry, onPage onPage) (*tour, error) {
	t := &tour{
		attributor: newAttributor(ed), config: p.config.Run, onPage: onPage,
		wanted: map[string]bool{}, met: map[string]meeting{}, seen: sightings{},
	}
	if t.config.FPS = blindFPS; onPage == nil {
		t.config.Omit = world.OmitDrawing | world.OmitPictures
	} else {
		t.config.Script.Pictures = picture.NewCache(cacheBytes)
	}
	for _, e := range wanted {
		if e.operand == inSource {
			t.wanted[e.ID] = true
		}
	}
	isStory := map[*source.Source]bool{}
	for _, s := range p.scripts {
		isStory[s.first()] = isStory[s.first()] || s.Entry().IsStory
	}
	// Scripts that call others go first, since one may call another by a variable, and give it its look.
	var callers, others []*script
	for _, s := range p.scripts {
		switch {
		case !hasLiterals(s.Entry()) || !isStory[s.first()]:
			continue
		case s.first().Entry().Holds(opcode.CallScript):
			callers = append(callers, s)
		default:
			others = append(others, s)
		}
		t.learn(s.Entry())
	}
	t.scripts = append(callers, others...)
	return t, t.coverAll(ctx)
}

// coverAll runs each story that has a wanted entry, and then each called script that still has one.
func (t *tour) coverAll(ctx context.Context) (err error) {
	begun := map[*source.Source]bool{}
	try := func(src *source.Source, isForced bool) {
		if err == nil && !begun[src] {
			begun[src] = true
			if err = t.cover(ctx, src.Rewritten(t.edition.rewrite), isForced); err == nil {
				err = t.offerHidden(ctx, src)
			}
		}
	}
	for _, s := range t.scripts {
		if slices.ContainsFunc(s.entries, func(e *Entry) bool { return t.wanted[e.ID] }) {
			try(s.first(), false)
		}
	}
	for _, s := range t.scripts {
		if slices.ContainsFunc(s.entries, func(e *Entry) bool { return t.wanted[e.ID] && e.isTold }) {
			try(s.Source, true)
		}
	}
	return err
}

// cover sees the wanted entries that a source's paths lead to, and takes detours to the others.
func (t *tour) cover(ctx context.Context, src *source.Source, isForced bool) error {
	found, err := t.scout(ctx, src, isForced)
	if err != nil {
		return err
	}
	r, err := runner.New(src, t.config)
	if err != nil {
		return err
	}
	var atOnce settings.Preferences
	atOnce.Set(settings.TextSpeed, math.MaxInt32)
	r.Prefer(atOnce)
	t.lacking = r.Script().Story.Lacking

	detours := t.planDetours(found)
	stops := slices.DeleteFunc(found, func(id string) bool { return !t.wanted[id] && detours[id] == nil })
	for len(stops) > 0 && err == nil {
		leg, left := t.met[stops[0]].leg, map[string]bool{}
		for ; len(stops) > 0 && t.met[stops[0]].leg == leg; stops = stops[1:] {
			left[stops[0]] = true
		}
		if err = leg.Enter(r); err == nil {
			err = t.repeat(ctx, r, left, detours)
		}
	}
	return err
}

// maxVainLegs ends a walk to which the variables give ever more states, but no new text.
const maxVainLegs = 1000

var errEnough = errors.New("the walk has come far enough")

// scout returns the ids of the entries that it is the first to meet, in that order.
func (t *tour) scout(ctx context.Context, src *source.Source, isForced bool) (found []string, err error) {
	config := sweep.Config{Run: t.config, MaxFrames: runner.DefaultMaxFrames}
	config.Run.Omit |= world.OmitCanvas | world.OmitText
	var last sweep.Leg
	left, vain := len(t.wanted), 0
	paths, err := sweep.Walk(ctx, src, config, func(r *runner.Runner, leg sweep.Leg) error {
		if leg != last {
			last, vain = leg, vain+1
		}
		in := r.Script()
		labels, _ := in.Story.Labels()
		for _, c := range t.credit(r, labels) {
			if _, isMet := t.met[c.ID]; isMet {
				continue
			}
			isOwnSay := in.Machine.Code() == opcode.Say && c.script == in.Machine.Program().Name
			t.met[c.ID] = meeting{leg, isForced, isOwnSay}
			if found, vain = append(found, c.ID), 0; t.wanted[c.ID] {
				left--
			}
		}
		if left == 0 || vain > maxVainLegs {
			return errEnough
		}
		return nil
	})
	if !isForced {
		for _, fault := range paths.Faults {
			t.faults = append(t.faults, fault.Err)
		}
	}
	if errors.Is(err, errEnough) {
		err = nil
	}
	return found, err
}

// repeat runs a leg until it has seen the entries that have some ids.
func (t *tour) repeat(ctx context.Context, r *runner.Runner, left map[string]bool, detours detours) error {
	for len(left) > 0 {
		page, err := t.read(ctx, r, false)
		if page == nil {
			return err
		}
		for _, c := range page.credits {
			if left[c.ID] {
				delete(left, c.ID)
				if err := t.takeDetours(ctx, r, detours[c.ID]); err != nil {
					return err
				}
			}
		}
		if page.isChoice {
			break
		}
	}
	return nil
}

// page is a say or a choice that has been read to its last box.
type page struct {
	credits  []credited
	isChoice bool
}

// read runs up to the last box of the next page, and notes what it shows of the wanted entries: on a
// detour, of those that no scout has met. It returns nil if the run ends or fails before that.
func (t *tour) read(ctx context.Context, r *runner.Runner, isDetour bool) (*page, error) {
	s, fresh := r.Script().Story, sightings{}
	for boxes, waits := 1, r.Pages(); ; {
		if ctx.Err() != nil || r.Done() || r.CheckFrameLimit(runner.DefaultMaxFrames) != nil || r.Step(nil) != nil {
			return nil, ctx.Err() // the scout has told of any fault
		}
		labels, goesOn := s.Labels()
		if r.Pages() == waits || labels == nil {
			continue
		}
		waits = r.Pages()
		credits := t.credit(r, labels)
		var ids []string
		for _, c := range credits {
			if met, isMet := t.met[c.ID]; t.wanted[c.ID] && isMet != isDetour {
				delete(t.wanted, c.ID)
				fresh[c.ID] = &sighting{forced: isDetour || met.isForced}
				t.seen[c.ID] = fresh[c.ID]
			}
			if seen := fresh[c.ID]; seen != nil {
				seen.add(c.Label, boxes, s.Telling().Speaker)
				ids = append(ids, c.ID)
			}
		}
		if ids != nil && t.onPage != nil {
			if err := t.onPage(r.Frame(), ids); err != nil {
				return nil, err
			}
		}
		if !goesOn {
			return &page{credits, s.State().Options() > 0}, nil
		}
		boxes++
	}
}

func (s *sighting) add(l story.Label, boxes int, speaker string) {
	s.lacking = append(s.lacking, l.Lacking...)
	if l.Kind == story.InBox {
		s.boxes, s.speaker = boxes, markup.Plain(speaker)
	} else if l.Fit > s.fit {
		s.fit, s.label = l.Fit, l.Kind
	}
}
