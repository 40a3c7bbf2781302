package reader

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"example.com/maid/internal/service/settings"
	"example.com/maid/internal/service/story"
)

// setting is a line of the settings screen.
type setting struct {
	name   story.Word
	value  string
	change func(step int)
}

func (r *Reader) showSettings() {
	r.show(&screen{build: func() sheet {
		l := r.layout
		s, room := r.page(r.word(story.WordSettings), 28)
		across := image.Rect(room.Min.X, 0, room.Max.X, max(l.em*8/5, l.finger))
		values := across
		values.Min.X += across.Dx() * 2 / 5
		var rows []row
		for _, one := range r.settings() {
			name := r.paragraph(image.Rect(across.Min.X, 0, values.Min.X-l.gap(), 0), r.word(one.name), l.small, r.layer.look.Box)
			name.area = name.area.Add(image.Pt(0, max(across.Dy()-name.area.Dy(), 0)/2))
			parts := r.stepper(values, name.name+": "+one.value, one.value, func(step int) {
				one.change(step)
				r.stale = unbuilt
				r.writeChoices()
			})
			name.name = ""
			rows = append(rows, row{max(across.Dy(), name.area.Dy()) + l.gap(), append(parts, name)})
		}
		s.list(room, rows)
		return s
	}})
}

// stepper returns a value between two buttons that change it, as Left and Right do.
func (r *Reader) stepper(area image.Rectangle, name, value string, change func(step int)) []part {
	l := r.layout
	less, middle, more := area, area, area
	less.Max.X, more.Min.X = less.Min.X+area.Dy(), more.Max.X-area.Dy()
	middle.Min.X, middle.Max.X = less.Max.X+l.gap(), more.Min.X-l.gap()
	parts := []part{
		r.button(middle, value, l.small, func() { change(1) }),
		r.button(less, "‹", l.em, func() { change(-1) }), r.button(more, "›", l.em, func() { change(1) }),
	}
	parts[0].name, parts[0].change = name, change
	parts[1].name, parts[1].takesFocus = name+", −", false
	parts[2].name, parts[2].takesFocus = "", false
	return parts
}

func (r *Reader) settings() []setting {
	p := &r.choices.preferences
	stepOf := func(which settings.Preference, sign int32) func(int) {
		return func(step int) { p.Set(which, p.Get(which)+sign*int32(step)) }
	}
	volume := func(name story.Word, which settings.Preference) setting {
		return setting{name, fmt.Sprintf("%d%%", 100-100*p.Get(which)/settings.Silent), stepOf(which, -1)}
	}
	pace := func(name story.Word, which settings.Preference) setting {
		words := []story.Word{story.WordSlowest, story.WordSlow, story.WordNormal, story.WordFast, story.WordFastest}
		return setting{name, r.word(words[int(p.Get(which))+len(words)/2]), stepOf(which, 1)}
	}
	toggle := func(name story.Word, isOn bool, set func(bool)) setting {
		value := map[bool]story.Word{true: story.WordOn, false: story.WordOff}[isOn]
		return setting{name, r.word(value), func(int) { set(!isOn) }}
	}
	all := []setting{
		volume(story.WordMusic, settings.QuieterMusic), volume(story.WordSounds, settings.QuieterSounds),
		volume(story.WordVoices, settings.QuieterVoices),
		pace(story.WordTextSpeed, settings.TextSpeed), pace(story.WordAutoPace, settings.AutoPace),
		{story.WordTextSize, fmt.Sprintf("%d%%", p.Sized(100)), stepOf(settings.TextSize, 1)},
		toggle(story.WordSkipUnread, !p.Is(settings.StopsAtUnread), func(on bool) { p.Switch(settings.StopsAtUnread, !on) }),
		toggle(story.WordFullScreen, r.window.IsFullScreen, func(on bool) {
			r.choices.isFullScreen, r.asksFullScreen = on, true
		}),
	}
	if src := r.run().Source(); len(src.Languages()) > 1 {
		all = append(all, setting{story.WordLanguage, cmp.Or(src.Language().Name, r.word(story.WordOriginal)), r.stepLanguage})
	}
	return all
}

func (r *Reader) stepLanguage(step int) {
	all := r.run().Source().Languages()
	next := all[(slices.Index(all, r.run().Source())+step+len(all))%len(all)]
	if r.player.ChangeLanguage(next) {
		r.choices.language, r.retoldAt = new(next.Language().Tag), r.run().Ticks()+1
	}
}
