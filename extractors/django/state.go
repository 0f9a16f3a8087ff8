package django

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

// state is a set of models, as the classes define them or as migrations leave them.
type state struct {
	*orm.Builder
	project *project
	// models finds one by "app.name" in lower case. Relations point at its values, which follow a rename.
	models map[string]*modelState
	order  []*modelState
	raw    *rawSQL
}

// modelState is one model. It is made when it is first named, which may be before it is defined.
type modelState struct {
	app, name string
	autoField string
	isDefined bool
	fields    []*field
	// options holds those of Meta.
	options *eval.Value
	// proxyFor is the model whose table a proxy uses.
	proxyFor *modelState
	class    *model.Class
	// isIncomplete is set when a base or a field could not be read.
	isIncomplete bool
	at           model.Location

	table *model.Entity
}

type field struct {
	name string
	// kind is the nearest of Django's own classes, and call holds the arguments.
	kind    string
	call    *eval.Value
	target  *modelState
	through *modelState
	at      model.Location

	column *model.Column
}

func newState(p *project, role model.Role) *state {
	s := &state{Builder: orm.NewBuilder(Kind, role, p.dialect), project: p, models: map[string]*modelState{}}
	s.Machine = p.machine
	return s
}

// named finds the model that "app.Name", or "Name" within an app, stands for.
func (s *state) named(app, reference string) *modelState {
	if label, name, isQualified := strings.Cut(reference, "."); isQualified {
		app, reference = label, name
	}
	key := strings.ToLower(app + "." + reference)
	if s.models[key] == nil {
		s.models[key] = &modelState{app: app, name: reference, options: eval.Merge(), autoField: s.project.autoField}
	}
	return s.models[key]
}

func (s *state) define(m *modelState, name string, at model.Location) {
	m.name, m.at, m.isDefined = name, at, true
	s.order = append(s.order, m)
}

func (m *modelState) lowerName() string { return strings.ToLower(m.name) }

// field finds one by its name, or by the name of its attribute ("author_id").
func (m *modelState) field(name string) *field {
	for _, f := range m.fields {
		if f.name == name || f.isRelation() && f.name+"_id" == name {
			return f
		}
	}
	if name == "pk" {
		return m.key()
	}
	return nil
}

func (m *modelState) key() *field {
	if i := slices.IndexFunc(m.fields, func(f *field) bool { return f.isKey() || f.kind == "CompositePrimaryKey" }); i >= 0 {
		return m.fields[i]
	}
	return nil
}

// put adds a field, in the place of one of the same name.
func (m *modelState) put(added *field) {
	if i := slices.IndexFunc(m.fields, func(f *field) bool { return f.name == added.name }); i >= 0 {
		m.fields[i] = added
	} else {
		m.fields = append(m.fields, added)
	}
}

func (m *modelState) remove(name string) {
	m.fields = slices.DeleteFunc(m.fields, func(f *field) bool { return f.name == name })
}

// concrete is the model that has the table.
func (m *modelState) concrete() *modelState {
	for steps := 0; m.proxyFor != nil && steps < maxChain; steps++ {
		m = m.proxyFor
	}
	return m
}

// maxChain bounds a chain of proxies or of keys that point at keys, which faulty code may close into a ring.
const maxChain = 64

func (f *field) isKey() bool { return f.call.Get("primary_key").IsTrue() }

func (f *field) isRelation() bool { return f.kind == "ForeignKey" || f.kind == "OneToOneField" }

func (f *field) columnName() string {
	if f.isRelation() {
		return cmp.Or(f.call.Get("db_column").Str(), f.name+"_id")
	}
	return cmp.Or(f.call.Get("db_column").Str(), f.name)
}

// fieldKind tells which of Django's classes a value is an instance of. A class from another package goes by
// the end of its name. It is "" for what is no field.
func fieldKind(v *eval.Value) string {
	if !v.Is(eval.Call) {
		return ""
	}
	kind := ""
	for _, class := range v.Lineage() {
		name := class.Name()
		switch {
		case strings.HasPrefix(name, "Generic") && strings.HasSuffix(name, "ForeignKey"):
			return ""
		case !class.IsSymbolic():
		case class.Of.Named("forms", "serializers") || class.From("pydantic", "dataclasses", "imagekit") || class.Named("GenericRelation", "ForeignObject"):
			return ""
		case strings.HasSuffix(name, "ForeignKey") || name == "ParentalKey":
			return "ForeignKey"
		case name == "CompositePrimaryKey":
			return name
		case strings.HasSuffix(name, "Field"):
			packaged, _ := packagedField(class)
			if kind = cmp.Or(packaged, knownEnding(name)); kind != "" {
				return kind
			}
			kind = "Field"
		}
	}
	return kind
}

// knownEnding is the longest end of a name that is one of Django's classes, as CharField is of EncryptedCharField.
func knownEnding(name string) string {
	for i := range name {
		ending := name[i:]
		if ending == "OneToOneField" || ending == "ManyToManyField" || ending == "ArrayField" || ending == "GeneratedField" ||
			storeType(ending, nil).Postgres != "" {
			return ending
		}
	}
	return ""
}

// newField returns nil for a value that is no field.
func (s *state) newField(owner *modelState, name string, v *eval.Value, at model.Location) *field {
	f := &field{name: name, kind: fieldKind(v), call: v, at: at}
	if f.kind == "" {
		return nil
	}
	if f.isRelation() || f.kind == "ManyToManyField" {
		if f.target = s.modelOf(owner, v.Arg(0, "to")); f.target == nil {
			s.Unresolved(at, "the model that "+name+" points at")
		}
		if through := v.Get("through"); through.IsGiven() {
			f.through = cmp.Or(s.modelOf(owner, through), &modelState{})
		}
	}
	return f
}

// modelOf finds the model that a relation names, or returns nil.
func (s *state) modelOf(owner *modelState, v *eval.Value) *modelState {
	switch {
	case v.Is(eval.String, "self"):
		return owner
	case v.Is(eval.String):
		return s.named(owner.app, v.Text)
	case v.Is(eval.Class):
		return s.named(s.labelOf(v), v.Text)
	case v.Is(eval.Call, "get_user_model"), v.Named("AUTH_USER_MODEL"):
		return s.named("", s.project.userModel)
	case v.Is(eval.Call, "get_model", "get_model_name") && v.Arg(0).Is(eval.String):
		return s.named(v.Arg(0).Str(), cmp.Or(v.Arg(1).Str(), v.Arg(0).Str()))
	case v.Is(eval.Symbol) && v.Package != "" && v.Of.Named("models") && v.Of.Of != nil:
		return s.named(v.Of.Of.Name(), v.Text)
	}
	return nil
}

func (s *state) labelOf(class *eval.Value) string {
	return cmp.Or(metaOf(class).Get("app_label").Str(), s.project.appOf(class.At.File.Path).label)
}
