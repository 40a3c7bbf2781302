package runner_test

import (
	"flag"
	"fmt"
	"image/color"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
	"example.com/maid/internal/world"
)

var (
	editedStories = flag.Int("stories", 300, "how many random stories to save, edit and load")
	firstStory    = flag.Int("first-story", 0, "the seed of the first")
)

// line is a statement of a random story, or a block of them.
type line struct {
	page   int    // its number, if it tells one
	words  string // of a page
	format string // of a page, with its text; or else the whole statement
	blocks []*block
}

// block is some lines, after a head such as "option" or "else".
type block struct {
	head  string
	lines []*line
	file  string
}

// draft is a random story that can be edited. Each of its pages shows its number and two variables.
type draft struct {
	random *rand.Rand
	files  map[string]*block
	blocks []*block // in which lines may come and go
	pages  int
	procs  int
	extra  string // declarations that edits have added

	hasMoved, hasReworded bool
}

var plainLines = []string{
	"$v = $v + 1", "$g = $g + 1", "$kept = $kept + 1", "sleep 20", `music "a.wav" fade 20`, "music none", `sound "a.wav"`,
	"scene #203040 fade 20", "scene #403020 wipe up 30", `show ann "a" at left fade 20`, "hide ann",
}

var vocabulary = strings.Fields(`lake moon lantern cat wish pier ribbon fish coin wind paper night boat reed
	bell stone rain crow tea plum fox bridge smoke drum well kite moss gate snow ink`)

func (d *draft) sentence() string {
	words := make([]string, 3+d.random.IntN(5))
	for i := range words {
		words[i] = vocabulary[d.random.IntN(len(vocabulary))]
	}
	return strings.Join(words, " ")
}

func (d *draft) newPage() *line {
	d.pages++
	formats := []string{
		`say "%s"`, `say "%s"`, `say ann "%s" voice "a.wav"`, `tell "%s"`, `ask $you "%s"`, `say "{i}%s{/i}{w 20}"`,
	}
	return &line{page: d.pages, words: d.sentence(), format: formats[d.random.IntN(len(formats))]}
}

func (d *draft) newBlock(head, file string, depth int) *block {
	b := &block{head: head, file: file}
	d.blocks = append(d.blocks, b)
	for range 2 + d.random.IntN(9-3*depth) {
		b.lines = append(b.lines, d.newLine(file, depth))
	}
	return b
}

func (d *draft) newLine(file string, depth int) *line {
	inner := func(head string) *block { return d.newBlock(head, file, depth+1) }
	switch kind := d.random.IntN(16); {
	case kind < 2:
		return &line{format: plainLines[d.random.IntN(len(plainLines))]}
	case kind > 7 || depth == 2:
		return d.newPage()
	case kind == 2:
		return &line{blocks: []*block{inner(fmt.Sprintf("for $i%d in 0..($v * 0 + 2)", len(d.blocks)))}}
	case kind == 3:
		return &line{blocks: []*block{inner("if $v >= 0")}}
	case kind == 4:
		choice := d.newPage()
		choice.format, choice.blocks = `choice "%s"`, []*block{{head: `option "no"`}, inner(`option "yes"`)}
		return choice
	case kind == 5:
		d.procs++
		name, top := fmt.Sprint("part", d.procs), d.files[file]
		proc := &line{blocks: []*block{inner("proc " + name)}}
		top.lines = append(top.lines, proc)
		return &line{format: name}
	case kind == 6:
		name := fmt.Sprint("lines", len(d.blocks), ".inc")
		d.files[name] = inner("")
		return &line{format: fmt.Sprintf("include %q", name)}
	}
	name := fmt.Sprint("chapter", len(d.blocks), ".maid")
	d.newScript(name, depth+1)
	return &line{format: fmt.Sprintf("call-script %q", name)}
}

func (d *draft) newScript(name string, depth int) {
	top := &block{}
	d.files[name] = top
	body := d.newBlock("", name, depth)
	top.lines = append(top.lines, &line{blocks: []*block{body}}) // after its procs
}

func (b *block) write(text *strings.Builder) {
	for _, l := range b.lines {
		if l.page != 0 {
			fmt.Fprintf(text, l.format+"\n", fmt.Sprintf("%s #%d [{$g} {$v}]", l.words, l.page))
		} else if l.format != "" {
			text.WriteString(l.format + "\n")
		}
		for _, inner := range l.blocks {
			text.WriteString(inner.head + "\n")
			inner.write(text)
		}
		if len(l.blocks) > 0 && l.blocks[0].head != "" {
			text.WriteString("end\n")
		}
	}
}

func (d *draft) start(t *testing.T) *scenetest.Scene {
	files := scenetest.Files{"a.wav": gametest.Tone(200, 30)}
	files["a.png"] = gametest.Picture(picture.PNG, 2, 2, func(int, int) color.NRGBA { return color.NRGBA{A: 255} })
	for name, b := range d.files {
		var text strings.Builder
		if strings.HasSuffix(name, ".maid") {
			text.WriteString("maid 2\nscreen 320 240\n" + d.extra + "global int $g 3\nint $v = 10\n" +
				"keep int $kept\nkeep string $you\ncharacter ann \"Ann {$kept}\" pictures \"{}.png\"\nshow ann \"a\"\n" +
				"set-message-glyph-delay 0\nproc tell string $text\nsay $text\nend\n")
		}
		b.write(&text)
		files[name] = []byte(text.String())
	}
	c := runner.Config{Workers: 1, Script: interpreter.Config{Choose: slices.Repeat([]int{2}, 1000)}}
	s := scenetest.Start(t, string(files["test.maid"]), files, c)
	s.Omit(world.OmitDrawing | world.OmitText)
	return s
}

func (d *draft) String() string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(d.files)) {
		text.WriteString("== " + name + "\n")
		d.files[name].write(&text)
	}
	return d.extra + text.String()
}

// edit changes the story, more often than not near a page.
func (d *draft) edit(near int) {
	random := d.random
	b := d.blocks[random.IntN(len(d.blocks))]
	at := random.IntN(len(b.lines) + 1)
	for _, holder := range d.blocks {
		if i := slices.IndexFunc(holder.lines, func(l *line) bool { return l.page == near }); i >= 0 && random.IntN(3) > 0 {
			b, at = holder, min(max(i+random.IntN(3)-1, 0), len(holder.lines))
		}
	}
	switch kind := random.IntN(6); {
	case kind == 0 || at == len(b.lines):
		b.lines = slices.Insert(b.lines, at, d.newPage())
	case kind == 1:
		d.extra = fmt.Sprintf("int $new%d = 5\n", len(d.extra)) + d.extra
	case b.lines[at].page == 0 || b.lines[at].blocks != nil && kind > 3:
	case kind < 4 && d.hasMoved, kind == 5 && d.hasReworded: // a reworded line that is out of order is just another line
	case kind == 2:
		b.lines[at].words, d.hasReworded = strings.Replace(b.lines[at].words, " ", ", ", 1), true
	case kind == 3:
		b.lines[at].words, d.hasReworded = d.sentence(), true
	case kind == 4:
		b.lines = slices.Delete(b.lines, at, at+1)
	default:
		l, to := b.lines[at], d.blocks[random.IntN(len(d.blocks))]
		if to.file != b.file {
			to = b
		}
		b.lines = slices.Delete(b.lines, at, at+1)
		to.lines = slices.Insert(to.lines, random.IntN(len(to.lines)+1), l)
		d.hasMoved = true
	}
}

// told is a page as it was shown.
type told struct{ page, values string }

var toldPattern = regexp.MustCompile(`#(\d+) \[(.*?)\]`)

func pagesOf(s *scenetest.Scene) (pages []told) {
	for _, match := range toldPattern.FindAllStringSubmatch(s.Said(), -1) {
		pages = append(pages, told{match[1], match[2]})
	}
	return pages
}

func numbers(pages []told) (numbers []string) {
	for _, p := range pages {
		numbers = append(numbers, p.page)
	}
	return numbers
}

func TestASaveOutlastsRandomEdits(t *testing.T) {
	for seed := *firstStory; seed < *firstStory+*editedStories; seed++ {
		d := &draft{random: rand.New(rand.NewPCG(uint64(seed), 21)), files: map[string]*block{}}
		d.newScript("test.maid", 0)
		whole := pagesOf(d.start(t).Finish())
		if len(whole) < 10 {
			continue
		}
		at, reading := d.random.IntN(len(whole)), d.start(t)
		for len(pagesOf(reading)) <= at {
			reading.Tick()
		}
		saved, before := whole[at], d.String()
		for range 1 + d.random.IntN(4) {
			var near int
			_, _ = fmt.Sscan(saved.page, &near)
			d.edit(near)
		}

		var got []told
		loaded := reading.Fork(d.start(t))
		if seed%2 == 1 && len(loaded.Warnings) == 0 { // saved again before any tick
			d.extra += "int $late\n"
			loaded = loaded.Fork(d.start(t))
		}
		if loaded.Script().Dialogue.Waiting() { // no script that it has run has changed
			got = append(got, saved)
		}
		got = append(got, pagesOf(loaded.Finish())...)
		fresh := numbers(pagesOf(d.start(t).Finish()))
		context := fmt.Sprintf("seed %d, saved on %v, warned %q, went on %v\n%s\n%s", seed, saved, loaded.Warnings, got, before, d)
		if len(got) > 0 && !d.hasMoved {
			require.Equal(t, fresh[max(len(fresh)-len(got), 0):], numbers(got), context)
		}
		isWarned := len(loaded.Warnings) > 0 && (d.hasMoved || strings.Contains(loaded.Warnings[0], "passed over"))
		for _, unread := range whole[at:] {
			isSkipped := slices.Contains(fresh, unread.page) && !slices.Contains(numbers(got), unread.page)
			require.False(t, isSkipped && !isWarned, "page %s is skipped: %s", unread.page, context)
		}
		if len(got) > 0 && got[0].page == saved.page && len(loaded.Warnings) == 0 {
			require.Equal(t, saved, got[0], context)
		}
		if isLeft := slices.Contains(fresh, saved.page); isLeft && len(loaded.Warnings) == 0 && got[0].page != saved.page {
			require.NotContains(t, numbers(whole[at:]), got[0].page, "it goes back without a word: %s", context)
		}
	}
}
