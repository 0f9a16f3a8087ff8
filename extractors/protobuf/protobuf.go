// Package protobuf reads the messages and enums of .proto files, in proto2, proto3 and editions.
package protobuf

import (
	"slices"
	"strings"

	"erkb/extractors/shape"
	"erkb/extractors/source"
	"erkb/model"
)

// Reader reads every .proto file, but for copies of Google's and the validators' own.
var Reader = shape.Reader{Kind: kind, LooksFor: "*.proto", Files: find, Read: read}

const kind model.SourceKind = "protobuf"

func find(job *source.Job, _ shape.Wanted) []string {
	return slices.DeleteFunc(job.Repo.WithExt(".proto"), func(file string) bool {
		return slices.ContainsFunc([]string{"/google/protobuf/", "/google/api/", "/google/rpc/", "/google/type/", "/validate/validate.proto", "/third_party/"},
			func(copied string) bool { return strings.Contains("/"+file, copied) })
	})
}

// pool holds the types of all files by their full names.
type pool struct {
	*shape.Set
	messages map[string]*shape.Shape
	enums    map[string]*shape.Enum
	uses     []use
}

// use is a field whose type is looked up once every file is read.
type use struct {
	*shape.Field
	scope      string
	isOptional bool
}

func read(job *source.Job, files []string, _ shape.Wanted) *shape.Set {
	types := newPool()
	for _, file := range files {
		if text := types.Text(job, file); text != nil {
			(&parser{pool: types, text: text, tokens: scan(text.Content)}).file()
		}
	}
	for _, field := range types.uses {
		types.resolve(field)
	}
	return types.Set
}

func newPool() *pool {
	return &pool{Set: &shape.Set{Kind: kind, Confidence: model.High}, messages: map[string]*shape.Shape{}, enums: map[string]*shape.Enum{}}
}

// resolve looks from the innermost scope outwards, as protoc does. A scalar always has a value, and a message may lack one.
func (p *pool) resolve(field use) {
	name := field.Type
	if _, value, isMap := strings.Cut(name, ", "); isMap {
		name = strings.TrimSuffix(value, ">")
	}
	for scope := field.scope; field.Target == nil && field.Enum == nil; scope = scope[:max(strings.LastIndexByte(scope, '.'), 0)] {
		full := strings.TrimPrefix(scope+"."+name, ".")
		if strings.HasPrefix(name, ".") {
			full = name[1:]
		}
		if field.Target, field.Enum = p.messages[full], p.enums[full]; scope == "" {
			break
		}
	}
	isScalar := name == strings.ToLower(name) && !strings.Contains(name, ".")
	if wellKnown, isGoogle := strings.CutPrefix(strings.TrimPrefix(name, "."), "google."); isGoogle || isScalar {
		field.Portable = portable(wellKnown[strings.LastIndexByte(wellKnown, '.')+1:])
	}
	isRequired := slices.ContainsFunc(field.Rules, func(rule model.ValidationRule) bool { return rule.Kind == model.RuleRequired })
	field.Nullable = new(!isRequired && !field.IsList && (field.isOptional || !isScalar && field.Enum == nil))
	if field.IsList && !strings.HasPrefix(field.Type, "map<") {
		field.Type = "repeated " + field.Type
	}
	if field.Enum != nil && field.Default != "" {
		field.Default = shape.Quote(field.Default)
	}
}

func portable(name string) model.PortableType {
	switch name {
	case "Any", "Value", "ListValue":
		return model.TypeJSON
	case "Duration", "FieldMask":
		return model.TypeString
	}
	return shape.Portable(strings.TrimSuffix(name, "Value"))
}
