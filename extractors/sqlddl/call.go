package sqlddl

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/sqleval"
	"erkb/extractors/sqlscript"
	"erkb/model"
)

// call is a call of a procedure that changes the schema. Its arguments may be variables, so it becomes an
// operation only during the replay.
type call struct {
	// capture says which procedure it is.
	capture string
	// properties are the names of the extended properties that are descriptions.
	properties []string
	// arguments holds the text of each parameter's value, in the order of parametersOf.
	arguments []string
}

func parametersOf(capture string) []string {
	switch capture {
	case "description.set":
		return []string{"@name", "@value", "@level0type", "@level0name", "@level1type", "@level1name", "@level2type", "@level2name"}
	case "description.drop":
		return []string{"@name", "@level0type", "@level0name", "@level1type", "@level1name", "@level2type", "@level2name"}
	case "call.rename":
		return []string{"@objname", "@newname", "@objtype"}
	case "call.add_type":
		return []string{"@typename", "@phystype", "@nulltype"}
	}
	return []string{"description.schema", "description.table", "description.column", "description.text"}
}

func readCall(n node) *call {
	parameters := parametersOf(n.name())
	c := &call{capture: n.name(), properties: strings.Fields(n[0].match.Property("property")), arguments: make([]string, len(parameters))}
	if c.capture == "description" {
		for i, capture := range parameters {
			_, c.arguments[i] = splitArgument(n.find(capture).text())
		}
		return c
	}
	for position, argument := range n.all("argument") {
		label, value := splitArgument(argument.text())
		if label != "" {
			position = slices.IndexFunc(parameters, func(name string) bool { return strings.EqualFold(name, label) })
		}
		if position >= 0 && position < len(parameters) {
			c.arguments[position] = value
		}
	}
	return c
}

func splitArgument(argument string) (label, value string) {
	lexer := sqlscript.NewLexer(argument, model.SQLServer)
	if first := lexer.Next(); first.Kind == sqlscript.Variable && lexer.Accept("=") {
		return first.Text, argument[lexer.Peek().Start:]
	}
	return "", argument
}

// operation gives what a call does, which may be nothing. It fails if an argument is known only at run time.
func (c *call) operation(scope *sqleval.Scope) (operation catalog.Operation, isKnown bool) {
	values := make([]string, len(c.arguments))
	for i, argument := range c.arguments {
		if values[i], isKnown = argumentValue(argument, scope); !isKnown {
			return nil, false
		}
		if i == 0 && strings.HasPrefix(c.capture, "description.") && !model.ContainsName(c.properties, values[0]) {
			return nil, true
		}
	}
	switch c.capture {
	case "description.set":
		return describeProperty(values[1], values[2:]), true
	case "description.drop":
		return describeProperty("", values[1:]), true
	case "call.rename":
		return rename(scope.Catalog, sqlscript.NameParts(values[0], model.SQLServer), values[1], strings.ToUpper(values[2])), true
	case "call.add_type":
		nullable := !model.ContainsName([]string{"not null", "nonull"}, values[2])
		return catalog.CreateType{Type: model.UserType{Object: model.Object{Name: values[0]}, BaseType: values[1], Nullable: &nullable}}, true
	}
	table, _ := splitName(sqlscript.NameParts(values[1], model.SQLServer), model.SQLServer)
	table.Schema = cmp.Or(table.Schema, values[0])
	return catalog.Describe{Name: table, Column: values[2], Text: values[3]}, true
}

// argumentValue knows that a procedure takes a bare or bracketed name as a string.
func argumentValue(argument string, scope *sqleval.Scope) (value string, isKnown bool) {
	switch {
	case strings.HasPrefix(argument, "@"):
		return scope.Variable(argument).Text()
	case strings.HasSuffix(argument, "'"):
		return sqlscript.StringValue(argument, model.SQLServer), true
	case strings.EqualFold(argument, "null") || strings.EqualFold(argument, "default"):
		return "", true
	}
	return sqlscript.Unquote(argument, model.SQLServer), true
}

// describeProperty takes the type and the name of each of an extended property's three levels.
func describeProperty(text string, levels []string) catalog.Operation {
	namespace, isKept := namespaceOf(strings.ToUpper(levels[2]))
	describe := catalog.Describe{Kind: namespace, Name: catalog.Name{Schema: levels[1], Name: levels[3]}, Text: text}
	switch strings.ToUpper(levels[4]) {
	case "":
	case "COLUMN":
		describe.Column = levels[5]
	case "CONSTRAINT":
		describe.Constraint = levels[5]
	case "TRIGGER":
		describe.Kind, describe.Name.Name = catalog.RoutineObject, levels[5]
	default:
		return nil
	}
	if !isKept || levels[2] == "" || levels[1] == "" {
		return nil
	}
	return describe
}

// rename is sp_rename, which without a kind tries an object, a column and an index in turn.
func rename(c *catalog.Catalog, parts []string, to, kind string) catalog.Operation {
	object, _ := splitName(parts, model.SQLServer)
	table, _ := splitName(parts[:len(parts)-1], model.SQLServer)
	if (kind == "" || kind == "OBJECT") && c.Entity(table) != nil && c.Object(catalog.AnyObject, object) == nil {
		if kind = "INDEX"; c.Column(table, object.Name) != nil {
			kind = "COLUMN"
		} else if slices.ContainsFunc(c.Members(table), func(m catalog.Member) bool {
			return m.Kind != catalog.IndexMember && strings.EqualFold(m.Name, object.Name)
		}) {
			return catalog.RenameConstraint{Table: table, Name: object.Name, To: to}
		}
	}
	switch kind {
	case "COLUMN":
		return catalog.RenameColumn{Table: table, Column: object.Name, To: to}
	case "INDEX":
		return catalog.RenameIndex{Table: table, Name: object.Name, To: to}
	case "USERDATATYPE":
		return catalog.Rename{Kind: catalog.TypeObject, Name: object, To: catalog.Name{Name: to}}
	case "", "OBJECT":
		return catalog.Rename{Name: object, To: catalog.Name{Name: to}}
	}
	return nil
}
