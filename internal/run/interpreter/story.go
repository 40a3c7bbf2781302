package interpreter

import (
	"example.com/maid/components"
	"example.com/maid/internal/script/op"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/dialogue"
	"example.com/maid/internal/service/story"
)

func (in *Interpreter) storyHandlers() vm.Handlers {
	s := in.Story
	return vm.Join(
		vm.Do(func(*vm.Machine, op.BeginStory) { s.Start() }),
		vm.On(in.say),
		vm.Do(func(_ *vm.Machine, o op.BeginChoice) { s.BeginChoice(in.speaker(o.Speaker, o.IsCharacter), o.Prompt) }),
		vm.Do(func(_ *vm.Machine, o op.NameCharacter) {
			who := story.Speaker{Name: o.Text}
			if o.Color >= 0 {
				who.Color = components.RGB(o.Color).WithAlpha(255)
			}
			s.NameCharacter(o.Name, who)
		}),
		vm.Do(func(_ *vm.Machine, o op.AddOption) { s.AddOption(o.Number, o.Text) }),
		vm.On(in.choose),
		vm.On(in.ask),

		vm.On(func(m *vm.Machine, o op.SpeakPage) error { return s.Speak(callerOf(m), o.File) }),
		vm.On(func(m *vm.Machine, o op.CrossMusic) error {
			return in.sound.Report(callerOf(m), in.sound.CrossTo(o.File, o.Fade))
		}),
		vm.On(func(_ *vm.Machine, o op.EndMusic) error { return in.sound.CrossTo(vm.Asset{}, o.Fade) }),
		vm.On(func(m *vm.Machine, o op.PlayOnce) error {
			return in.sound.Report(callerOf(m), in.sound.PlayOnce(o.File, in.FastForward()))
		}),

		changePictures(in, func(m *vm.Machine, o op.ChangeScene) error {
			return s.Scene(callerOf(m), story.Picture{File: o.File}, o.Length, program.Wipe(o.Wipe))
		}),
		changePictures(in, func(m *vm.Machine, o op.PlainScene) error {
			return s.Scene(callerOf(m), story.Picture{Plain: o.Color.WithAlpha(255)}, o.Length, program.Wipe(o.Wipe))
		}),
		changePictures(in, func(m *vm.Machine, o op.ShowPicture) error {
			key := components.Colorkey(m.LookInt("show.colorkey"))
			p := story.Picture{Name: o.Name, File: o.File, Colorkey: key, Quarter: int(o.Quarter), IsPlaced: o.Placed, At: o.At}
			return s.Show(callerOf(m), p, o.Fade)
		}),
		changePictures(in, func(_ *vm.Machine, o op.HidePicture) error {
			s.Hide(o.Name, o.Fade)
			return nil
		}),
		vm.Do(func(_ *vm.Machine, o op.PictureHandle) { o.Handle.SetInt(int32(s.Handle(o.Name))) }),
		vm.Do(func(m *vm.Machine, _ op.Reach) {
			if in.reached != nil {
				in.reached(m.Site())
			}
		}),
	)
}

func (in *Interpreter) speaker(name string, isCharacter bool) story.Speaker {
	if isCharacter {
		return in.Story.Character(name)
	}
	return story.Speaker{Name: name}
}

func (in *Interpreter) say(m *vm.Machine, o op.Say) error {
	if !m.Resumed() {
		who := in.speaker(o.Speaker.Text(), o.IsCharacter)
		line := story.Line{ID: m.PageID(), Speaker: who.Name, Text: o.Text.Text(), Look: lookOf(m).For(who)}
		if err := in.Story.Say(callerOf(m), line); err != nil {
			return err
		}
	} else if in.Story.Phase() == story.Over {
		in.Story.Return(m.PageID())
	}
	_, err := in.tell(m)
	return err
}

// tell holds the script until the story's page is over, and reports whether it is.
func (in *Interpreter) tell(m *vm.Machine) (over bool, err error) {
	s, by := in.Story, callerOf(m)
	for resumed := m.Resumed(); err == nil && s.Phase() != story.Over; resumed = false {
		switch {
		case s.Phase() == story.Appearing:
			if resumed {
				in.Dialogue.RushIfPressed()
			}
			if err = s.Reveal(by); s.Phase() == story.Appearing {
				m.Repeat()
				return false, err
			}
		case in.pause(m, s.Wait(), resumed):
			err = s.Turn(by)
		default:
			return false, nil
		}
	}
	return err == nil, err
}

func (in *Interpreter) choose(m *vm.Machine, o op.Choose) error {
	if !m.Resumed() {
		if asked, err := in.Story.Ask(callerOf(m), m.PageID(), lookOf(m)); !asked || err != nil {
			o.Number.SetInt(-1)
			return err
		}
	} else if in.Story.Phase() == story.Over && in.Story.State().Options() == 0 {
		in.Story.Return(m.PageID())
	}
	if over, err := in.tell(m); !over {
		return err
	}
	step, number, err := in.Story.Poll(callerOf(m))
	for step == dialogue.HideWindow && !in.hide(m, m.Here()) {
		step, number, err = in.Story.Poll(callerOf(m))
	}
	switch step {
	case dialogue.TurnPage:
		o.Number.SetInt(number)
	case dialogue.Stay:
		m.Repeat()
	}
	return err
}

func (in *Interpreter) ask(m *vm.Machine, o op.Ask) error {
	s := in.Story
	if !m.Resumed() {
		who := in.speaker(o.Speaker.Text(), o.IsCharacter)
		line := story.Line{ID: m.PageID(), Speaker: who.Name, Text: o.Prompt.Text(), Look: lookOf(m).For(who)}
		if err := s.Prompt(callerOf(m), line); err != nil {
			return err
		}
	} else if _, isOpen := s.Asking(); s.Phase() == story.Over && !isOpen {
		s.Return(m.PageID())
	}
	if over, err := in.tell(m); !over {
		return err
	}
	answer, isGiven, err := s.PollField(callerOf(m), o.Variable.Text())
	if isGiven {
		o.Variable.SetText(answer)
	} else {
		m.Repeat()
	}
	return err
}

// changePictures adapts a statement that starts a change, and holds the script until that is complete.
func changePictures[O vm.Operands[O]](in *Interpreter, start func(*vm.Machine, O) error) vm.Handlers {
	return vm.On(func(m *vm.Machine, o O) error {
		if !m.Resumed() {
			if err := start(m, o); err != nil {
				return err
			}
		}
		for in.Story.PollChange() {
			if m.Sleep(0) {
				m.Repeat()
				break
			}
		}
		m.Charge(in.graphics.EffortDue())
		return nil
	})
}
