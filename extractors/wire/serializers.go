// Package wire reads the shapes that a service sends: its serializers, and the objects that its handlers
// answer with. They only suggest the data behind them, so their confidence is low.
package wire

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/codescan"
	"erkb/extractors/golang"
	"erkb/extractors/pytypes"
	"erkb/extractors/repo"
	"erkb/extractors/ruby"
	"erkb/extractors/shape"
	"erkb/extractors/source"
	"erkb/model"
)

// Serializers reads those of Python and Ruby, and Go's structs with json or validate tags.
var Serializers = shape.Reader{
	Kind: serializerKind, LooksFor: "serializers", OnlyStructure: true,
	Files: func(job *source.Job, _ shape.Wanted) []string {
		return marked(job, codescan.Serializer|codescan.Validates, code.Python, code.Ruby, code.Go)
	},
	Read: func(job *source.Job, files []string, _ shape.Wanted) *shape.Set {
		set := pytypes.ReadSerializers(job, serializerKind, withExt(files, ".py"))
		for _, other := range []*shape.Set{readRuby(job, withExt(files, ".rb")), readStructs(job, withExt(files, ".go"))} {
			set.Shapes, set.Diagnostics = append(set.Shapes, other.Shapes...), append(set.Diagnostics, other.Diagnostics...)
		}
		return set
	},
}

const serializerKind model.SourceKind = "serializer"

func marked(job *source.Job, marks codescan.Mark, languages ...code.Language) []string {
	var files []string
	for _, language := range languages {
		files = append(files, codescan.Of(job, language).Marked(marks, nil)...)
	}
	slices.Sort(files)
	return files
}

func withExt(files []string, extension string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return repo.Ext(file) != extension })
}

// readRuby reads ActiveModel::Serializer, and the JSON:API serializers that are written alike.
func readRuby(job *source.Job, files []string) *shape.Set {
	classes := shape.NewClasses(serializerKind, model.Low, ruby.Program(job))
	classes.Describe = func(*code.Member) *shape.Field { return nil }
	classes.Finish = func(class *code.Type, made *shape.Shape) {
		made.Name = strings.TrimSuffix(made.Name, "Serializer")
		for _, each := range slices.Backward(append([]*code.Type{class}, classes.Ancestors(class)...)) {
			for _, call := range each.Body.Get().Statements() {
				made.Put(rubyFields(classes, call)...)
			}
		}
	}
	return classes.Read(files, func(class *code.Type) bool {
		return class.Kind == code.Class && strings.HasSuffix(class.Name, "Serializer") && class.Name != "Serializer"
	})
}

func rubyFields(classes *shape.Classes, call *code.Expr) []*shape.Field {
	var fields []*shape.Field
	for _, name := range call.Items() {
		if name.Label != "" || !name.Is(code.String) || !call.Is(code.Call, "attributes", "attribute", "has_many", "has_one", "belongs_to") {
			continue
		}
		field := &shape.Field{Name: cmp.Or(call.Get("key").Str(), name.Value), Location: name.Location(), IsList: call.Name == "has_many"}
		if !strings.HasPrefix(call.Name, "attribute") {
			serializer := cmp.Or(call.Get("serializer", "each_serializer").Path(), shape.OfRoute(name.Value)+"Serializer")
			field.Target = classes.Of(classes.Lookup(call.File, serializer).Type)
		}
		fields = append(fields, field)
	}
	return fields
}

func readStructs(job *source.Job, files []string) *shape.Set {
	classes := shape.NewClasses(serializerKind, model.Low, golang.Program(job))
	classes.Members = func(declared *code.Type) []*code.Member {
		return promoted(classes.Program, declared, map[*code.Type]bool{})
	}
	classes.Describe = func(member *code.Member) *shape.Field {
		name, options, _ := strings.Cut(member.Attributes.Find("json").Arg(0).Str(), ",")
		if name == "-" || member.Name == "" || member.Name[0] > 'Z' {
			return nil
		}
		field := &shape.Field{Name: name, Nullable: new(strings.Contains(options, "omit"))}
		classes.SetType(field, member.Type)
		return field
	}
	return classes.Read(files, func(declared *code.Type) bool {
		isPlumbing := slices.ContainsFunc([]string{"Config", "Options", "Error"}, func(ending string) bool { return strings.HasSuffix(declared.Name, ending) })
		_, inside := declared.File.Enclosing(declared.Start - 1)
		return inside == nil && !isPlumbing && len(declared.TypeParameters) == 0 &&
			slices.ContainsFunc(declared.Members, func(member *code.Member) bool { return member.Attributes.Find("json", "validate", "binding") != nil })
	})
}

// promoted puts the fields of an embedded struct in its place.
func promoted(program *code.Program, declared *code.Type, seen map[*code.Type]bool) []*code.Member {
	if declared == nil || seen[declared] {
		return nil
	}
	seen[declared] = true
	var members []*code.Member
	for _, member := range declared.Members {
		if member.Is("embedded") && member.Attributes.Find("json") == nil {
			members = append(members, promoted(program, program.ResolveType(member.Type), seen)...)
		} else {
			members = append(members, member)
		}
	}
	return members
}
