package sqlcheck

import (
	"slices"

	"erkb/model"
	"erkb/model/bind"
	"erkb/model/statement"
)

const (
	// severalTables is how many unknown tables show that SQL is meant for another schema, rather than mistaken.
	severalTables = 4
	// severalDatabases is how many make a repository a collection, whose scripts need not be for any of them.
	severalDatabases = 4
)

func (c *Checker) isCollection() bool { return len(c.kb.Metadata.Databases) >= severalDatabases }

func (c *Checker) hasSeveralEngines() bool {
	databases := c.kb.Metadata.Databases
	return slices.ContainsFunc(databases, func(other model.Database) bool { return other.Dialect != databases[0].Dialect })
}

// doubt makes a finding a warning if it would be false against another schema.
func doubt(d *model.Diagnostic) {
	if d.Rule != bind.Syntax && d.Severity == model.Error {
		d.Severity = model.Warning
	}
}

// doubtFile is for a file that may be meant for some other database than the one that has most of its names.
func (c *Checker) doubtFile(file queryFile, database string, report bind.Report) {
	if len(report.Findings) == 0 || file.source != nil && file.source.Role == model.RoleProject {
		return
	}
	unknown := 0
	for _, finding := range report.Findings {
		if finding.Rule == bind.UnknownTable || finding.Rule == bind.UnknownProcedure {
			unknown++
		}
	}
	isStray := c.isCollection() && (unknown > 0 && unknown >= report.KnownTables || file.source == nil && c.liesNearerAnother(file.path, database))
	isUnplaced := file.source == nil && report.KnownTables == 0 && len(c.catalog.Databases()) > 1
	for i, finding := range report.Findings {
		if isStray || isUnplaced && finding.Rule == bind.UnknownTable {
			doubt(&report.Findings[i].Diagnostic)
		}
	}
}

// liesNearerAnother reports whether another database shares more of a file's path than the main source of this one.
func (c *Checker) liesNearerAnother(file, database string) bool {
	own, others := 0, 0
	for _, each := range c.kb.Metadata.Databases {
		for i, path := range each.Sources {
			if shared := sharedFolders(path, file); each.Name != database {
				others = max(others, shared)
			} else if i == 0 {
				own = shared
			}
		}
	}
	return others > own
}

// doubtPartialSchemas is for a database whose unknown tables are so many, beside the known ones, that the
// repository must define only a part of it.
func (l *layout) doubtPartialSchemas(diagnostics []model.Diagnostic) {
	unknown := map[string]statement.Names{}
	for _, d := range diagnostics {
		if names := unknown[d.Database]; d.Rule == bind.UnknownTable {
			names.Add(d.Entity)
			unknown[d.Database] = names
		}
	}
	for i, d := range diagnostics {
		count, known, own := len(unknown[d.Database]), l.catalog.Tables(d.Database), l.sourceOf[d.File]
		isPartial := count >= severalTables && count > 2*known
		// A script in a collection often adds a table or two to a database that comes from a backup.
		isAddition := l.isCollection() && count*severalTables >= known && (own == nil || own.Role != model.RoleProject)
		if d.Rule == bind.UnknownTable && (isPartial || isAddition) {
			doubt(&diagnostics[i])
		}
	}
}
