package sqlcheck

import (
	"slices"
	"strings"

	"erkb/extractors/repo"
	"erkb/extractors/sqlquery"
	"erkb/extractors/sqlscript"
	"erkb/model"
	"erkb/model/bind"
	"erkb/model/statement"
)

func (c *Checker) checkFile(file queryFile, withUses bool) outcome {
	text, err := c.job.Repo.Text(file.path)
	switch {
	case err != nil && file.source != nil:
		return outcome{} // its reader has said so, or has streamed it
	case err != nil:
		return outcome{diagnostics: []model.Diagnostic{repo.Failure(file.path, err)}}
	case c.job.IsExport(file.path, text.Content) || file.source == nil && isMigrationText(text.Content):
		return outcome{}
	}
	script := model.Script{Text: text.Content, Location: model.Location{File: file.path, Line: 1}}
	parsed, database, foreign := c.parseFile(file, script)
	if foreign != "" {
		return notChecked(file.path, "it is written for "+foreign+", and no schema is")
	}
	report := c.checkFrom(file.source, parsed, bind.Context{Database: database, File: file.path, WithUses: withUses})
	if report.KnownTables == 0 && len(unknownTables(report.Findings)) >= severalTables {
		return notChecked(file.path, "none of its tables is in the schema, so it seems to be for another database")
	}
	if engine := c.otherEngine(file.path, file.source); engine != "" && len(report.Findings) > 0 {
		return notChecked(file.path, "it seems to be written for "+engine)
	}
	c.doubtFile(file, database, report)
	placed := place(&script)
	return outcome{
		diagnostics: placed.diagnostics(report.Findings), usages: placed.usages(report.Uses, "", ""),
		created: parsed.Created, defines: report.Defines, probed: parsed.Probed, file: file.path,
	}
}

// checkFrom binds SQL from a source, or from none. Only a project is sure to know the database that it runs in.
func (c *Checker) checkFrom(own *model.Source, script *statement.Script, context bind.Context) bind.Report {
	context.MayBeForeign = own == nil && c.hasSeveralEngines()
	if own == nil || own.Role == model.RoleProject {
		return c.catalog.Check(script, context)
	}
	return c.checkWhereItFits(script, context)
}

// parseFile reads a file in its own dialect. Foreign names that dialect where no database has it.
func (c *Checker) parseFile(file queryFile, script model.Script) (parsed *statement.Script, database, foreign string) {
	parse := sqlquery.Parse
	if file.skipsDefinitions {
		parse = sqlquery.ParseOutsideDefinitions
	}
	if file.source != nil {
		script.Dialect, database = file.source.Dialect, file.database
	}
	if c.job.Dialect != "" || file.source != nil && file.source.Role == model.RoleProject {
		parsed, database = c.parse(script, database, parse)
		return parsed, database, ""
	}
	if stated := sqlscript.DialectOfPath(file.path); stated != "" && stated != script.Dialect {
		script.Dialect, database = stated, ""
	}
	parsed, database = c.parse(script, database, parse)
	if len(parsed.Faults) > 0 && script.Dialect == "" {
		if script.Dialect = sqlscript.Detect(file.path, script.Text); script.Dialect != "" && script.Dialect != parsed.Dialect {
			if other, itsDatabase := c.parse(script, "", parse); len(other.Faults) == 0 {
				parsed, database = other, itsDatabase
			}
		}
	}
	if own := c.dialectOf(database); own != "" && own != parsed.Dialect {
		return nil, "", string(parsed.Dialect)
	}
	return parsed, database, ""
}

// otherEngine is the database engine, of those that erkb cannot read, that a word of the path names.
func (c *Checker) otherEngine(file string, own *model.Source) string {
	if c.job.Dialect != "" || own != nil && own.Role == model.RoleProject {
		return ""
	}
	words := strings.FieldsFunc(strings.ToLower(file), func(r rune) bool { return strings.ContainsRune("/._- ", r) })
	for _, engine := range []string{
		"oracle", "plsql", "db2", "firebird", "hsqldb", "h2", "derby", "informix", "sybase", "teradata", "hana",
		"snowflake", "bigquery", "clickhouse", "duckdb", "redshift", "databricks", "trino", "spanner",
	} {
		if slices.Contains(words, engine) && sqlscript.DialectOfPath(file) == "" {
			return engine
		}
	}
	return ""
}

func notChecked(file, reason string) outcome {
	return outcome{diagnostics: []model.Diagnostic{
		model.Warn(model.ReadUnresolved, model.Location{File: file, Line: 1}, "this file was not checked: %s", reason)}}
}

func unknownTables(findings []bind.Finding) statement.Names {
	var unknown statement.Names
	for _, finding := range findings {
		if finding.Rule == bind.UnknownTable {
			unknown.Add(finding.Entity)
		}
	}
	return unknown
}
