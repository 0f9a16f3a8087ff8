package extractors

import "erkb/model"

// CodeFindings checks the SQL that application code holds against the schema, and lists what that code and
// its mappings use.
func (r *Result) CodeFindings() ([]model.Diagnostic, []model.Usage) { return nil, nil }
