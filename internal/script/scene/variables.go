package scene

import (
	"maps"
	"slices"
	"strings"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// variable is a single cell or an array.
type variable struct {
	first   operand
	name    string
	at      syntax.Pos
	block   int  // that declares it
	implied bool // by a for
	isKept  bool // in the profile

	isWritten bool
	firstRead syntax.Pos
}

// allocate reserves local cells and returns the first.
func (l *lowering) allocate(kind program.Kind, count int) operand {
	first := l.cells[kind]
	if count > int(program.MaxCells-first) {
		l.errors.Addf(l.where, "the %s variables would pass the limit of %d cells in a bank", kind, program.MaxCells)
		count = 1
	} else {
		l.cells[kind] += int32(count)
	}
	return operand{Type: kind.Local(), Value: first, Cells: int32(count)}
}

// temporaries are the cells for values that last no longer than their line.
type temporaries struct {
	cells [program.Kinds][]operand
	used  [program.Kinds]int
	// lasting gives each value a cell of its own. An instruction that waits reads its operands
	// again, after its callbacks have run other lines.
	lasting bool
}

func (t *temporaries) free() {
	clear(t.used[:])
	t.lasting = false
}

func (l *lowering) scratch(kind program.Kind) operand {
	t := &l.temporary
	if t.lasting || l.isVersion1() {
		return l.allocate(kind, 1)
	}
	if t.used[kind] == len(t.cells[kind]) {
		t.cells[kind] = append(t.cells[kind], l.allocate(kind, 1))
	}
	t.used[kind]++
	return t.cells[kind][t.used[kind]-1]
}

// scope returns the variables that a declaration adds to.
func (l *lowering) scope() map[string]*variable {
	if l.proc != nil {
		return l.proc.variables
	}
	return l.variables
}

// lookUp finds a variable: the proc's, or else the script's.
func (l *lowering) lookUp(name string) (v *variable, found bool) {
	key := syntax.Fold(name)
	if l.proc != nil && l.proc.variables[key] != nil {
		return l.proc.variables[key], true
	}
	v, found = l.variables[key]
	return v, found
}

// lookOf finds a variable of a story's look, unless the script has its own of that name.
func (l *lowering) lookOf(name string) (v program.LookVariable, found bool) {
	if _, isOwn := l.lookUp(name); isOwn || l.isVersion1() {
		return v, false
	}
	return program.LookNamed(syntax.Fold(name))
}

// declare names some cells. A name may be declared again once its block has ended.
func (l *lowering) declare(v *variable) {
	key := syntax.Fold(v.name)
	if earlier, taken := l.scope()[key]; taken && l.blocks[earlier.block] && !earlier.implied {
		problem := "%s is already declared on %s: declare it once"
		if l.isVersion1() {
			problem = "%s is already in use on %s: declare it once, before its first use"
		}
		l.errors.Addf(v.at, problem, program.Quote("$"+v.name), lineOf(earlier.at, v.at))
		return
	}
	v.block = l.block
	l.scope()[key] = v
}

// own reserves cells that belong to the running call, if this is a proc.
func (l *lowering) own(kind program.Kind, count int) operand {
	first := l.allocate(kind, count)
	if l.proc != nil && !kind.IsPointer() {
		l.proc.cells = append(l.proc.cells, first)
	}
	return first
}

func (l *lowering) declaration(d *syntax.Declaration) {
	count := l.length(d)
	var first operand
	if d.Cell != nil {
		first = l.global(d, count)
	} else {
		first = l.own(d.Kind, int(count))
	}
	switch list, isList := d.Value.(*syntax.List); {
	case isList:
		l.fill(first, list)
	case d.Value != nil && (d.Count != nil || d.Kind.IsPointer()):
		l.errors.Addf(d.Value.Start(), "this cannot start with a single value: expected a list such as [1 2], or none")
	case d.Value != nil:
		l.assign(first, d.Value)
	case l.block != 0 && d.Cell == nil && !d.Kind.IsPointer():
		// Its line may run again. Cells that are never written hold what it starts with.
		l.emit(opcode.CopyCells, l.allocate(d.Kind, int(count)), first, integer(count))
	}
	v := &variable{first: first, name: d.Name, at: d.Pos, isKept: d.IsKept}
	if d.IsKept {
		l.checkKept(d)
	}
	l.declare(v)
	l.outlineVariable(v)
}

func (l *lowering) length(d *syntax.Declaration) int32 {
	if d.Count == nil {
		return 1
	}
	count, _ := l.constantInteger(d.Count)
	switch {
	case d.Kind.IsPointer():
		l.errors.Addf(d.Count.Start(), "there are no arrays of pointers")
	case count < 1 || count > program.MaxCells:
		l.errors.Addf(d.Count.Start(), "an array of %d cells: expected 1 up to the limit of %d",
			count, program.MaxCells)
	default:
		return count
	}
	return 1
}

func (l *lowering) global(d *syntax.Declaration, count int32) operand {
	cell, _ := l.constantInteger(d.Cell)
	if cell < 0 || cell > program.MaxCells-count {
		l.errors.Addf(d.Cell.Start(), "cell %d is outside the limit of %d cells in a bank: expected 0 to %d",
			cell, program.MaxCells, program.MaxCells-count)
	}
	return operand{Type: d.Kind.Global(), Value: cell, Cells: count}
}

// fill gives an array its first values.
func (l *lowering) fill(array operand, list *syntax.List) {
	if len(list.Items) > int(array.Cells) || array.Type.Kind().IsPointer() {
		l.errors.Addf(list.Pos, "the list has %d values: expected at most %d", len(list.Items), array.Cells)
		return
	}
	for i, item := range list.Items {
		l.assign(element(array, int32(i)), item)
	}
}

func element(array operand, index int32) operand {
	array.Value += index
	array.Element = index
	return array
}

// variable returns the cell that a reference names, after any code that finds it.
func (l *lowering) variable(ref *syntax.Variable) operand {
	v, found := l.lookUp(ref.Name)
	switch {
	case !found && l.isVersion1():
		return l.firstUse(ref)
	case !found:
		if look, isLook := l.lookOf(ref.Name); isLook {
			return l.bindLook(look, l.scratch(look.Kind.Pointer()), false)
		}
		l.undeclared(ref)
		return l.scratch(program.Int)
	case ref.Index == nil:
		l.loadKept(v)
		return v.first
	}
	switch index := l.typed(ref.Index, program.Int); {
	case index.Type != program.Immediate || v.first.Type.Kind().IsPointer():
		pointer := l.scratch(v.first.Type.Kind().Pointer())
		if l.isVersion1() { // where this instruction has the element's place, and not the line's
			l.noteUse(ref.Index, false)
			defer l.moveTo(l.where)
			l.moveTo(ref.Pos)
		}
		l.emit(opcode.LookupArray, pointer, v.first, index)
		return pointer
	case index.Value < 0 || index.Value >= v.first.Cells:
		l.errors.Addf(ref.Index.Start(), "index %d is outside the array: expected 0 to %d",
			index.Value, v.first.Cells-1)
		return v.first
	default:
		return element(v.first, index.Value)
	}
}

func (l *lowering) undeclared(ref *syntax.Variable) {
	if !l.errors.Wants(ref.Pos) {
		return
	}
	var names []string
	for _, scope := range []map[string]*variable{l.scope(), l.variables} {
		for _, key := range slices.Sorted(maps.Keys(scope)) {
			names = append(names, scope[key].name)
		}
	}
	if strings.Contains(ref.Name, ".") {
		for _, v := range program.Look {
			names = append(names, v.Name)
		}
	}
	hint := "expected a line such as " + program.Quote("int $"+ref.Name) + " before this one"
	if nearest := program.Closest(ref.Name, names); nearest != "" {
		hint = didYouMean("$"+nearest) + " Otherwise declare it first, with int, float or string"
	}
	l.errors.Addf(ref.Pos, "unknown variable %s: %s", program.Quote("$"+ref.Name), hint)
}
