package csharp

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"erkb/extractors/code"
	"erkb/extractors/tokens"
)

// longestHead bounds the tokens that are read after a keyword, which may stand in prose.
const longestHead = 4000

// outline is what a scan finds in one file. It jumps from keyword to keyword and lexes only what follows.
type outline struct {
	file                     string
	types                    []*Declared
	extensions, words, moved []string
	hasGlobalUsing           bool
	err                      error
}

var typeKeywords = []string{"class", "struct", "interface", "enum", "record"}

var outlineWords = sync.OnceValue(func() *finder {
	return newFinder(slices.Concat(typeKeywords, []string{"static", "global", "this", "extension"}, efcoreWords)...)
})

func (o *outline) scan(text string) {
	text = strings.ReplaceAll(text, "\u00a0", " ") // white space to C#, and pasted in from web pages
	found := outlineWords().offsets(text)
	for _, keyword := range typeKeywords {
		for at := range keywords(text, keyword, found) {
			o.scanType(&tokens.Lexer{Text: text, At: at + len(keyword)}, keyword)
		}
	}
	if len(o.types) > 0 && found["static"] != nil {
		o.scanExtensions(text, found)
	}
	for at := range keywords(text, "global", found) {
		o.hasGlobalUsing = o.hasGlobalUsing || (&tokens.Lexer{Text: text, At: at + len("global")}).Next().Text == "using"
	}
	o.scanMoves(text)
	for _, word := range efcoreWords {
		if found[word] != nil {
			o.words = append(o.words, word)
		}
	}
}

// keywords yields the offsets at which a whole word stands, outside a line that is a comment.
func keywords(text, word string, found map[string][]int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, start := range found[word] {
			if end := start + len(word); start > 0 && code.IsWordByte(text[start-1]) || end == len(text) || code.IsWordByte(text[end]) {
				continue
			}
			const longestIndent = 400
			before := text[max(start-longestIndent, 0):start]
			line := strings.TrimLeft(before[strings.LastIndexByte(before, '\n')+1:], " \t")
			if !strings.HasPrefix(line, "//") && !yield(start) {
				return
			}
		}
	}
}

func (o *outline) scanType(lexer *tokens.Lexer, keyword string) {
	name := lexer.Next()
	plain := strings.TrimPrefix(name.Text, "@")
	if plain == "" || !code.IsWordByte(plain[0]) || slices.Contains([]string{"class", "struct", "where", "in", "is", "with"}, name.Text) {
		return
	}
	t := lexer.Next()
	if t.Text == "" || t.Text != "where" && !strings.Contains("<(:{;#", t.Text[:1]) {
		return
	}
	declared := &Declared{File: o.file, Name: strings.Clone(plain), Keyword: keyword}
	o.types = append(o.types, declared)
	angles, parentheses, inBases, continuesName := 0, 0, false, false
	for range longestHead {
		switch {
		case t.Text == "" || parentheses == 0 && (t.Text == "{" || t.Text == ";" || t.Text == "where"):
			return
		case t.Text == "(":
			parentheses++
		case t.Text == ")":
			parentheses--
		case parentheses > 0:
		case t.Text == "<":
			angles++
		case t.Text == ">":
			angles--
		case t.Text == ":":
			continuesName, inBases = inBases && len(declared.Bases) > 0, true
		case !inBases || !t.IsWord():
			continuesName = t.Text == "."
		case angles > 0:
			declared.Arguments = append(declared.Arguments, strings.Clone(t.Text))
		case continuesName && len(declared.Bases) > 0:
			declared.Bases[len(declared.Bases)-1] = strings.Clone(t.Text)
		default:
			declared.Bases = append(declared.Bases, strings.Clone(t.Text))
		}
		t = lexer.Next()
	}
}

func (o *outline) scanExtensions(text string, found map[string][]int) {
	for at := range keywords(text, "this", found) {
		if next := text[at+len("this")]; next == ' ' || next == '\t' || next == '\n' {
			if name := extendedMethod(text[max(at-longestHead, 0):at]); name != "" {
				o.extensions = append(o.extensions, strings.Clone(name))
			}
		}
	}
	for at := range keywords(text, "extension", found) {
		if before := strings.TrimRight(text[:at], " \t"); strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "{") {
			if o.scanExtensionBlocks(text[at:]) {
				return
			}
		}
	}
}

// extendedMethod returns the name in a text that ends "Name<T>([Attribute] ", or "".
func extendedMethod(before string) string {
	trim := func(text string) string { return strings.TrimRight(text, " \t\n") }
	before = trim(before)
	if line := strings.LastIndexByte(before, '\n') + 1; strings.Contains(before[line:], "//") {
		before = trim(before[:line+strings.Index(before[line:], "//")])
	}
	before = trim(strings.TrimSuffix(strings.TrimSuffix(before, "ref"), "in"))
	for strings.HasSuffix(before, "]") {
		before = trim(before[:max(strings.LastIndexByte(before, '['), 0)])
	}
	before, isFirst := strings.CutSuffix(before, "(")
	if !isFirst {
		return ""
	}
	if before = trim(before); strings.HasSuffix(before, ">") {
		before = trim(before[:max(strings.LastIndexByte(before, '<'), 0)])
	}
	start := len(before)
	for start > 0 && code.IsWordByte(before[start-1]) {
		start--
	}
	return before[start:]
}

// scanExtensionBlocks notes the methods of the extension blocks in a text, if it starts with one.
func (o *outline) scanExtensionBlocks(text string) bool {
	lexer := tokens.Lexer{Text: text}
	previous, t := lexer.Next(), lexer.Next()
	if t.Text != "(" && t.Text != "<" {
		return false
	}
	for depth := 0; t.Text != ""; previous, t = t, lexer.Next() {
		switch t.Text {
		case "{":
			depth++
		case "}":
			depth--
		case "(", "<":
			if depth <= 1 && previous.IsWord() {
				o.extensions = append(o.extensions, strings.Clone(previous.Text))
			}
		}
	}
	return true
}

func (o *outline) scanMoves(text string) {
	for _, stem := range [...]string{"Sta", "Phase"} {
		for end := 0; ; {
			distance := strings.Index(text[end:], stem)
			if distance < 0 {
				break
			}
			var start int
			if start, end = code.WordAround(text, end+distance); start > 0 && code.IsStateName(text[start:end]) {
				o.scanMove(text, start, end)
			}
		}
	}
}

func (o *outline) scanMove(text string, start, end int) {
	lexer := tokens.Lexer{Text: text[:min(end+longestHead, len(text))], At: end}
	next := lexer.Next()
	if text[start-1] == '<' && next.Text == "," {
		o.moved = append(o.moved, strings.Clone(text[start:end]))
	}
	if text[start-1] != '.' || next.Text != "=" && (next.Text != "(" || !code.IsStateSetter(text[start:end])) {
		return
	}
	previous, count := lexer.Next(), 0
	if previous.Text == "=" || previous.Text == ">" {
		return
	}
	for t := lexer.Next(); t.Text != "" && t.Text != ";"; previous, t = t, lexer.Next() {
		if count++; t.Text == "." {
			o.moved = append(o.moved, strings.Clone(previous.Text))
		}
	}
	if count == 0 && previous.IsWord() && previous.Text[0] < 'a' {
		o.moved = append(o.moved, strings.Clone(previous.Text)) // a value under "using static"
	}
}
