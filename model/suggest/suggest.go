// Package suggest finds the names that a mistyped one may have meant.
package suggest

import (
	"cmp"
	"slices"
	"strings"
)

// Nearest returns up to limit candidates that are a few edits from the name, the nearest first.
// Case and underscores do not count.
func Nearest(name string, candidates []string, limit int) []string {
	type scored struct {
		name     string
		distance int
	}
	wanted := []rune(Fold(name))
	allowed := min(1+len(wanted)/4, 3)
	var near []scored
	for _, candidate := range candidates {
		folded := Fold(candidate)
		if len(folded) < len(wanted)-allowed {
			continue
		}
		if distance := edits(wanted, []rune(folded), allowed); distance <= allowed && distance < len(wanted) {
			near = append(near, scored{candidate, distance})
		}
	}
	slices.SortFunc(near, func(a, b scored) int { return cmp.Or(a.distance-b.distance, strings.Compare(a.name, b.name)) })
	var names []string
	for _, match := range slices.Compact(near) {
		names = append(names, match.name)
	}
	return names[:min(len(names), limit)]
}

// Fold drops what people vary when they type a name: case, underscores and spaces.
func Fold(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "_", ""), " ", "")
}

// edits counts insertions, deletions, changes and swaps of neighbours, and gives up past limit.
func edits(a, b []rune, limit int) int {
	if max(len(a)-len(b), len(b)-len(a)) > limit {
		return limit + 1
	}
	width := len(b) + 1
	rows := make([]int, 3*width)
	older, previous, current := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range previous {
		previous[j] = j
	}
	for i := 1; i <= len(a); i++ {
		current[0] = i
		for j := 1; j <= len(b); j++ {
			change := previous[j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			current[j] = min(change, previous[j]+1, current[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				current[j] = min(current[j], older[j-2]+1)
			}
		}
		if slices.Min(current) > limit {
			return limit + 1
		}
		older, previous, current = previous, current, older
	}
	return previous[len(b)]
}
