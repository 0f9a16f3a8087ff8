package kbjson

import (
	"iter"
	"strings"
)

// value is a part of a valid JSON text, with its offset. encoding/json tells no positions, so values are
// found here and decoded there.
type value struct {
	text   string
	offset int
}

func (v value) is(opener byte) bool { return v.text != "" && v.text[0] == opener }

// parts yields the items of an array, or the names and values of an object in turn.
func (v value) parts() iter.Seq[value] {
	return func(yield func(value) bool) {
		for at := 1; at < len(v.text)-1; at++ {
			if strings.IndexByte(" \t\n,:", v.text[at]) >= 0 {
				continue
			}
			end := at + lengthOf(v.text[at:])
			if !yield(value{v.text[at:end], v.offset + at}) {
				return
			}
			at = end - 1
		}
	}
}

func lengthOf(text string) int {
	if strings.IndexByte(`{["`, text[0]) < 0 {
		return strings.IndexAny(text, " \t\n,]}")
	}
	depth := 0
	for at := 0; ; at++ {
		switch text[at] {
		case '"':
			for at++; text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		if depth == 0 {
			return at + 1
		}
	}
}

// members returns those of an object, by name in lower case.
func (v value) members() map[string]value {
	members := map[string]value{}
	if !v.is('{') {
		return members
	}
	name, named := "", false
	for part := range v.parts() {
		if named {
			members[name] = part
		} else {
			name = strings.ToLower(part.text[1 : len(part.text)-1])
		}
		named = !named
	}
	return members
}

// items returns those of an array.
func (v value) items() (items []value) {
	if v.is('[') {
		for part := range v.parts() {
			items = append(items, part)
		}
	}
	return items
}
