package sqlddl

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/sqlscript"
	"erkb/model"
)

// keys reads the list of a key or index into an index's Columns and Descending. Without a list, the key is
// the column that the constraint stands on.
func (r *reader) keys(n node, column *model.Column) model.Index {
	var index model.Index
	last := ""
	for part := range n.children() {
		switch part.name() {
		case "key":
			last = r.keyText(part)
			index.Columns = append(index.Columns, last)
		case "key.descending":
			if last != "" {
				index.Descending = append(index.Descending, last)
			}
		}
	}
	if index.Columns == nil && column != nil {
		index.Columns = []string{column.Name}
	}
	return index
}

// keyText is a column's name, or else the text of an expression.
func (r *reader) keyText(n node) string {
	if r.dialect == model.SQLServer {
		return r.identifier(n)
	}
	text := r.expression(n)
	lexer := sqlscript.NewLexer(text, r.dialect)
	first := lexer.Next()
	hasPrefixLength := r.dialect == model.MySQL && strings.Trim(text[first.End():], "( 0123456789)") == "" && !strings.HasPrefix(n.text(), "(")
	if lexer.Next().Kind == sqlscript.End || hasPrefixLength {
		return sqlscript.Unquote(first.Text, r.dialect)
	}
	return text
}

func (r *reader) key(n node, label string, column *model.Column) {
	columns, indexName := r.keys(n, column).Columns, r.identifier(n.child("index.name"))
	isPrimary := n.name() == "primary_key"
	switch {
	case indexName != "" && r.dialect == model.Postgres:
		r.add(n, catalog.PromoteIndex{Table: r.table, Index: indexName, Name: label, IsPrimary: isPrimary})
	case columns == nil:
	case isPrimary:
		key := model.PrimaryKey{Name: label, Columns: columns}
		if clustering := n.child("index.clustering"); clustering != nil {
			key.IsClustered = new(r.keywords(clustering) == "CLUSTERED")
		}
		r.add(n, catalog.AddPrimaryKey{Table: r.table, Key: key})
	case r.dialect == model.MySQL && strings.Contains(strings.Join(columns, ""), "("):
		r.add(n, catalog.CreateIndex{Table: r.table, Index: model.Index{Name: cmp.Or(indexName, label), Columns: columns, IsUnique: true}})
	default:
		r.add(n, catalog.AddConstraint{Table: r.table, Constraint: model.Constraint{Name: cmp.Or(indexName, label), Type: model.Unique, Columns: columns}})
	}
}

func (r *reader) foreignKey(n, references node, label string, columns []string) {
	target := references.child("references.table")
	if target == nil || columns == nil {
		return
	}
	r.add(n, catalog.AddForeignKey{Table: r.table, Key: catalog.ForeignKey{
		Name: label, IndexName: r.identifier(n.child("index.name")), Columns: columns,
		References: r.otherName(target), ReferencedColumns: r.identifiers(references.all("references.column")),
		OnDelete: r.action(references.child("references.on_delete")), OnUpdate: r.action(references.child("references.on_update")),
	}})
}

func (r *reader) action(n node) model.Action {
	action, _, _ := strings.Cut(r.keywords(n), "(") // PostgreSQL's SET NULL (columns)
	return model.Action(strings.TrimSpace(action))
}

func (r *reader) index(n node, column *model.Column) {
	index := r.keys(n, column)
	index.Name = r.otherName(n.child("index.name")).Name
	index.IsUnique = n.has("index.unique")
	index.IsClustered = r.keywords(n.child("index.clustering")) == "CLUSTERED"
	index.Includes = r.identifiers(n.all("index.include"))
	index.Filter = r.expression(n.child("index.filter"))
	if method := strings.ToLower(r.identifier(n.child("index.method"))); method != "btree" {
		index.Method = method
	}
	if index.Method == "columnstore" && index.IsClustered {
		index.Columns = nil
	}
	r.add(n, catalog.CreateIndex{Table: r.table, Index: index, IfNotExists: n.has("if_not_exists")})
}

// dropIndexes reads "name ON table", SQL Server's older "table.name", and a name that is unique in its schema.
func (r *reader) dropIndexes(n node) {
	var drops []catalog.DropIndex
	for part := range n.children() {
		switch part.name() {
		case "index.name":
			parts := sqlscript.NameParts(part.text(), r.dialect)
			drop := catalog.DropIndex{Name: parts[len(parts)-1], Table: catalog.Name{Schema: r.otherName(part).Schema}}
			if r.dialect == model.SQLServer {
				drop.Table, _ = splitName(parts[:len(parts)-1], r.dialect)
			}
			drops = append(drops, drop)
		case "table.name":
			if len(drops) > 0 {
				drops[len(drops)-1].Table = r.objectName(part)
			}
		}
	}
	for _, drop := range drops {
		r.add(n, drop)
	}
}

// fullText marks a table, since SQL Server's one full-text index has no name and is not among the table's indexes.
func (r *reader) fullText(n node) {
	if !r.setTable(n) {
		return
	}
	isDrop := n.name() == "full_text.drop"
	r.ifExists = isDrop
	r.add(n, catalog.AlterTable{Table: r.table, Change: func(e *model.Entity) {
		if e.Traits = slices.DeleteFunc(e.Traits, func(trait model.Trait) bool { return trait == model.TraitFullText }); !isDrop {
			e.Traits = append(e.Traits, model.TraitFullText)
		}
	}})
}
