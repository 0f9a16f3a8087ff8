package dbml

import (
	"erkb/extractors/diagram"
	"erkb/model"
)

// document is what one file says, before any name is looked up. Sources share one that is imported, and do not change it.
type document struct {
	path        string
	dialect     model.Dialect
	tables      []*table
	partials    []*table
	enums       []*model.Enum
	refs        []*ref
	imports     []fileImport
	diagnostics []model.Diagnostic
}

// table is a Table or a TablePartial.
type table struct {
	name        diagram.Name
	alias, note string
	columns     []column
	indexes     []index
	checks      []model.Constraint
	// damaged is set when one of its lines could not be read.
	damaged bool
	model.Location
}

// column is a column, or the place at which a partial is injected.
type column struct {
	model.Column
	partial  string
	isUnique bool
	checks   []string
	// refs have an empty left end, which stands for this column.
	refs []*ref
}

type index struct {
	model.Index
	isPrimaryKey bool
}

type ref struct {
	name, note         string
	left, right        endpoint
	cardinality        model.Cardinality
	onDelete, onUpdate model.Action
	model.Location
}

// endpoint has no table where an inline ref names a column of its own table.
type endpoint struct {
	table   diagram.Name
	columns []string
}

// fileImport is a use or reuse statement. All of the file is read, whatever the statement selects.
type fileImport struct {
	path string
	// aliases maps a new name to the name in the imported file.
	aliases map[string]diagram.Name
	model.Location
}

// key makes the default schema and no schema the same.
func key(name diagram.Name) diagram.Name {
	if name.Schema == "public" {
		name.Schema = ""
	}
	return name
}
