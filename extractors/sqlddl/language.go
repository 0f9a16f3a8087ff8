// Package sqlddl reads the DDL of four dialects into operations, and replays scripts on a catalog.
//
// Read splits a script, parses only what can define schema, and keeps the control flow around it. A Replay
// runs the result: it evaluates guards and dynamic SQL against the schema so far.
package sqlddl

import (
	"slices"

	sitter "github.com/smacker/go-tree-sitter"

	"erkb/extractors/grammars/mysql"
	"erkb/extractors/grammars/postgres"
	"erkb/extractors/grammars/sqlite"
	"erkb/extractors/grammars/tsql"
	"erkb/extractors/syntax"
	"erkb/model"
)

var captures = []string{
	"table", "table.name", "table.temporary", "table.query", "table.like", "table.parent", "table.alter",
	"trait", "option", "option.name", "period", "period.drop",
	"partition.key", "partition.of", "partition.bound", "partition.attach", "partition.detach",
	"column", "column.name", "column.type", "column.null", "column.not_null", "column.default", "column.identity",
	"column.computed", "column.persisted", "column.generated", "column.hidden", "column.collation", "column.position",
	"column.alter", "column.redefine", "column.old_name", "column.rename", "column.drop",
	"column.drop_default", "column.drop_identity", "column.drop_computed",
	"constraint.name", "constraint.not_null", "constraint.rename", "constraint.drop",
	"primary_key", "primary_key.drop", "unique", "check", "exclude", "key", "key.descending",
	"foreign_key", "foreign_key.drop", "references", "references.table", "references.column", "references.on_delete", "references.on_update",
	"index", "index.name", "index.unique", "index.clustering", "index.method", "index.include", "index.filter", "index.rename", "index.drop",
	"full_text", "full_text.drop",
	"view", "trigger", "routine", "routine.returns", "parameter", "parameter.name", "parameter.output",
	"schema", "type", "synonym", "enum", "enum.add", "enum.rename", "enum.before", "enum.after",
	"sequence", "sequence.alter", "sequence.start", "sequence.increment", "sequence.min", "sequence.max", "sequence.cycle",
	"object.kind", "object.name", "object.alter", "drop", "drop.next", "rename", "new_name", "new_schema",
	"comment", "description", "description.schema", "description.table", "description.column", "description.text",
	"description.set", "description.drop", "call.rename", "call.add_type", "argument",
	"if_exists", "if_not_exists", "replace", "value", "expression",
}

// grammar is one dialect's parser, in two forms that share their queries.
type grammar struct {
	// file takes a whole script, for users who look at trees and try queries.
	file *syntax.Language
	// statement takes one statement, which is how scripts are read.
	statement *syntax.Language
}

func newGrammar(name string, dialect model.Dialect, load func() *sitter.Language, extensions ...string) grammar {
	return grammar{
		file: &syntax.Language{
			Name: name, Extensions: extensions, Grammar: load, Folders: []string{"ddl", name}, Captures: captures,
			Rewrite: func(text string) string { return plainFile(text, dialect) },
		},
		statement: &syntax.Language{Name: name, Grammar: load, Rewrite: func(text string) string { return plain(text, dialect) }},
	}
}

// grammars is in the order of model.Dialects.
var grammars = []grammar{
	newGrammar("tsql", model.SQLServer, tsql.Grammar, ".sql"),
	newGrammar("postgres", model.Postgres, postgres.Grammar),
	newGrammar("mysql", model.MySQL, mysql.Grammar),
	newGrammar("sqlite", model.SQLite, sqlite.Grammar),
}

// Languages lists the dialects that queries can be written for.
var Languages = []*syntax.Language{grammars[0].file, grammars[1].file, grammars[2].file, grammars[3].file}

// Language is that of a dialect's DDL. An empty dialect is T-SQL.
func Language(dialect model.Dialect) *syntax.Language { return grammarOf(dialect).file }

func grammarOf(dialect model.Dialect) grammar {
	return grammars[max(slices.Index(model.Dialects, dialect), 0)]
}
