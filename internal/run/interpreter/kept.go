package interpreter

import (
	"example.com/maid/internal/service/profile"
	"example.com/maid/internal/service/saves"
)

// Keep gives a script that began without them its profile and its saves. Either may be nil.
func (in *Interpreter) Keep(file *profile.File, folder *saves.Folder) {
	in.files.profile.Use(file, folder.Profile())
	if folder != nil {
		in.saves.Use(folder)
	}
}

// Remember notes the read marks and the settings, which going back must not lose.
func (in *Interpreter) Remember() { in.saves.Remember() }

// Recall lays all that is stored over a world that has gone back, and returns what that has changed.
func (in *Interpreter) Recall() []profile.Value {
	return append(in.files.profile.Recall(), in.saves.Recall()...)
}

// Apply repeats what Recall did, in a replay.
func (in *Interpreter) Apply(values []profile.Value) {
	in.files.profile.Apply(values)
	in.saves.Apply(values)
	in.prefer(values)
}

// Flush writes what Remember has noted.
func (in *Interpreter) Flush() error { return in.saves.Flush() }
