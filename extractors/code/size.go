package code

import "fmt"

// MaxTokens bounds the size of a file, since its tree takes some hundreds of bytes for each token.
const MaxTokens = 1_500_000

// checkSize counts words and marks of punctuation. A string in double quotes counts once, so that data in one is free.
func checkSize(text string) error {
	if len(text) <= MaxTokens {
		return nil
	}
	tokens := 0
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c <= ' ':
			continue
		case c == '"':
			at = stringEnd(text, at)
		case IsWordByte(c):
			_, end := WordAround(text, at)
			at = end - 1
		}
		if tokens++; tokens > MaxTokens {
			return fmt.Errorf("the file has more than the limit of %d tokens", MaxTokens)
		}
	}
	return nil
}

// stringEnd returns the offset of the quote that closes a string on its line, or else that of the opening one.
func stringEnd(text string, start int) int {
	for at := start + 1; at < len(text) && text[at] != '\n'; at++ {
		if text[at] == '"' {
			return at
		}
	}
	return start
}
