// Package ship makes the archive that an author hands to readers, and plays the story in one.
package ship

import (
	"archive/zip"
	_ "embed"
	"io"
	"io/fs"
	"path"
	"slices"
	"time"

	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/tool/bundle"
)

// The names of the files that go with a program.
const (
	bundleName   = "story.data"
	licencesName = "LICENSES.txt"
)

// licences are those of the font and of the modules that are linked into maid.
//
//go:embed licences.txt
var licences []byte

// Archive is the files that a reader gets.
type Archive struct{ members []member }

type member struct {
	outfile.Content
	mode fs.FileMode
}

const plainFile, executable fs.FileMode = 0o644, 0o755

func (a *Archive) add(mode fs.FileMode, files ...outfile.Content) {
	for _, file := range files {
		a.members = append(a.members, member{file, mode})
	}
}

// ForSite returns the archive of a web page, which has index.html at its top.
func ForSite(files []outfile.Content) *Archive {
	a := new(Archive)
	a.add(plainFile, files...)
	a.add(plainFile, outfile.Bytes(licencesName, licences))
	return a
}

// ForDesktop returns the archive of a program, which is in one folder. story is what the program
// plays, or nil if it is a Go program of the author's.
func ForDesktop(system System, title string, program []byte, story *bundle.Bundle) (*Archive, error) {
	a, name := new(Archive), SafeName(title)
	home, programPath := name, path.Join(name, name)
	switch system {
	case Windows:
		programPath += ".exe"
		if err := hideConsole(program); err != nil {
			return nil, err
		}
	case MacOS:
		contents := name + ".app/Contents"
		home, programPath = path.Join(contents, macResources), path.Join(contents, macPrograms, name)
		a.add(plainFile, outfile.Bytes(path.Join(contents, "Info.plist"), propertyList(name)))
	}
	if story != nil && system != MacOS { // where any change would break the signature
		program = append(program, storyMark...)
	}
	a.add(executable, outfile.Bytes(programPath, program))
	if story != nil {
		a.add(plainFile, outfile.Content{Path: path.Join(home, bundleName), Write: story.Write})
	}
	a.add(plainFile, outfile.Bytes(path.Join(home, licencesName), licences))
	return a, nil
}

// packedEndings are those of the files that are compressed already.
var packedEndings = []string{path.Ext(bundleName), ".zip", ".gzip", ".jpg"}

// Write writes the archive as a ZIP file. The same input gives the same bytes.
func (a *Archive) Write(w io.Writer) error {
	archive := zip.NewWriter(w)
	for _, m := range a.members {
		header := zip.FileHeader{Name: m.Path, Modified: time.Date(2000, 1, 1, 12, 0, 0, 0, time.UTC)}
		header.SetMode(m.mode)
		if m.mode == executable || !slices.Contains(packedEndings, path.Ext(m.Path)) {
			header.Method = zip.Deflate
		}
		file, err := archive.CreateHeader(&header)
		if err != nil {
			return err
		}
		if err := m.Write(file); err != nil {
			return err
		}
	}
	return archive.Close()
}
