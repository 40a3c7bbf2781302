//go:build !windows

package winpath

// IsBusy reports whether an error may mean that another program has the file
// open. Only on Windows does that stand in anyone's way.
func IsBusy(error) bool { return false }
