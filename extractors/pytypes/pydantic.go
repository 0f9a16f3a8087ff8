// Package pytypes reads the types that Python declares without a database: Pydantic models, and the
// serializers of Django REST framework and marshmallow.
package pytypes

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/codescan"
	"erkb/extractors/python"
	"erkb/extractors/shape"
	"erkb/extractors/source"
	"erkb/model"
)

// Pydantic reads the classes that derive from BaseModel. Their rules are read with those of every class.
var Pydantic = shape.Reader{
	Kind: "pydantic", LooksFor: "Pydantic models",
	Files: func(job *source.Job, wanted shape.Wanted) []string {
		listing := codescan.Of(job, code.Python)
		if listing.Marked(codescan.Pydantic, nil) == nil {
			return nil
		}
		if wanted != nil {
			return listing.Documenting(wanted)
		}
		// A model may derive from the repository's own base, in a file that never names the library.
		return shape.Filter(job, listing.Marked(codescan.Types, nil), hasAnnotatedClass)
	},
	Read: readModels, OnlyDescriptions: true,
}

func hasAnnotatedClass(_, text string) bool {
	isInClass := false
	for line := range strings.Lines(text) {
		name, _, isAnnotated := strings.Cut(strings.TrimLeft(line, " \t"), ": ")
		if isInClass = isInClass || strings.HasPrefix(line, "class "); isInClass && isAnnotated && !strings.ContainsAny(name, " \"'(#") {
			return true
		}
	}
	return false
}

// IsModel reports whether a class itself names one of the bases that Pydantic reads.
func IsModel(program *code.Program, class *code.Type) bool {
	isPydantic := func(name string) bool {
		library, _, _ := strings.Cut(name, ".")
		return slices.Contains([]string{"pydantic", "sqlmodel", "ninja", "beanie"}, library)
	}
	return slices.ContainsFunc(class.Bases, func(base *code.TypeRef) bool {
		return !base.Is("BaseSettings", "RootModel") && isPydantic(program.Lookup(class.File, base.FullName()).External)
	}) || slices.ContainsFunc(class.Attributes, func(decorator *code.Expr) bool { return isPydantic(program.SymbolOf(decorator).External) })
}

// Field is a field of a model, with Annotated and the aliases of its type taken apart.
type Field struct {
	Type       *code.TypeRef
	IsNullable bool
	IsRequired bool
	Default    *code.Expr
	// Options are the calls that constrain it: Field(…), constr(…), AfterValidator(…).
	Options []*code.Expr
}

// FieldOf reads an annotated member.
func FieldOf(program *code.Program, member *code.Member) Field {
	field := Field{Type: member.Type, Default: member.Value.Get()}
	const longestChain = 16
	for range longestChain {
		field.IsNullable = field.IsNullable || field.Type.Nullable
		if inner := field.unwrap(program); inner != nil {
			field.Type = inner
		} else {
			break
		}
	}
	if field.Default.Is(code.Call, "Field") {
		field.Options, field.Default = append(field.Options, field.Default), nil
	}
	for _, call := range field.Options {
		if call.Name == "Field" {
			field.Default = cmp.Or(field.Default, call.Arg(0, "default"), call.Get("default_factory"))
		}
	}
	if field.Default.Is(code.Name, "...") {
		field.Default = nil
	}
	field.IsRequired = field.Default == nil && !field.IsNullable
	return field
}

func (f *Field) unwrap(program *code.Program) *code.TypeRef {
	switch t := f.Type; {
	case t.Is("Annotated") && len(t.Args) > 0:
		for _, option := range t.Args[1:] {
			if option.Value.Is(code.Call) {
				f.Options = append(f.Options, option.Value)
			}
		}
		return t.Args[0]
	case t.Shape == code.Computed && t.Value.Is(code.Call):
		f.Options = append(f.Options, t.Value)
		if t.Value.Is(code.Call, "conlist", "conset") && t.Value.Arg(0) != nil {
			return &code.TypeRef{Span: t.Span, Name: "list", Args: []*code.TypeRef{python.TypeOf(t.Value.Arg(0))}}
		}
		return code.NamedType(t.Span, t.Value.Name)
	case t.Shape == code.Named && len(t.Args) == 0:
		if alias := program.Lookup(t.File, t.FullName()); alias.Type == nil && alias.Member != nil && !alias.Member.Value.Get().Is(code.Call, "TypeVar") {
			return python.TypeOf(alias.Member.Value.Get())
		}
	}
	return nil
}

func readModels(job *source.Job, files []string, wanted shape.Wanted) *shape.Set {
	classes := shape.NewClasses("pydantic", model.Medium, python.Program(job))
	classes.Describe = func(member *code.Member) *shape.Field { return modelField(classes, member) }
	return classes.Read(files, func(class *code.Type) bool {
		line := append(classes.Ancestors(class), class)
		isGeneric := slices.ContainsFunc(class.Bases, func(base *code.TypeRef) bool { return base.Is("Generic") })
		return wanted.Takes(class.Name) && !isGeneric && slices.ContainsFunc(line, func(each *code.Type) bool { return IsModel(classes.Program, each) })
	})
}

func modelField(classes *shape.Classes, member *code.Member) *shape.Field {
	if member.Kind != code.Field || member.Type == nil || member.Type.Is("ClassVar") || strings.HasPrefix(member.Name, "_") || member.Name == "model_config" {
		return nil
	}
	read := FieldOf(classes.Program, member)
	field := &shape.Field{Nullable: new(read.IsNullable || read.Default.Is(code.Null)), Default: classes.Literal(read.Default)}
	classes.SetType(field, read.Type)
	for _, call := range read.Options {
		field.Description = cmp.Or(classes.Eval(call.Get("description")).Str(), field.Description)
	}
	return field
}
