package translation

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
)

// columns are maid's own, in the order of [Unit.cells].
var columns = []string{"id", "place", "speaker", "source", "translation", "status"}

func (u *Unit) cells() []*string {
	return []*string{&u.ID, &u.Place, &u.Speaker, &u.Source, &u.Translation, (*string)(&u.Status)}
}

// notText matches what a spreadsheet would take for a formula, a number, a date, a time
// or a truth value, after any apostrophes.
var notText = regexp.MustCompile(`(?i)^'*(\s*[=+\-@＝＋－＠]|[\t\r]|` + ofNumber + `\p{Nd}` + ofNumber + `$|(true|false)$)`)

// ofNumber matches all that may stand around the digits of those.
const ofNumber = `(\PL|[et年月日時分秒년월일]|[ap]\.?m|午[前後]|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\pL{0,6})*`

// sheetError matches what a spreadsheet saves in the place of a formula that fails, in any language.
var sheetError = regexp.MustCompile(`^(#[¿¡]?[\p{Lu}/0]{3,}[!?]|#N/[AD]|Err:\d{3})$`)

// asText keeps a cell text with an apostrophe, which fromCell takes off again.
func asText(text string) string {
	if notText.MatchString(text) {
		return "'" + text
	}
	return text
}

func fromCell(cell string) string {
	if strings.HasPrefix(cell, "'") && notText.MatchString(cell) {
		return cell[1:]
	}
	return cell
}

func writeCSV(f *File, w io.Writer) error {
	// Without a byte-order mark, Excel reads the file in the system's code page.
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	rows := [][]string{slices.Concat(columns, f.header)}
	for _, u := range f.Units {
		var row []string
		shown := *u
		shown.Place = cmp.Or(u.Place, u.Note)
		for _, cell := range shown.cells() {
			row = append(row, asText(*cell))
		}
		added := make([]string, len(f.header))
		copy(added, u.kept)
		rows = append(rows, append(row, added...))
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func readCSV(f *File, text string) error {
	rows, order := findHeading(text)
	if rows == nil {
		return f.errorf(1, "expected a first row that names the columns id, source and translation")
	}
	for _, column := range order {
		if column.own < 0 {
			f.header = append(f.header, column.name)
		}
	}
	for {
		row, err := rows.Read()
		if err == io.EOF {
			return nil
		}
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			return f.errorf(fault.StartLine, "%v; is the file cut short, or a quote in a cell not doubled?", fault.Err)
		}
		line, _ := rows.FieldPos(0)
		if err := f.addRow(row, order, line); err != nil {
			return err
		}
	}
}

// column is one of a file's, with its index in columns, or -1 if a user added it.
type column struct {
	name string
	own  int
}

// findHeading reads up to the row that names the columns, past any title, with
// the separator that makes sense of it: spreadsheets choose theirs by language.
func findHeading(text string) (*csv.Reader, []column) {
	const mostTitleRows = 10
	for _, separator := range ",;\t" {
		rows := csv.NewReader(strings.NewReader(text))
		rows.Comma, rows.FieldsPerRecord = separator, -1
		for range mostTitleRows {
			names, _ := rows.Read() // a wrong separator may make it fail
			if order, ok := columnsNamed(names); ok {
				// Spaces are part of a cell, unless the heading shows them to be padding.
				rows.TrimLeadingSpace = separator != '\t' && strings.HasPrefix(names[1], " ")
				return rows, order
			}
		}
	}
	return nil, nil
}

func columnsNamed(names []string) (order []column, ok bool) {
	found := map[string]bool{}
	for _, name := range names {
		folded := strings.ToLower(strings.TrimSpace(name))
		own := slices.Index(columns, folded)
		if found[folded] {
			own = -1
		}
		found[folded] = true
		order = append(order, column{name, own})
	}
	return order, found["id"] && found["source"] && found["translation"]
}

func (f *File) addRow(row []string, order []column, line int) error {
	if isBlank(strings.Join(row, "")) {
		return nil
	}
	if len(row) > len(order) && !isBlank(strings.Join(row[len(order):], "")) {
		return f.errorf(line, "the row has more cells than the first: put quotes around a cell that holds a separator")
	}
	u := &Unit{line: line}
	for i, cell := range row[:min(len(row), len(order))] {
		if own := order[i].own; own >= 0 {
			*u.cells()[own] = fromCell(cell)
		} else {
			u.kept = append(u.kept, cell)
		}
	}
	u.ID = strings.TrimSpace(u.ID)
	u.Status = Status(strings.ToLower(strings.TrimSpace(string(u.Status))))
	switch {
	case u.ID == "":
		return f.errorf(line, "the row has no id")
	case u.Status != Current && !u.Status.isFuzzy() && !u.Status.isObsolete():
		return f.errorf(line, "expected fuzzy, obsolete or nothing as the status, but got %q", u.Status)
	}
	return f.add(u)
}
