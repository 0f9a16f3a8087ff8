package check

import (
	"fmt"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/expr"
	"erkb/model/sqltype"
)

func columnRules() []Rule {
	return []Rule{
		{Name: "lint/email-not-unique", Severity: model.Warning, run: emailsNotUnique,
			Summary: "An email column has no unique constraint.",
			Doc: "It applies to a column called `Email` or `EmailAddress`. A unique key that holds the column, an expression of it or its " +
				"normalised copy is enough. Ignore it where an address may repeat, as in a log."},
		{Name: "lint/implicit-length", Severity: model.Warning, run: implicitLengths,
			Summary: "A SQL Server column of varying length states none, and so holds one character.",
			Doc:     "Write the length, as in `nvarchar(100)`, or `(max)`."},
		{Name: "lint/quoted-null-default", Severity: model.Warning, run: quotedNullDefaults,
			Summary: "A default is the text 'NULL'.",
			Doc:     "New rows get a string of four letters, which `IS NULL` does not find. Remove the quotes."},
		{Name: "lint/deprecated-type", Severity: model.Note, run: deprecatedTypes,
			Summary: "A SQL Server column is `text`, `ntext` or `image`.",
			Doc:     "These types cannot be compared, sorted or passed to most functions. Use `varchar(max)`, `nvarchar(max)` or `varbinary(max)`."},
	}
}

func (p *pass) reportColumn(table *model.Entity, column *model.Column, predicate string) {
	p.report(table, column.Name, column.Location, dotted(nameOf(table), column.Name)+" "+predicate)
}

func eachColumn(tables []*model.Entity, visit func(*model.Entity, *model.Column)) {
	for _, table := range tables {
		for _, column := range table.Columns {
			visit(table, column)
		}
	}
}

func isEmail(name string) bool {
	return name != "" && name[0]|0x20 == 'e' && model.ContainsName([]string{"email", "e_mail", "emailaddress", "email_address"}, name)
}

func emailsNotUnique(p *pass) {
	eachColumn(p.tables, func(table *model.Entity, column *model.Column) {
		if !isEmail(column.Name) || column.IsForeignKey || column.PortableType != model.TypeString && column.PortableType != model.TypeText && column.PortableType != "" {
			return
		}
		holdsEmail := func(part string) bool {
			if other := table.Column(part); other != nil {
				return other == column || isDerivedFrom(other, column)
			}
			return strings.Contains(strings.ToLower(part), strings.ToLower(column.Name))
		}
		if !slices.ContainsFunc(accessesOf(table), func(a access) bool { return a.IsUnique && slices.ContainsFunc(a.Columns, holdsEmail) }) {
			p.reportColumn(table, column, "has no unique constraint (consider adding one)")
		}
	})
}

func isDerivedFrom(derived, column *model.Column) bool {
	name, own := strings.ToLower(derived.Name), strings.ToLower(column.Name)
	rest := strings.Trim(strings.Replace(name, own, "", 1), "_")
	return strings.Contains(strings.ToLower(derived.Computed), own) ||
		rest != name && slices.Contains([]string{"normalized", "normalised", "lowered", "lower", "canonical", "hash"}, rest)
}

func implicitLengths(p *pass) {
	eachColumn(p.built, func(table *model.Entity, column *model.Column) {
		role := p.roles[table.Origin().Kind]
		if model.ContainsName([]string{"varchar", "nvarchar", "varbinary"}, column.Type) && p.dialectOf(table) == model.SQLServer &&
			(role == model.RoleProject || role == model.RoleScript) {
			p.reportColumn(table, column, fmt.Sprintf("is %s with no length, which SQL Server takes as %[1]s(1)", column.Type))
		}
	})
}

func quotedNullDefaults(p *pass) {
	eachColumn(p.built, func(table *model.Entity, column *model.Column) {
		mayBe := strings.Contains(column.Default, "NULL'") || strings.Contains(column.Default, "null'")
		if mayBe && strings.EqualFold(expr.Canonical(column.Default, p.dialectOf(table)), "'NULL'") {
			p.reportColumn(table, column, "defaults to the text 'NULL', not to NULL")
		}
	})
}

func deprecatedTypes(p *pass) {
	eachColumn(p.built, func(table *model.Entity, column *model.Column) {
		if column.PortableType != model.TypeText && column.PortableType != model.TypeBinary || p.dialectOf(table) != model.SQLServer {
			return
		}
		if t := p.typeOf(table, column); t.IsLarge() && !t.Max && t.Family != sqltype.Unknown {
			p.reportColumn(table, column, "is "+t.Name+", which SQL Server has deprecated")
		}
	})
}
