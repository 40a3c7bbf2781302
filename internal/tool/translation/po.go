package translation

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"example.com/maid/internal/script/program"
)

// poHeader has the fields that "msgfmt -c" asks for.
var poHeader = []string{
	`# {base|reading} is ruby, {1} stands for other instructions, and {page} starts a new page.`,
	`msgid ""`,
	`msgstr ""`,
	`"Project-Id-Version: translation\n"`,
	`"PO-Revision-Date: \n"`,
	`"Last-Translator: \n"`,
	`"Language-Team: \n"`,
	`"Language: und\n"`,
	`"MIME-Version: 1.0\n"`,
	`"Content-Type: text/plain; charset=UTF-8\n"`,
	`"Content-Transfer-Encoding: 8bit\n"`,
	`"X-Maid-Text: ` + poVersion + `\n"`,
}

// poVersion is that of the ids and the markup.
const poVersion = "1"

const (
	speakerComment = "#. speaker: "
	noteComment    = "#. maid: "
)

func writePO(f *File, w io.Writer) error {
	out := bufio.NewWriter(w)
	line := func(parts ...string) { _, _ = out.WriteString(strings.Join(parts, "") + "\n") } // Flush reports
	header := f.header
	if header == nil {
		header = poHeader
	}
	line(strings.Join(header, "\n"))
	for _, u := range f.Units {
		line()
		for _, comment := range u.kept {
			line(comment)
		}
		if u.Speaker != "" {
			line(speakerComment, program.Printable(u.Speaker))
		}
		prefix, previous := "", "#| "
		switch {
		case u.Status.isObsolete():
			prefix, previous = "#~ ", "#~| "
		case u.Note != "":
			line(noteComment, u.Note)
		default:
			line("#: ", program.Printable(u.Place))
		}
		flags := u.flags
		if u.Status.isFuzzy() {
			flags = append([]string{string(Fuzzy)}, flags...)
		}
		if flags != nil {
			line("#, ", strings.Join(flags, ", "))
		}
		for _, earlier := range u.previous {
			line(previous, earlier)
		}
		line(prefix, "msgctxt ", quotePO(u.ID, prefix))
		line(prefix, "msgid ", quotePO(u.Source, prefix))
		line(prefix, "msgstr ", quotePO(u.Translation, prefix))
	}
	if f.trailer != nil {
		line("\n", strings.Join(f.trailer, "\n"))
	}
	return out.Flush()
}

var poEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`, "\r", `\r`)

// quotePO gives each line of a string with several a line of the file.
func quotePO(s, prefix string) string {
	if !strings.Contains(s, "\n") {
		return `"` + poEscapes.Replace(s) + `"`
	}
	quoted := `""`
	for line := range strings.Lines(s) {
		quoted += "\n" + prefix + `"` + poEscapes.Replace(line) + `"`
	}
	return quoted
}

// poReader reads the entries of a file one after another.
type poReader struct {
	file   *File
	number int // of the line

	unit   *Unit
	lines  []string                    // of the entry so far
	fields map[string]*strings.Builder // by keyword
	last   *strings.Builder            // that a string on a line of its own goes on with
}

var (
	poField    = regexp.MustCompile(`^(\w*)\s*"(.*)"$`)
	poSetting  = regexp.MustCompile(`(?im)^X-Maid-Text: *(\S+)`)
	poLanguage = regexp.MustCompile(`(?im)^Language:(.*)`)
)

func readPO(f *File, text string) error {
	r := poReader{file: f}
	r.begin()
	for line := range strings.Lines(text) {
		r.number++
		if err := r.read(strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))); err != nil {
			return err
		}
	}
	if len(r.fields) == 0 {
		f.trailer = r.lines
	}
	return r.end()
}

func (r *poReader) begin() {
	r.unit = new(Unit)
	r.fields = map[string]*strings.Builder{}
	r.lines, r.last = nil, nil
}

func (r *poReader) read(line string) error {
	content, obsolete := strings.CutPrefix(line, "#~")
	content = strings.TrimSpace(content)
	if content == "" {
		return nil
	}
	if r.fields["msgstr"] != nil && !strings.HasPrefix(content, `"`) {
		if err := r.end(); err != nil {
			return err
		}
	}
	r.lines = append(r.lines, line)
	switch {
	case obsolete && strings.HasPrefix(content, "|"):
		r.readComment("#" + content)
	case strings.HasPrefix(content, "#"):
		r.readComment(content)
	case obsolete:
		r.unit.Status = r.unit.Status.madeObsolete()
		return r.readField(content)
	default:
		return r.readField(content)
	}
	return nil
}

func (r *poReader) readComment(comment string) {
	switch {
	case strings.HasPrefix(comment, speakerComment):
		r.unit.Speaker = comment[len(speakerComment):]
	case strings.HasPrefix(comment, noteComment):
		r.unit.Note = comment[len(noteComment):]
	case strings.HasPrefix(comment, "#:"):
		r.unit.Place = strings.TrimSpace(r.unit.Place + " " + strings.TrimSpace(comment[len("#:"):])) // gettext may break it at a space
	case strings.HasPrefix(comment, "#,"):
		for flag := range strings.SplitSeq(comment[len("#,"):], ",") {
			if flag = strings.TrimSpace(flag); flag == string(Fuzzy) {
				r.unit.Status = Fuzzy
			} else if flag != "" {
				r.unit.flags = append(r.unit.flags, flag)
			}
		}
	case strings.HasPrefix(comment, "#|"):
		r.unit.previous = append(r.unit.previous, strings.TrimSpace(comment[len("#|"):]))
	default:
		r.unit.kept = append(r.unit.kept, comment)
	}
}

func (r *poReader) readField(line string) error {
	if strings.HasPrefix(line, "msgid_plural") || strings.HasPrefix(line, "msgstr[") {
		return r.file.errorf(r.number, "the entry has plural forms, and a script's line has only one: give it one msgid and one msgstr")
	}
	match := poField.FindStringSubmatch(line)
	if match == nil {
		return r.file.errorf(r.number, `expected msgctxt, msgid or msgstr, and a string in straight quotes (")`)
	}
	switch keyword := match[1]; {
	case keyword == "" && r.last != nil:
	case keyword != "msgctxt" && keyword != "msgid" && keyword != "msgstr":
		return r.file.errorf(r.number, "expected msgctxt, msgid or msgstr")
	case r.fields[keyword] != nil:
		return r.file.errorf(r.number, "expected msgstr before another %s", keyword)
	default:
		if r.last == nil {
			r.unit.line = r.number
		}
		r.last = new(strings.Builder)
		r.fields[keyword] = r.last
	}
	text, err := strconv.Unquote(`"` + match[2] + `"`)
	if err != nil {
		return r.file.errorf(r.number, `within a string, write a quote as \" and a backslash as \\`)
	}
	r.last.WriteString(strings.ToValidUTF8(text, "\ufffd"))
	return nil
}

// end finishes the entry, if one has begun.
func (r *poReader) end() error {
	defer r.begin()
	u, id, source, translation := r.unit, r.fields["msgctxt"], r.fields["msgid"], r.fields["msgstr"]
	switch {
	case len(r.fields) == 0:
		return nil
	case source == nil || translation == nil:
		return r.file.errorf(u.line, "the entry needs a msgid and a msgstr; is the file cut short?")
	case id == nil && source.Len() == 0:
		r.file.header = r.lines
		return r.readHeader(translation.String())
	case id == nil:
		return r.file.errorf(u.line, `the entry has no msgctxt, which holds its id: start from "maid text export"`)
	}
	u.ID, u.Source = id.String(), source.String()
	u.Translation = lineEnds.Replace(translation.String())
	return r.file.add(u)
}

func (r *poReader) readHeader(header string) error {
	if match := poLanguage.FindStringSubmatch(header); match != nil {
		r.file.statedLanguage = match[1]
	}
	if match := poSetting.FindStringSubmatch(header); match != nil && match[1] != poVersion {
		return fmt.Errorf("%s is of version %s, from a newer maid", r.file.Path, program.Printable(match[1]))
	}
	return nil
}
