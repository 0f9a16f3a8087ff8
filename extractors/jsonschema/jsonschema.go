// Package jsonschema reads JSON Schema files, and the schemas of OpenAPI and Swagger documents.
package jsonschema

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"erkb/extractors/shape"
	"erkb/extractors/source"
	"erkb/model"
)

// The two readers.
var (
	Reader  = newReader(schemaKind, "JSON Schema")
	OpenAPI = newReader(openAPIKind, "OpenAPI documents")
)

const (
	schemaKind  model.SourceKind = "jsonschema"
	openAPIKind model.SourceKind = "openapi"
)

func newReader(kind model.SourceKind, looksFor string) shape.Reader {
	return shape.Reader{
		Kind: kind, LooksFor: looksFor,
		Files: func(job *source.Job, wanted shape.Wanted) []string { return find(job, wanted != nil)[kind] },
		Read:  func(job *source.Job, files []string, _ shape.Wanted) *shape.Set { return read(job, kind, files) },
	}
}

type findKey struct{ byName bool }

// find sorts files by kind. Beside real tables it opens only those whose path suggests a schema.
func find(job *source.Job, byName bool) map[model.SourceKind][]string {
	return source.Shared(job, findKey{byName}, func() map[model.SourceKind][]string {
		files := slices.DeleteFunc(job.Repo.WithExt(".json", ".yaml", ".yml"), func(file string) bool {
			lower := strings.ToLower(file)
			return strings.Contains(path.Base(lower), "-lock.") || byName && !slices.ContainsFunc(
				[]string{"openapi", "swagger", "schema", "api.", "spec."}, func(hint string) bool { return strings.Contains(lower, hint) })
		})
		byKind := map[model.SourceKind][]string{}
		for i, kind := range source.Map(files, func(file string) (kind model.SourceKind) {
			err := job.Repo.Scan(file, func(text string) { kind = kindOf(file, text) })
			if name := strings.ToLower(path.Base(file)); err != nil && (strings.Contains(name, "openapi") || strings.Contains(name, "swagger")) {
				return openAPIKind // to be reported
			}
			return kind
		}) {
			byKind[kind] = append(byKind[kind], files[i])
		}
		return byKind
	})
}

// kindOf only suggests: read checks the keys of the top level.
func kindOf(file, text string) model.SourceKind {
	hasKey := func(key string) bool {
		return strings.Contains(text, `"`+key+`"`) || strings.Contains(text, "\n"+key+":") || strings.HasPrefix(text, key+":")
	}
	switch {
	case !strings.Contains(text, "properties"):
		if hasKey("openapi") && strings.Contains(text, "$ref") {
			return openAPIKind
		}
	case hasKey("openapi") || hasKey("swagger") || hasKey("asyncapi"):
		return openAPIKind
	case strings.Contains(text, "json-schema.org/"), strings.Contains(strings.ToLower(file), "schema") && hasKey("properties") && strings.Contains(text, "object"):
		return schemaKind
	}
	return ""
}

// documents holds the files that have been opened, and what was made of their nodes.
type documents struct {
	*shape.Set
	job     *source.Job
	roots   map[string]node
	byID    map[string]node
	indexes map[*yaml.Node]map[string]node
	// names holds the name under which a schema is declared.
	names  map[*yaml.Node]string
	shapes map[*yaml.Node]*shape.Shape
	enums  map[*yaml.Node]*shape.Enum
	// unfilled holds the shapes whose fields are still to be read, so that a chain of references needs no stack.
	unfilled []node
	// partsRead counts the schemas that went into the current field.
	partsRead int
}

func read(job *source.Job, kind model.SourceKind, files []string) *shape.Set {
	d := &documents{
		Set: &shape.Set{Kind: kind, Confidence: model.High}, job: job, roots: map[string]node{}, byID: map[string]node{},
		indexes: map[*yaml.Node]map[string]node{}, names: map[*yaml.Node]string{},
		shapes: map[*yaml.Node]*shape.Shape{}, enums: map[*yaml.Node]*shape.Enum{},
	}
	var declared []node
	for _, file := range files {
		root := d.open(file)
		if id := cmp.Or(root.get("$id").text(), root.get("id").text()); id != "" {
			d.byID[strings.TrimSuffix(id, "#")] = root
		}
		declared = append(declared, d.declarations(root)...)
	}
	for _, schema := range declared {
		if target := d.follow(schema); d.names[target.Node] == "" || schema.file != target.file {
			d.names[target.Node] = d.names[schema.Node]
		}
	}
	for _, schema := range declared {
		field := &shape.Field{}
		if d.describe(field, schema, "", 0); field.Enum != nil && field.Enum.Name != "" {
			d.Enums = append(d.Enums, field.Enum)
		}
	}
	for ; len(d.unfilled) > 0; d.unfilled = d.unfilled[1:] {
		d.fill(d.unfilled[0])
	}
	return d.Set
}

func (d *documents) open(file string) node {
	root, isOpen := d.roots[file]
	if isOpen {
		return root
	}
	if text := d.Text(d.job, file); text != nil {
		var line int
		var err error
		if root, line, err = parse(text); errors.Is(err, errNesting) {
			d.Warn(model.ReadLimit, model.Location{File: file, Line: line}, "cannot read the schema: %v", err)
		} else if err != nil {
			d.Warn(model.ReadSyntax, model.Location{File: file, Line: line}, "cannot read the schema: %v", err)
		}
	}
	d.roots[file] = root
	return root
}

// declarations names and returns the schemas that a document declares.
func (d *documents) declarations(root node) []node {
	var declared []node
	add := func(name string, schema node) {
		d.names[schema.Node], declared = name, append(declared, schema)
	}
	lists := []node{root.get("$defs"), root.get("definitions")}
	switch dialect := root.get("$schema").text(); {
	case root.get("openapi").text()+root.get("swagger").text()+root.get("asyncapi").text() != "":
		lists = append(lists, d.follow(d.follow(root.get("components")).get("schemas")))
		for _, item := range root.get("paths").entries() {
			declared = append(declared, d.referencesIn(d.follow(item), map[*yaml.Node]bool{})...)
		}
	case d.Kind == schemaKind && (strings.Contains(dialect, "json-schema.org/") || dialect == "" && root.get("type").text() == "object"):
		add(fileName(root), root)
	default:
		return nil
	}
	for _, list := range lists {
		for name, schema := range list.entries() {
			add(name.Value, schema)
		}
	}
	return declared
}

// referencesIn returns the schemas in other files that an operation takes or gives.
func (d *documents) referencesIn(n node, seen map[*yaml.Node]bool) []node {
	if seen[n.Node] {
		return nil
	}
	seen[n.Node] = true
	var found []node
	for key, value := range n.entries() {
		if key.Value != "schema" {
			found = append(found, d.referencesIn(value, seen)...)
			continue
		}
		for _, schema := range []node{value, value.get("items")} {
			if reference := schema.get("$ref").text(); reference != "" && reference[0] != '#' {
				found = append(found, d.follow(schema))
			}
		}
	}
	return found
}

// fileName names the schema that a whole file is.
func fileName(root node) string {
	title := root.get("title").text()
	if words := strings.Fields(title); len(words) == 1 {
		return title
	} else if len(words) > 0 && len(words) <= 3 {
		return shape.Pascal(title)
	}
	stem, _, _ := strings.Cut(path.Base(root.file), ".")
	if stem == "schema" && path.Dir(root.file) != "." {
		stem = path.Base(path.Dir(root.file))
	}
	return shape.Pascal(stem)
}

// follow returns the end of a chain of references.
func (d *documents) follow(n node) node {
	for range maxNesting {
		if !n.get("$ref").exists() {
			break
		}
		n = d.target(n.get("$ref"))
	}
	return n
}

// target finds what a "$ref" points at. A web address is never fetched, but may end in the name of a file here.
func (d *documents) target(reference node) node {
	address, pointer, _ := strings.Cut(reference.text(), "#")
	found := d.roots[reference.file]
	if address != "" {
		found = d.byID[address]
		for _, written := range []string{address, path.Base(address), path.Base(address) + ".json"} {
			if found.exists() {
				break
			}
			if file, err := d.job.Repo.Resolve(path.Dir(reference.file), written); err == nil {
				found = d.open(file)
			}
		}
	}
	name := ""
	if found.exists() {
		name = fileName(found)
	}
	if pointer != "" && pointer[0] != '/' {
		found, name = anchored(found, pointer), pointer
	}
	for _, name = range pointerSteps(pointer) {
		found = d.step(found, name)
	}
	if !found.exists() {
		d.Warn(model.ReadUnresolved, reference.at(), "this $ref leads to nothing in the repository")
	} else if d.names[found.Node] == "" {
		d.names[found.Node] = name
	}
	return found
}

func anchored(root node, anchor string) node {
	for _, list := range []string{"$defs", "definitions"} {
		for _, schema := range root.get(list).entries() {
			if schema.get("$anchor").text() == anchor || schema.get("$id").text() == "#"+anchor {
				return schema
			}
		}
	}
	return node{}
}
