package source

import (
	"fmt"
	"path"
	"strings"

	"example.com/maid/internal/asset/charset"
	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/bytecode"
	"example.com/maid/internal/script/listing"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/scene"
)

// assemble turns a file's script, of any kind, into a program with a portable name. caller is
// that of the script which has asked for it, if any.
func (s *Source) assemble(file winpath.Path, portable, caller string, data []byte) (*program.Program, error) {
	o := s.sceneOptions(file)
	s.mutex.Lock()
	s.folders[portable], o.Callers, o.Folder = file.Dir(), s.casts[caller], path.Dir(portable)
	s.mutex.Unlock()
	p, err := s.assembleWith(o, kindOf(data), file.String(), data)
	if err != nil {
		return nil, err
	}
	if !s.isQuiet {
		s.tellOf(p, kindOf(data), len(data) == 0)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	p.Path, s.casts[portable] = portable, p.Cast
	return p, nil
}

func (l *library) assembleWith(o scene.Options, kind Kind, name string, data []byte) (p *program.Program, err error) {
	switch {
	case len(data) == 0 && (kind == Compiled || isNamedAsCompiled(name)):
		err = fmt.Errorf("%s is empty: expected a compiled script", program.Printable(name))
	case kind == Compiled:
		p, err = bytecode.Decode(name, data, l.charset)
	case kind == Listing:
		p, err = listing.Assemble(name, data, l.charset)
	default:
		p, err = scene.Compile(name, data, o)
	}
	return p, err
}

// tellOf tells what looks wrong in a script, once.
func (l *library) tellOf(p *program.Program, kind Kind, isEmpty bool) {
	if l.warn == nil {
		return
	}
	if _, told := l.warned.LoadOrStore(p.Name, true); told {
		return
	}
	if isEmpty {
		l.warn(program.Printable(p.Name) + " is empty")
	}
	for _, warning := range p.Warnings {
		l.warn(warning)
	}
	if kind == Compiled {
		l.adviseOnEncoding(p)
	}
}

func isNamedAsCompiled(name string) bool { return strings.EqualFold(path.Ext(name), scriptEnding) }

func (l *library) adviseOnEncoding(p *program.Program) {
	if l.advice == nil || p.Charset != charset.CP932 || !charset.SeemForeign(p.Strings) {
		return
	}
	l.advice.Do(func() {
		l.warn(program.Printable(p.Name) + ": its text does not look like Japanese in CP932; " +
			"if it is garbled, give --encoding, such as gbk, big5, cp949, cp1251 or utf-8")
	})
}
