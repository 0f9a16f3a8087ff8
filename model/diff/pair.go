package diff

import "slices"

// pairing matches the items of an old list with those of a new one.
type pairing[T comparable] struct {
	old, new     []T
	oldOf, newOf map[T]T
}

func newPairing[T comparable](old, new []T) *pairing[T] {
	size := min(len(old), len(new))
	return &pairing[T]{old: old, new: new, oldOf: make(map[T]T, size), newOf: make(map[T]T, size)}
}

func (p *pairing[T]) join(old, new T) { p.oldOf[new], p.newOf[old] = old, new }

func (p *pairing[T]) isDone() bool { return len(p.oldOf) == min(len(p.old), len(p.new)) }

func (p *pairing[T]) removed() []T { return without(p.old, p.newOf) }

func (p *pairing[T]) added() []T { return without(p.new, p.oldOf) }

func without[T comparable](items []T, paired map[T]T) []T {
	if len(items) == len(paired) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { _, isPaired := paired[item]; return isPaired })
}

// by pairs free items that have the same key, in order. An empty key pairs with nothing.
func (p *pairing[T]) by(key func(T) string) *pairing[T] { return p.byKeys(key, key) }

func (p *pairing[T]) byKeys(oldKey, newKey func(T) string) *pairing[T] {
	if p.isDone() {
		return p
	}
	waiting := map[string][]T{}
	for _, item := range p.removed() {
		key := oldKey(item)
		waiting[key] = append(waiting[key], item)
	}
	for _, item := range p.added() {
		if key := newKey(item); key != "" && len(waiting[key]) > 0 {
			p.join(waiting[key][0], item)
			waiting[key] = waiting[key][1:]
		}
	}
	return p
}

// bySole pairs free items that have the same key, where no other on either side has it.
func (p *pairing[T]) bySole(key func(T) string) *pairing[T] {
	if p.isDone() {
		return p
	}
	counts := map[string]int{}
	for _, item := range slices.Concat(p.removed(), p.added()) {
		counts[key(item)]++
	}
	return p.by(func(item T) string {
		if text := key(item); counts[text] == 2 {
			return text
		}
		return ""
	})
}

// byLikeness pairs free items of which each is the other's one best match; a likeness of 0 is no match.
// It compares all with all, and so leaves a wholesale change alone.
func (p *pairing[T]) byLikeness(likeness func(old, new T) int) *pairing[T] {
	const mostComparisons = 10_000
	removed, added := p.removed(), p.added()
	if p.isDone() || len(removed)*len(added) > mostComparisons {
		return p
	}
	type best struct{ at, score, rivals int }
	forOld, forNew := make([]best, len(removed)), make([]best, len(added))
	note := func(b *best, at, score int) {
		if score > b.score {
			*b = best{at: at, score: score}
		} else if score == b.score {
			b.rivals++
		}
	}
	for i, old := range removed {
		for j, new := range added {
			score := likeness(old, new)
			note(&forOld[i], j, score)
			note(&forNew[j], i, score)
		}
	}
	for i, b := range forOld {
		if back := forNew[b.at]; b.score > 0 && b.rivals == 0 && back.at == i && back.rivals == 0 {
			p.join(removed[i], added[b.at])
		}
	}
	return p
}

// each visits what was removed, then what is new or kept in the new order.
func (p *pairing[T]) each(removed, added func(T), kept func(old, new T)) {
	for _, item := range p.removed() {
		removed(item)
	}
	for _, item := range p.new {
		if old, isKept := p.oldOf[item]; isKept {
			kept(old, item)
		} else {
			added(item)
		}
	}
}

// isReordered reports whether the kept items stand in another order.
func (p *pairing[T]) isReordered() bool {
	at := 0
	for _, item := range p.new {
		if old, isKept := p.oldOf[item]; isKept {
			for at < len(p.old) && p.old[at] != old {
				at++
			}
		}
	}
	return at == len(p.old) && len(p.oldOf) > 0
}
