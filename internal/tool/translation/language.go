package translation

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
)

// Offer returns a scene script as it is written, and then in the language of each file, so that a
// reader can choose among them. The scripts that it includes and calls are translated too. The error
// joins those of all the files' entries, and warn hears of translations that are in doubt and left out.
func Offer(src *source.Source, warn func(string), files ...*File) ([]*source.Source, error) {
	if len(files) == 0 {
		return []*source.Source{src}, nil
	}
	ctx := context.Background()
	p, err := Open(ctx, src.Scripts(), Config{Partial: true})
	if err != nil {
		return nil, err
	}
	return p.Offer(ctx, src, warn, files...)
}

// Offer is [Offer] for any source that runs the project's scripts. warn also hears of pages that are not wrapped.
func (p *Project) Offer(
	ctx context.Context, src *source.Source, warn func(string), files ...*File,
) ([]*source.Source, error) {
	languages, err := languagesOf(src, files)
	if err != nil {
		return nil, err
	}
	sources := []*source.Source{src.Translated(languages[0], asWritten)}
	var faults []error
	for i, f := range files {
		patch, err := p.Translate(ctx, f)
		if err != nil {
			return nil, err
		}
		faults = append(faults, Refuse(patch.Findings, warn))
		languages[i+1].Words = patch.Words
		sources = append(sources, src.Translated(languages[i+1], patch.edition.rewrite))
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	source.Offer(sources...)
	return sources, nil
}

func asWritten(p *program.Program) *program.Program { return p }

// languagesOf returns the language of a story, and then those of its translations.
func languagesOf(src *source.Source, files []*File) ([]source.Language, error) {
	own, _ := languageOf(src.Entry().Title.Language)
	all, owners := []source.Language{own}, []string{src.Entry().Name}
	for _, f := range files {
		l := f.language()
		isSame := func(other source.Language) bool { return strings.EqualFold(other.Tag, l.Tag) }
		if i := slices.IndexFunc(all, isSame); i >= 0 {
			const advice = "give each language one file, and name it in the file's Language header or its name"
			return nil, fmt.Errorf("%s and %s are both in %s: %s", owners[i], f.Path, l.Name, advice)
		}
		all, owners = append(all, l), append(owners, f.Path)
	}
	// Portugal's and Brazil's, for example, may have one name.
	uses := map[string]int{}
	for _, l := range all {
		uses[l.Name]++
	}
	for i, l := range all {
		if uses[l.Name] > 1 {
			all[i].Name += " (" + l.Tag + ")"
		}
	}
	return all, nil
}

// language goes by the header, or else by the end of the file's name, as in "de.po" or "story_pt_BR.csv".
// Where neither tells, that name stands for the language.
func (f *File) language() source.Language {
	if l, ok := languageOf(f.statedLanguage); ok {
		return l
	}
	name := winpath.OnDisk(f.Path).Base()
	stem := cmp.Or(strings.TrimSuffix(name, path.Ext(name)), name)
	parts := strings.FieldsFunc(stem, func(r rune) bool { return strings.ContainsRune("._- ", r) })
	for i := range parts {
		// Most words of three letters are some language's code, but not of one that has a name here.
		if l, ok := languageOf(strings.Join(parts[i:], "-")); ok && l.Name != l.Tag {
			return l
		}
	}
	return source.Language{Tag: stem, Name: stem}
}

// gettextScripts turns gettext's ways to name a script into a tag's.
var gettextScripts = map[string]string{"latin": "Latn", "cyrillic": "Cyrl"}

// languageOf reads a tag such as "pt-BR", or a locale such as "pt_BR.UTF-8" or "sr@latin".
func languageOf(text string) (_ source.Language, ok bool) {
	text, variant, _ := strings.Cut(strings.TrimSpace(text), "@")
	text, _, _ = strings.Cut(text, ".")
	tag, err := language.Parse(text)
	if err != nil || tag.IsRoot() {
		return source.Language{}, false
	}
	if script, err := language.ParseScript(gettextScripts[variant]); err == nil {
		tag, _ = language.Compose(tag, script) // both parts are valid
	}
	return source.Language{Tag: tag.String(), Name: cmp.Or(nameOf(tag), tag.String())}, true
}

// names are those of x/text's display.Self. Importing that package would link every language's names
// for all the others, which add a tenth to a web page's download.
//
//go:generate go run ./namegen
//go:embed names.txt
var names string

// nameOf returns a language's name for itself, or "".
func nameOf(tag language.Tag) string {
	base, _ := tag.Base()
	for ; ; tag = tag.Parent() {
		key := tag.String()
		if tag.IsRoot() {
			key = base.String() // which is no parent of itself in another script
		}
		for line := range strings.Lines(names) {
			if name, ok := strings.CutPrefix(line, key+" "); ok {
				return strings.TrimSpace(name)
			}
		}
		if tag.IsRoot() {
			return ""
		}
	}
}
