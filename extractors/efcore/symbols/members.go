package symbols

import (
	"slices"
	"sync"

	"erkb/extractors/code"
	"erkb/extractors/efcore/clr"
)

// members lists the instance properties and fields that a type declares, those of a record's header first.
func (t *Table) members(d *Definition, self, base *clr.Type) []*clr.Member {
	var members []*clr.Member
	var written []*code.TypeRef
	prefetch := sync.OnceFunc(func() { t.prefetchTypes(d.Assembly, written) })
	add := func(s Scope, declared *code.Declaration, typeRef *code.TypeRef, member *clr.Member, attributes func() []clr.Attribute) {
		member.Name, member.Owner, member.At = declared.Name, self, locate(declared.NameSpan)
		member.Written, member.OwnAttributes = typeRef.Name, sync.OnceValue(attributes)
		member.IsNotNull = t.isNotNull(s, typeRef)
		member.IsUnconstrained = slices.ContainsFunc(s.Part.TypeParameters, func(p *code.TypeParameter) bool {
			return p.Name == typeRef.Name && len(p.Constraints) == 0
		})
		member.Type = sync.OnceValue(func() *clr.Type {
			t.Use(s.File)
			if member.IsPublic && !member.IsField {
				prefetch()
			}
			return t.Resolve(s, typeRef)
		})
		if member.IsPublic && !member.IsField {
			written = append(written, typeRef)
		}
		members = append(members, member)
	}
	for _, part := range d.Parts {
		s := ScopeOf(part, self)
		for _, parameter := range part.Parameters {
			if !part.Is("record") || parameter.Type == nil || len(d.Members(parameter.Name)) > 0 || declaresIn(t, base, parameter.Name) {
				continue
			}
			declared := &code.Declaration{Name: parameter.Name, NameSpan: parameter.Span}
			add(s, declared, parameter.Type, &clr.Member{IsPublic: true, HasSetter: true},
				func() []clr.Attribute { return t.attributes(s, parameter.Attributes, "property") })
		}
		for _, member := range part.Members {
			twins := d.Members(member.Name)
			if !isInstanceData(member) || slices.IndexFunc(twins, isInstanceData) != slices.Index(twins, member) {
				continue
			}
			add(s, &member.Declaration, member.Type, describe(member, self), func() []clr.Attribute { return t.memberAttributes(self, twins) })
		}
	}
	return members
}

// declaresIn reports whether a base class has a member, without loading the members of a class that is its own base.
func declaresIn(t *Table, base *clr.Type, name string) bool {
	for _, owner := range base.Lineage() {
		if d := t.sources[owner]; d != nil && (len(d.Members(name)) > 0 || d.Is("record") &&
			slices.ContainsFunc(d.First().Parameters, func(p *code.Parameter) bool { return p.Name == name })) {
			return true
		}
	}
	return false
}

func isInstanceData(member *code.Member) bool {
	return (member.Kind == code.Property || member.Kind == code.Field) && member.Type != nil && member.Interface == nil &&
		member.Name != "this" && !member.Is("static") && !member.Is("const") && !member.Is("event")
}

func describe(member *code.Member, owner *clr.Type) *clr.Member {
	getter := member.Accessor("get")
	isReadable := member.Kind == code.Field || len(member.Accessors) == 0 || getter != nil && len(getter.Modifiers) == 0 || getter != nil && getter.Is("readonly")
	return &clr.Member{
		IsField:    member.Kind == code.Field,
		IsPublic:   isReadable && (member.Is("public") || owner.Kind == clr.Interface),
		HasSetter:  member.Accessor("set") != nil || member.Accessor("init") != nil,
		IsOverride: member.Is("override"),
	}
}

// memberAttributes joins the attributes of both halves of a partial property.
func (t *Table) memberAttributes(self *clr.Type, halves []*code.Member) []clr.Attribute {
	var attributes []clr.Attribute
	for _, half := range halves {
		s := ScopeOf(half.Owner, self)
		attributes = slices.Concat(attributes, t.attributes(s, half.Attributes, ""), t.attributes(s, half.Attributes, "property"))
	}
	return attributes
}

func (t *Table) isNotNull(s Scope, written *code.TypeRef) bool {
	if written.Nullable || written.Is(clr.NullableName) || s.File.Path == "" {
		return false
	}
	project := t.AssemblyOf(s.File.Path).Project
	if project == nil {
		return s.File.NullableAt(written.Start, t.annotatesNullable(s.File))
	}
	return s.File.NullableAt(written.Start, project.Nullable())
}

// annotatesNullable guesses, for a file that has no project, that "string?" or "null!" means the feature is on.
func (t *Table) annotatesNullable(file *code.File) bool {
	tuning := t.tuningOf(file)
	if tuning.annotatesNullable == nil {
		tuning.annotatesNullable = new(len(file.NullableRegions) == 0 && containsAny(file.Content, "string?", "null!", "default!", " required "))
	}
	return *tuning.annotatesNullable
}
