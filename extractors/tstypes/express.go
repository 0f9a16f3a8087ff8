package tstypes

import (
	"cmp"
	"path"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/codescan"
	"erkb/extractors/constraint"
	"erkb/extractors/shape"
	"erkb/extractors/source"
	"erkb/extractors/typescript"
	"erkb/model"
)

// ExpressValidator reads the checks on a request's body. They are about the resource that their variable,
// their route or else their file is named after.
var ExpressValidator = shape.Reader{
	Kind: "expressvalidator", LooksFor: "express-validator checks",
	Files: func(job *source.Job, _ shape.Wanted) []string {
		return codescan.Of(job, code.TypeScript).Marked(codescan.ExpressValidator, nil)
	},
	Read: func(job *source.Job, files []string, wanted shape.Wanted) *shape.Set {
		r := &requests{Classes: shape.NewClasses("expressvalidator", model.Low, typescript.Program(job)), wanted: wanted, byName: map[string]*shape.Shape{}}
		for _, file := range source.Map(files, r.File) {
			r.Diagnostics = append(r.Diagnostics, file.Diagnostics...)
			r.visit(file.Body.Get(), []string{shape.OfFile(file.Path), shape.OfRoute(path.Dir(file.Path))})
		}
		return r.Set
	},
}

type requests struct {
	*shape.Classes
	wanted shape.Wanted
	byName map[string]*shape.Shape
}

// visit carries the names that the checks may be about, the nearest first.
func (r *requests) visit(e *code.Expr, names []string) {
	name := e.Label
	switch {
	case e.Is(code.Declare), e.Is(code.Function):
		name = e.Name
	case e.Is(code.Assign) && e.Target.Is(code.Select) && e.Target.Name != "exports":
		name = e.Target.Name
	case e.Is(code.Call, "post", "put", "patch"):
		name = shape.OfRoute(e.Arg(0).Str())
	}
	if stem := shape.Stem(name); stem != "" {
		names = append([]string{stem}, names[:min(len(names), 4)]...)
	}
	_, calls := e.Chain()
	switch {
	case len(calls) > 0 && calls[0].Is(code.Call, "body", "check") && calls[0].Arg(0).Is(code.String):
		r.add(names, calls[0].Arg(0).Value, calls[0].Span, calls[1:])
	case e.Is(code.Call, "checkSchema"):
		for _, entry := range r.Eval(e.Arg(0)).Items() {
			r.add(names, entry.Label, cmp.Or(entry.Key, entry).Span, schemaCalls(entry))
		}
	default:
		for child := range e.Children() {
			r.visit(child, names)
		}
	}
}

// schemaCalls reads {isLength: {options: {min: 1}}} as isLength({min: 1}).
func schemaCalls(checks *code.Expr) []*code.Expr {
	var calls []*code.Expr
	for _, check := range checks.Items() {
		call := &code.Expr{Span: check.Span, Kind: code.Call, Name: check.Label}
		if options := check.Get("options"); options.Is(code.List) {
			call.Args = options.Args
		} else if options != nil {
			unlabelled := *options
			unlabelled.Label = ""
			call.Args = []*code.Expr{&unlabelled}
		}
		if !check.IsFalse() && check.Label != "in" {
			calls = append(calls, call)
		}
	}
	return calls
}

func (r *requests) add(names []string, name string, at code.Span, calls []*code.Expr) {
	owner := r.owner(names, at)
	if owner == nil || name == "" || strings.ContainsAny(name, ".*") {
		return
	}
	field := &shape.Field{Name: name, Location: at.Location()}
	var rules constraint.Rules
	latest, isNegated, condition := 0, false, ""
	for _, call := range calls {
		link := *call
		switch call.Name {
		case "optional":
			field.Nullable = new(true)
		case "withMessage":
			rules[latest:].Saying(call.Arg(0).Str())
		case "if":
			condition = constraint.Text(call.Arg(0))
		case "custom":
			latest, rules = len(rules), append(rules, constraint.One(model.RuleCustom, constraint.Text(call.Arg(0)), call.FromName()).When(condition)...)
		default:
			if isNegated {
				link.Name = "not" + strings.TrimPrefix(call.Name, "is")
			}
			latest, rules = len(rules), append(rules, constraint.Reader{Program: r.Program, Field: name}.Call(&link).When(condition)...)
			field.Portable = cmp.Or(shape.Portable(strings.TrimPrefix(call.Name, "is")), field.Portable)
		}
		isNegated = call.Name == "not"
	}
	if field.Rules = rules; field.Nullable != nil {
		field.SetOptional(true)
	}
	for _, known := range owner.Fields {
		if known.Name == name {
			known.Rules, known.Portable = append(known.Rules, field.Rules...), cmp.Or(known.Portable, field.Portable)
			return
		}
	}
	owner.Fields = append(owner.Fields, field)
}

func (r *requests) owner(names []string, at code.Span) *shape.Shape {
	for _, name := range names {
		if name != "" && r.wanted.Takes(name) {
			if r.byName[name] == nil {
				r.byName[name] = r.Add(&shape.Shape{Name: name, Location: at.Location(), Incomplete: true})
			}
			return r.byName[name]
		}
	}
	return nil
}
