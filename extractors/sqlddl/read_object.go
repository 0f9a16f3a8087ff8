package sqlddl

import (
	"cmp"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/sqlscript"
	"erkb/model"
)

// object reads a statement on anything but a table or an index.
func (r *reader) object(n node, name catalog.Name) {
	if r.dialect == model.SQLServer && strings.HasPrefix(name.Name, "#") && n.name() != "drop" || n.has("table.temporary") {
		return
	}
	r.ifExists, r.ifNotExists = n.has("if_exists"), n.has("if_not_exists")
	define := func(operation catalog.Operation) { r.changes = append(r.changes, change{r.whole(), operation}) }
	switch n.name() {
	case "view":
		define(catalog.CreateView{
			View: name, Columns: r.identifiers(n.all("column.name")), Definition: r.text(), Traits: r.traits(n), Replace: n.has("replace"),
		})
	case "routine", "trigger":
		define(catalog.CreateRoutine{Routine: r.routine(n, name), Replace: n.has("replace")})
	case "schema":
		define(catalog.CreateSchema{Name: name.Name})
	case "type":
		define(catalog.CreateType{Type: r.userType(n, name)})
	case "synonym":
		define(catalog.CreateSynonym{Synonym: name, Target: strings.Join(sqlscript.NameParts(n.child("value").text(), r.dialect), ".")})
	case "enum":
		enum := catalog.CreateEnum{Enum: name}
		for _, value := range n.all("value") {
			enum.Values = append(enum.Values, r.literal(value))
		}
		define(enum)
	case "sequence":
		sequence := model.Sequence{Object: model.Object{Schema: name.Schema, Name: name.Name}}
		r.sequenceOptions(n, &sequence)
		define(catalog.CreateSequence{Sequence: sequence})
	case "sequence.alter":
		r.ifExists = true // it may be one that the engine made for a serial column
		define(catalog.AlterSequence{Sequence: name, Change: func(sequence *model.Sequence) { r.sequenceOptions(n, sequence) }})
		r.alterObject(n, "SEQUENCE", name)
	case "object.alter":
		r.alterObject(n, r.keywords(n.child("object.kind")), name)
	case "drop":
		r.drop(n)
	case "comment":
		r.comment(n, name)
	}
}

// text is the whole statement, for those who read bodies.
func (r *reader) text() *model.Script {
	return &model.Script{Text: r.statement(), Dialect: r.dialect, Location: r.whole()}
}

func (r *reader) routine(n node, name catalog.Name) model.Routine {
	routine := model.Routine{Object: model.Object{Schema: name.Schema, Name: name.Name}, Kind: model.Procedure, Definition: r.text()}
	if n.name() == "trigger" {
		routine.Kind = model.Trigger
	} else if r.keywords(n.child("object.kind")) == "FUNCTION" {
		routine.Kind = model.Function
	}
	if table := n.child("table.name"); table != nil {
		on := r.otherName(table)
		routine.Table = &model.Reference{Schema: on.Schema, Entity: on.Name}
	}
	for _, part := range n.all("parameter") {
		routine.Parameters = append(routine.Parameters, r.parameter(part))
	}
	if returns := n.child("routine.returns"); returns.has("column.type") {
		routine.Returns = r.typeText(returns.text())
	} else if returns != nil {
		routine.Returns, routine.Columns = "TABLE", r.columns(returns)
	}
	return routine
}

func (r *reader) parameter(n node) *model.Parameter {
	if r.dialect != model.SQLServer {
		return &model.Parameter{
			Name: r.identifier(n.child("parameter.name")), Type: r.typeText(n.find("column.type").text()),
			Default: r.expression(n.find("expression")), IsOutput: n.has("parameter.output"),
		}
	}
	// @name [AS] type [NULL | NOT NULL] [= default] [OUTPUT] [READONLY]
	lexer := sqlscript.NewLexer(n.text(), r.dialect)
	parameter := &model.Parameter{Name: lexer.Next().Text}
	lexer.Accept("as")
	upTo := func(words ...string) string {
		start := lexer.Offset
		lexer.Offset = endBefore(&lexer, func(token, _ sqlscript.Token) bool { return token.Is(words...) })
		return strings.TrimSpace(lexer.Text[start:lexer.Offset])
	}
	parameter.Type = r.typeText(upTo("=", "out", "output", "readonly", "not", "null"))
	if upTo("=", "out", "output", "readonly"); lexer.Accept("=") {
		parameter.Default = sqlscript.Compact(upTo("out", "output", "readonly"), r.dialect)
	}
	parameter.IsOutput, parameter.IsReadOnly = lexer.Accept("out", "output"), lexer.Accept("readonly")
	return parameter
}

func (r *reader) userType(n node, name catalog.Name) model.UserType {
	var alias model.Column
	userType := model.UserType{Object: model.Object{Schema: name.Schema, Name: name.Name}, Columns: r.columns(n)}
	for part := range n.children() {
		if r.attribute(part, "", &alias); part.name() == "check" && userType.Columns == nil {
			userType.Checks = append(userType.Checks, r.expression(part.child("expression")))
		}
	}
	userType.BaseType, userType.Nullable = alias.Type, alias.Nullable
	return userType
}

func (r *reader) sequenceOptions(n node, sequence *model.Sequence) {
	sequence.Type = cmp.Or(r.typeText(n.child("column.type").text()), sequence.Type)
	sequence.Start = cmp.Or(number(n.child("sequence.start")), sequence.Start)
	sequence.Increment = cmp.Or(number(n.child("sequence.increment")), sequence.Increment)
	sequence.Min = cmp.Or(number(n.child("sequence.min")), sequence.Min)
	sequence.Max = cmp.Or(number(n.child("sequence.max")), sequence.Max)
	if cycle := n.child("sequence.cycle"); cycle != nil {
		sequence.Cycles = r.keywords(cycle) == "CYCLE"
	}
}

// namespaceOf maps the keywords that name a kind of object to where the catalog keeps it.
func namespaceOf(kind string) (namespace catalog.ObjectKind, isKept bool) {
	switch kind[strings.LastIndexByte(kind, ' ')+1:] {
	case "TABLE", "TABLES", "VIEW":
		return catalog.TableObject, true
	case "TYPE", "DOMAIN":
		return catalog.TypeObject, true
	case "PROCEDURE", "PROC", "FUNCTION", "ROUTINE", "TRIGGER":
		return catalog.RoutineObject, true
	case "SEQUENCE":
		return catalog.SequenceObject, true
	case "SYNONYM":
		return catalog.SynonymObject, true
	}
	return catalog.AnyObject, kind == "" || kind == "OBJECT"
}

func (r *reader) alterObject(n node, kind string, name catalog.Name) {
	to := catalog.Name{Schema: r.identifier(n.child("new_schema")), Name: r.identifier(n.child("rename").child("new_name"))}
	namespace, isKept := namespaceOf(kind)
	add, rename := n.child("enum.add"), n.child("enum.rename")
	switch {
	case add != nil:
		r.add(n, catalog.AddEnumValue{
			Enum: name, Value: r.literal(add.child("value")), Before: r.literal(add.child("enum.before")), After: r.literal(add.child("enum.after")),
		})
	case rename != nil:
		r.add(n, catalog.RenameEnumValue{Enum: name, Value: r.literal(rename.child("value")), To: r.literal(rename.child("new_name"))})
	case to == catalog.Name{} && changesType(kind, r.statement()[n.child("object.name")[0].End:]):
		r.warn(model.ReadUnsupported, r.whole(), "this change is left out, so the type %s stays as it was created", name)
	case to == catalog.Name{}:
	case kind == "SCHEMA":
		r.add(n, catalog.RenameSchema{Name: name.Name, To: to.Name})
	case kind == "INDEX":
		r.add(n, catalog.RenameIndex{Table: catalog.Name{Schema: name.Schema}, Name: name.Name, To: to.Name})
	case isKept:
		r.add(n, catalog.Rename{Kind: namespace, Name: name, To: to, Overload: r.overload(n, n.child("object.name"))})
	}
}

// changesType reports whether an ALTER changes a composite type's attributes, or a domain's conditions.
func changesType(kind, action string) bool {
	lexer := sqlscript.NewLexer(action, model.Postgres)
	lexer.Next()
	return kind == "TYPE" && lexer.Accept("attribute") || kind == "DOMAIN" && lexer.Accept("constraint", "check", "not")
}

func (r *reader) drop(n node) {
	kind := r.keywords(n.child("object.kind"))
	namespace, isKept := namespaceOf(kind)
	cascades := r.dialect == model.Postgres && strings.HasSuffix(r.keywords(n), " CASCADE")
	for _, part := range n.all("object.name") {
		name := r.objectName(part)
		switch {
		case r.dialect == model.SQLServer && strings.HasPrefix(name.Name, "#"):
		case kind == "TEMPORARY TABLE":
			r.droppedTemporaries = append(r.droppedTemporaries, strings.ToLower(name.Name))
		case kind == "SCHEMA" && !cascades:
			// The engine refuses unless the schema is empty.
		case kind == "SCHEMA":
			r.add(n, catalog.DropSchema{Name: name.Name})
		case isKept && kind != "":
			r.add(n, catalog.Drop{
				Kind: namespace, Name: name, IsView: strings.HasSuffix(kind, "VIEW"), Cascade: cascades, Overload: r.overload(n, part),
			})
		}
	}
}

// overload reads the table of a trigger, or the list that follows a function's name.
func (r *reader) overload(statement, name node) catalog.Overload {
	which := catalog.Overload{On: r.otherName(statement.child("table.name"))}
	if lexer := sqlscript.NewLexer(r.statement()[name[0].End:], r.dialect); lexer.Accept("(") {
		start := lexer.Offset
		lexer.SkipGroup()
		list := strings.TrimSpace(strings.TrimSuffix(lexer.Text[start:lexer.Offset], ")"))
		which.Arguments = append([]string{}, sqlscript.SplitList(list, r.dialect)...)
	}
	return which
}

func (r *reader) comment(n node, name catalog.Name) {
	describe := catalog.Describe{Kind: catalog.TableObject, Name: name}
	for _, piece := range n.all("description.text") {
		describe.Text += r.literal(piece)
	}
	switch kind := r.keywords(n.child("object.kind")); kind {
	case "COLUMN":
		parts := sqlscript.NameParts(n.child("object.name").text(), r.dialect)
		describe.Name, r.database = splitName(parts[:len(parts)-1], r.dialect)
		describe.Column = name.Name
	case "CONSTRAINT":
		describe.Name, describe.Constraint, r.ifExists = r.otherName(n.child("table.name")), name.Name, true
	default:
		describe.Kind, _ = namespaceOf(kind)
		describe.Overload = r.overload(n, n.child("object.name"))
	}
	r.add(n, describe)
}
