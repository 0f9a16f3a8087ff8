package ask

import (
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/suggest"
)

// Hit is an object, or one of its columns, that a search found.
type Hit struct {
	Subject
	Column *model.Column
}

// searchEntry holds a hit's text in the form in which it is compared.
type searchEntry struct {
	Hit
	name, context string
}

func (x *Index) buildSearch() (entries []searchEntry) {
	for _, subject := range x.subjects {
		name := suggest.Fold(subject.Name)
		owner := suggest.Fold(subject.Schema) + "." + name
		context := owner + "\n" + strings.ToLower(subject.Description)
		if subject.Enum != nil {
			context += "\n" + suggest.Fold(strings.Join(subject.Enum.Values, "\n"))
		}
		entries = append(entries, searchEntry{Hit{Subject: subject}, name, context})
		if subject.Entity == nil {
			continue
		}
		for _, column := range subject.Entity.Columns {
			entries = append(entries, searchEntry{Hit{subject, column}, suggest.Fold(column.Name), strings.ToLower(column.Description)})
		}
	}
	return entries
}

// Search finds objects and columns whose names or descriptions hold every word, the best first. Where
// none does, it finds those whose name is a near miss.
func (x *Index) Search(text string) []Hit {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(" \t\n.,_[]\"`", r) })
	whole := strings.Join(words, "")
	var ranked [6][]Hit
	var owner *searchEntry
	entries := x.searchEntries()
	for i := range entries {
		if entries[i].Column == nil {
			owner = &entries[i]
		}
		if rank := entries[i].rank(words, whole, owner); rank >= 0 {
			ranked[rank] = append(ranked[rank], entries[i].Hit)
		}
	}
	if hits := slices.Concat(ranked[:]...); len(hits) > 0 {
		return hits
	}
	names := make([]string, len(entries))
	for i := range entries {
		names[i] = entries[i].name
	}
	near := suggest.Nearest(whole, names, namesShown)
	var hits []Hit
	for i := range entries {
		if slices.Contains(near, entries[i].name) {
			hits = append(hits, entries[i].Hit)
		}
	}
	return hits
}

// rank is -1 for no match. An object comes before a column that fits as well.
func (e *searchEntry) rank(words []string, whole string, owner *searchEntry) int {
	isOwn := false
	for _, word := range words {
		if strings.Contains(e.name, word) || strings.Contains(e.context, word) {
			isOwn = true
		} else if !strings.Contains(owner.context, word) {
			return -1
		}
	}
	rank := 4
	switch {
	case !isOwn:
		return -1
	case e.name == whole:
		rank = 0
	case strings.Contains(e.name, whole):
		rank = 2
	}
	if e != owner {
		rank++
	}
	return rank
}
