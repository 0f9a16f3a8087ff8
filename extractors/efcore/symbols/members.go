package symbols

import (
	"path"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/efcore/clr"
)

// members lists the instance properties and fields that a type declares, those of a record's header first.
func (t *Table) members(d *Definition, self, base *clr.Type) []*clr.Member {
	var members []*clr.Member
	all := &siblings{table: t, definition: d, self: self}
	add := func(declared *declaration, name string, at code.Span, member *clr.Member) {
		written := declared.written()
		member.Name, member.Owner, member.At = name, self, locate(at)
		member.Written, member.Declaration = written.Name, declared
		member.IsNotNull = t.isNotNull(declared.scope(), written)
		member.IsUnconstrained = slices.ContainsFunc(declared.part.TypeParameters, func(p *code.TypeParameter) bool {
			return p.Name == written.Name && len(p.Constraints) == 0
		})
		if declared.isProperty = member.IsPublic && !member.IsField; declared.isProperty {
			all.unfetched = append(all.unfetched, written)
		}
		members = append(members, member)
	}
	for _, part := range d.Parts {
		for _, parameter := range part.Parameters {
			if part.Is("record") && parameter.Type != nil && len(d.Members(parameter.Name)) == 0 && !declaresIn(t, base, parameter.Name) {
				add(&declaration{siblings: all, part: part, parameter: parameter}, parameter.Name, parameter.Span, &clr.Member{IsPublic: true, HasSetter: true})
			}
		}
		for _, member := range part.Members {
			if twins := d.Members(member.Name); isInstanceData(member) && twins[slices.IndexFunc(twins, isInstanceData)] == member {
				add(&declaration{siblings: all, part: part, member: member}, member.Name, member.NameSpan, describe(member, self))
			}
		}
	}
	return members
}

// siblings is what the members of one type share.
type siblings struct {
	table      *Table
	definition *Definition
	self       *clr.Type
	// unfetched holds the types of the public properties, whose files are parsed together.
	unfetched []*code.TypeRef
}

// declaration implements clr.Declaration for a member or for a parameter of a record's header.
type declaration struct {
	*siblings
	part      *code.Type
	member    *code.Member
	parameter *code.Parameter

	resolved                  *clr.Type
	attributes                []clr.Attribute
	isProperty, hasAttributes bool
}

func (d *declaration) scope() Scope { return ScopeOf(d.part, d.self) }

func (d *declaration) written() *code.TypeRef {
	if d.member != nil {
		return d.member.Type
	}
	return d.parameter.Type
}

func (d *declaration) Type() *clr.Type {
	if d.resolved != nil {
		return d.resolved
	}
	d.table.Use(d.part.File)
	if d.isProperty && d.unfetched != nil {
		d.table.prefetchTypes(d.definition.Assembly, d.unfetched)
		d.unfetched = nil
	}
	d.resolved = d.table.Resolve(d.scope(), d.written())
	return d.resolved
}

// OwnAttributes joins those of both halves of a partial property.
func (d *declaration) OwnAttributes() []clr.Attribute {
	if d.hasAttributes {
		return d.attributes
	}
	d.hasAttributes = true
	if d.member == nil {
		d.attributes = d.table.attributes(d.scope(), d.parameter.Attributes, "property")
		return d.attributes
	}
	for _, half := range d.definition.Members(d.member.Name) {
		for _, target := range []string{"", "property"} {
			d.attributes = append(d.attributes, d.table.attributes(ScopeOf(half.Owner, d.self), half.Attributes, target)...)
		}
	}
	return d.attributes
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

func (t *Table) isNotNull(s Scope, written *code.TypeRef) bool {
	if written.Nullable || written.Is(clr.NullableName) || s.File.Path == "" {
		return false
	}
	tuning := t.tuningOf(s.File)
	if tuning.startsNullable == nil {
		tuning.startsNullable = new(t.startsNullable(s.File))
	}
	return s.File.NullableAt(written.Start, *tuning.startsNullable)
}

// startsNullable reports whether nullable reference types are on before a file's first #nullable. For a file
// that has no project, "string?" or "null!" is taken to mean that they are.
func (t *Table) startsNullable(file *code.File) bool {
	if isGenerated(file) {
		return false
	}
	if project := t.AssemblyOf(file.Path).Project; project != nil {
		return project.Nullable()
	}
	return len(file.NullableRegions) == 0 && containsAny(file.Content, "string?", "null!", "default!", " required ")
}

// isGenerated is the compiler's test for a file to which <Nullable> does not apply: by name, or by its first comments.
func isGenerated(file *code.File) bool {
	switch path.Ext(strings.TrimSuffix(strings.ToLower(file.Path), ".cs")) {
	case ".generated", ".g", ".i":
		return true
	}
	for line := range strings.Lines(file.Content) {
		if line = strings.TrimSpace(line); line != "" && !strings.ContainsAny(line[:1], "/*#") {
			break
		}
		if containsAny(line, "<auto-generated", "<autogenerated") {
			return true
		}
	}
	return false
}
