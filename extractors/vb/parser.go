// Package vb reads Visual Basic .NET into the facts of package code, in the shape that C# gives them: "&" is "+",
// CType and CInt are casts, a member of a With block names its object, and a local's a(i) is an Index.
// Names keep the case in which they are written.
package vb

import (
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/repo"
	"erkb/extractors/tokens"
	"erkb/model"
)

// MaxDepth is the deepest nesting of types, blocks and expressions that is read.
const MaxDepth = 500

// maxChain is the most operators or calls in a row, each of which nests the one before it.
const maxChain = 10_000

type parser struct {
	*tokens.List
	file *code.File
	// at is the position of the next token.
	at    int
	depth int
	// withs holds the object of each open With block.
	withs []*code.Expr
	// locals holds the member's variables, in lower case.
	locals map[string]bool
	// blocks counts the open blocks by the lower-case word that follows their End.
	blocks map[string]int
	// inLine is set inside a one-line If, where Else ends a statement.
	inLine bool
}

// Read returns the facts of a file. What cannot be read is in its Diagnostics.
func Read(text *repo.Text) *code.File {
	p := &parser{
		List: &tokens.List{}, file: &code.File{Text: text, Language: code.VisualBasic},
		locals: map[string]bool{}, blocks: map[string]int{},
	}
	p.VisualBasic(text.Content)
	p.declarations("", nil)
	return p.file
}

// word is the next token in lower case, or "" where that is not a Word.
func (p *parser) word() string { return p.wordAt(p.at) }

func (p *parser) wordAt(i int) string {
	if p.Kind(i) != tokens.Word {
		return ""
	}
	return strings.ToLower(p.Text(i))
}

func (p *parser) accept(words ...string) bool {
	found := p.IsWord(p.at, words...)
	if found {
		p.at++
	}
	return found
}

func (p *parser) acceptMark(mark byte) bool {
	found := p.IsMark(p.at, mark)
	if found {
		p.at++
	}
	return found
}

// acceptOpening is acceptMark for a mark after which a line may break.
func (p *parser) acceptOpening(mark byte) bool {
	found := p.acceptMark(mark)
	if found {
		p.skipNewline()
	}
	return found
}

// acceptClosing is acceptMark for a mark before which a line may break.
func (p *parser) acceptClosing(mark byte) bool {
	if p.Kind(p.at) == tokens.Newline && p.IsMark(p.at+1, mark) {
		p.at++
	}
	return p.acceptMark(mark)
}

func (p *parser) skipNewline() {
	if p.Kind(p.at) == tokens.Newline {
		p.at++
	}
}

func (p *parser) atLineEnd() bool {
	return p.Kind(p.at) == tokens.Newline || p.Kind(p.at) == tokens.End
}

func (p *parser) atStatementEnd() bool {
	return p.atLineEnd() || p.IsMark(p.at, ':') || p.inLine && p.IsWord(p.at, "Else")
}

// nextStatement passes over separators, and reports whether any token is left.
func (p *parser) nextStatement() bool {
	for p.Kind(p.at) == tokens.Newline || p.IsMark(p.at, ':') {
		p.at++
	}
	return p.Kind(p.at) != tokens.End
}

func (p *parser) skipLine() {
	for !p.atStatementEnd() {
		p.at++
	}
}

// name takes the next token if it is a name.
func (p *parser) name() (string, code.Span) {
	if !p.IsName(p.at) {
		return "", code.Span{}
	}
	p.at++
	return p.Text(p.at - 1), p.since(p.at - 1)
}

// offset is where a token starts, with the quote of a string.
func (p *parser) offset(i int) int {
	switch p.Kind(i) {
	case tokens.End:
		return len(p.Content)
	case tokens.Text:
		return int(p.Tokens[i].Start) - 1
	default:
		return int(p.Tokens[i].Start)
	}
}

// since is the span from a token to the last one that was taken.
func (p *parser) since(first int) code.Span {
	start, last := p.offset(first), min(p.at, len(p.Tokens))-1
	if p.Kind(last) == tokens.Newline {
		last--
	}
	if last < first {
		return p.file.Span(start, start)
	}
	end := int(p.Tokens[last].End)
	if p.Kind(last) == tokens.Text || p.Kind(last) == tokens.Escaped {
		end = min(end+1, len(p.Content))
	}
	return p.file.Span(start, end)
}

// finish gives a node the span from a token to here.
func (p *parser) finish(first int, e *code.Expr) *code.Expr {
	e.Span = p.since(first)
	return e
}

func (p *parser) warn(rule string, token int, format string, args ...any) {
	at := p.offset(token)
	p.file.Diagnostics = append(p.file.Diagnostics, model.Warn(rule, p.file.At(at, at+1), format, args...))
}

// descend guards recursion. Past the limit it gives up on the rest of the file. The caller restores p.depth.
func (p *parser) descend() bool {
	if p.depth++; p.depth > MaxDepth && p.Kind(p.at) != tokens.End {
		p.warn(model.ReadLimit, p.at, "the code nests deeper than the limit of %d; the rest of the file is not parsed", MaxDepth)
		p.at = len(p.Tokens)
	}
	return p.depth <= MaxDepth
}

// canChain is descend for the nth link of a chain.
func (p *parser) canChain(links int) bool {
	if links > maxChain && p.Kind(p.at) != tokens.End {
		p.warn(model.ReadLimit, p.at, "an expression has more than the limit of %d parts; the rest of the file is not parsed", maxChain)
		p.at = len(p.Tokens)
	}
	return links <= maxChain
}

// atEnd reports whether the next statement ends a block that is open.
func (p *parser) atEnd() bool { return p.IsWord(p.at, "End") && p.blocks[p.wordAt(p.at+1)] > 0 }

// open notes a block that "End keyword" will close, and returns what reads that end.
func (p *parser) open(keyword string, first int) (closeBlock func()) {
	p.blocks[strings.ToLower(keyword)]++
	return func() {
		p.blocks[strings.ToLower(keyword)]--
		if p.IsWord(p.at, "End") && p.IsWord(p.at+1, keyword) {
			p.at += 2
		} else if faults := p.file.Diagnostics; len(faults) == 0 || faults[len(faults)-1].Rule != model.ReadLimit {
			p.warn(model.ReadSyntax, first, "this %s has no End %[1]s", keyword)
		}
	}
}
