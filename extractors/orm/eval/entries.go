package eval

import (
	"slices"

	"erkb/extractors/code"
)

// Entry is a named value, with the place that names it.
type Entry struct {
	Key   string
	Value *Value
	At    code.Span
}

// Entries is a map that keeps the order in which its keys were first set. The zero value is empty.
type Entries struct {
	list []Entry
	// index exists only for a long list.
	index map[string]int
}

const longestUnindexed = 12

func (e *Entries) find(key string) int {
	if e.index == nil {
		return slices.IndexFunc(e.list, func(entry Entry) bool { return entry.Key == key })
	}
	if i, found := e.index[key]; found {
		return i
	}
	return -1
}

// Get returns the value of a key, or nil.
func (e *Entries) Get(key string) *Value {
	if i := e.find(key); i >= 0 {
		return e.list[i].Value
	}
	return nil
}

// Set is Put for a value that is written where it is named.
func (e *Entries) Set(key string, value *Value) { e.Put(Entry{key, value, value.At}) }

// Put adds or replaces an entry.
func (e *Entries) Put(entry Entry) {
	if i := e.find(entry.Key); i >= 0 {
		e.list[i] = entry
		return
	}
	e.list = append(e.list, entry)
	if e.index != nil {
		e.index[entry.Key] = len(e.list) - 1
	} else if len(e.list) > longestUnindexed {
		e.index = make(map[string]int, 2*len(e.list))
		for i, each := range e.list {
			e.index[each.Key] = i
		}
	}
}

// Delete removes a key.
func (e *Entries) Delete(key string) {
	if i := e.find(key); i >= 0 {
		rest := slices.Concat(e.list[:i], e.list[i+1:])
		*e = Entries{}
		for _, entry := range rest {
			e.Put(entry)
		}
	}
}

// All lists the entries in order. Do not change the result.
func (e *Entries) All() []Entry { return e.list }
