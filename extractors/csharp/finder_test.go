package csharp

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"
)

func TestFinderMissesNoWord(t *testing.T) {
	f := outlineWords()
	pieces := rapid.SliceOfN(rapid.SampledFrom(append([]string{" ", "x", "cl", "thi", "é"}, f.words...)), 0, 12)
	for example := range 500 {
		text, want := strings.Join(pieces.Example(example), ""), map[string][]int{}
		for at := range len(text) {
			for _, word := range f.words {
				if strings.HasPrefix(text[at:], word) {
					want[word] = append(want[word], at)
				}
			}
		}
		assert.Equal(t, want, f.offsets(text), text)
	}
}
