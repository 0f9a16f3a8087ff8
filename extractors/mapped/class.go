package mapped

import (
	"slices"

	"erkb/extractors/code"
	"erkb/extractors/csharp"
	"erkb/extractors/golang"
	"erkb/model"
)

// Class is a type that is tied to a table.
type Class struct {
	*code.Type
	Table      *Table
	Program    *code.Program
	Confidence model.Confidence
	// Parts are the type's declarations, then those of its bases, mixins and embedded structs.
	Parts []*code.Type
	// All holds the members of all the parts. One that a nearer part hides is left out.
	All []*code.Member
}

// Tie gathers all that a type has.
func (t *Table) Tie(declared *code.Type, confidence model.Confidence) *Class {
	c := &Class{Type: declared, Table: t, Confidence: confidence, Program: Program(t.model.Job, declared.File.Language)}
	c.addPart(declared)
	holder := map[string]*code.Type{}
	for _, part := range c.Parts {
		members := part.Members
		if part.File.Language == code.Go {
			members = slices.Concat(members, golang.Methods(t.model.Job, part))
		}
		for _, member := range members {
			if nearer := holder[member.Name]; nearer == nil || nearer.Name == part.Name || member.Kind == code.Constructor {
				holder[member.Name], c.All = part, append(c.All, member)
			}
		}
	}
	return c
}

func (c *Class) addPart(declared *code.Type) {
	const mostParts = 100
	if declared == nil || len(c.Parts) > mostParts || slices.Contains(c.Parts, declared) ||
		declared.Kind == code.Interface && declared.File.Language == code.CSharp {
		return
	}
	parts := []*code.Type{declared}
	switch declared.File.Language {
	case code.CSharp:
		parts = csharp.Parts(c.Table.model.Job, declared)
	case code.Ruby:
		parts = append(parts, c.reopenings(declared)...)
	}
	c.Parts = append(c.Parts, parts...)
	for _, part := range parts {
		for _, base := range bases(part) {
			if !c.isInterface(base) {
				c.addPart(c.Program.ResolveType(base))
			}
		}
	}
}

// reopenings finds a Ruby class in the file that is named after it. Other files open it again to nest a concern in it.
func (c *Class) reopenings(declared *code.Type) []*code.Type {
	var others []*code.Type
	for _, path := range c.Program.Near(declared.File.Path, declared.Name) {
		for _, other := range c.Program.File(path).TypesNamed(declared.Name) {
			if other != declared && other.FullName() == declared.FullName() {
				others = append(others, other)
			}
		}
	}
	return others
}

// isInterface saves parsing the file of a C# interface.
func (c *Class) isInterface(base *code.TypeRef) bool {
	return c.File.Language == code.CSharp && !slices.ContainsFunc(csharp.IndexOf(c.Table.model.Job).Declared(base.Name),
		func(declared *csharp.Declared) bool { return declared.Keyword != "interface" })
}

func bases(t *code.Type) []*code.TypeRef {
	var found []*code.TypeRef
	switch t.File.Language {
	case code.Go:
		for _, member := range t.Members {
			if member.Is("embedded") {
				found = append(found, member.Type)
			}
		}
	case code.Ruby:
		for _, statement := range appendOpened(nil, t.Body.Get()) {
			if statement.Is(code.Call, "include", "prepend") {
				for _, module := range statement.Args {
					found = append(found, code.TypeFrom(module))
				}
			}
		}
	}
	return slices.DeleteFunc(append(found, t.Bases...), func(base *code.TypeRef) bool { return base == nil })
}

// Find returns the nearest member of a name, or nil.
func (c *Class) Find(name string) *code.Member {
	if at := slices.IndexFunc(c.All, func(member *code.Member) bool { return member.Name == name }); at >= 0 {
		return c.All[at]
	}
	return nil
}

// Statements returns those of the Python or Ruby class bodies, with what a module runs when it is included.
func (c *Class) Statements() []*code.Expr {
	var statements []*code.Expr
	for _, part := range c.Parts {
		statements = appendOpened(statements, part.Body.Get())
		if hook := part.Member("included"); hook != nil && hook.Is("static") {
			statements = appendOpened(statements, hook.Body.Get())
		}
	}
	return statements
}

func appendOpened(statements []*code.Expr, body *code.Expr) []*code.Expr {
	for _, statement := range body.Statements() {
		if statement.Is(code.Call, "included", "prepended", "class_eval", "instance_eval", "class_exec") && statement.Body != nil {
			statements = appendOpened(statements, statement.Body.Body)
		} else {
			statements = append(statements, statement)
		}
	}
	return statements
}

// Receiver tells the expressions that stand for an object from all others.
type Receiver struct {
	// Path is "this", or that of a variable: "order", "request.Order".
	Path     string
	Language code.Language
}

// ReceiverOf is what a method calls its own object.
func ReceiverOf(method *code.Member) Receiver {
	if method.Receiver != nil {
		return Receiver{method.Receiver.Name, code.Go}
	}
	return Receiver{"this", method.File.Language}
}

// Is reports whether an expression is the object. In C# and Ruby nothing at all stands for "this".
func (r Receiver) Is(e *code.Expr) bool {
	if e == nil {
		return r.Path == "this" && (r.Language == code.CSharp || r.Language == code.Ruby)
	}
	return r.Path != "" && PathOf(e) == r.Path
}

// PathOf is Path, but takes Ruby's a.b for a chain of names too.
func PathOf(e *code.Expr) string {
	if e.Is(code.Call) && e.File.Language == code.Ruby && e.Args == nil && e.Body == nil && e.Target != nil {
		if target := PathOf(e.Target); target != "" {
			return target + "." + e.Name
		}
	}
	return e.Path()
}

// Member returns the name of the object's member that an expression reads, or "".
func (r Receiver) Member(e *code.Expr) string {
	switch {
	case e.Is(code.Name) && r.Is(nil), e.Is(code.Select) && r.Is(e.Target):
		return e.Name
	case e.Is(code.Call) && r.Language == code.Ruby && e.Args == nil && e.Body == nil && r.Is(e.Target):
		return e.Name
	case (e.Is(code.Index) || e.Is(code.Call, "get")) && e.Target != nil && r.Is(e.Target):
		return e.Arg(0).Str()
	}
	return ""
}
