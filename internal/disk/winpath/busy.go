package winpath

import (
	"os"
	"time"
)

// IsBusy reports whether an error may mean that another program has the file open.
func IsBusy(err error) bool { return patienceFor(err) > 0 }

// Patiently repeats an operation on a file for as long as it finds the file
// busy, but for a few seconds at most.
func Patiently(operation func() error) error {
	err := operation()
	for began, pause := time.Now(), time.Millisecond; time.Since(began) < patienceFor(err); {
		time.Sleep(pause)
		pause = min(2*pause, 50*time.Millisecond)
		err = operation()
	}
	return err
}

// Open is a patient [os.Open].
func Open(name string) (*os.File, error) { return OpenFile(name, os.O_RDONLY) }

// OpenFile is a patient [os.OpenFile], for a file that is there.
func OpenFile(name string, flag int) (file *os.File, err error) {
	err = Patiently(func() error {
		file, err = os.OpenFile(name, flag, 0)
		return err
	})
	return file, err
}

// Remove is a patient [os.Remove].
func Remove(name string) error { return Patiently(func() error { return os.Remove(name) }) }
