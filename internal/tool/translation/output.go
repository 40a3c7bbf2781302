package translation

import (
	"errors"
	"io"
	"path/filepath"
	"strings"

	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
)

// Files returns the changed scripts as files in a folder. They are compiled, but for those
// that asText hears of.
func (p *Patch) Files(folder string, asText func(script, why string)) (files []outfile.Content) {
	for _, src := range p.Changed {
		if sources, why := asSources(src, folder); sources != nil {
			asText(src.Entry().Name, why)
			files = append(files, sources...)
			continue
		}
		name := filepath.Base(src.Entry().Name)
		name = strings.TrimSuffix(name, filepath.Ext(name)) + source.CompiledEnding
		files = append(files, outfile.Content{Path: filepath.Join(folder, name), Write: src.WriteCompiled})
	}
	return files
}

// asSources returns the files of a script of version 2 that bytecode cannot hold, and the reason.
// For any other script it returns none.
func asSources(src *source.Source, folder string) (files []outfile.Content, why string) {
	p := src.Entry()
	if p.Version != program.Version2 {
		return nil, ""
	}
	refusal, refused := errors.AsType[*program.Error](src.WriteCompiled(io.Discard))
	if !refused {
		return nil, ""
	}
	for _, file := range append([]program.File{{Name: p.Name, Source: p.Source}}, p.Included...) {
		name, err := filepath.Rel(filepath.Dir(p.Name), file.Name)
		if err != nil || !filepath.IsLocal(name) {
			return nil, "" // it would lie outside the folder, so the refusal stands
		}
		files = append(files, outfile.Bytes(filepath.Join(folder, name), []byte(file.Source)))
	}
	why, _, _ = strings.Cut(refusal.Err.Error(), ":")
	return files, why
}
