package interpreter

import (
	"slices"

	"example.com/maid/components"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/service/story"
)

// Look returns the story's look as its variables now are.
func (in *Interpreter) Look() story.Look { return lookOf(in.Machine.LookView()) }

// OpeningLook returns the look that the story gives itself before its first page, as far as that is
// known without running it: by the constants that it sets outside all blocks.
func (in *Interpreter) OpeningLook() story.Look {
	script := in.files.Entry()
	return lookOf(opening{script, firstPage(script.Outline)})
}

// lookVariables are the values of [program.Look].
type lookVariables interface {
	LookInt(name string) int32
	LookFile(name string) vm.Asset
}

// lookOf reads the variables of the look.
func lookOf(m lookVariables) story.Look {
	style := func(part, lettering string) story.Style {
		alpha := uint8(min(max(m.LookInt(part+".alpha"), 0), 255))
		s := story.Style{
			Ground:  components.RGB(m.LookInt(part + ".color")).WithAlpha(alpha),
			Picture: m.LookFile(part + ".picture"),
			Ink:     components.RGB(m.LookInt(part + ".text-color")),
			Size:    int(m.LookInt(lettering + ".size")),
		}
		if font := m.LookFile(lettering + ".font"); font.Name != "" {
			s.Font = program.PortableName(font.From, font.Name, font.Name)
		}
		return s
	}
	return story.Look{
		Box: style("box", "box"), Plate: style("plate", "plate"),
		Button: style("button", "button"), Lit: style("lit", "button"), Lines: int(m.LookInt("box.lines")),
	}
}

// opening is the look that a script has set by its first page.
type opening struct {
	script    *program.Program
	firstPage int32
}

func (o opening) LookInt(name string) int32 { return o.setting(name).Number }

func (o opening) LookFile(name string) vm.Asset {
	return vm.Asset{Name: o.setting(name).Text, From: o.script.Portable()}
}

func (o opening) setting(name string) program.LookSetting {
	if outline := o.script.Outline; outline != nil {
		for _, s := range slices.Backward(outline.Look[name]) {
			if s.IsConstant && s.Statement < o.firstPage && outline.Statements[s.Statement].Parent == 0 {
				return s
			}
		}
	}
	v, _ := program.LookNamed(name)
	return program.LookSetting{Number: v.First}
}

// firstPage returns the first statement outside procs that may show a page, or else the last.
func firstPage(o *program.Outline) int32 {
	if o == nil {
		return 0
	}
	telling := map[string]bool{} // the procs that may show one
	tells := func(s program.Statement) bool {
		return s.Kind.IsPage() || s.Kind == program.ScriptCall || s.Kind == program.ProcCall && telling[s.Callee]
	}
	for known := -1; known < len(telling); {
		known = len(telling)
		for _, s := range o.Statements {
			if tells(s) {
				telling[s.Proc] = true
			}
		}
	}
	return int32(slices.IndexFunc(o.Statements, func(s program.Statement) bool {
		return s.Proc == "" && tells(s) || s.Kind == program.Bottom
	}))
}
