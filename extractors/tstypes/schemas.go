package tstypes

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/codescan"
	"erkb/extractors/shape"
	"erkb/extractors/source"
	"erkb/extractors/typescript"
	"erkb/model"
)

// The libraries that build a schema from a chain of calls.
var (
	Zod = schemaReader("zod", "Zod schemas", codescan.Zod)
	Joi = schemaReader("joi", "Joi schemas", codescan.Joi)
	Yup = schemaReader("yup", "Yup schemas", codescan.Yup)
)

func schemaReader(library model.SourceKind, looksFor string, mark codescan.Mark) shape.Reader {
	return shape.Reader{
		Kind: library, LooksFor: looksFor,
		Files: func(job *source.Job, wanted shape.Wanted) []string {
			return codescan.Of(job, code.TypeScript).Marked(mark, wanted)
		},
		Read: func(job *source.Job, files []string, wanted shape.Wanted) *shape.Set {
			s := &schemas{Classes: shape.NewClasses(library, model.Medium, typescript.Program(job)), values: map[*code.Member]*value{}}
			for _, file := range source.Map(files, s.File) {
				s.readFile(file, wanted)
			}
			return s.Set
		},
	}
}

type schemas struct {
	*shape.Classes
	values map[*code.Member]*value
	depth  int
}

// value is what a chain has built so far.
type value struct {
	shape.Field
	// object holds the fields of an object that is not yet named, or that the chain has changed.
	object     *shape.Shape
	isRequired bool
	allowsNull bool
}

func (v *value) clone() *value {
	copied := *v
	copied.Rules = slices.Clone(v.Rules)
	return &copied
}

func (s *schemas) readFile(file *code.File, wanted shape.Wanted) {
	known := len(s.Shapes)
	for _, member := range file.Members {
		if member.Kind == code.Field && wanted.Takes(member.Name) {
			s.declared(member)
		}
	}
	for _, statement := range file.Body.Get().Statements() {
		if name := statement.Target.Path(); statement.Is(code.Assign) && strings.Contains(name, "exports.") && wanted.Takes(statement.Target.Name) {
			s.name(s.build(statement.Right, ""), statement.Target.Name, &code.Declaration{Span: statement.Span})
		}
	}
	if len(s.Shapes) > known {
		s.Diagnostics = append(s.Diagnostics, file.Diagnostics...)
	}
}

// declared returns the schema in a variable, or nil. Its shape exists before its fields do, for a schema that holds itself.
func (s *schemas) declared(member *code.Member) *value {
	if known, isKnown := s.values[member]; isKnown {
		return known
	}
	early := &shape.Shape{}
	s.values[member] = &value{Field: shape.Field{Target: early}, isRequired: s.Kind == "zod"}
	built := s.name(s.build(member.Value.Get(), ""), member.Name, &member.Declaration)
	if built != nil && built.Target != nil && built.Target.File == member.File.Path && built.Target.Line == member.Location().Line {
		*early = *built.Target
		s.Shapes[len(s.Shapes)-1], built.Target = early, early
	}
	s.values[member] = built
	return built
}

// name gives an object or an enum the name of its variable, without "Schema".
func (s *schemas) name(v *value, variable string, at *code.Declaration) *value {
	if v == nil {
		return nil
	}
	name := variable
	for _, ending := range []string{"Schema", "Validator", "Validation", "Enum", "_schema"} {
		name = cmp.Or(strings.TrimSuffix(name, ending), name)
	}
	if name == "schema" || name == "validator" {
		name, _, _ = strings.Cut(at.File.Path[strings.LastIndexByte(at.File.Path, '/')+1:], ".")
	}
	if name == "" || name[0] >= 'a' {
		name = shape.Pascal(name)
	}
	if v.Enum != nil && v.Enum.Name == "" {
		v.Enum.Name, v.Type = name, name
	}
	if v.object != nil && !v.IsList {
		v.object.Name, v.object.Location, v.object.Description = name, at.Location(), cmp.Or(v.Description, at.Doc())
		v.Target, v.object, v.Type, v.Description = s.Add(v.object), nil, name, ""
	}
	return v
}

func (s *schemas) isLibrary(e *code.Expr) bool {
	name := s.SymbolOf(e).External
	if name == "" && e.Path() != "" && s.SymbolOf(e) == (code.Symbol{}) {
		name = strings.ToLower(e.Path()) // imported through a module that cannot be followed
	}
	library, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(name, "@hapi/"), "celebrate."), ".")
	return strings.Contains(strings.ToLower(library), string(s.Kind)) || library == "z" && s.Kind == "zod"
}

// build reads a chain. It returns nil for what is no schema of this library.
func (s *schemas) build(e *code.Expr, field string) *value {
	const deepest = 100
	if s.depth++; s.depth > deepest {
		e = nil
	}
	defer func() { s.depth-- }()
	for e.Is(code.Cast) || e.Is(code.Lambda) && !e.Body.Is(code.Block) && e.Params == nil {
		e = cmp.Or(e.Target, e.Body)
	}
	root, calls := e.Chain()
	var v *value
	switch member := s.SymbolOf(root).Member; {
	case member != nil && member.Kind == code.Field:
		if v = s.declared(member); v == nil {
			return nil
		}
		v = v.clone()
	case len(calls) > 0 && s.isLibrary(cmp.Or(root, calls[0])):
		v, calls = s.start(calls[0], field), calls[1:]
	default:
		return nil
	}
	for _, call := range calls {
		if !s.changeObject(v, call) && !s.changePresence(v, call) {
			s.check(v, call, field)
		}
	}
	return v
}

// start reads the first call of a chain, which names the type.
func (s *schemas) start(call *code.Expr, field string) *value {
	v := &value{isRequired: s.Kind == "zod"}
	v.Type, v.Portable = call.Name, shape.Portable(call.Name)
	inner := func(e *code.Expr) *value { return cmp.Or(s.build(e, field), v) }
	switch call.Name {
	case "object", "strictObject", "looseObject":
		v.object = &shape.Shape{}
		s.addFields(v.object, call.Arg(0))
	case "array", "set":
		s.setItems(v, s.build(call.Arg(0), field))
	case "lazy":
		return inner(call.Arg(0))
	case "preprocess":
		return inner(call.Arg(1))
	case "optional", "nullable", "nullish":
		v = inner(call.Arg(0))
		s.changePresence(v, call)
	case "date":
		if v.Portable = model.TypeDateTime; call.Target.Is(code.Select, "iso") {
			v.Portable = model.TypeDate
		}
	case "union":
		s.setUnion(v, call, field)
	case "literal":
		v.Type, v.Portable = shape.TypeOfValue(call.Arg(0))
	case "any", "unknown", "mixed":
		v.isRequired = false
	default:
		s.check(v, call, field)
	}
	return v
}

func (s *schemas) setItems(list, item *value) {
	if list.IsList, list.Type, list.Portable = true, "array", model.TypeJSON; item != nil {
		list.Type, list.Target, list.Enum, list.Rules, list.object = item.Type+"[]", item.Target, item.Enum, nil, nil
	}
}

// setUnion reads a union of literals, or of one schema and null.
func (s *schemas) setUnion(v *value, call *code.Expr, field string) {
	literals, allowsNull := &code.Expr{Span: call.Span, Kind: code.List}, false
	var others []*code.Expr
	for _, choice := range call.Arg(0).Items() {
		switch {
		case choice.Is(code.Call, "null", "undefined"):
			allowsNull = true
		case choice.Is(code.Call, "literal") && choice.Arg(0) != nil:
			literals.Args = append(literals.Args, choice.Arg(0))
		default:
			others = append(others, choice)
		}
	}
	if len(others) == 1 && literals.Args == nil {
		*v = *cmp.Or(s.build(others[0], field), v)
	} else if others == nil {
		s.check(v, &code.Expr{Span: call.Span, Kind: code.Call, Name: "enum", Args: []*code.Expr{literals}}, field)
	}
	v.allowsNull = v.allowsNull || allowsNull
}

func (s *schemas) addFields(to *shape.Shape, object *code.Expr) {
	var fields []*shape.Field
	for _, entry := range s.Eval(object).Items() {
		switch spread := entry.Target; {
		case entry.Label != "":
			fields = append(fields, s.field(entry))
		case entry.Is(code.Unary, "...") && spread.Is(code.Select, "shape", "fields"):
			fields = append(fields, fieldsOf(s.build(spread.Target, ""))...)
		case entry.Is(code.Unary, "...") && s.Eval(spread).Is(code.Object) && s.depth < 10:
			s.depth++
			to.Put(fields...)
			s.addFields(to, spread)
			fields = nil
			s.depth--
		default:
			to.Incomplete = true
		}
	}
	to.Put(fields...)
}

func fieldsOf(v *value) []*shape.Field {
	if v == nil || v.IsList {
		return nil
	}
	var fields []*shape.Field
	for _, field := range cmp.Or(v.object, v.Target, &shape.Shape{}).Fields {
		fields = append(fields, field.Clone())
	}
	return fields
}

func (s *schemas) field(entry *code.Expr) *shape.Field {
	at := entry.Key.Location()
	v := s.build(entry, entry.Label)
	if v == nil {
		return &shape.Field{Name: entry.Label, Location: at}
	}
	field := v.Field
	field.Name, field.Location = entry.Label, at
	field.Nullable = new(v.allowsNull || !v.isRequired && v.Default == "")
	if v.isRequired && !v.allowsNull {
		field.Rules = append([]model.ValidationRule{shape.NewRule(model.RuleRequired, "", at)}, field.Rules...)
	}
	return &field
}
