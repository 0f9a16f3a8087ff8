package csharp

import (
	"erkb/extractors/code"
	"erkb/extractors/repo"
	"erkb/extractors/syntax"
	"erkb/extractors/tokens"
)

// Skim is Read with every method empty whose body does not pass a test, which saves most of the parsing.
func Skim(queries *syntax.Library, text *repo.Text, keeps func(body string) bool) *code.File {
	directives := findDirectives(text.Content)
	parsed := []byte(blank(text.Content, directives, Symbols{}.evaluate(directives)))
	lexer := tokens.Lexer{Text: string(parsed)}
	// inTypes counts the open braces of types, and depth those that are open in a body.
	inTypes, depth, start, inHead := 0, 0, 0, false
	for t := lexer.Next(); t.Text != ""; t = lexer.Next() {
		switch {
		case depth == 0 && (t.Text == "class" || t.Text == "record" || t.Text == "struct" || t.Text == "namespace"):
			inHead = true
		case t.Text == ";":
			inHead = false
		case t.Text == "{" && inHead:
			inTypes, inHead = inTypes+1, false
		case t.Text == "{" && inTypes > 0:
			if depth++; depth == 1 {
				start = t.End()
			}
		case t.Text == "}" && depth == 0:
			inTypes--
		case t.Text == "}":
			const shortest = 200 // which spares the accessors of a property
			if depth--; depth == 0 && t.Start-start > shortest && !keeps(lexer.Text[start:t.Start]) {
				code.Blank(parsed[start:t.Start])
			}
		}
	}
	return reader.ReadAs(queries, text, string(parsed)+"\n")
}
