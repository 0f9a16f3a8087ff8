package wire

import (
	"cmp"
	"slices"

	"erkb/extractors/code"
	"erkb/extractors/codescan"
	"erkb/extractors/mapped"
	"erkb/extractors/shape"
	"erkb/extractors/source"
	"erkb/model"
)

// Handlers reads the object literals that handlers answer with. Each is about the resource that its route, its
// function or its controller is named after.
var Handlers = shape.Reader{
	Kind: "handler", LooksFor: "the responses of handlers", OnlyStructure: true,
	Files: func(job *source.Job, _ shape.Wanted) []string {
		return marked(job, codescan.Handler, code.TypeScript, code.Python, code.Ruby)
	},
	Read: func(job *source.Job, files []string, _ shape.Wanted) *shape.Set {
		r := &responses{Set: &shape.Set{Kind: "handler", Confidence: model.Low}, byName: map[string]*shape.Shape{}}
		for _, file := range source.Map(files, func(file string) *code.File { return mapped.Program(job, mapped.LanguageOf(file)).File(file) }) {
			r.readFile(file)
		}
		return r.Set
	},
}

type responses struct {
	*shape.Set
	byName map[string]*shape.Shape
}

func (r *responses) readFile(file *code.File) {
	ofFile, members := shape.OfFile(file.Path), slices.Clone(file.Members)
	for _, declared := range file.Types {
		members = append(members, declared.Members...)
	}
	for _, member := range members {
		if member.Kind != code.Method {
			continue
		}
		route := member.Attributes.Find("route", "get", "post", "put", "patch")
		name := cmp.Or(shape.OfRoute(route.Arg(0).Str()), shape.Stem(member.Name), ofFile)
		if member.Owner != nil {
			name = cmp.Or(shape.Stem(member.Owner.Name), name)
		}
		r.visit(member.Body.Get(), name, route != nil)
	}
	if file.Language == code.TypeScript {
		for _, statement := range file.Body.Get().Statements() {
			if !statement.Is(code.Function) {
				r.visit(statement, ofFile, false)
			}
		}
	}
}

// visit looks for responses. In a function with a route's decorator, what it returns is one.
func (r *responses) visit(e *code.Expr, name string, isRouted bool) {
	switch {
	case e.Is(code.Call, "get", "post", "put", "patch") && len(e.Args) > 1:
		name = cmp.Or(shape.OfRoute(e.Arg(0).Str()), name)
	case e.Is(code.Call, "json", "send") && e.Target != nil, e.Is(code.Call, "jsonify", "JsonResponse", "JSONResponse"):
		r.add(name, cmp.Or(e.Arg(0, "content"), e))
	case e.Is(code.Call, "render"):
		r.add(name, e.Get("json"))
	case e.Is(code.Return) && isRouted && e.Target.Is(code.List, "()"):
		r.add(name, e.Target.Arg(0))
	case e.Is(code.Return) && isRouted && e.Target.Is(code.Object):
		r.add(name, e.Target)
	}
	for child := range e.Children() {
		r.visit(child, name, isRouted)
	}
}

// add takes an object that has an id, or three fields that are no envelope's. An envelope's object is opened.
func (r *responses) add(name string, object *code.Expr) {
	if !object.Is(code.Object) && !object.Is(code.Call, "jsonify") || name == "" {
		return
	}
	entries := slices.DeleteFunc(slices.Clone(object.Args), func(entry *code.Expr) bool { return entry.Label == "" })
	content := slices.DeleteFunc(slices.Clone(entries), func(entry *code.Expr) bool { return isEnvelope(entry.Label) })
	if object.Get("id", "_id", "uuid") == nil && len(content) < 3 || len(entries) < 2 {
		for _, entry := range entries {
			if !isEnvelope(entry.Label) {
				r.add(shape.Stem(entry.Label), entry)
			} else if entry.Label == "data" || entry.Label == "result" {
				r.add(name, entry)
			}
		}
		return
	}
	if r.byName[name] == nil {
		r.byName[name] = r.Add(&shape.Shape{Name: name, Location: object.Location(), Incomplete: true})
	}
	made := r.byName[name]
	for _, entry := range entries {
		if !slices.ContainsFunc(made.Fields, func(field *shape.Field) bool { return field.Name == entry.Label }) {
			field := &shape.Field{Name: entry.Label, Location: cmp.Or(entry.Key, entry).Location()}
			field.Type, field.Portable = shape.TypeOfValue(entry)
			made.Fields = append(made.Fields, field)
		}
	}
}

func isEnvelope(key string) bool {
	return slices.Contains([]string{
		"error", "errors", "message", "msg", "success", "ok", "status", "code", "data", "result", "results", "items", "detail", "details",
		"count", "total", "page", "pages", "limit", "offset", "meta", "next", "previous", "stack", "timestamp", "uptime", "version",
	}, key)
}
