package django

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

// maxNesting bounds the operations that hold others.
const maxNesting = 2

type migration struct {
	app   *app
	name  string
	class *eval.Value
	needs []*migration
}

func (p *project) readMigrations(files []string) *model.Source {
	s := newState(p, model.RoleMigrations)
	s.IsHistory = true
	installed := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !p.isInstalled(file) })
	if len(installed) > 0 {
		files = installed
	}
	var all []*migration
	for _, file := range files {
		s.Use(file)
		if class := p.machine.Select(p.machine.Open(file), "Migration"); class.Is(eval.Class) {
			all = append(all, &migration{app: p.appOf(file), name: strings.TrimSuffix(path.Base(file), ".py"), class: class})
		}
	}
	for _, step := range ordered(all) {
		s.applyAll(step.app, step.class.Inherited("operations"), step.class.Location(), 0)
	}
	if len(files) > 0 {
		s.Path = path.Dir(files[0])
	}
	return s.tables()
}

// ordered follows dependencies and run_before. A squashed migration takes the place of those that it replaces.
func ordered(all []*migration) []*migration {
	byKey, replaced := map[string]*migration{}, map[*migration]bool{}
	keyOf := func(pair *eval.Value) string { return pair.Arg(0).Str() + "." + pair.Arg(1).Str() }
	for _, step := range all {
		byKey[step.app.label+"."+step.name] = step
		byKey[step.app.label+".__first__"] = cmp.Or(byKey[step.app.label+".__first__"], step)
		byKey[step.app.label+".__latest__"] = step
	}
	for _, step := range all {
		for _, pair := range step.class.Inherited("replaces").List() {
			if old := byKey[keyOf(pair)]; old != step {
				replaced[old], byKey[keyOf(pair)] = true, step
			}
		}
	}
	all = slices.DeleteFunc(all, func(step *migration) bool { return replaced[step] })
	for _, step := range all {
		for _, pair := range step.class.Inherited("dependencies").List() {
			if earlier := byKey[keyOf(pair)]; earlier != nil && !replaced[earlier] {
				step.needs = append(step.needs, earlier)
			}
		}
		for _, pair := range step.class.Inherited("run_before").List() {
			if later := byKey[keyOf(pair)]; later != nil {
				later.needs = append(later.needs, step)
			}
		}
	}
	return orm.InOrder(all, func(step *migration) []*migration { return step.needs })
}

func (s *state) applyAll(in *app, operations *eval.Value, at model.Location, depth int) {
	if operations.IsSymbolic() || operations != nil && operations.IsOpen || depth > maxNesting {
		s.Unresolved(at, "a part of this list of operations")
	}
	if !operations.Is(eval.List) || depth > maxNesting {
		return
	}
	for _, operation := range operations.Items {
		at := cmp.Or(operation.Location(), at)
		switch name := operation.Name(); {
		case name == "SeparateDatabaseAndState":
			s.applyAll(in, operation.Arg(1, "state_operations"), at, depth+1)
		case name == "RunSQL":
			if stated := operation.Arg(2, "state_operations"); stated.IsGiven() {
				s.applyAll(in, stated, at, depth+1)
			} else {
				s.runSQL(operation.Arg(0, "sql"), at)
			}
		case name == "RunPython" || name == "AlterModelManagers" || name == "ValidateConstraint" || strings.HasSuffix(name, "Trigger") ||
			strings.HasSuffix(name, "Extension") || strings.HasSuffix(name, "Collation"):
		case name == "CreateModel":
			s.createModel(in, operation, at)
		default:
			s.apply(in, operation, at)
		}
	}
}

func (s *state) createModel(in *app, operation *eval.Value, at model.Location) {
	name := s.Required(operation.Arg(0, "name"), at, "the model's name")
	if name == "" {
		return
	}
	m := s.named(in.label, name)
	if m.fields = nil; !m.isDefined {
		s.define(m, name, at)
	}
	m.options, m.autoField = eval.Merge(operation.Arg(2, "options")), in.autoField
	for _, pair := range operation.Arg(1, "fields").List() {
		s.putField(m, pair.Arg(0), pair.Arg(1), cmp.Or(pair.Location(), at))
	}
	for _, base := range operation.Arg(3, "bases").List() {
		if m.options.Get("proxy").IsTrue() && m.proxyFor == nil && base.Is(eval.String) {
			m.proxyFor = s.modelOf(m, base)
		}
	}
}

func (s *state) putField(m *modelState, name, given *eval.Value, at model.Location) *field {
	f := s.newField(m, name.Str(), given, at)
	if f == nil || f.name == "" {
		if given.Name() == "" || !given.Is(eval.Call) || name.Str() == "" {
			s.Unresolved(at, "this field")
			m.isIncomplete = true
		}
		return nil
	}
	m.put(f)
	return f
}

// apply carries out an operation whose first argument names a model.
func (s *state) apply(in *app, operation *eval.Value, at model.Location) {
	kind := strings.TrimSuffix(strings.TrimSuffix(operation.Name(), "Concurrently"), "NotValid")
	if strings.HasPrefix(kind, "Alter") && strings.HasSuffix(kind, "Field") {
		kind = "AlterField" // a package's own, for its kind of field
	}
	name := operation.Arg(0, "model_name")
	if kind == "RenameModel" {
		name = operation.Arg(0, "old_name")
	} else if name == nil {
		name = operation.Get("name")
	}
	if !operation.From("django") && !orm.Mentions(kind, "Field", "Index", "Constraint", "Model") || !name.Is(eval.String) {
		s.Warn(model.ReadUnsupported, at, "%s is not an operation that erkb knows, so it is left out", cmp.Or(kind, "this"))
		return
	}
	m := s.named(in.label, name.Text)
	if !m.isDefined {
		s.Warn(model.DanglingReference, at, "the model %s.%s is not defined, so this change is left out", m.app, m.name)
		return
	}
	if !s.alterModel(m, kind, operation) && !s.alterPart(m, kind, operation, at) {
		s.Warn(model.ReadUnsupported, at, "%s is not an operation that erkb knows, so it is left out", kind)
	}
}

func (s *state) alterModel(m *modelState, kind string, operation *eval.Value) (isKnown bool) {
	set := func(option, argument string) {
		m.options.Entries.Set(option, cmp.Or(operation.Arg(1, argument), eval.Nothing()))
	}
	switch key := strings.ToLower(m.app + "." + m.name); kind {
	case "DeleteModel":
		m.isDefined = false
		delete(s.models, key)
	case "RenameModel":
		delete(s.models, key)
		m.name = cmp.Or(operation.Arg(1, "new_name").Str(), m.name)
		// A relation may have been given the new name already, through a setting.
		s.named(m.app, m.name).proxyFor = m
		s.models[strings.ToLower(m.app+"."+m.name)] = m
	case "AlterModelTable":
		set("db_table", "table")
	case "AlterModelTableComment":
		set("db_table_comment", "table_comment")
	case "AlterUniqueTogether":
		set("unique_together", "unique_together")
	case "AlterIndexTogether":
		set("index_together", "index_together")
	case "AlterOrderWithRespectTo":
		set("order_with_respect_to", "order_with_respect_to")
	case "AlterModelOptions":
		m.options.Entries.Set("managed", eval.Truth(!operation.Arg(1, "options").Get("managed").IsFalse()))
	default:
		return false
	}
	return true
}

func (s *state) alterPart(m *modelState, kind string, operation *eval.Value, at model.Location) (isKnown bool) {
	name := operation.Arg(1, "name", "old_name")
	option := "indexes"
	if strings.HasSuffix(kind, "Constraint") {
		option = "constraints"
	}
	items := slices.Clone(m.options.Get(option).List())
	isNamed := func(item *eval.Value) bool { return item.Get("name").Str() == name.Str() }
	switch kind {
	case "AddField", "AlterField":
		if f := s.putField(m, name, operation.Arg(2, "field"), at); f != nil && operation.Get("preserve_default").IsFalse() {
			f.call = withOption(f.call, "default", eval.Nothing())
		}
	case "RemoveField":
		m.remove(name.Str())
	case "RenameField":
		m.renameField(name.Str(), operation.Arg(2, "new_name").Str())
	case "AddIndex", "AddConstraint":
		items = append(items, cmp.Or(operation.Arg(1, "index", "constraint"), &eval.Value{}))
	case "RemoveIndex", "RemoveConstraint":
		items = slices.DeleteFunc(items, isNamed)
	case "AlterConstraint":
	case "RenameIndex":
		items = m.renameIndex(items, operation)
	default:
		return false
	}
	m.options.Entries.Set(option, eval.ListOf(items...))
	return true
}

// renameField also follows the field into unique_together and index_together, as Django does.
func (m *modelState) renameField(from, to string) {
	if f := m.field(from); f != nil && to != "" {
		f.name = to
	}
	for _, option := range []string{"unique_together", "index_together"} {
		renamed := eval.ListOf()
		for _, group := range groups(m.options.Get(option)) {
			names := &eval.Value{Kind: eval.List, Items: slices.Clone(group.Items), At: group.At}
			if i := slices.IndexFunc(names.Items, func(name *eval.Value) bool { return name.Str() == from }); i >= 0 {
				names.Items[i] = eval.Text(to)
			}
			renamed.Items = append(renamed.Items, names)
		}
		m.options.Entries.Set(option, renamed)
	}
}

// renameIndex names an index anew, or turns one of index_together into a named one.
func (m *modelState) renameIndex(indexes []*eval.Value, operation *eval.Value) []*eval.Value {
	name := cmp.Or(operation.Arg(1, "new_name"), eval.Text(""))
	if fields := operation.Arg(3, "old_fields"); fields.IsGiven() {
		wanted, _ := fields.Strings()
		m.options.Entries.Set("index_together", eval.ListOf(slices.DeleteFunc(slices.Clone(groups(m.options.Get("index_together"))), func(group *eval.Value) bool {
			names, _ := group.Strings()
			return slices.Equal(names, wanted)
		})...))
		return append(indexes, withOption(withOption(&eval.Value{Text: "Index", At: operation.At}, "fields", fields), "name", name))
	}
	for i, index := range indexes {
		if index.Get("name").Str() == operation.Arg(2, "old_name").Str() {
			indexes[i] = withOption(index, "name", name)
		}
	}
	return indexes
}
