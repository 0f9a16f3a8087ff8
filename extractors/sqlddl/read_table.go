package sqlddl

import (
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/sqlscript"
	"erkb/model"
)

func (r *reader) createTable(n node) {
	if !r.setTable(n) {
		return
	}
	if r.isTemporary = n.has("table.temporary"); r.isTemporary {
		return
	}
	r.creates, r.replaces, r.ifNotExists = true, n.has("replace"), n.has("if_not_exists")
	create := catalog.CreateTable{Table: r.table, Traits: r.traits(n), Description: r.literal(n.child("description.text"))}
	r.changes = append(r.changes, change{at: r.whole()})
	// Columns that come from other tables must be there before the keys on them.
	for part := range n.children() {
		r.copyColumns(n, part)
	}
	label := ""
	for part := range n.children() {
		switch part.name() {
		case "column":
			if column := r.column(part); column != nil {
				create.Columns = append(create.Columns, column)
			}
		case "argument":
			if name, _, _ := strings.Cut(part.text(), " "); !strings.Contains(part.text(), "=") && isFullText(n) {
				create.Columns = append(create.Columns, &model.Column{Name: sqlscript.Unquote(name, r.dialect), Location: r.at(part)})
			}
		case "table.query":
			r.query = r.script.Text[r.span.Start+part[0].Start : r.span.End]
		default:
			label = r.tablePart(part, label, nil)
		}
	}
	create.Incomplete = n.has("index.method") && !isFullText(n) || len(create.Columns) == 0 && strings.HasSuffix(strings.ToLower(n.text()), "filetable")
	r.changes[0].operation = create
	if r.dialect == model.Postgres || r.dialect == model.SQLite {
		r.settleKeys(n, create.Columns)
	}
}

func isFullText(table node) bool {
	module := strings.ToLower(table.child("index.method").text())
	return strings.HasPrefix(module, "fts") || strings.HasPrefix(module, "rtree")
}

func (r *reader) traits(n node) []model.Trait {
	var traits []model.Trait
	for _, trait := range n.all("trait") {
		switch word := strings.ToLower(trait.text()); word {
		case "node", "edge":
			traits = append(traits, model.Trait("graph-"+word))
		case "foreign":
			traits = append(traits, model.TraitExternal)
		default:
			traits = append(traits, model.Trait(word))
		}
	}
	return traits
}

func (r *reader) copyColumns(table, n node) {
	switch n.name() {
	case "table.like":
		r.add(n, r.like(n))
	case "table.parent":
		r.add(n, catalog.CopyTable{Table: r.table, From: r.otherName(n), Defaults: true, Generated: true, Checks: true, Inherit: true})
	case "partition.of":
		r.add(n, catalog.CopyTable{Table: r.table, From: r.otherName(n), Defaults: true, Generated: true})
		r.add(n, catalog.AttachPartition{Table: r.otherName(n), Partition: r.table, Bound: r.expression(table.child("partition.bound"))})
	}
}

func (r *reader) like(n node) catalog.CopyTable {
	op := catalog.CopyTable{Table: r.table, From: r.otherName(n.child("object.name"))}
	parts := map[string]*bool{
		"DEFAULTS": &op.Defaults, "IDENTITY": &op.Identity, "GENERATED": &op.Generated,
		"CONSTRAINTS": &op.Checks, "INDEXES": &op.Indexes, "COMMENTS": &op.Comments,
	}
	for name, copied := range parts {
		*copied = r.dialect != model.Postgres
		for _, option := range n.all("value") {
			if verb, part, _ := strings.Cut(r.keywords(option), " "); part == name || part == "ALL" {
				*copied = verb == "INCLUDING"
			}
		}
	}
	return op
}

// settleKeys applies two rules: a new table gets one index for keys that repeat each other, and SQLite numbers
// a lone INTEGER primary key by itself.
func (r *reader) settleKeys(n node, columns []*model.Column) {
	keys := map[string]bool{}
	for _, made := range r.changes {
		primary, isPrimary := made.operation.(catalog.AddPrimaryKey)
		if !isPrimary {
			continue
		}
		at := slices.IndexFunc(columns, func(column *model.Column) bool {
			return model.SameColumns(primary.Key.Columns, []string{column.Name}) && strings.EqualFold(column.Type, "integer")
		})
		options := n.text()[strings.LastIndexByte(n.text(), ')')+1:]
		if r.dialect == model.SQLite && at >= 0 && !sqlscript.ContainsFold(options, "rowid") {
			columns[at].IsIdentity = true
		} else {
			keys[strings.Join(primary.Key.Columns, ",")] = true
		}
	}
	r.changes = slices.DeleteFunc(r.changes, func(made change) bool {
		unique, isConstraint := made.operation.(catalog.AddConstraint)
		if !isConstraint || unique.Constraint.Type != model.Unique {
			return false
		}
		key := strings.Join(unique.Constraint.Columns, ",")
		repeats := keys[key]
		keys[key] = true
		return repeats
	})
}

// tablePart reads a constraint, index or option, given the name written before it and the column that it
// stands on, if any. It returns the name for the next part.
func (r *reader) tablePart(n node, label string, column *model.Column) string {
	switch n.name() {
	case "constraint.name":
		return r.identifier(n)
	case "primary_key", "unique":
		r.key(n, label, column)
	case "foreign_key":
		r.foreignKey(n, n.child("references"), label, r.keys(n, column).Columns)
	case "references":
		r.foreignKey(n, n, label, r.keys(nil, column).Columns)
	case "check":
		r.add(n, catalog.AddConstraint{Table: r.table, Constraint: model.Constraint{Name: label, Type: model.Check, Expression: r.expression(n.child("expression"))}})
	case "exclude":
		exclusion := model.Constraint{Name: label, Type: model.Exclude, Columns: r.keys(n, nil).Columns, Expression: r.expression(n)}
		r.add(n, catalog.AddConstraint{Table: r.table, Constraint: exclusion})
	case "constraint.not_null":
		r.add(n, catalog.AlterColumn{Table: r.table, Column: r.identifier(n.child("column.name")), Change: func(c *model.Column) { c.Nullable = new(false) }})
	case "column.alter":
		r.alterColumn(n, label)
	case "index":
		r.index(n, column)
	case "period":
		r.period(n)
	case "option":
		r.option(n)
	case "partition.key":
		r.add(n, catalog.PartitionBy{Table: r.table, Keys: r.keys(n, nil).Columns})
	}
	return ""
}

func (r *reader) period(n node) {
	if ends := r.keys(n, nil).Columns; len(ends) == 2 {
		r.changeTemporal(n, func(t *model.Temporal) { t.PeriodStart, t.PeriodEnd = ends[0], ends[1] })
	}
}

func (r *reader) changeTemporal(n node, change func(*model.Temporal)) {
	r.add(n, catalog.AlterTable{Table: r.table, Change: func(e *model.Entity) {
		if e.Temporal == nil {
			e.Temporal = &model.Temporal{}
		}
		if change(e.Temporal); *e.Temporal == (model.Temporal{}) {
			e.Temporal = nil
		}
	}})
}

func (r *reader) option(n node) {
	isOn := r.keywords(n.child("value")) == "ON"
	addTrait := func(trait model.Trait) {
		if isOn {
			r.add(n, catalog.AlterTable{Table: r.table, Change: func(e *model.Entity) { e.Traits = append(e.Traits, trait) }})
		}
	}
	switch r.keywords(n.child("option.name")) {
	case "MEMORY_OPTIMIZED":
		addTrait(model.TraitMemoryOptimized)
	case "LEDGER":
		addTrait(model.TraitLedger)
	case "SYSTEM_VERSIONING":
		var history catalog.Name
		for _, inner := range n.all("option") {
			if r.keywords(inner.child("option.name")) == "HISTORY_TABLE" {
				history = r.otherName(inner.child("value"))
			}
		}
		if history.Name != "" || !isOn {
			r.changeTemporal(n, func(t *model.Temporal) { t.HistorySchema, t.HistoryTable = history.Schema, history.Name })
		}
	}
}
