package outfile

import (
	"io"
	"os"

	"example.com/maid/internal/disk/winpath"
)

// Folder takes many outputs, and waits for the disk once for all of them.
type Folder struct {
	guard *Guard
	at    place
}

// Folder makes the folder at path, unless it is there.
func (g *Guard) Folder(path string) (*Folder, error) {
	at, err := locate(path)
	if err == nil {
		err = g.checkOutsideGames(at)
	}
	if err == nil {
		err = g.prepare(at.path)
	}
	if err != nil {
		return nil, explain(path, err)
	}
	return &Folder{g, at}, nil
}

// Path returns the path of a name in the folder.
func (d *Folder) Path(name string) string { return winpath.OnDisk(d.at.given).Join(name).String() }

// List returns the names that are in the folder.
func (d *Folder) List() ([]string, error) {
	index, err := winpath.OnDisk(d.at.path).List()
	if err != nil {
		return nil, err
	}
	return index.Names(), nil
}

// Create starts the file with a name.
func (d *Folder) Create(name string) (*File, error) {
	file, err := d.guard.Create(d.Path(name))
	if err == nil {
		file.inBatch = true
	}
	return file, err
}

// Write makes the file with a name from what fill writes, which is buffered.
func (d *Folder) Write(name string, fill func(io.Writer) error) error {
	file, err := d.Create(name)
	if err != nil {
		return err
	}
	return file.complete(fill)
}

// Sync makes the names of the committed files outlast a power cut.
func (d *Folder) Sync() { syncFolder(d.at.path) }

// syncFolder does what it can: Windows and some file systems sync no folders.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
