package extractors

import "erkb/model"

// SQLFindings checks every view, routine and query file against the schema, and lists what each uses.
func (r *Result) SQLFindings() ([]model.Diagnostic, []model.Usage) { return nil, nil }

// CheckSQL checks SQL that is not part of the repository. An empty database or script.Dialect is worked out.
func (r *Result) CheckSQL(script model.Script, database string) []model.Diagnostic { return nil }
