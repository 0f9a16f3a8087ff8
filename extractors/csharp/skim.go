package csharp

import (
	"erkb/extractors/code"
	"erkb/extractors/repo"
	"erkb/extractors/syntax"
)

// Skim is Read with every method empty whose body does not pass a test, which saves most of the parsing.
func Skim(queries *syntax.Library, text *repo.Text, keeps func(body string) bool) *code.File {
	directives := findDirectives(text.Content)
	parsed := []byte(blank(text.Content, directives, Symbols{}.evaluate(directives)))
	tokens := lexer{text: string(parsed)}
	// inTypes counts the open braces of types, and depth those that are open in a body.
	inTypes, depth, start, inHead := 0, 0, 0, false
	for t := tokens.next(); t.text != ""; t = tokens.next() {
		switch {
		case depth == 0 && (t.text == "class" || t.text == "record" || t.text == "struct" || t.text == "namespace"):
			inHead = true
		case t.text == ";":
			inHead = false
		case t.text == "{" && inHead:
			inTypes, inHead = inTypes+1, false
		case t.text == "{" && inTypes > 0:
			if depth++; depth == 1 {
				start = t.end()
			}
		case t.text == "}" && depth == 0:
			inTypes--
		case t.text == "}":
			const shortest = 200 // which spares the accessors of a property
			if depth--; depth == 0 && t.start-start > shortest && !keeps(tokens.text[start:t.start]) {
				code.Blank(parsed[start:t.start])
			}
		}
	}
	return reader.ReadAs(queries, text, string(parsed)+"\n")
}
