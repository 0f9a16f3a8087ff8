package bind

import (
	"cmp"
	"strings"

	"erkb/model"
	"erkb/model/statement"
)

func (b *binder) expressions(list []*statement.Expr, s *scope) {
	for _, e := range list {
		b.expression(e, s)
	}
}

func (b *binder) expression(e *statement.Expr, s *scope) value {
	switch e.Kind {
	case statement.Column:
		if found := b.column(&e.Name, s, model.Reads); found.column != nil || e.Name.IsQuoted || len(e.Name.Parts) > 1 || !isBuiltInValue(e.Name.Last(), b.dialect) {
			return found
		}
		return typed(builtInType(e.Name.Last(), b.dialect))
	case statement.Variable:
		if declared := b.variables[strings.ToLower(e.Name.Last())]; declared != nil {
			return typed(declared.Type)
		}
	case statement.Subquery:
		if result := b.query(e.Query, s, nil); len(result.columns) == 1 && !result.isOpen {
			return value{column: &result.columns[0]}
		}
	case statement.Equality, statement.Comparison:
		b.comparison(e, s)
	case statement.Function:
		if b.function(e, s); e.Arity == 0 && len(e.Name.Parts) == 1 {
			return typed(builtInType(e.Name.Last(), b.dialect))
		}
	case statement.Cast:
		b.expressions(e.Args, s)
		return typed(e.Text)
	default:
		b.expressions(e.Args, s)
	}
	return value{}
}

func typed(typeName string) value {
	if typeName == "" {
		return value{}
	}
	return value{column: &column{typeName: typeName}}
}

// comparison gives the first operand and the last.
func (b *binder) comparison(e *statement.Expr, s *scope) (left, right value) {
	left = b.expression(e.Args[0], s)
	for _, other := range e.Args[1:] {
		right = b.expression(other, s)
		b.checkTypes(operand{e.Args[0], left}, operand{other, right})
	}
	return left, right
}

func (b *binder) function(e *statement.Expr, s *scope) {
	if len(e.Args) == 1 && e.Args[0].Kind == statement.Subquery && strings.EqualFold(e.Name.Last(), "exists") {
		b.exists(e.Args[0].Query, s)
		return
	}
	if b.dialect == model.SQLServer && len(e.Name.Parts) == 1 {
		// A trigger's UPDATE(column) names a column of its table.
		if rows := s.commonTable("inserted"); rows != nil && strings.EqualFold(e.Name.Last(), "update") {
			s = &scope{bindings: []*binding{{name: "inserted", relation: rows}}}
		}
		b.expressions(e.Args, s)
		return
	}
	b.expressions(e.Args, s)
	found, missingFrom := b.resolve(e.Name)
	switch {
	case found != nil && found.routine != nil:
		b.record(found, "", model.Calls, e.Name.Span)
		b.checkArity(e, found)
	case b.dialect == model.SQLServer && !b.method(&e.Name, s) && missingFrom != nil && b.knowsSchema(missingFrom, e.Name):
		b.unknownRoutine(e.Name, missingFrom, model.Function)
	}
}

// exists binds a query whose select list is never read, so that its star uses no column.
func (b *binder) exists(q *statement.Query, s *scope) {
	if len(q.Terms) != 1 || len(q.Terms[0].Items) != 1 || q.Terms[0].Items[0].Value.Kind != statement.Star {
		b.query(q, s, nil)
		return
	}
	bare, term := *q, *q.Terms[0]
	term.Items, bare.Terms = nil, []*statement.Select{&term}
	b.query(&bare, s, nil)
}

// method reports whether a T-SQL function's name is that of a column and its method, and binds the column.
func (b *binder) method(name *statement.Name, s *scope) bool {
	if name.IsDynamic || name.IsLocal() || len(name.Parts) < 2 {
		return false
	}
	if !isXMLMethod(name.Last()) {
		isSchema := b.db == nil || b.knowsSchema(b.db, *name)
		return !isSchema && b.memberOfColumn(name, s)
	}
	owner := *name
	owner.Parts = name.Parts[:len(name.Parts)-1]
	b.column(&owner, s, model.Reads)
	return true
}

// tableFunction gives the columns of a function in a FROM clause.
func (b *binder) tableFunction(source *statement.Source, s *scope) *relation {
	name := source.Call.Name
	isScalar := true
	for _, argument := range source.Call.Args {
		isScalar = b.isPlainType(strings.TrimSuffix(b.expression(argument, s).typeText(), "[]")) && len(source.Call.Args) == 1
	}
	found, missingFrom := b.resolve(name)
	isBuiltIn := len(name.Parts) == 1 || b.dialect != model.SQLServer
	switch {
	case found != nil && found.routine != nil:
		if b.record(found, "", model.Calls, name.Span); found.isOverloaded {
			break
		}
		if b.checkArity(source.Call, found); b.dialect == model.SQLServer || len(found.routine.Columns) > 1 {
			return b.renamedResult(b.columnsOf(found), source)
		}
		if table := b.returnedTable(found.routine); table != nil {
			return b.renamedResult(b.columnsOf(table), source)
		}
	case found != nil || b.dialect == model.SQLServer && b.method(&name, s):
		return unknown
	case missingFrom != nil && !isBuiltIn && missingFrom.knowsRoutines:
		b.unknownTable(name, missingFrom)
	}
	columns := builtInTable(name.Last(), b.dialect)
	isUnnest := strings.EqualFold(name.Last(), "unnest") && isScalar && len(source.Call.Args) == 1
	if b.dialect == model.Postgres && (isUnnest || givesOneValue(name.Last())) {
		columns = named(cmp.Or(source.Alias.Last(), name.Last()))
	}
	switch {
	case len(source.Definitions) == 0:
		return columns
	case b.dialect == model.SQLServer || source.Definitions[0].Type != "":
		return defined(source.Definitions)
	}
	return b.renamedResult(columns, source)
}

// returnedTable is the table whose rows a PostgreSQL function gives, or nil.
func (b *binder) returnedTable(function *model.Routine) *object {
	words := strings.Fields(function.Returns)
	if len(words) != 2 || !strings.EqualFold(words[0], "setof") || b.isPlainType(words[1]) {
		return nil
	}
	name := statement.Name{Parts: strings.Split(strings.ReplaceAll(words[1], `"`, ""), ".")}
	if table, _ := b.resolve(name); table != nil && table.entity != nil && !b.script.Altered.Has(table.Name) {
		return table
	}
	return nil
}

// renamedResult applies the list after a function's alias, which outside T-SQL is read as definitions.
func (b *binder) renamedResult(columns *relation, source *statement.Source) *relation {
	if b.dialect == model.SQLServer {
		return columns
	}
	names := make([]statement.Name, len(source.Definitions))
	for i, definition := range source.Definitions {
		names[i].Parts = []string{definition.Name}
	}
	return columns.renamed(names)
}

func (v value) typeText() string {
	if v.column == nil {
		return ""
	}
	return v.typeName
}
