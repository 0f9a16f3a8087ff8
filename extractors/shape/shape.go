// Package shape holds the types that a repository declares without a database, in the one form that every
// reader of them yields, and turns them into a source.
package shape

import (
	"slices"
	"strings"

	"erkb/model"
)

// Set is what one reader found in a repository.
type Set struct {
	Kind        model.SourceKind
	Confidence  model.Confidence
	Shapes      []*Shape
	Enums       []*Enum
	Diagnostics []model.Diagnostic
}

// Shape is a named list of fields.
type Shape struct {
	Name, Description string
	// Namespace tells apart shapes of one name. It defaults to the file's path.
	Namespace string
	model.Location
	Fields []*Field
	// Rules are those that bear on the whole shape. Their Field may still name one.
	Rules []model.ValidationRule
	// Class names the type that is declared at the location, if one is. It may have rules and methods of its own.
	Class string
	// Incomplete is set where some fields could not be worked out.
	Incomplete bool
}

// Field is one field of a shape.
type Field struct {
	Name, Description string
	model.Location
	// Type is as the source writes it.
	Type     string
	Portable model.PortableType
	Nullable *bool
	// Default is an SQL literal, as in the rest of the model.
	Default string
	IsList  bool
	// Target is the shape, and Enum the enum, that the field or each of its items is.
	Target *Shape
	Enum   *Enum
	Rules  []model.ValidationRule
}

// Enum is a set of values. One without a name is named after the first field that has it.
type Enum struct {
	Name, Description string
	model.Location
	Values  []string
	Numbers []int64
}

// Add adds a shape to the set, and returns it.
func (s *Set) Add(added *Shape) *Shape {
	s.Shapes = append(s.Shapes, added)
	return added
}

// Warn reports what could not be read.
func (s *Set) Warn(rule string, at model.Location, format string, args ...any) {
	s.Diagnostics = append(s.Diagnostics, model.Warn(rule, at, format, args...))
}

// Put adds fields, each in place of any of its name.
func (s *Shape) Put(fields ...*Field) {
	positions := make(map[string]int, len(s.Fields)+len(fields))
	all := slices.Concat(s.Fields, fields)
	s.Fields = all[:0]
	for _, field := range all {
		if at, isKnown := positions[field.Name]; isKnown {
			s.Fields[at] = field
		} else {
			positions[field.Name], s.Fields = len(s.Fields), append(s.Fields, field)
		}
	}
}

// Clone copies a field, so that a shape which takes it from another can change it.
func (f *Field) Clone() *Field {
	clone := *f
	clone.Rules = slices.Clone(f.Rules)
	return &clone
}

// SetOptional makes a field nullable and drops its "required" rule, or makes it not nullable.
func (f *Field) SetOptional(isOptional bool) {
	if f.Nullable = &isOptional; isOptional {
		f.Drop(model.RuleRequired)
	}
}

// Drop removes the field's rules of a kind.
func (f *Field) Drop(kind model.ValidationKind) {
	f.Rules = slices.DeleteFunc(slices.Clone(f.Rules), func(rule model.ValidationRule) bool { return rule.Kind == kind })
}

// Demand adds a rule to the field.
func (f *Field) Demand(kind model.ValidationKind, value string, at model.Location) {
	f.Rules = append(f.Rules, NewRule(kind, value, at))
}

// Above and Below are the kinds of an exclusive bound, which NewRule makes a min or a max.
const (
	Above model.ValidationKind = "above"
	Below model.ValidationKind = "below"
)

// NewRule makes a rule that is not yet tied to a field.
func NewRule(kind model.ValidationKind, value string, at model.Location) model.ValidationRule {
	rule := model.ValidationRule{Kind: kind, Value: value, Location: at}
	switch kind {
	case Above:
		rule.Kind, rule.Exclusive = model.RuleMin, true
	case Below:
		rule.Kind, rule.Exclusive = model.RuleMax, true
	}
	return rule
}

// List is the Value of a "oneOf" rule.
func List(values []string) string { return strings.Join(values, ", ") }

// Quote makes the SQL literal of a text.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// Portable gives the portable type of a word that names a scalar in a schema language, in any case, or "".
func Portable(word string) model.PortableType {
	switch strings.ToLower(strings.ReplaceAll(word, "-", "")) {
	case "string", "str", "char", "id", "email", "emailstr", "emailaddress", "url", "uri", "httpurl", "anyurl", "anyhttpurl", "slug", "secretstr", "constr":
		return model.TypeString
	case "text":
		return model.TypeText
	case "int", "integer", "long", "bigint", "biginteger", "smallinteger", "short", "int8", "int16", "int32", "int64", "uint", "uint8", "uint16",
		"uint32", "uint64", "sint32", "sint64", "fixed32", "fixed64", "sfixed32", "sfixed64", "conint", "positiveint", "nonnegativeint",
		"negativeint", "nonpositiveint", "strictint":
		return model.TypeInteger
	case "number", "float", "double", "decimal", "bigdecimal", "float32", "float64", "confloat", "condecimal", "positivefloat", "nonnegativefloat", "money":
		return model.TypeFloat
	case "bool", "boolean", "strictbool":
		return model.TypeBoolean
	case "datetime", "timestamp", "timestamptz", "instant", "datetimeiso", "iso8601datetime", "awaredatetime", "naivedatetime", "localdatetime":
		return model.TypeDateTime
	case "date", "localdate", "iso8601date", "pastdate", "futuredate":
		return model.TypeDate
	case "time", "timeofday", "localtime":
		return model.TypeTime
	case "uuid", "guid", "uuid1", "uuid3", "uuid4", "uuid5", "uuidv4", "uuidv7":
		return model.TypeUUID
	case "json", "jsonb", "jsonobject", "object", "dict", "map", "record", "struct", "mapping", "rawmessage":
		return model.TypeJSON
	case "bytes", "binary", "buffer", "uint8array", "arraybuffer", "blob", "upload", "file", "byte":
		return model.TypeBinary
	}
	return ""
}

// FormatRule gives the rule that a format such as "uri" stands for, or "".
func FormatRule(format string) model.ValidationKind {
	switch strings.ToLower(format) {
	case "email", "idn-email":
		return model.RuleEmail
	case "uri", "url", "iri":
		return model.RuleURL
	}
	return ""
}
