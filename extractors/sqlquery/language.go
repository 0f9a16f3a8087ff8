// Package sqlquery parses queries and the bodies of routines into logical statements, with no schema.
//
// A byte scanner first rewrites the text into one spelling for all dialects and cuts it into pieces.
// Tree-sitter parses the pieces, the .scm queries name their parts, and the captures alone, nested by
// position, are lowered to package statement.
package sqlquery

import (
	"erkb/extractors/grammars/openquery"
	"erkb/extractors/grammars/tsqlquery"
	"erkb/extractors/syntax"
	"erkb/model"
)

// The parsers take text that is already rewritten, since the rewriter has more to tell than the text.
var (
	tsqlParser = &syntax.Language{Name: "T-SQL", Grammar: tsqlquery.Language}
	openParser = &syntax.Language{Name: "SQL", Grammar: openquery.Language}
)

// The languages of statements. The last three share a grammar and its queries.
var (
	TSQL     = newLanguage("tsql-statements", model.SQLServer, tsqlParser, "tsql-statements")
	Postgres = newLanguage("postgres-statements", model.Postgres, openParser, "open-statements")
	MySQL    = newLanguage("mysql-statements", model.MySQL, openParser, "open-statements")
	SQLite   = newLanguage("sqlite-statements", model.SQLite, openParser, "open-statements")
)

func newLanguage(name string, dialect model.Dialect, parser *syntax.Language, folder string) *syntax.Language {
	return &syntax.Language{
		Name:     name,
		Grammar:  parser.Grammar,
		Folders:  []string{"statements", folder},
		Captures: captureNames[1:],
		Rewrite:  func(text string) string { return rewrite(text, dialect).whole() },
	}
}

func languageOf(dialect model.Dialect) (language, parser *syntax.Language) {
	switch dialect {
	case model.Postgres:
		return Postgres, openParser
	case model.MySQL:
		return MySQL, openParser
	case model.SQLite:
		return SQLite, openParser
	default:
		return TSQL, tsqlParser
	}
}

// whole is the rewritten text with its pieces kept apart, for people who want to see all of its tree.
func (r *rewriter) whole() string {
	for _, p := range r.pieces {
		if !p.endsBatch && p.End < len(r.out) && r.out[p.End] == ' ' {
			r.out[p.End] = ';'
		}
	}
	return asString(r.out)
}
