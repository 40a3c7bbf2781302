package translation

import (
	"errors"
	"fmt"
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
	for _, s := range p.changed {
		if why := s.whyAsText(); why != "" {
			asText(s.Entry().Name, why)
			files = append(files, s.asText(folder)...)
		} else {
			files = append(files, s.output(folder, s.candidate.Stem()+source.CompiledEnding, s.WriteCompiled))
		}
	}
	return files
}

// whyAsText says why a script of version 2 cannot be compiled. For any other script it returns "".
func (s *script) whyAsText() string {
	if s.Entry().Version != program.Version2 {
		return ""
	}
	if refusal, refused := errors.AsType[*program.Error](s.WriteCompiled(io.Discard)); refused {
		why, _, _ := strings.Cut(refusal.Err.Error(), ":")
		return why
	}
	if s.candidate.Start != nil {
		return "it is called by that name"
	}
	return ""
}

// asText returns the files of a scene script's source.
func (s *script) asText(folder string) (files []outfile.Content) {
	p := s.Entry()
	for _, file := range append([]program.File{{Name: p.Name, Source: p.Source}}, p.Included...) {
		name, err := filepath.Rel(filepath.Dir(p.Name), file.Name)
		if err != nil {
			name = file.Name
		}
		name = filepath.Join(filepath.Dir(s.candidate.Name), name)
		files = append(files, s.output(folder, name, outfile.Bytes(name, []byte(file.Source)).Write))
	}
	return files
}

// output returns a file of the script's within a folder, or one that fails if its name leads out of that.
func (s *script) output(folder, name string, write func(io.Writer) error) outfile.Content {
	if !filepath.IsLocal(name) {
		refusal := fmt.Errorf("%s would lie outside %s: move it below the first script's folder", name, folder)
		name, write = filepath.Base(name), func(io.Writer) error { return refusal }
	}
	return outfile.Content{Path: filepath.Join(folder, name), Write: write}
}
