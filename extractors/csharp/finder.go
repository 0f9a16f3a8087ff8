package csharp

import (
	"math/bits"
	"strings"
)

// finder finds up to 32 words of four or more bytes in one pass. strings.Index stops at each occurrence of
// a word's first byte, and the letters of keywords are the commonest in code.
type finder struct {
	words []string
	// candidates is by the hash of three bytes. Bit 2n is set where they start word n, and the next bit where they
	// follow its first byte, so that only every second position need be looked at.
	candidates [1 << hashBits]uint64
}

const hashBits = 12

func hashAt(text string, at int) uint32 {
	const spread = 0x9E3779B1
	three := text[at : at+3]
	return (uint32(three[0]) | uint32(three[1])<<8 | uint32(three[2])<<16) * spread >> (32 - hashBits)
}

func newFinder(words ...string) *finder {
	f := &finder{words: words}
	for i, word := range words {
		f.candidates[hashAt(word, 0)] |= 1 << (2 * i)
		f.candidates[hashAt(word, 1)] |= 2 << (2 * i)
	}
	return f
}

// offsets returns, for each word that the text holds, where it starts.
func (f *finder) offsets(text string) map[string][]int {
	found := map[string][]int{}
	for at := 0; at+3 <= len(text); at += 2 {
		for set := f.candidates[hashAt(text, at)]; set != 0; set &= set - 1 {
			bit := bits.TrailingZeros64(set)
			if word, start := f.words[bit/2], at-bit%2; start >= 0 && strings.HasPrefix(text[start:], word) {
				found[word] = append(found[word], start)
			}
		}
	}
	return found
}
