package sqlddl

import (
	"cmp"
	"slices"

	"erkb/extractors/source"
	"erkb/extractors/sqleval"
	"erkb/extractors/sqlscript"
	"erkb/model"
)

// Program is a script that has been read: its definitions, inside the control flow that decides which run.
type Program struct {
	Dialect     model.Dialect
	Diagnostics []model.Diagnostic

	script *sqlscript.Script
	steps  []*step
}

// IsEmpty reports whether the script can have no effect on a schema.
func (p *Program) IsEmpty() bool { return !slices.ContainsFunc(p.steps, (*step).defines) }

type stepKind uint8

const (
	define     stepKind = iota // DDL, or a call that acts like it
	selectInto                 // SELECT … INTO a new table
	dynamic                    // SQL in a string; text is the expression
	branch                     // IF, or whatever else may not run
	block                      // a batch or a DO block, whose variables end with it
	assign                     // a statement that may set variables
	use                        // text is a database
	searchPath                 // text is a list of schemas
	jump                       // text is a label, or empty to leave the block
	label
	// The kinds from here on have an effect past their batch.
	noExec       // text is ON or OFF
	legacyRename // text is the value of SQLite's legacy_alter_table
	begin
	commit
	savepoint    // text is its name
	rollback     // text may be a savepoint
	dropDatabase // text is its name
	cancelled    // a step that the script takes back
)

type step struct {
	sqlscript.Span
	kind            stepKind
	head            sqlscript.Head
	text            string
	then, otherwise []*step
	definition      *definition
	condition       *sqleval.Condition
	// schema is the one that CREATE SCHEMA gives to the objects which it lists.
	schema string
}

func (s *step) defines() bool {
	return s.kind <= dynamic || slices.ContainsFunc(s.then, (*step).defines) || slices.ContainsFunc(s.otherwise, (*step).defines)
}

// manyStatements is the number past which one script's statements are parsed on every core.
const manyStatements = 32

// Read splits a script and parses the statements that can define schema. An empty dialect is T-SQL.
func Read(job *source.Job, script *sqlscript.Script, dialect model.Dialect) *Program {
	dialect = cmp.Or(dialect, model.SQLServer)
	p := planner{
		Program:    &Program{Dialect: dialect, script: script, Diagnostics: slices.Clone(script.Diagnostics)},
		readsCalls: job.Queries.IsCustomised(Language(dialect)),
	}
	if p.plan(); p.mayUndo {
		p.undo()
	}
	parse := func(s *step) bool {
		s.definition = readDefinition(job, script, dialect, s)
		return true
	}
	if len(p.definitions) > manyStatements {
		source.Map(p.definitions, parse)
	}
	for _, s := range p.definitions {
		if s.definition == nil {
			parse(s)
		}
		p.Diagnostics = append(p.Diagnostics, s.definition.diagnostics...)
	}
	return p.Program
}
