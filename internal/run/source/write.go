package source

import (
	"fmt"
	"io"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/bytecode"
	"example.com/maid/internal/script/listing"
)

// The endings that scripts get when they are written in another form.
const (
	CompiledEnding = ".BIN"
	ListingEnding  = ".txt"
)

// WriteListing writes the script as a listing.
func (s *Source) WriteListing(w io.Writer) error { return listing.Write(w, s.Entry()) }

// WriteCompiled writes the script as bytecode, if that can hold it.
func (s *Source) WriteCompiled(w io.Writer) error {
	if err := listing.CheckTargets(s.Entry()); err != nil {
		return err
	}
	data, err := bytecode.Encode(s.Entry(), s.CodePage())
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

// RefuseNamesakes fails if two scripts differ only in their endings or their
// letter case, since one output would replace the other.
func RefuseNamesakes(scripts []Candidate) error {
	names := map[string]string{}
	for _, script := range scripts {
		stem := winpath.Fold(script.Stem())
		if rival, taken := names[stem]; taken {
			return fmt.Errorf("%s and %s would have the same name in a game: rename or move one", rival, script.Name)
		}
		names[stem] = script.Name
	}
	return nil
}
