package scene

import (
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/syntax"
)

// TitlePlace returns where a program's story line is, which leaves no instruction to tell of it.
func TitlePlace(p *program.Program) program.Place {
	script := parse(p.Name, []byte(p.Source), Options{Include: includeFrom(p, nil)}, new(syntax.Errors))
	for _, statement := range script.Body {
		if title, ok := statement.(*syntax.Title); ok {
			return title.Place()
		}
	}
	return p.Place(0)
}
