package winpath

import (
	"fmt"
	"io"
)

// Range is a run of bytes in a regular file. It holds nothing open.
type Range struct {
	File         Path
	Offset, Size int64
}

// Head returns up to n bytes from the start of the range.
func (r Range) Head(n int64) ([]byte, error) {
	r.Size = min(r.Size, n)
	return r.read()
}

// Read returns the range's bytes, if there are at most limit.
func (r Range) Read(limit int64) ([]byte, error) {
	if err := r.within(limit); err != nil {
		return nil, err
	}
	r.File.reportRead()
	return r.read()
}

func (r Range) within(limit int64) error {
	if r.Size > limit {
		return r.File.explain(fmt.Errorf("%d bytes are past the limit of %d MiB", r.Size, limit>>20))
	}
	return nil
}

func (r Range) read() ([]byte, error) {
	data := make([]byte, r.Size)
	if _, err := (unopened{r.File}).ReadAt(data, r.Offset); err != nil {
		return nil, err
	}
	return data, nil
}

// Stream returns the range for reading in parts. It keeps no file open between them.
func (r Range) Stream() *io.SectionReader {
	r.File.reportRead()
	return io.NewSectionReader(unopened{r.File}, r.Offset, r.Size)
}

// unopened opens its file for each read.
type unopened struct{ path Path }

func (u unopened) ReadAt(data []byte, offset int64) (int, error) {
	file, err := Range{File: u.path, Offset: offset}.open()
	if err != nil {
		return 0, u.path.explain(err)
	}
	defer func() { _ = file.Close() }()
	n, err := io.ReadFull(file, data)
	return n, u.path.explain(err)
}

// WriteTo streams the range's bytes to w.
func (r Range) WriteTo(w io.Writer) (int64, error) {
	r.File.reportRead()
	file, err := r.open()
	if err != nil {
		return 0, r.File.explain(err)
	}
	defer func() { _ = file.Close() }()
	n, err := io.CopyN(w, file, r.Size)
	if err == io.EOF {
		err = r.File.explain(io.ErrUnexpectedEOF)
	}
	return n, err
}

func (r Range) open() (io.ReadCloser, error) {
	file, err := r.File.open()
	if err != nil {
		return nil, err
	}
	if seeker, ok := file.(io.Seeker); ok {
		_, err = seeker.Seek(r.Offset, io.SeekStart)
	} else {
		_, err = io.CopyN(io.Discard, file, r.Offset)
	}
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	return file, nil
}
