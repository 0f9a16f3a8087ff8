package sqlquery

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"erkb/extractors/syntax"
	"erkb/model"
	"erkb/model/statement"
)

const (
	// maxNesting is far past what any database accepts.
	maxNesting = 1000
	// runLength is how many bytes of T-SQL are parsed in one call, where statements are shorter.
	runLength = 16 << 10
	// Error recovery is slow, so a text is given up once so many statements, or bytes of them, have not parsed.
	mostFailures, mostFailedBytes = 500, 256 << 10
)

// Parser is Parse or ParseOutsideDefinitions.
type Parser = func(queries *syntax.Library, text string, dialect model.Dialect) *statement.Script

// Parse reads any SQL text. An empty dialect is T-SQL. It is safe for concurrent use.
func Parse(queries *syntax.Library, text string, dialect model.Dialect) *statement.Script {
	return parse(queries, text, dialect, func(piece) bool { return true })
}

// ParseOutsideDefinitions is Parse without the views and routines that the text defines.
func ParseOutsideDefinitions(queries *syntax.Library, text string, dialect model.Dialect) *statement.Script {
	return parse(queries, text, dialect, func(p piece) bool { return !p.inDefinition })
}

// Prepare compiles a dialect's queries, for callers that can overlap that with other work.
func Prepare(queries *syntax.Library, dialect model.Dialect) {
	language, _ := languageOf(dialect)
	queries.Query(language)
}

type parser struct {
	*rewriter
	queries         *syntax.Library
	language, trees *syntax.Language
	lowering        lowering

	failures, failedBytes int
	// isTemplate reports whether the text is one of Management Studio's templates.
	isTemplate func() bool
}

func parse(queries *syntax.Library, text string, dialect model.Dialect, wants func(piece) bool) *statement.Script {
	p := parser{rewriter: rewrite(text, cmp.Or(dialect, model.SQLServer)), queries: queries}
	p.language, p.trees = languageOf(dialect)
	p.lowering = lowering{source: text, upper: p.text, rewritten: asString(p.out), gaps: p.gaps, script: p.script}
	p.isTemplate = sync.OnceValue(func() bool { return p.dialect == model.SQLServer && templateParameter().MatchString(p.text) })
	for rest := p.pieces; len(rest) > 0; {
		length := 1
		switch first := rest[0]; {
		case first.endsBatch:
			p.lowering.endBatch()
			p.script.Statements = append(p.script.Statements, &statement.BatchEnd{})
		case !wants(first):
		case p.failures >= mostFailures || p.failedBytes >= mostFailedBytes:
			p.pastLimit(first.Span, "the text from here on was not checked, since too much before it could not be parsed")
			length = len(rest)
		case first.nesting > maxNesting:
			p.pastLimit(first.Span, fmt.Sprintf("this statement was not checked: it nests more than %d deep", maxNesting))
		default:
			length = p.runFrom(rest)
			p.parseRun(rest[:length])
		}
		rest = rest[length:]
	}
	p.lowering.endBatch()
	slices.SortStableFunc(p.script.Faults, func(a, b statement.Fault) int { return a.Start - b.Start })
	return p.script
}

// runFrom counts the pieces that are parsed together, since each call has a fixed cost.
func (p *parser) runFrom(pieces []piece) int {
	length := 1
	for p.dialect == model.SQLServer && length < len(pieces) {
		next := pieces[length]
		if next.endsBatch || next.inDefinition != pieces[0].inDefinition || next.nesting > maxNesting || next.End-pieces[0].Start > runLength {
			break
		}
		length++
	}
	return length
}

// parseRun lowers only trees with no error: what error recovery leaves could give false findings.
func (p *parser) parseRun(run []piece) {
	span := statement.Span{Start: run[0].Start, End: run[len(run)-1].End}
	tree, err := p.trees.Parse(asString(p.out[span.Start:span.End]))
	if err != nil {
		p.failedBytes += span.End - span.Start
		p.pastLimit(span, "this statement was not checked: "+err.Error())
		return
	}
	defer tree.Close()
	switch {
	case !tree.HasError():
		tree.Text = p.source[span.Start:span.End]
		matches, err := tree.Matches(p.queries.Query(p.language))
		if err == nil {
			err = p.lowering.lower(matches, span)
		}
		if err != nil {
			p.pastLimit(span, "this statement was not checked: "+err.Error())
		}
	case len(run) > 1:
		for i := range run {
			p.parseRun(run[i : i+1])
		}
	case run[0].isDDL:
		p.failedBytes += span.End - span.Start
	default:
		p.failures, p.failedBytes = p.failures+1, p.failedBytes+span.End-span.Start
		p.lowering.hasLostBlocks = true
		p.script.Faults = append(p.script.Faults, p.explain(run[0], span.Start+stoppedAt(tree)))
		p.salvage(span)
	}
}

// stoppedAt is the offset of the token that the parser could not take.
func stoppedAt(tree *syntax.Tree) int {
	node := tree.Root()
	for inner := node; inner.Exists(); {
		node, inner = inner, syntax.Node{}
		for child := range node.Children() {
			if child.HasError() || child.IsError() || child.IsMissing() {
				inner = child
				break
			}
		}
	}
	// An error that starts with finished nodes holds the part that did parse, too.
	if first := node.FirstNamed(); first.Exists() && first.Start() == node.Start() {
		return first.End()
	}
	return node.Start()
}

func (p *parser) pastLimit(span statement.Span, message string) {
	p.lowering.hasLostBlocks = true
	span.End = span.Start + 1
	p.script.Faults = append(p.script.Faults, statement.Fault{Span: span, Rule: model.ReadLimit, Message: message})
}
