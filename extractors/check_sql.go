package extractors

import (
	"erkb/extractors/source"
	"erkb/extractors/sqlcheck"
	"erkb/model"
	"erkb/model/bind"
)

type sqlCheckerKey struct{}

func (r *Result) sqlChecker() *sqlcheck.Checker {
	return source.Shared(r.Job, sqlCheckerKey{}, func() *sqlcheck.Checker { return sqlcheck.New(r.Job, r.KnowledgeBase, r.Sources) })
}

// SQLFindings checks every view, routine and query file against the schema, and lists what each uses.
func (r *Result) SQLFindings() ([]model.Diagnostic, []model.Usage) {
	return r.sqlChecker().Repository(true)
}

// SQLDiagnostics is SQLFindings without the cost of listing usages.
func (r *Result) SQLDiagnostics() []model.Diagnostic {
	diagnostics, _ := r.sqlChecker().Repository(false)
	return diagnostics
}

// CheckSQL checks SQL that is not part of the repository. An empty database or script.Dialect is worked out.
func (r *Result) CheckSQL(script model.Script, database string) []model.Diagnostic {
	return r.sqlChecker().Script(script, database)
}

// AnalyzeSQL is CheckSQL for SQL that lies within other text: it places findings and usages by offset.
// It is safe for concurrent use.
func (r *Result) AnalyzeSQL(text string, dialect model.Dialect, database string) bind.Report {
	return r.sqlChecker().Analyze(text, dialect, database)
}
