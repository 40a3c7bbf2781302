package bundle

import (
	"archive/zip"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

// compressible are the endings of the files that are worth the time. Pictures and sounds are
// compressed already, or hardly shrink, and a movie must be stored so that it can be read in parts.
var compressible = strings.Fields(".maid .txt .bin .json .po .csv .bmp .ttf .otf .ttc")

// Write writes the archive, a part of a file at a time. The same plan gives the same bytes.
func (b *Bundle) Write(w io.Writer) error {
	archive := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(b.members)) {
		header := zip.FileHeader{Name: name}
		if slices.Contains(compressible, strings.ToLower(path.Ext(name))) {
			header.Method = zip.Deflate
		}
		member, err := archive.CreateHeader(&header)
		if err != nil {
			return err
		}
		if err := b.copyMember(member, name); err != nil {
			return err
		}
	}
	return archive.Close()
}

func (b *Bundle) copyMember(w io.Writer, name string) error {
	file, err := b.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	_, err = io.Copy(w, file)
	return err
}

// Read returns the story in an archive. It reads each of the story's files only when that is asked for.
func Read(data io.ReaderAt, size int64) (*Story, error) {
	zipped, err := zip.NewReader(data, size)
	if err != nil {
		return nil, err
	}
	a := archive{zipped, data, map[string]*zip.File{}}
	for _, member := range zipped.File {
		if member.Method == zip.Store {
			a.stored[member.Name] = member
		}
	}
	return open(a)
}

// archive lets a stored member seek, which one of a [zip.Reader] cannot.
type archive struct {
	zipped *zip.Reader
	data   io.ReaderAt
	stored map[string]*zip.File
}

func (a archive) Open(name string) (fs.File, error) {
	member := a.stored[name]
	if member == nil {
		return a.zipped.Open(name)
	}
	start, err := member.DataOffset()
	if err != nil {
		return nil, err
	}
	return storedFile{io.NewSectionReader(a.data, start, int64(member.UncompressedSize64)), member}, nil
}

type storedFile struct {
	*io.SectionReader
	member *zip.File
}

func (f storedFile) Stat() (fs.FileInfo, error) { return f.member.FileInfo(), nil }
func (storedFile) Close() error                 { return nil }
