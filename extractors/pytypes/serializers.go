package pytypes

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/python"
	"erkb/extractors/shape"
	"erkb/extractors/source"
	"erkb/model"
)

// ReadSerializers reads the serializers of Django REST framework and the schemas of marshmallow.
func ReadSerializers(job *source.Job, kind model.SourceKind, files []string) *shape.Set {
	classes := shape.NewClasses(kind, model.Low, python.Program(job))
	classes.Describe = func(member *code.Member) *shape.Field { return serializerField(classes, member) }
	classes.Finish = addListedFields
	return classes.Read(files, func(class *code.Type) bool {
		return slices.ContainsFunc(append(classes.Ancestors(class), class), func(each *code.Type) bool {
			return slices.ContainsFunc(each.Bases, func(base *code.TypeRef) bool {
				name := classes.Lookup(each.File, base.FullName()).External
				return strings.HasPrefix(name, "rest_framework.") && strings.HasSuffix(name, "Serializer") ||
					strings.Contains(name, "marshmallow") && strings.HasSuffix(name, "Schema")
			})
		})
	})
}

func serializerField(classes *shape.Classes, member *code.Member) *shape.Field {
	call := member.Value.Get()
	if member.Kind != code.Field || !call.Is(code.Call) {
		return nil
	}
	isOptional := call.Get("allow_null", "allow_none").IsTrue() || call.Get("required").IsFalse() ||
		strings.Contains(classes.SymbolOf(call).External, "marshmallow") && !call.Get("required").IsTrue()
	field := &shape.Field{Nullable: &isOptional, Default: classes.Literal(call.Get("default", "load_default")), Description: call.Get("help_text").Str()}
	field.IsList = call.Get("many").IsTrue()
	if inner := call.Arg(0, "child"); call.Is(code.Call, "List", "ListField") && inner != nil {
		field.IsList, call = true, inner
	}
	field.Type, field.Portable = call.Name, shape.Portable(strings.TrimSuffix(call.Name, "Field"))
	nested := call
	if call.Name == "Nested" {
		if nested = call.Arg(0); nested.Is(code.Lambda) {
			nested = nested.Body
		}
	}
	if nested.Is(code.String) {
		field.Target = classes.Of(member.File.Type(nested.Value))
	} else {
		field.Target = classes.Of(classes.SymbolOf(nested).Type)
	}
	if call.Is(code.Call, "ChoiceField", "Enum") {
		field.Enum = classes.Enum(classes.EnumOf(call.Arg(0, "choices")))
	}
	return field
}

// addListedFields adds those that Meta.fields names and only the model describes.
func addListedFields(class *code.Type, made *shape.Shape) {
	made.Name = cmp.Or(strings.TrimSuffix(strings.TrimSuffix(made.Name, "Serializer"), "Schema"), made.Name)
	for _, meta := range class.Nested {
		listed := meta.Member("fields")
		if meta.Name != "Meta" || listed == nil {
			continue
		}
		made.Incomplete = !listed.Value.Get().Is(code.List)
		var fields []*shape.Field
		for _, name := range listed.Value.Get().Items() {
			if name.Is(code.String) {
				fields = append(fields, &shape.Field{Name: name.Value, Location: name.Location()})
			}
		}
		fields, made.Fields = made.Fields, fields
		made.Put(fields...)
	}
}
