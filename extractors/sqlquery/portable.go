package sqlquery

import (
	"github.com/smacker/go-tree-sitter/sql"

	"erkb/extractors/syntax"
	"erkb/model/statement"
)

// longestSalvage bounds the text given to the stock grammar, whose error recovery is slow.
const longestSalvage = 4 << 10

// Portable is the stock grammar, which reads the SQL that all dialects share. It is asked only for the tables
// of a statement that did not parse, so that a gap in a grammar does not hide a usage.
var Portable = &syntax.Language{
	Name:     "portable-statements",
	Grammar:  sql.GetLanguage,
	Folders:  []string{"portable-statements"},
	Captures: captureNames[1:],
}

// salvage adds a Mention for each table that the stock grammar finds in a piece.
func (p *parser) salvage(span statement.Span) {
	span.End = min(span.End, span.Start+longestSalvage)
	portable := make([]byte, span.End-span.Start)
	for i, c := range p.out[span.Start:span.End] {
		switch c {
		case '@', '"':
			c = '_'
		case '|':
			c = '+'
			if i > 0 && p.out[span.Start+i-1] == '|' {
				c = ' '
			}
		}
		portable[i] = c
	}
	tree, err := Portable.Parse(asString(portable))
	if err != nil {
		return // the piece is already reported as not checked
	}
	defer tree.Close()
	tree.Text = p.source[span.Start:span.End]
	if matches, err := tree.Matches(p.queries.Query(Portable)); err == nil && p.lowering.build(matches, span) == nil {
		p.lowering.mentions(0, root)
	}
}

func (l *lowering) mentions(parent int, outer role) {
	holder := l.outline[parent].role
	for i, role := range l.children(parent) {
		if role != objectName {
			l.mentions(i, holder)
		} else if holder == sourceOfRows || holder == target || holder == fromClause {
			l.add(&statement.Mention{Table: l.name(i), IsWritten: holder != sourceOfRows || outer == target})
		}
	}
}
