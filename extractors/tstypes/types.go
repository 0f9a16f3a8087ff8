// Package tstypes reads the types that TypeScript and JavaScript declare without a database: interfaces and
// classes, and the schemas of Zod, Joi, Yup and express-validator.
package tstypes

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/codescan"
	"erkb/extractors/shape"
	"erkb/extractors/source"
	"erkb/extractors/typescript"
	"erkb/model"
)

// Types reads the interfaces, aliases and classes that hold data. Beside tables they give only their comments.
var Types = shape.Reader{
	Kind: "typescript", LooksFor: "TypeScript types",
	Files: func(job *source.Job, wanted shape.Wanted) []string {
		files := codescan.Of(job, code.TypeScript).Marked(codescan.Types, nil)
		if wanted != nil {
			files = codescan.Of(job, code.TypeScript).Documenting(wanted)
		}
		return slices.DeleteFunc(files, func(file string) bool { return !strings.HasSuffix(strings.ToLower(file), "ts") })
	},
	Read: func(job *source.Job, files []string, wanted shape.Wanted) *shape.Set {
		t := &types{shape.NewClasses("typescript", model.Medium, typescript.Program(job)), map[*code.Type][]*code.Member{}}
		t.Describe, t.Members = t.field, t.members
		return t.Read(files, func(declared *code.Type) bool { return wanted.Takes(declared.Name) && t.holdsData(declared) })
	},
	OnlyDescriptions: true,
}

type types struct {
	*shape.Classes
	known map[*code.Type][]*code.Member
}

// holdsData tells a record from a service, a component's props and other plumbing.
func (t *types) holdsData(declared *code.Type) bool {
	words := shape.Words(declared.Name)
	if len(words) == 0 || declared.Kind == code.Enum || len(declared.TypeParameters) > 0 || declared.Is("abstract") || isPlumbing(words[len(words)-1], len(words)) {
		return false
	}
	if owner, member := declared.File.Enclosing(declared.Start - 1); owner != nil || member != nil && member.Contains(declared.Span) {
		return false
	}
	if declared.Attributes.Find("Injectable", "Component", "Controller", "Module", "NgModule", "Directive", "Pipe", "Resolver") != nil {
		return false
	}
	fields, functions := 0, 0
	for _, member := range t.members(declared) {
		switch {
		case isField(member):
			fields++
		case declared.Kind != code.Class && member.Kind == code.Field:
			functions++
		}
	}
	return fields > functions
}

func isPlumbing(lastWord string, words int) bool {
	switch lastWord {
	case "props", "options", "opts", "config", "context", "params", "args", "handler", "error", "exception", "service", "controller",
		"repository", "component", "env", "variables", "ref", "middleware", "factory", "builder", "helper", "utils":
		return true
	case "state", "client", "store", "manager", "provider", "module", "query", "api":
		return words > 1
	}
	return false
}

func isField(member *code.Member) bool {
	return member.Kind == code.Field && !member.Is("static") && !strings.HasPrefix(member.Name, "#") && !strings.HasPrefix(member.Name, "[") &&
		!member.Value.Get().Is(code.Lambda) && (member.Type == nil || member.Type.Shape != code.Opaque || !strings.Contains(member.Type.Text(), "=>"))
}

// members gives a type's own after those of its bases. A type on the way has none yet, which ends a cycle.
func (t *types) members(declared *code.Type) []*code.Member {
	members, isKnown := t.known[declared]
	if isKnown {
		return members
	}
	t.known[declared] = nil
	for _, base := range declared.Bases {
		members = append(members, t.membersOf(base)...)
	}
	for _, member := range declared.Members {
		if declared.Kind != code.Alias {
			members = append(members, member)
		}
		if member.Kind == code.Constructor {
			members = append(members, parameterProperties(member)...)
		}
	}
	seen := map[string]int{}
	for i, member := range members {
		seen[member.Name] = i
	}
	kept := make([]*code.Member, 0, len(seen))
	for i, member := range members {
		if seen[member.Name] == i {
			kept = append(kept, member)
		}
	}
	t.known[declared] = kept
	return kept
}

func parameterProperties(constructor *code.Member) []*code.Member {
	var members []*code.Member
	for _, p := range constructor.Parameters {
		if p.Is("public") || p.Is("readonly") && !p.Is("private") && !p.Is("protected") {
			member := &code.Member{Kind: code.Field, Type: p.Type, Value: code.Ready(p.Default)}
			member.Span, member.NameSpan, member.Name, member.Modifiers = p.Span, p.Span, p.Name, p.Modifiers
			members = append(members, member)
		}
	}
	return members
}

// membersOf knows intersections, and Partial, Pick and Omit.
func (t *types) membersOf(ref *code.TypeRef) []*code.Member {
	var members []*code.Member
	switch {
	case ref == nil:
	case ref.Shape == code.Inline:
		return ref.Members
	case ref.Shape == code.Intersection:
		for _, part := range ref.Args {
			members = append(members, t.membersOf(part)...)
		}
	case ref.Is("Readonly"):
		return t.membersOf(ref.Arg(0))
	case ref.Is("Partial"):
		for _, member := range t.membersOf(ref.Arg(0)) {
			optional := *member
			optional.Modifiers = append(slices.Clip(member.Modifiers), "?")
			members = append(members, &optional)
		}
	case ref.Is("Pick", "Omit") && len(ref.Args) == 2:
		keys := t.EnumOfType(ref.Args[1]).Values()
		if ref.Args[1].Shape == code.Computed {
			keys = []string{ref.Args[1].Value.Str()}
		}
		return slices.DeleteFunc(slices.Clone(t.membersOf(ref.Arg(0))), func(member *code.Member) bool { return slices.Contains(keys, member.Name) == ref.Is("Omit") })
	case t.ResolveType(ref) != nil:
		return t.members(t.ResolveType(ref))
	}
	return members
}

func (t *types) field(member *code.Member) *shape.Field {
	if !isField(member) {
		return nil
	}
	value := member.Value.Get()
	field := &shape.Field{Nullable: new(member.Is("?") || member.Attributes.Find("IsOptional") != nil), Default: t.Literal(value)}
	if t.SetType(field, member.Type); member.Type == nil {
		field.Type, field.Portable = shape.TypeOfValue(value)
		if value.Is(code.Select) {
			t.SetType(field, code.TypeFrom(value.Target))
		}
	}
	if member.Attributes.Find("IsInt") != nil {
		field.Portable = model.TypeInteger
	} else if member.Attributes.Find("IsUUID") != nil {
		field.Portable = model.TypeUUID
	}
	return field
}
