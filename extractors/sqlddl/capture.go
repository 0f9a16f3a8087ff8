package sqlddl

import (
	"cmp"
	"iter"
	"slices"

	"erkb/extractors/syntax"
)

// node is a capture, followed by those inside it. Captures nest as their places in the text do, so a pattern
// may name one node or a whole statement. An empty node stands for "none".
type node []captured

type captured struct {
	*syntax.Capture
	match *syntax.Match
	// size counts the capture and those inside it.
	size int
}

// nest puts the captures of all matches under one root.
func nest(matches []syntax.Match) node {
	root := append(make(node, 0, len(matches)+4), captured{Capture: &syntax.Capture{}})
	for i := range matches {
		for j := range matches[i].Captures {
			if capture := &matches[i].Captures[j]; capture.Name[0] != '_' {
				root = append(root, captured{Capture: capture, match: &matches[i]})
			}
		}
	}
	byPlace := func(a, b captured) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End)) }
	if !slices.IsSortedFunc(root[1:], byPlace) {
		slices.SortStableFunc(root[1:], byPlace)
	}
	root = slices.CompactFunc(root, func(a, b captured) bool { return byPlace(a, b) == 0 && a.Name == b.Name })
	for i := len(root) - 1; i > 0; i-- {
		after := i + 1
		for after < len(root) && root[after].End <= root[i].End {
			after += root[after].size
		}
		root[i].size = after - i
	}
	root[0].size = len(root)
	return root
}

func (n node) name() string { return n[0].Name }

func (n node) text() string {
	if len(n) == 0 {
		return ""
	}
	return n[0].Text
}

func (n node) children() iter.Seq[node] {
	return func(yield func(node) bool) {
		for i := 1; i < len(n) && yield(n[i:i+n[i].size]); {
			i += n[i].size
		}
	}
}

// child returns the first capture of that name directly inside n.
func (n node) child(name string) node {
	for i := 1; i < len(n); i += n[i].size {
		if n[i].Name == name {
			return n[i : i+n[i].size]
		}
	}
	return nil
}

func (n node) has(name string) bool { return n.child(name) != nil }

// all returns the captures of that name at any depth inside n.
func (n node) all(name string) []node {
	var found []node
	for i := 1; i < len(n); i++ {
		if n[i].Name == name {
			found = append(found, n[i:i+n[i].size])
		}
	}
	return found
}

// find returns the first of all.
func (n node) find(name string) node {
	for i := 1; i < len(n); i++ {
		if n[i].Name == name {
			return n[i : i+n[i].size]
		}
	}
	return nil
}
