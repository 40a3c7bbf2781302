package source

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/script/program"
)

// Scripts returns the source's script, and the files that it leads to as [Collection.Follow] finds them.
// A call that fails is left to the run that makes it.
func (s *Source) Scripts() []Candidate {
	c := Collection{Scripts: []Candidate{s.candidate(winpath.OnDisk(s.entry.Name).Base(), nil)}}
	c.Follow(context.Background())
	return c.Scripts
}

func (s *Source) candidate(name string, start *Source) Candidate {
	c := Candidate{Name: name, Kind: s.kind, Open: func() (*Source, error) { return s, nil }, Start: start}
	for _, file := range s.entry.Included {
		c.included = append(c.included, winpath.OnDisk(file.Name).Base())
	}
	return c
}

// Follow adds the files that the scene scripts call by name, directly or not, and gives each called
// script its Start. It returns the faults of the calls that it cannot follow.
func (c *Collection) Follow(ctx context.Context) (faults []error) {
	scenes := slices.DeleteFunc(slices.Clone(c.Scripts), func(s Candidate) bool { return s.Kind != Scene })
	var trees []callTree
	grow := func(_ Candidate, s *Source) (callTree, error) { return s.callTree(), nil }
	for _, outcome := range Each(ctx, scenes, 0, func() {}, grow) {
		if outcome.Err == nil { // whoever wants that script opens it again
			trees = append(trees, outcome.Value)
		}
	}
	// A script leads to more than those that it calls, unless they call it back.
	slices.SortStableFunc(trees, func(a, b callTree) int {
		return cmp.Or(len(b.called)-len(a.called), len(b.root.entry.Title.Name)-len(a.root.entry.Title.Name))
	})
	found := map[string]Candidate{}
	for _, tree := range trees {
		if _, isCalled := found[fileKey(tree.root.entry)]; isCalled {
			continue
		}
		found[fileKey(tree.root.entry)] = tree.root.candidate(path.Base(tree.root.entry.Portable()), nil)
		faults = append(faults, tree.faults...)
		for _, p := range tree.called {
			if _, has := found[fileKey(p)]; !has {
				found[fileKey(p)] = tree.root.Starting(p).candidate(path.Clean(p.Path), tree.root)
			}
		}
	}
	c.Scripts = slices.DeleteFunc(c.Scripts, func(s Candidate) bool { return found[winpath.Fold(s.Name)].Open != nil })
	c.Scripts = slices.AppendSeq(c.Scripts, maps.Values(found))
	c.sort()
	return faults
}

// callTree is the files that a script leads to.
type callTree struct {
	root   *Source
	called []*program.Program
	faults []error
}

func (s *Source) callTree() callTree {
	tree := callTree{root: s}
	for p, err := range s.Walk().Scripts {
		if err != nil {
			tree.faults = append(tree.faults, err)
		} else if p.Path != "" && fileKey(p) != fileKey(s.entry) {
			tree.called = append(tree.called, p)
		}
	}
	return tree
}

// fileKey is the same for the ways to name a script from the folder of the first.
func fileKey(p *program.Program) string { return winpath.Fold(path.Clean(p.Portable())) }
