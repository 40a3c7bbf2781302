package game

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/maid/internal/disk/winpath"
)

// Select returns, in order of id, the members that any of the words picks, or
// all if there are no words. A word is a name, a pattern with * and ?, or an id
// such as 0x1f, and it is an error if it picks nothing.
func (g *Game) Select(words []string) ([]Member, error) {
	all, picked := slices.Collect(g.Members()), map[ID]bool{}
	if len(words) == 0 {
		return all, nil
	}
	for _, word := range words {
		members, err := g.pick(word, all)
		if err != nil {
			return nil, err
		}
		for _, r := range members {
			picked[r.ID] = true
		}
	}
	return slices.DeleteFunc(all, func(r Member) bool { return !picked[r.ID] }), nil
}

func (g *Game) pick(word string, all []Member) (members []Member, err error) {
	member, err := g.Find(word)
	if !errors.Is(err, ErrNoMember) {
		return []Member{member}, err
	}
	if digits, ok := strings.CutPrefix(winpath.Fold(word), "0X"); ok {
		if id, err := strconv.ParseUint(digits, 16, 32); err == nil {
			member, err := g.Member(ID(id))
			return []Member{member}, err
		}
	}
	for _, r := range all {
		if Matches(word, r.Name) {
			members = append(members, r)
		}
	}
	if members == nil {
		return nil, fmt.Errorf("%s: %w", word, ErrNoMember)
	}
	return members, nil
}

// Matches reports whether a name fits a pattern with * and ?, in any letter case.
func Matches(pattern, name string) bool {
	matches, _ := path.Match(winpath.Fold(pattern), winpath.Fold(name)) // a bad pattern matches nothing
	return matches
}
