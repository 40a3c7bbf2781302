package runner

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"example.com/maid/internal/disk/store"
	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/script/program"
)

// takeOver copies what a story lacks from its former place, which stays as it is. A note that is
// written last keeps it from doing so again, and bringing back what the reader has removed since.
func (k *kept) takeOver(at, former place) error {
	hasProfile := k.exists(former.profile)
	if !hasProfile && k.lastSaved(former.saves).IsZero() {
		return nil
	}
	to, err := k.folder(at.saves)
	if err != nil {
		return err
	}
	from, err := k.folder(former.saves)
	if err != nil {
		return err
	}
	note := fmt.Sprintf("%s%.8x.txt", notePrefix, sha256.Sum256([]byte(from.Address())))
	if _, err := to.Written(note); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	leftOut, err := store.CopyMissing(to, from, snapshot.MaxSize)
	if leftOut {
		k.tell("some earlier saves are not copied, since there are others in their slots: they stay in " +
			program.Printable(former.saves))
	}
	if hasProfile {
		err = errors.Join(err, k.adoptProfile(at.profile, former.profile))
	}
	if err != nil {
		return err
	}
	return to.Write(note, []byte(from.Address()+"\n"))
}

const notePrefix = "copied-from-"

func (k *kept) adoptProfile(path, formerPath string) error {
	former, err := k.readProfile(formerPath)
	if err != nil {
		return err
	}
	own, err := k.readProfile(path)
	if err != nil {
		return err
	}
	own.Adopt(former)
	return own.Flush()
}

func (k *kept) exists(path string) bool {
	files, err := store.File(path, k.guard)
	if err == nil {
		_, err = files.Written(path)
	}
	return err == nil
}

// lastSaved returns the date of the latest save in a folder, or the zero time if it has none.
func (k *kept) lastSaved(dir string) (last time.Time) {
	files, err := k.folder(dir)
	if err != nil {
		return last
	}
	names, _ := files.List() // opening the folder for use reports any error
	for _, name := range names {
		isSave := !strings.HasPrefix(name, notePrefix) && !strings.HasSuffix(name, profileEnding)
		if written, _ := files.Written(name); isSave && written.After(last) {
			last = written
		}
	}
	return last
}
