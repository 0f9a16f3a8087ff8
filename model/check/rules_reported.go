package check

import (
	"strings"

	"erkb/model"
	"erkb/model/bind"
	"erkb/model/merge"
)

func readRules() []Rule {
	return []Rule{
		{Name: model.ReadSyntax, Severity: model.Warning, Summary: "A statement or line is malformed.",
			Doc: "The rest of the file is still read, but what the statement defines is not in the schema."},
		{Name: model.ReadUnresolved, Severity: model.Warning, Summary: "A value is known only at run time.",
			Doc: "erkb understood the code but runs none of it, so a name or setting that comes from configuration, a package or a variable is left out."},
		{Name: model.ReadUnsupported, Severity: model.Warning, Summary: "erkb cannot read a construct that may be valid.",
			Doc: "What the construct defines is not in the schema."},
		{Name: model.ReadLimit, Severity: model.Warning, Summary: "An input is past one of erkb's limits.",
			Doc: "The message names the limit. Leave the file out with `--exclude` if it defines no schema."},
		{Name: model.ReadIO, Severity: model.Warning, Summary: "A file could not be opened or decoded.",
			Doc: "Files must be UTF-8 or carry a byte order mark, unless the `encoding` setting names a code page."},
	}
}

func projectRules() []Rule {
	return []Rule{
		{Name: model.MissingTableFile, Severity: model.Warning, Summary: "A table has no file in the database project.",
			Doc: "The project lists a file that is gone, or another source of the same database defines a table that the project lacks. " +
				"Publishing the project would not create it."},
		{Name: model.FileNotInProject, Severity: model.Warning, Summary: "A file in the project's folder is not part of the project.",
			Doc: "The file defines an object, but the project does not build it. Add it to the project, or remove it."},
	}
}

func driftRules() []Rule {
	rule := func(name, summary, doc string) Rule {
		return Rule{Name: name, Severity: model.Warning, Summary: summary, Doc: doc}
	}
	return []Rule{
		rule(merge.MissingEntity, "A source lacks a table that the winning source has.",
			"Sources of one kind count together, so the contexts of several modules may share the tables out. It is a note for a diagram "+
				"or an `.edmx` file. Sources that lack more than half of the tables, and more than ten, get one finding in all."),
		rule(merge.ExtraEntity, "A source has a table that the winning source lacks.",
			"The table is kept in the knowledge base. A view in the place of a table counts too. Tables that migration tools keep for themselves are not reported."),
		rule(merge.MissingColumn, "A source lacks a column that the winner has.", "It is a note for a diagram, which may show part of a table."),
		rule(merge.ExtraColumn, "A source has a column that the winner lacks.", "The column is not in the knowledge base, since the winner gives a table's whole structure."),
		rule(merge.ColumnType, "Two sources give a column different types.",
			"Types compare by meaning: `datetime2` is `datetime2(7)`. A diagram's type differs only in the kind of value, or in a size that both sides state."),
		rule(merge.Nullability, "Two sources disagree on whether a column may be NULL.", "A diagram counts only where its author wrote it."),
		rule(merge.Default, "Two sources give a column different defaults.",
			"Expressions compare by meaning: `((0))` is `0`. A model or a diagram need not repeat a default of the database."),
		rule(merge.Identity, "Two sources disagree on whether the database numbers a column.", "An identity, a serial and a default of `nextval` are the same. In SQL Server, scripts must also agree on the seed and the increment."),
		rule(merge.Computed, "Two sources give a computed column different formulas.", "Formulas compare by meaning, and only within one dialect."),
		rule(merge.PrimaryKey, "Two sources give a table different primary keys.", "A diagram that marks no key is silent."),
		rule(merge.Relationship, "Two sources disagree on a relationship.",
			"One has a foreign key that the other lacks, or they differ in target, cardinality or action. Names do not count, `RESTRICT` is `NO ACTION`, "+
				"and a many-to-many line agrees with a join table."),
		rule(merge.Index, "Two sources disagree on an index or a unique constraint.",
			"Names do not count, and a unique index is the same as a unique constraint. A diagram need not show indexes."),
		rule(merge.Check, "Two sources disagree on a check constraint.", "Conditions compare by meaning. A model need not repeat a check of the database."),
		rule(merge.Enum, "Two sources give an enum different values.", "Order and case do not count. It is a note where a diagram only leaves values out."),
		{Name: merge.Unconfirmed, Severity: model.Note, IsOptional: true, Summary: "Two sources differ, but one could not be read whole.",
			Doc: "The difference may be drift, or may stem from what a `read/` finding says was left out, such as a call into a package."},
	}
}

func sqlRules() (rules []Rule) {
	for _, rule := range bind.Rules() {
		rules = append(rules, Rule{Name: rule.Name, Severity: rule.Severity, Summary: strings.TrimSuffix(rule.Summary, ".") + ".", Doc: rule.Doc})
	}
	return rules
}
