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
		for _, view := range c.takeReaders(name) {
			if !view.dropped {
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

// takeReaders returns and forgets the views that read a name. A view's text is scanned when it is first asked for.
func (c *Catalog) takeReaders(name string) []*table {
	for _, view := range c.unscanned {
		for _, source := range c.sourcesOf(view.Definition) {
			c.readers[source] = append(c.readers[source], view)
		}
	}
	c.unscanned = nil
	defer delete(c.readers, c.fold(name))
	return c.readers[c.fold(name)]
}

// sourcesOf lists the names that follow FROM or JOIN, folded and without their schemas.
func (c *Catalog) sourcesOf(definition *model.Script) (names []string) {
	if definition == nil {
		return nil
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
		names = append(names, c.fold(sqlscript.Unquote(source.Text, c.Dialect)))
	}
	return names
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
