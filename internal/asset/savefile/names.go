package savefile

import (
	"bytes"
	"slices"
)

// The original knows files only by their ids, and a scene's files have none. So maid
// numbers their names downward from -2, and lists them behind the payload's padding.
// A save that needs no names is exactly the original's.
const (
	namesMarker  = "\x00maid names\x00"
	namesVersion = 1
	firstNameID  = -2
)

// ID returns the id that stands for a file's name in this save.
func (s *Save) ID(name string) int32 {
	if !slices.Contains(s.Names, name) {
		s.Names = append(s.Names, name)
	}
	return firstNameID - int32(slices.Index(s.Names, name))
}

// Name is the reverse of ID.
func (s *Save) Name(id int32) (name string, ok bool) {
	if i := firstNameID - int64(id); i >= 0 && i < int64(len(s.Names)) {
		return s.Names[i], true
	}
	return "", false
}

// trackByTags is a bit of the word that may follow the names. Earlier releases do not look there.
const trackByTags = 1

func (s *Save) putNames(data []byte) []byte {
	if len(s.Names) == 0 {
		return data
	}
	data = putStrings(put(data, []byte(namesMarker), namesVersion, len(s.Names)), s.Names)
	if s.TrackByTags {
		data = put(data, trackByTags)
	}
	return data
}

func (s *Save) readNames(r *reader) {
	_, list, found := bytes.Cut(r.data[r.at:], []byte(namesMarker))
	if !found {
		return
	}
	r.at = len(r.data) - len(list)
	if version := r.word(); version != namesVersion {
		r.fail("its list of names has version %d, from a newer maid", version)
	}
	s.Names = r.strings(r.word())
	s.TrackByTags = len(r.data)-r.at >= wordSize && r.word()&trackByTags != 0
}
