package catalog

import (
	"slices"
	"strings"

	"erkb/extractors/sqlscript"
	"erkb/model"
)

// cascade drops what depended on an object that has just been dropped.
func (c *Catalog) cascade(kind ObjectKind, name string, at model.Location) {
	if kind == TableObject {
		c.views = slices.DeleteFunc(c.views, func(view *table) bool { return view.dropped })
		for _, view := range slices.Clone(c.views) {
			if !view.dropped && c.reads(view.Definition, name) {
				_ = Drop{Kind: TableObject, Name: view.name(), Cascade: true}.apply(c, at)
			}
		}
	}
	if kind != TypeObject || len(c.typed[strings.ToLower(name)]) == 0 {
		return
	}
	for _, t := range c.tables.all() {
		for _, column := range slices.Clone(t.Columns) {
			if strings.EqualFold(typeName(column.Type).Name, name) {
				_ = DropColumn{t.name(), column.Name}.apply(c, at)
			}
		}
	}
}

// reads reports whether a view names a table after FROM or JOIN, in any schema.
func (c *Catalog) reads(definition *model.Script, name string) bool {
	if definition == nil || name == "" {
		return false
	}
	lexer := sqlscript.NewLexer(definition.Text, c.Dialect)
	for token := lexer.Next(); token.Kind != sqlscript.End; token = lexer.Next() {
		if !token.Is("from", "join") {
			continue
		}
		for lexer.Accept("(") {
		}
		source := lexer.Next()
		for lexer.Accept(".") {
			source = lexer.Next()
		}
		if c.same(sqlscript.Unquote(source.Text, c.Dialect), name) {
			return true
		}
	}
	return false
}

// Redefines returns a *DuplicateError if an operation would take the place of an index, key, constraint, type,
// sequence or synonym, which a replay allows and a project does not.
func (c *Catalog) Redefines(operation Operation) error {
	switch op := operation.(type) {
	case CreateIndex:
		return c.redefinesMember(op.Table, op.Index.Name, "index", IndexMember)
	case AddConstraint:
		return c.redefinesMember(op.Table, op.Constraint.Name, "constraint", CheckMember, UniqueMember)
	case AddForeignKey:
		return c.redefinesMember(op.Table, op.Key.Name, "foreign key", ForeignKeyMember)
	case AddPrimaryKey:
		if t := c.tables.find(c, op.Table); t != nil && t.PrimaryKey != nil {
			return &DuplicateError{Object: t.name(), Kind: "the primary key of", First: t.Origin().Location}
		}
	case CreateType:
		return c.redefinesObject(TypeObject, nameOf(&op.Type.Object))
	case CreateSequence:
		return c.redefinesObject(SequenceObject, nameOf(&op.Sequence.Object))
	case CreateSynonym:
		return c.redefinesObject(SynonymObject, op.Synonym)
	}
	return nil
}

func (c *Catalog) redefinesObject(kind ObjectKind, name Name) error {
	if first := c.Object(kind, name); first != nil {
		return &DuplicateError{Object: nameOf(first), Kind: string(kind), First: first.Origin().Location}
	}
	return nil
}

func (c *Catalog) redefinesMember(tableName Name, name, what string, kinds ...MemberKind) error {
	t := c.tables.find(c, tableName)
	member, found := c.member(t, name, kinds...)
	if !found {
		return nil
	}
	duplicate := &DuplicateError{Object: t.name(), Kind: what, Part: member.Name}
	switch first := member.target.(type) {
	case *model.Index:
		duplicate.First = first.Location
	case *model.Constraint:
		duplicate.First = first.Location
	case *foreignKey:
		duplicate.First = first.Location
	}
	return duplicate
}
