// Package graphql reads the object types and enums of GraphQL schemas.
package graphql

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/parser"

	"erkb/extractors/code"
	"erkb/extractors/codescan"
	"erkb/extractors/repo"
	"erkb/extractors/shape"
	"erkb/extractors/source"
	"erkb/model"
)

// Reader reads schema files, and the gql`...` templates of JavaScript.
var Reader = shape.Reader{Kind: kind, LooksFor: "GraphQL schemas", Files: find, Read: read}

const (
	kind model.SourceKind = "graphql"
	// maxNesting keeps the parser, which recurses, from the end of its stack.
	maxNesting = 1000
)

var extensions = []string{".graphql", ".graphqls", ".gql"}

func find(job *source.Job, wanted shape.Wanted) []string {
	files := job.Repo.WithExt(extensions...)
	if wanted == nil {
		files = append(files, codescan.Of(job, code.TypeScript).Marked(codescan.GraphQL, nil)...)
	}
	return shape.Filter(job, files, func(file, text string) bool { return slices.ContainsFunc(documents(file, text), definesTypes) })
}

// document is GraphQL text, and the number of lines above it in its file.
type document struct {
	text  string
	above int
}

func documents(file, text string) []document {
	if slices.Contains(extensions, repo.Ext(file)) {
		return []document{{text: text}}
	}
	var found []document
	parts, lines := strings.Split(text, "`"), 0
	for i, part := range parts {
		if before := strings.TrimRight(parts[max(i-1, 0)], " ("); i > 0 && (strings.HasPrefix(part, "#graphql") ||
			slices.ContainsFunc([]string{"gql", "buildSchema", "/* GraphQL */"}, func(tag string) bool { return strings.HasSuffix(before, tag) })) {
			found = append(found, document{strings.ReplaceAll(part, "${", "#{"), lines})
		}
		lines += strings.Count(part, "\n")
	}
	return found
}

// definesTypes tells a schema from a file of queries, where "type" is at most a field.
func definesTypes(d document) bool {
	for line := range strings.Lines(d.text) {
		words := strings.Fields(strings.TrimPrefix(strings.TrimSpace(line), "extend "))
		if len(words) > 1 && slices.Contains([]string{"type", "input", "enum", "interface"}, words[0]) && !strings.ContainsAny(words[1][:1], "{(:@}#") {
			return true
		}
	}
	return false
}

type schema struct {
	*shape.Set
	// above gives the lines above each document.
	above       map[*ast.Source]int
	definitions []*ast.Definition
	roots       []string
	shapes      map[string]*shape.Shape
	enums       map[string]*shape.Enum
}

func read(job *source.Job, files []string, wanted shape.Wanted) *shape.Set {
	s := &schema{
		Set: &shape.Set{Kind: kind, Confidence: model.High}, roots: []string{"Query", "Mutation", "Subscription"},
		above: map[*ast.Source]int{}, shapes: map[string]*shape.Shape{}, enums: map[string]*shape.Enum{},
	}
	var additions []*ast.Definition
	for _, file := range files {
		if text := s.Text(job, file); text != nil {
			for _, d := range documents(file, text.Content) {
				additions = append(additions, s.parse(file, d)...)
			}
		}
	}
	s.definitions = append(s.definitions, additions...)
	for _, definition := range s.definitions {
		s.declare(definition, wanted != nil)
	}
	for _, definition := range s.definitions {
		s.define(definition)
	}
	s.dissolveConnections()
	return s.Set
}

// parse returns the "extend" definitions, which must come after all the others.
func (s *schema) parse(file string, d document) []*ast.Definition {
	if !definesTypes(d) {
		return nil
	}
	if nesting(d.text) > maxNesting {
		s.Warn(model.ReadLimit, model.Location{File: file, Line: d.above + 1}, "brackets are nested deeper than the limit of %d", maxNesting)
		return nil
	}
	input := &ast.Source{Name: file, Input: d.text}
	s.above[input] = d.above
	parsed, err := parser.ParseSchema(input)
	if err != nil {
		return s.parseInPieces(file, d, err)
	}
	for _, definition := range slices.Concat(parsed.Schema, parsed.SchemaExtension) {
		for _, operation := range definition.OperationTypes {
			s.roots = append(s.roots, operation.Type)
		}
	}
	s.definitions = append(s.definitions, parsed.Definitions...)
	return parsed.Extensions
}

// parseInPieces cuts a faulty document after each "}" that starts a line, so that a fault costs one definition.
func (s *schema) parseInPieces(file string, d document, err error) []*ast.Definition {
	pieces := strings.SplitAfter(d.text, "\n}")
	if len(pieces) == 1 || len(pieces) == 2 && pieces[1] == "" {
		at := model.Location{File: file, Line: d.above + 1}
		if fault, ok := errors.AsType[*gqlerror.Error](err); ok && len(fault.Locations) > 0 {
			at.Line = d.above + fault.Locations[0].Line
		}
		s.Warn(model.ReadSyntax, at, "this is not valid in a GraphQL schema; the definition was left out")
		return nil
	}
	var additions []*ast.Definition
	for _, piece := range pieces {
		additions = append(additions, s.parse(file, document{piece, d.above})...)
		d.above += strings.Count(piece, "\n")
	}
	return additions
}

func nesting(text string) (deepest int) {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '[', '{':
			depth++
			deepest = max(deepest, depth)
		case ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return deepest
}

func (s *schema) at(position *ast.Position) model.Location {
	return model.Location{File: position.Src.Name, Line: s.above[position.Src] + position.Line}
}

// declare takes input types only for their rules: they repeat the object types.
func (s *schema) declare(d *ast.Definition, withInputs bool) {
	switch {
	case d.Kind == ast.Enum && s.enums[d.Name] == nil:
		s.enums[d.Name] = &shape.Enum{Name: d.Name, Description: oneLine(d.Description), Location: s.at(d.Position)}
		s.Enums = append(s.Enums, s.enums[d.Name])
	case (d.Kind == ast.Object || withInputs && d.Kind == ast.InputObject) && s.shapes[d.Name] == nil && !slices.Contains(s.roots, d.Name):
		declared := &shape.Shape{Name: d.Name, Description: oneLine(d.Description), Location: s.at(d.Position)}
		if len(d.Fields) > 0 {
			declared.EndLine = s.at(d.Fields[len(d.Fields)-1].Position).Line
		}
		s.shapes[d.Name] = s.Add(declared)
	}
}

func (s *schema) define(d *ast.Definition) {
	if enum := s.enums[d.Name]; enum != nil {
		for _, value := range d.EnumValues {
			if !slices.Contains(enum.Values, value.Name) {
				enum.Values = append(enum.Values, value.Name)
			}
		}
	}
	if declared := s.shapes[d.Name]; declared != nil {
		fields := make([]*shape.Field, len(d.Fields))
		for i, field := range d.Fields {
			fields[i] = s.field(field)
		}
		declared.Put(fields...)
	}
}

func (s *schema) field(d *ast.FieldDefinition) *shape.Field {
	name := d.Type.Name()
	field := &shape.Field{
		Name: d.Name, Description: oneLine(d.Description), Location: s.at(d.Position),
		Type: strings.ReplaceAll(d.Type.String(), "!", ""), Portable: shape.Portable(name), Nullable: new(!d.Type.NonNull),
		IsList: d.Type.Elem != nil, Target: s.shapes[name], Enum: s.enums[name],
	}
	for _, directive := range d.Directives {
		if directive.Name == "unique" {
			field.Demand(model.RuleUnique, "", s.at(directive.Position))
		}
		for _, argument := range directive.Arguments {
			if kind, value := constraint(directive.Name, argument); kind != "" {
				field.Demand(kind, value, s.at(argument.Position))
			}
		}
	}
	return field
}

// constraint reads the validation directives that are in common use.
func constraint(directive string, argument *ast.Argument) (model.ValidationKind, string) {
	value := argument.Value.Raw
	switch strings.ToLower(directive + "." + argument.Name) {
	case "constraint.minlength", "length.min", "size.min", "stringlength.min":
		return model.RuleMinLength, value
	case "constraint.maxlength", "length.max", "size.max", "stringlength.max":
		return model.RuleMaxLength, value
	case "constraint.min", "range.min", "min.value":
		return model.RuleMin, value
	case "constraint.max", "range.max", "max.value":
		return model.RuleMax, value
	case "constraint.exclusivemin":
		return shape.Above, value
	case "constraint.exclusivemax":
		return shape.Below, value
	case "constraint.pattern", "pattern.regexp":
		return model.RulePattern, value
	case "constraint.format":
		return shape.FormatRule(value), ""
	}
	return "", ""
}

// dissolveConnections reads Relay's "OrderConnection { edges { node } }" as a list of orders.
func (s *schema) dissolveConnections() {
	held := func(holder *shape.Shape, name string) *shape.Shape {
		if at := slices.IndexFunc(holder.Fields, func(field *shape.Field) bool { return field.Name == name }); at >= 0 {
			return holder.Fields[at].Target
		}
		return nil
	}
	nodes, plumbing := map[*shape.Shape]*shape.Shape{}, map[*shape.Shape]bool{}
	for _, connection := range s.Shapes {
		edge := cmp.Or(held(connection, "edges"), &shape.Shape{})
		if node := cmp.Or(held(edge, "node"), held(connection, "nodes")); node != nil && strings.HasSuffix(connection.Name, "Connection") {
			nodes[connection], plumbing[connection], plumbing[edge], plumbing[held(connection, "pageInfo")] = node, true, true, true
		}
	}
	s.Shapes = slices.DeleteFunc(s.Shapes, func(declared *shape.Shape) bool { return plumbing[declared] })
	for _, declared := range s.Shapes {
		for _, field := range declared.Fields {
			if node := nodes[field.Target]; node != nil {
				field.Target, field.IsList = node, true
			}
		}
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
