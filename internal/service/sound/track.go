package sound

import (
	"slices"

	"example.com/maid/internal/script/program"
)

// A track's number holds its group in the top byte, and below that its entry.
// Both count from 1, and group 0 is the catalog's.
const (
	groupShift = 24
	maxGroup   = 255
	maxEntry   = 1<<groupShift - 1
)

func (s *Service) fileOf(track Track) (file program.Asset, exists bool) {
	if track == noTrack || track.Name != "" {
		return track, track != noTrack
	}
	group, entry := int32(uint32(track.ID)>>groupShift), int(track.ID&maxEntry)
	if group == 0 {
		s.steps += openSteps
		return s.config.Catalog.Track(entry)
	}
	if files := s.state.group(group); files != nil && entry >= 1 && entry <= len(*files) {
		file = (*files)[entry-1]
	}
	return file, file != program.Asset{}
}

// group returns nil if there is no such group.
func (s *State) group(n int32) *[]program.Asset {
	if n < 1 || int(n) > len(s.Groups) {
		return nil
	}
	return &s.Groups[n-1]
}

// ResetGroup empties a group of tracks and returns 0. If it has to make the
// group it returns the number before it, and if it cannot, -1.
func (s *Service) ResetGroup(group int32) int32 {
	if files := s.state.group(group); files != nil {
		*files = nil
		return 0
	}
	if group < 1 || group > maxGroup {
		return -1
	}
	for len(s.state.Groups) < int(group) {
		s.state.Groups = append(s.state.Groups, nil)
	}
	return group - 1
}

// AddToGroup returns the number of a new track, or -1. If it fills an empty
// entry, it leaves the group out of the number, as AGE does.
func (s *Service) AddToGroup(group int32, file program.Asset) int32 {
	files := s.state.group(group)
	if files == nil || len(*files) >= maxEntry {
		return -1
	}
	s.steps += int64(len(*files))
	if empty := slices.Index(*files, program.Asset{}); empty >= 0 {
		(*files)[empty] = file
		return int32(empty + 1)
	}
	*files = append(*files, file)
	return group<<groupShift | int32(len(*files))
}
