package story

import (
	"cmp"
	"slices"
	"strings"

	"example.com/maid/components"
	"example.com/maid/internal/asset/markup"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/service"
	"example.com/maid/internal/service/dialogue"
	"example.com/maid/internal/service/history"
	"example.com/maid/internal/service/sound"
)

// page is the text that a say, or the prompt of a choice, is telling. It may fill the box several times.
type page struct {
	phase    Phase           `stored:"phase"`
	id       uint32          `stored:"id"`
	isPrompt bool            `stored:"isPrompt"` // it appears at once, and its last part does not wait
	speaker  string          `stored:"speaker"`
	color    components.ARGB `stored:"color"` // the speaker's own, or 0
	voice    program.Asset   `stored:"voice"` // of the page that is about to start
	text     string          `stored:"text"`  // as the script has it
	part     string          `stored:"part"`  // that it has put in the box last
	rest     string          `stored:"rest"`  // that has not been in the box yet
	inBox    string          `stored:"inBox"` // the part, unless the box is hidden or a callback has used it
	pacing   pacing          `stored:"pacing"`
	turned   int             `stored:"turned"`  // waits that it has gone on from
	records  int             `stored:"records"` // that it has added to the history
	isAgain  bool            `stored:"isAgain"` // it was loaded into another version of the story, and starts again
}

// goesOn reports whether some text follows the page's next wait.
func (p *page) goesOn() bool { return p.rest != "" || p.pacing.nextWait() >= 0 }

// waitsAtEnd reports whether the page waits once its part is whole.
func (p *page) waitsAtEnd() bool { return !p.isPrompt || p.rest != "" }

// Phase says what a page is doing.
type Phase uint8

// The phases.
const (
	Over Phase = iota
	Appearing
	Waiting
)

// Line is something to tell.
type Line struct {
	ID            uint32 // by which the profile knows it as read
	Speaker, Text string
	Look          SpeakerLook
}

// Telling is what the box holds. Its strings are marked.
type Telling struct {
	Speaker, Text string
	SpeakerColor  components.ARGB // 0 for none
	Shown, Steps  int
	Waits         bool // for the reader
}

// Telling returns what the box holds now, which is nothing if it is hidden.
func (s *Service) Telling() Telling {
	p := &s.state.page
	if p.inBox == "" && p.phase == Over {
		return Telling{}
	}
	return Telling{p.speaker, p.inBox, p.color, p.pacing.shown, p.pacing.steps, p.phase == Waiting}
}

// Told returns the box's text up to its next wait, so that no other view of it gives the rest away.
func (s *Service) Told() string {
	return markup.BeforeWait(s.state.page.inBox, s.state.page.pacing.waited)
}

// Phase returns that of the page.
func (s *Service) Phase() Phase { return s.state.page.phase }

// Wait returns how the page waits for the reader.
func (s *Service) Wait() dialogue.Wait {
	p := &s.state.page.pacing
	return dialogue.Wait{Layout: dialogue.NoLayout, Glyphs: p.shown - p.seen}
}

// Speak plays a voice, which stops when the coming page is over.
func (s *Service) Speak(by service.Caller, file program.Asset) error {
	s.state.isSpoken, s.state.page.voice = true, file
	return s.Sound.Report(by, s.Sound.PlayVoice(0, file, sound.Delivery{Centred: true}))
}

func (s *Service) hush() {
	if s.state.isSpoken {
		s.state.isSpoken = false
		s.Sound.StopVoice(0)
	}
}

// Say starts a page. Call [Service.Reveal] while it appears, and [Service.Turn] once its wait is over.
func (s *Service) Say(by service.Caller, line Line) error { return s.tell(by, line, false) }

func (s *Service) tell(by service.Caller, line Line, isPrompt bool) (err error) {
	d, p := s.Dialogue, &s.state.page
	voice, turned := p.voice, 0
	p.voice = program.Asset{}
	if p.isAgain && p.text == line.Text {
		turned = p.turned
	}
	if p.phase == Waiting && p.goesOn() {
		// A callback may leave by a jump, so that its page is never asked for again.
		s.state.held = append(slices.DeleteFunc(s.state.held, func(old page) bool { return old.id == p.id }), *p)
	}
	s.state.look = line.Look.Look
	*p = page{id: line.ID, isPrompt: isPrompt, color: line.Look.Color}
	p.speaker = strings.ReplaceAll(Shown(line.Speaker), "\n", " ")
	p.text, p.rest = line.Text, markup.BreakLines(line.Text)
	d.SetPageRead(s.Profile.HasRead(line.ID))
	if line.Speaker != "" {
		err = s.transcribe(by, line.Speaker)
	}
	if err = cmp.Or(err, s.transcribe(by, line.Text), s.fillBox(by)); err != nil {
		return err
	}
	if voice != (program.Asset{}) {
		s.remember(history.Record{Kind: history.Voice, Voice: history.Line{File: voice}})
	}
	for err == nil && p.turned < turned && p.goesOn() {
		err = s.goOn(by)
	}
	return err
}

// Return lets a page wait again, after a callback has told pages of its own. The rest of its text follows.
func (s *Service) Return(id uint32) {
	st := s.state
	back := page{id: id}
	if at := slices.IndexFunc(st.held, func(p page) bool { return p.id == id }); at >= 0 {
		back, st.held = st.held[at], st.held[:at]
	}
	// The box still shows the callback's last text.
	back.phase, back.inBox, back.records = Waiting, st.page.inBox, 0
	if back.pacing.nextWait() < 0 {
		back.pacing = st.page.pacing
	}
	st.page = back
}

func (s *Service) fillBox(by service.Caller) error {
	d, p := s.Dialogue, &s.state.page
	if err := d.NewPage(by, 1); err != nil {
		return err
	}
	t, rest, err := s.showBox(by, p.speaker, p.rest)
	if err != nil {
		return err
	}
	p.phase, p.part, p.rest, p.pacing = Appearing, t.String, rest, pacing{}
	d.BeginReveal()
	if s.isUnseen() {
		return nil
	}
	label, err := s.core.LayOut(t)
	if err != nil {
		return err
	}
	p.pacing = pacingOf(label, p.waitsAtEnd())
	s.uncover(0)
	if p.speaker != "" {
		s.remember(history.Record{Kind: history.Speaker, Text: p.speaker, Ink: history.Ink{Color: p.color.RGB()}})
	}
	s.remember(history.Record{Kind: history.Text, Text: t.String, Size: t.Size, Ink: history.Ink{Color: t.Color.RGB()}})
	return nil
}

func (s *Service) remember(r history.Record) {
	if h := s.Dialogue.History; !h.Paused && !s.isUnseen() {
		h.StartPage(r.Layout)
		h.Add(r)
		s.state.page.records++
	}
}

// Reveal shows what is due of an appearing page.
func (s *Service) Reveal(by service.Caller) error {
	p := &s.state.page
	before := p.pacing.shown
	arrived := s.pace()
	if p.pacing.shown != before {
		s.uncover(p.pacing.shown)
	}
	switch {
	case !arrived:
		return nil
	case p.isPrompt && !p.goesOn():
		p.phase = Over
		return nil
	}
	p.phase = Waiting
	return s.showArrow(by)
}

// Turn goes on to the next part of the text, or ends the page.
func (s *Service) Turn(by service.Caller) error {
	p := &s.state.page
	s.World.Erase(arrow)
	if p.goesOn() {
		return s.goOn(by)
	}
	s.hush()
	if !s.isUnseen() {
		s.Profile.MarkRead(p.id)
	}
	p.phase, p.records = Over, 0
	return nil
}

// goOn goes past a {w}, or else fills the box anew.
func (s *Service) goOn(by service.Caller) error {
	p := &s.state.page
	p.turned++
	if !p.pacing.passWait() {
		return s.fillBox(by)
	}
	p.phase = Appearing
	s.Dialogue.BeginReveal()
	if p.inBox != p.part {
		p.inBox = p.part
		return s.Redraw(by)
	}
	s.uncover(p.pacing.shown)
	return nil
}
