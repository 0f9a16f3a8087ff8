package sqlddl

import (
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/model"
)

func (r *reader) alterTable(n node) {
	if !r.setTable(n) {
		return
	}
	r.ifExists = n.has("if_exists")
	label, dropping, ifNotExists := "", "constraint.drop", false
	for action := range n.children() {
		switch action.name() {
		case "column":
			r.addColumn(action, ifNotExists)
		case "column.drop", "constraint.drop", "index.drop", "foreign_key.drop":
			dropping = action.name()
			for part := range action.children() {
				if part.name() != "if_exists" {
					r.dropPart(part, dropping)
				}
			}
		case "drop.next":
			r.dropPart(action, dropping)
		default:
			if !r.otherAction(action) {
				label = r.tablePart(action, label, nil)
			}
		}
		ifNotExists = action.name() == "if_not_exists"
	}
	if r.dialect != model.SQLite {
		r.orderActions()
	}
	if r.dialect == model.MySQL {
		r.untangleRenames()
	}
}

// untangleRenames lets one statement give a column the name that it takes from another, as in a swap.
func (r *reader) untangleRenames() {
	var first []change
	taken := map[string]bool{}
	for i, c := range r.changes {
		rename, isRename := c.operation.(catalog.RenameColumn)
		if !isRename {
			continue
		}
		if taken[strings.ToLower(rename.Column)] {
			aside := catalog.RenameColumn{Table: r.table, Column: rename.Column, To: "_renamed_" + rename.Column}
			rename.Column = aside.To
			first, r.changes[i].operation = append(first, change{c.at, aside}), rename
		}
		taken[strings.ToLower(rename.To)] = true
	}
	r.changes = append(first, r.changes...)
}

// orderActions follows the engines, which do one statement's drops first and add its keys last.
func (r *reader) orderActions() {
	phase := func(c change) int {
		switch c.operation.(type) {
		case catalog.DropIndex, catalog.DropConstraint, catalog.DropForeignKey, catalog.DropPrimaryKey:
			return 0
		case catalog.AddPrimaryKey, catalog.AddForeignKey, catalog.AddConstraint, catalog.CreateIndex:
			return 2
		case catalog.RenameTable:
			return 3
		}
		return 1
	}
	slices.SortStableFunc(r.changes, func(a, b change) int { return phase(a) - phase(b) })
}

func (r *reader) addColumn(n node, ifNotExists bool) {
	before := len(r.changes)
	if column := r.column(n); column != nil {
		add := catalog.AddColumn{Table: r.table, Column: column, Position: r.position(n), IfNotExists: ifNotExists}
		constraints := slices.Clone(r.changes[before:])
		r.changes = append(r.changes[:before], change{r.at(n), addColumn{add, constraints}})
	}
}

// addColumn is catalog.AddColumn with the constraints that stand on the column, which are added only if it is.
type addColumn struct {
	catalog.AddColumn
	then []change
}

func (r *reader) dropPart(name node, kind string) {
	switch kind {
	case "column.drop":
		r.add(name, catalog.DropColumn{Table: r.table, Column: r.identifier(name)})
	case "index.drop":
		r.add(name, catalog.DropIndex{Table: r.table, Name: r.identifier(name)})
	case "foreign_key.drop":
		r.add(name, catalog.DropForeignKey{Table: r.table, Name: r.identifier(name)})
	default:
		r.add(name, catalog.DropConstraint{Table: r.table, Name: r.identifier(name)})
	}
}

// otherAction reads an action that only ALTER TABLE has, and reports whether it was one.
func (r *reader) otherAction(n node) bool {
	to := r.otherName(n.child("new_name"))
	switch n.name() {
	case "column.redefine":
		r.redefineColumn(n)
	case "column.rename":
		r.add(n, catalog.RenameColumn{Table: r.table, Column: r.identifier(n.child("column.name")), To: to.Name})
	case "constraint.rename":
		r.add(n, catalog.RenameConstraint{Table: r.table, Name: r.identifier(n.child("constraint.name")), To: to.Name})
	case "index.rename":
		r.add(n, catalog.RenameIndex{Table: r.table, Name: r.identifier(n.child("index.name")), To: to.Name})
	case "rename":
		r.add(n, catalog.Rename{Kind: catalog.AnyObject, Name: r.table, To: catalog.Name{Name: to.Name}})
	case "new_schema":
		r.add(n, catalog.Rename{Kind: catalog.AnyObject, Name: r.table, To: catalog.Name{Schema: r.identifier(n)}})
	case "primary_key.drop":
		r.add(n, catalog.DropPrimaryKey{Table: r.table})
	case "period.drop":
		r.changeTemporal(n, func(t *model.Temporal) { *t = model.Temporal{} })
	case "description.text":
		r.add(n, catalog.Describe{Kind: catalog.TableObject, Name: r.table, Text: r.literal(n)})
	case "table.parent":
		r.add(n, catalog.CopyTable{Table: r.table, From: r.otherName(n), Inherit: true})
	case "partition.attach", "partition.detach":
		r.add(n, catalog.AttachPartition{
			Table: r.table, Partition: r.otherName(n.child("object.name")),
			Bound: r.expression(n.child("partition.bound")), Detach: n.name() == "partition.detach",
		})
	default:
		return false
	}
	return true
}

// alterColumn changes single attributes of a column.
func (r *reader) alterColumn(n node, label string) {
	name := n.child("column.name")
	if name == nil || len(n) == 2 {
		return
	}
	at := r.at(n)
	r.add(n, catalog.AlterColumn{Table: r.table, Column: r.identifier(name), Change: func(column *model.Column) {
		for part := range n.children() {
			if r.attribute(part, label, column); part.name() == "column.type" {
				column.Location = at
			}
		}
	}})
}

// redefineColumn states a column anew. MySQL forgets all that is not repeated; SQL Server keeps the default,
// the identity and the description, but makes the column nullable unless NOT NULL is repeated.
func (r *reader) redefineColumn(n node) {
	before := len(r.changes)
	stated := r.column(n.child("column"))
	if stated == nil {
		return
	}
	redefine := func(column *model.Column) { *column = *stated }
	if r.dialect == model.SQLServer {
		redefine = func(column *model.Column) {
			column.Type, column.Nullable, column.Collation, column.Location = stated.Type, stated.Nullable, stated.Collation, stated.Location
			if column.Nullable == nil {
				column.Nullable = new(!column.IsIdentity) // whatever an alias type says
			}
		}
	}
	changes := []change{{r.at(n), catalog.AlterColumn{Table: r.table, Column: stated.Name, Change: redefine, Position: r.position(n.child("column"))}}}
	if old := r.identifier(n.child("column.old_name")); old != "" && old != stated.Name {
		changes = slices.Insert(changes, 0, change{r.at(n), catalog.RenameColumn{Table: r.table, Column: old, To: stated.Name}})
	}
	r.ifExists = r.ifExists || n.has("if_exists")
	r.changes = slices.Insert(r.changes, before, changes...)
}
