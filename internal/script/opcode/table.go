package opcode

import (
	"fmt"
	"slices"
	"strings"
)

type catalogRow struct {
	code          Code
	operandCount  int
	name, listing string
	category      Category
	himegari      bool
}

// description is what maid adds to an opcode's row in the catalog.
type description struct {
	code     Code
	short    string
	operands string // in the notation of notation.go
	status   Status
	summary  string
	note     string
}

// domain is a file of descriptions, and a section of docs/opcodes.md.
type domain struct {
	title        string
	descriptions []description
}

var domains = []domain{
	{"Computing and control", coreDescriptions},
	{"Regions", regionDescriptions},
	{"The profile and saves", savesDescriptions},
	{"Graphics", graphicsDescriptions},
	{"Polygons, mosaics and blurs", effectDescriptions},
	{"Movies", movieDescriptions},
	{"Dialogue", dialogueDescriptions},
	{"Input", inputDescriptions},
	{"Settings", settingsDescriptions},
	{"Sound", soundDescriptions},
	{"Live2D, weather and 3D", noOpDescriptions},
}

// additions are maid's own opcodes, whose numbers count down from the limit.
var additions = []catalogRow{
	{code: Sampling, operandCount: 2, name: "sampling", category: CategoryDraw},
}

var all, byCode, byMnemonic = buildTable()

func buildTable() (rows []*Info, codes *[Limit]*Info, mnemonics map[string]*Info) {
	codes, mnemonics = new([Limit]*Info), map[string]*Info{}
	for n, row := range slices.Concat(catalog, additions) {
		info := &Info{
			Code: row.code, Name: row.name, Listing: row.listing,
			Category: row.category, Himegari: row.himegari, Added: n >= len(catalog),
		}
		for i := range row.operandCount {
			info.Operands = append(info.Operands, Operand{Name: string(rune('a' + i))})
		}
		rows = append(rows, info)
		codes[row.code] = info
	}
	for _, domain := range domains {
		for _, d := range domain.descriptions {
			codes[d.code].describe(d)
		}
	}
	for _, info := range rows {
		for _, name := range info.Mnemonics() {
			mnemonics[strings.ToLower(name)] = info
		}
	}
	for _, d := range unnamed {
		_, operands, _ := parseOperands(d.operands) // describe tells of a mistake
		d.status = Implemented
		codes[d.code] = &Info{Code: d.code, Listing: d.short, Category: CategoryDialogue, Added: true, Operands: operands}
		codes[d.code].describe(d)
	}
	return rows[:len(catalog)], codes, mnemonics
}

func (i *Info) describe(d description) {
	i.Short, i.Status = d.short, d.status
	i.Summary, i.Note = d.summary, d.note
	fields, operands, err := parseOperands(d.operands)
	if err == nil && len(operands) != len(i.Operands) {
		err = fmt.Errorf("it has %d operands, but %d are named", len(i.Operands), len(operands))
	}
	if err != nil {
		panic(fmt.Sprintf("opcode: %#x: %v", uint16(i.Code), err))
	}
	i.Fields, i.Operands = fields, operands
}

// All returns the row of each of AGE's opcodes, in ascending order. Callers must not change them.
func All() []*Info { return all }

// Lookup returns an opcode's row, or nil if there is no such opcode.
func Lookup(c Code) *Info {
	if c >= Limit {
		return nil
	}
	return byCode[c]
}

// Named returns the row with this short name, name or listing name, in any
// letter case, or nil.
func Named(mnemonic string) *Info { return byMnemonic[strings.ToLower(mnemonic)] }

// Mnemonics returns the names of all opcodes, with those that run first.
func Mnemonics() (names []string) {
	for _, status := range []Status{Implemented, Partial, NoOp, Missing} {
		for _, info := range all {
			if info.Status == status {
				names = append(names, info.Mnemonics()...)
			}
		}
	}
	return names
}
