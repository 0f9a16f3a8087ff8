package jsonschema

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"erkb/extractors/shape"
	"erkb/model"
)

// parts returns a schema and all that it takes in through "$ref" and "allOf", those first.
func (d *documents) parts(schema node, seen map[*yaml.Node]bool) []node {
	if !schema.exists() || seen[schema.Node] || len(seen) > maxParts {
		return nil
	}
	seen[schema.Node] = true
	var parts []node
	if reference := schema.get("$ref"); reference.text() != "" {
		parts = d.parts(d.target(reference), seen)
	}
	for _, part := range schema.get("allOf").items() {
		parts = append(parts, d.parts(part, seen)...)
	}
	return append(parts, schema)
}

const maxParts = 1000

func (d *documents) fill(schema node) {
	made := d.shapes[schema.Node]
	required, readOnly := map[string]node{}, map[*shape.Field]bool{}
	var fields []*shape.Field
	for _, part := range d.parts(schema, map[*yaml.Node]bool{}) {
		for _, name := range part.get("required").items() {
			required[name.text()] = name
		}
		for name, property := range part.get("properties").entries() {
			field := &shape.Field{Name: name.Value, Location: name.at(), Nullable: new(false)}
			d.describe(field, property, made.Name+shape.Pascal(name.Value), 0)
			fields, readOnly[field] = append(fields, field), slices.ContainsFunc(d.parts(property, map[*yaml.Node]bool{}), isReadOnly)
		}
		made.Rules = append(made.Rules, dependentRules(part)...)
	}
	made.Put(fields...)
	for _, field := range made.Fields {
		// What only the server writes is always there, but is demanded of no one.
		if demand := required[field.Name]; !demand.exists() {
			field.SetOptional(true)
		} else if !readOnly[field] {
			field.Demand(model.RuleRequired, "", demand.at())
		}
	}
}

func isReadOnly(schema node) bool { return schema.get("readOnly").isTrue() }

// dependentRules reads the fields that are required only when another is present, or has a value.
func dependentRules(schema node) []model.ValidationRule {
	var rules []model.ValidationRule
	add := func(required node, condition string) {
		for _, name := range required.items() {
			rules = append(rules, model.ValidationRule{Field: name.text(), Kind: model.RuleRequired, Condition: condition, Location: name.at()})
		}
	}
	for _, keyword := range []string{"dependentRequired", "dependencies"} {
		for name, required := range schema.get(keyword).entries() {
			add(required, name.Value+" is present")
		}
	}
	var tests []string
	for name, test := range schema.get("if").get("properties").entries() {
		if values := append(test.get("const").texts(), test.get("enum").texts()...); len(values) > 0 {
			tests = append(tests, name.Value+" is "+strings.Join(values, " or "))
		}
	}
	if condition := strings.Join(tests, " and "); condition != "" {
		add(schema.get("then").get("required"), condition)
		add(schema.get("else").get("required"), "not ("+condition+")")
	}
	return rules
}

// describe reads a schema into a field. An object with no name of its own takes the one given.
func (d *documents) describe(field *shape.Field, schema node, name string, depth int) {
	const deepest = 8
	if depth == 0 {
		d.partsRead = 0
	}
	if depth > deepest || d.partsRead > maxParts {
		return
	}
	parts := d.parts(schema, map[*yaml.Node]bool{})
	if d.partsRead += len(parts); d.partsRead > maxParts {
		d.Warn(model.ReadLimit, schema.at(), "this schema is made of more than the limit of %d others; the rest were left out", maxParts)
	}
	for _, part := range parts {
		if part.get("properties").exists() || field.Target != nil && len(part.get("allOf").items()) > 1 {
			field.Target = &shape.Shape{}
		}
	}
	if field.Target != nil {
		field.Target = d.object(parts, name)
		field.Type = field.Target.Name
	}
	for _, part := range parts {
		if description := part.get("description").text(); description != "" && (part == schema || field.Target == nil) {
			field.Description = strings.Join(strings.Fields(description), " ")
		}
		if part.get("nullable").isTrue() || part.get("x-nullable").isTrue() || slices.Contains(part.get("type").texts(), "null") {
			field.Nullable = new(true)
		}
		if field.Target == nil || field.IsList {
			d.describeValue(field, part, name, depth)
		}
	}
}

// object returns the shape of the outermost part that is more than a reference to one other.
func (d *documents) object(parts []node, name string) *shape.Shape {
	schema := parts[0]
	for _, part := range parts {
		adds := part.get("properties").exists() || part.get("required").exists()
		if bases := part.get("allOf").items(); adds || len(bases) > 0 && d.names[part.Node] != "" ||
			len(bases) > 1 && (bases[1].get("$ref").exists() || bases[1].get("properties").exists()) {
			schema = part
		}
	}
	if d.shapes[schema.Node] == nil {
		made := &shape.Shape{Name: cmp.Or(d.names[schema.Node], name), Location: schema.at()}
		made.Description, made.EndLine = strings.Join(strings.Fields(schema.get("description").text()), " "), schema.lastLine()
		d.shapes[schema.Node], d.unfilled = d.Add(made), append(d.unfilled, schema)
	}
	return d.shapes[schema.Node]
}

func (d *documents) describeValue(field *shape.Field, schema node, name string, depth int) {
	if types := slices.DeleteFunc(schema.get("type").texts(), func(word string) bool { return word == "null" }); len(types) > 0 {
		field.Type, field.Portable = strings.Join(types, " | "), shape.Portable(strings.Join(types, " "))
	}
	if format := schema.get("format"); format.text() != "" {
		if field.Portable == model.TypeString && shape.Portable(format.Value) != "" {
			field.Portable = shape.Portable(format.Value)
		}
		if kind := shape.FormatRule(format.Value); kind != "" {
			field.Demand(kind, "", format.at())
		}
	}
	if value := schema.get("default"); value.exists() && value.Tag == "!!str" && value.Kind == yaml.ScalarNode {
		field.Default = shape.Quote(value.Value)
	} else if value.text() != "" {
		field.Default = value.Value
	}
	addBounds(field, schema)
	d.describeChoice(field, schema, name, depth)
	if items := schema.get("items"); items.exists() {
		item := &shape.Field{}
		d.describe(item, items, cmp.Or(d.names[schema.Node], name)+"Item", depth+1)
		field.Type, field.IsList, field.Target, field.Enum = cmp.Or(item.Type, "any")+"[]", true, item.Target, item.Enum
	}
	field.IsList = field.IsList || field.Type == "array"
}

// describeChoice reads "enum", and a "oneOf" or "anyOf" of constants or of one schema and null.
func (d *documents) describeChoice(field *shape.Field, schema node, name string, depth int) {
	listed := schema.get("enum")
	values := listed.texts()
	var others []node
	for _, choice := range slices.Concat(schema.get("oneOf").items(), schema.get("anyOf").items()) {
		switch {
		case choice.get("type").text() == "null" || choice.get("type").isNull():
			field.Nullable = new(true)
		case choice.get("const").text() != "":
			values, listed = append(values, choice.get("const").text()), choice
		default:
			others = append(others, choice)
		}
	}
	switch {
	case len(others) == 1 && len(values) == 0:
		d.describe(field, others[0], name, depth+1)
	case len(others) == 0 && len(values) > 0:
		if d.enums[schema.Node] == nil {
			d.enums[schema.Node] = &shape.Enum{Name: d.names[schema.Node], Description: schema.get("description").text(), Location: schema.at(), Values: values}
		}
		field.Enum = d.enums[schema.Node]
		field.Type = cmp.Or(field.Enum.Name, field.Type)
		field.Demand(model.RuleOneOf, shape.List(values), listed.at())
		if slices.ContainsFunc(listed.items(), node.isNull) {
			field.Nullable = new(true)
		}
	}
}

func addBounds(field *shape.Field, schema node) {
	for key, value := range schema.entries() {
		kind, text := keywordRule(key.Value, schema), value.text()
		if key.Value == "multipleOf" {
			text = "multiple of " + text
		}
		if kind != "" && text != "" && !strings.EqualFold(text, "true") && !strings.EqualFold(text, "false") {
			field.Demand(kind, text, key.at())
		}
	}
}

// keywordRule knows that in draft 4 and OpenAPI 3.0 "exclusiveMinimum" is a flag beside "minimum".
func keywordRule(keyword string, schema node) model.ValidationKind {
	switch {
	case keyword == "exclusiveMinimum", keyword == "minimum" && schema.get("exclusiveMinimum").isTrue():
		return shape.Above
	case keyword == "exclusiveMaximum", keyword == "maximum" && schema.get("exclusiveMaximum").isTrue():
		return shape.Below
	}
	switch keyword {
	case "minLength", "minItems":
		return model.RuleMinLength
	case "maxLength", "maxItems":
		return model.RuleMaxLength
	case "minimum":
		return model.RuleMin
	case "maximum":
		return model.RuleMax
	case "pattern":
		return model.RulePattern
	case "const":
		return model.RuleOneOf
	case "multipleOf":
		return model.RuleCustom
	}
	return ""
}
