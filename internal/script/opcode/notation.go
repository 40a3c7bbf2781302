package opcode

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

// A description lists an opcode's operands as the fields that its handler gets:
//
//	count                           an integer
//	slot:AnySlot  on:Flag           a name and its type
//	Handle  Timing                  a type that is its own name
//	at:Point                        a type of several operands, here x and y
//	old:Range(old_first old_count)  the same, naming the operands for the manual
//	>width  @then  #picture  $text  an output, a callback, a resource and a string
//
// A mark gives the operand's role, and a type unless another follows.
var fieldPattern = regexp.MustCompile(`^([>@#$]?)(\w+)(?::(\w+))?(?:\(([\w ]+)\))? *`)

var marks = map[string]struct {
	role     Role
	typeName string
}{
	"":  {RoleValue, "Int"},
	">": {RoleOutput, "Any"},
	"@": {RoleTarget, "Callback"},
	"#": {RoleResource, "Resource"},
	"$": {RoleText, "Text"},
}

// Type says how a handler gets one or several operands.
type Type struct {
	Operands string // the usual names, if there are several
	Go       string // the type in Go
	Read     string // the Go that reads it from operand %d on
}

var types = map[string]Type{
	"Int":      {"", "int32", "m.Int(%d)"},
	"Float":    {"", "float32", "m.Float(%d)"},
	"Number":   {"", "float64", "m.Number(%d)"}, // a float, or an integer with all its bits
	"Flag":     {"", "bool", "m.Int(%d) != 0"},
	"Millis":   {"", "components.Millis", "components.Millis(max(m.Int(%d), 0))"},
	"Text":     {"", "string", "m.Text(%d)"},
	"Raw":      {"", "string", "m.Raw(%d)"},
	"Resource": {"", "vm.Asset", "m.Asset(%d)"},
	"Callback": {"", "vm.Callback", "m.Callback(%d)"},
	"Any":      {"", "vm.Operand", "m.Operand(%d)"},
	"Ints":     {"", "vm.Ints", "vm.Ints(m.Operand(%d))"},
	"Floats":   {"", "vm.Floats", "vm.Floats(m.Operand(%d))"},

	"Handle":   {"", "components.Handle", "components.Handle(m.Int(%d))"},
	"Slot":     {"", "components.Slot", "readSlot(m, %d)"},
	"AnySlot":  {"", "components.Slot", "components.Slot(m.Int(%d))"},
	"Mode":     {"", "components.Mode", "readMode(m, %d)"},
	"RGB":      {"", "components.RGB", "components.RGB(m.Int(%d))"},
	"Colorkey": {"", "components.Colorkey", "components.Colorkey(m.Int(%d))"},

	"Color":    {"alpha rgb", "AlphaRGB", "readColor(m, %d)"},
	"Range":    {"first count", "components.Range", "readRange(m, %d)"},
	"Timing":   {"delay duration", "components.Timing", "readTiming(m, %d)"},
	"Sheet":    {"cells columns", "components.Sheet", "readSheet(m, %d)"},
	"Point":    {"x y", "image.Point", "readPoint(m, %d)"},
	"Size":     {"width height", "image.Point", "readPoint(m, %d)"},
	"Area":     {"x y width height", "image.Rectangle", "readArea(m, %d)"},
	"Rect":     {"x y width height", "components.Rect", "readRect(m, %d)"},
	"Vector":   {"x y z", "components.Vector", "readVector(m, %d)"},
	"Scale":    {"x_percent y_percent z_percent", "components.Vector", "readScale(m, %d)"},
	"Rotation": {"axis_x axis_y axis_z degrees", "components.Rotation", "readRotation(m, %d)"},
}

// Field is one value that an opcode's handler gets.
type Field struct {
	Name  string // in lower case, with underscores
	Type  Type
	First int // the index of its first operand
}

// parseOperands reads the operands of a description.
func parseOperands(notation string) (fields []Field, operands []Operand, err error) {
	for notation != "" {
		match := fieldPattern.FindStringSubmatch(notation)
		if match == nil {
			return nil, nil, fmt.Errorf("cannot read %q", notation)
		}
		notation = notation[len(match[0]):]

		mark, name, typeName := marks[match[1]], strings.ToLower(match[2]), match[3]
		if name != match[2] {
			typeName = match[2]
		}
		typ, known := types[cmp.Or(typeName, mark.typeName)]
		if !known {
			return nil, nil, fmt.Errorf("there is no type %s", typeName)
		}
		names := strings.Fields(cmp.Or(match[4], typ.Operands, name))
		if len(names) != len(strings.Fields(cmp.Or(typ.Operands, name))) {
			return nil, nil, fmt.Errorf("%s names the wrong number of operands", match[0])
		}

		fields = append(fields, Field{Name: name, Type: typ, First: len(operands)})
		for _, name := range names {
			operands = append(operands, Operand{Name: name, Role: mark.role})
		}
	}
	return fields, operands, nil
}
