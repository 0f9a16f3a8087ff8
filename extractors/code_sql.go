package extractors

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"erkb/extractors/inventory"
	"erkb/extractors/inventory/evidence"
	"erkb/extractors/source"
	"erkb/extractors/sqlscript"
	"erkb/model"
	"erkb/model/bind"
)

// CodeDiagnostics checks the SQL that application code holds against the schema.
func (r *Result) CodeDiagnostics() []model.Diagnostic {
	diagnostics, _ := r.checkCode(false)
	return diagnostics
}

// CodeFindings is CodeDiagnostics, and also lists what that SQL, the mappings and an ORM's queries use.
func (r *Result) CodeFindings() ([]model.Diagnostic, []model.Usage) { return r.checkCode(true) }

func (r *Result) checkCode(withUsages bool) (_ []model.Diagnostic, usages []model.Usage) {
	if len(r.Entities)+len(r.Routines) == 0 {
		return nil, nil
	}
	findings, err := inventory.Findings(r.Job, withUsages)
	if err != nil {
		return []model.Diagnostic{model.Warn(model.ReadLimit, model.Location{}, "cannot read the code's SQL: %v", err)}, nil
	}
	statements := slices.DeleteFunc(slices.Clone(findings), func(f *evidence.Finding) bool { return f.SQL == nil })
	created := createdInCode(statements)
	statements = slices.DeleteFunc(statements, func(f *evidence.Finding) bool { return f.SQL.IsHistory || f.SQL.Dialect == evidence.OtherDialect })
	reports := source.Map(statements, func(f *evidence.Finding) bind.Report {
		return r.AnalyzeSQL(f.SQL.Checkable(), model.Dialect(f.SQL.Dialect), "")
	})
	faults := make([][]model.Diagnostic, len(reports))
	for i, report := range reports {
		faults[i] = r.provenFaults(statements[i], report, created)
		for _, use := range report.Uses {
			use.Location, _ = statements[i].Locate(use.Start, use.End)
			use.By, use.ByKind = userOf(statements[i]), "code"
			usages = append(usages, use.Usage)
		}
	}
	if withUsages {
		usages = append(usages, r.mappedUsages(findings)...)
	}
	softenStrangers(statements, reports, faults)
	return model.SortDiagnostics(unlessOutdated(faults)), distinctUsages(usages)
}

// softenStrangers makes a warning of an unknown table in a file that, unlike others, names no table of the schema
// nor any near to one. Such a file mostly serves another database.
func softenStrangers(statements []*evidence.Finding, reports []bind.Report, faults [][]model.Diagnostic) {
	isFamiliar := map[string]bool{}
	for i, report := range reports {
		if report.KnownTables > 0 || slices.ContainsFunc(faults[i], func(d model.Diagnostic) bool { return strings.Contains(d.Message, "did you mean") }) {
			isFamiliar[statements[i].File] = true
		}
	}
	for i, statement := range statements {
		for j := range faults[i] {
			if fault := &faults[i][j]; fault.Rule == "sql/unknown-table" && len(isFamiliar) >= fewestFamiliarFiles && !isFamiliar[statement.File] {
				fault.Severity, fault.Message = model.Warning, fault.Message+"; this file may serve another database"
			}
		}
	}
}

// fewestFamiliarFiles is the number of files whose SQL must fit the schema for another to stand out.
const fewestFamiliarFiles = 3

// unlessOutdated joins the faults of each statement. Where the names of a great many are unknown, the schema that was
// read is old or a part, and the first fault says so in place of the rest.
func unlessOutdated(faults [][]model.Diagnostic) []model.Diagnostic {
	isUnknownName := func(d model.Diagnostic) bool { return strings.HasPrefix(d.Rule, "sql/unknown-") }
	failing := 0
	for _, some := range faults {
		if slices.ContainsFunc(some, isUnknownName) {
			failing++
		}
	}
	all := slices.Concat(faults...)
	const fewest, oneIn = 100, 4
	if failing < fewest || failing*oneIn < len(faults) {
		return all
	}
	first := all[slices.IndexFunc(all, isUnknownName)]
	first.Message += fmt.Sprintf("; %d of the %d statements in code have unknown names, so the schema that was read may be old or a part, "+
		"and the others are not listed", failing, len(faults))
	return append(slices.DeleteFunc(all, isUnknownName), first)
}

// provenFaults places a report's findings in the source file. It drops those that may come from how the text was
// rebuilt, or from its being meant for another database.
func (r *Result) provenFaults(f *evidence.Finding, report bind.Report, created map[string]bool) []model.Diagnostic {
	isForOther := f.SQL.Dialect != "" && !slices.ContainsFunc(r.Metadata.Databases, func(database model.Database) bool {
		return string(cmp.Or(database.Dialect, model.SQLServer)) == f.SQL.Dialect
	})
	isOurs := f.SQL.IsSent && !f.InTest && !isForOther
	if !isOurs && report.KnownTables == 0 {
		return nil
	}
	var faults []model.Diagnostic
	for _, finding := range report.Findings {
		switch finding.Rule {
		case "sql/unknown-table", "sql/unknown-procedure":
			name := sqlscript.NameParts(f.SQL.Text[finding.Start:finding.End], model.SQLServer)
			if f.InTest || len(name) > 0 && created[strings.ToLower(name[len(name)-1])] || finding.Rule == "sql/unknown-procedure" && len(r.Routines) == 0 {
				continue
			}
		case "sql/unknown-column", "sql/unknown-parameter", "sql/type-mismatch", "sql/join-off-foreign-key":
		case model.ReadUnresolved:
			continue
		default:
			if !f.SQL.IsExact || !isOurs {
				continue
			}
		}
		finding.Location, finding.Offset = f.Locate(finding.Start, finding.End)
		faults = append(faults, finding.Diagnostic)
	}
	return faults
}

// createdInCode lists, in lower case, the objects that the code's own SQL creates, which no schema need have.
func createdInCode(statements []*evidence.Finding) map[string]bool {
	created := map[string]bool{}
	for _, f := range statements {
		lexer := sqlscript.NewLexer(f.SQL.Text, model.SQLServer)
		for token := lexer.Next(); token.Kind != sqlscript.End; token = lexer.Next() {
			if token.Is("create", "temp", "temporary") && lexer.Accept("table", "view", "procedure", "proc") {
				_ = lexer.Accept("if") && lexer.Accept("not") && lexer.Accept("exists")
				name := lexer.Next()
				for lexer.Accept(".") {
					name = lexer.Next()
				}
				created[strings.ToLower(sqlscript.Unquote(name.Text, model.SQLServer))] = true
			}
		}
	}
	return created
}

func userOf(f *evidence.Finding) string {
	if f.Unit == nil {
		return f.Name
	}
	return strings.TrimPrefix(f.Unit.ContainingType+"."+f.Unit.Name, ".")
}

// distinctUsages drops the repeats that the variants of one statement give.
func distinctUsages(usages []model.Usage) []model.Usage {
	seen := map[model.Usage]bool{}
	return slices.DeleteFunc(usages, func(usage model.Usage) bool {
		defer func() { seen[usage] = true }()
		return seen[usage]
	})
}
