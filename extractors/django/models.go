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

func (p *project) readModels(files []string) (used *model.Source, unused []*model.Source) {
	s := newState(p, model.RoleModel)
	var classes []*eval.Value
	for _, file := range files {
		module := p.machine.Open(file)
		if isModelModule(file) && strings.Contains(module.At.File.Content, "django") && p.isInstalled(file) {
			s.Use(file)
		}
		for _, declared := range module.At.File.Types {
			if class := p.machine.Select(module, declared.Name); class.Is(eval.Class) && class.Class.Type == declared && isModel(class) && !isAbstract(class) {
				classes = append(classes, class)
			}
		}
	}
	// Settings that install none of the models are another project's.
	isAnyInstalled := slices.ContainsFunc(classes, func(class *eval.Value) bool { return p.isInstalled(class.At.File.Path) })
	leftOut := map[string]bool{}
	for _, class := range classes {
		if file := class.At.File.Path; p.isInstalled(file) || !isAnyInstalled {
			s.addClass(class)
		} else if folder := p.appOf(file).folder; !leftOut[folder] {
			leftOut[folder] = true
			unused = append(unused, &model.Source{Path: folder, Unused: "no settings file has this app in INSTALLED_APPS"})
		}
	}
	return s.tables(), unused
}

func (p *project) isInstalled(file string) bool {
	folder := p.appOf(file).folder
	return p.mentioned == nil || folder == "." || p.mentioned[path.Base(folder)]
}

func isModel(class *eval.Value) bool {
	isForeign := false
	for _, base := range class.Lineage() {
		switch {
		case !base.IsSymbolic():
		case base.Named("Model") && base.From("django"), packagedBase(base) != nil:
			return true
		case base.Package != "" && (!base.From("django") || base.Of.Named("models")):
			isForeign = true
		}
	}
	// A base from another package makes a model if the class has Django's fields.
	return isForeign && slices.ContainsFunc(class.Lineage(), func(base *eval.Value) bool {
		return slices.ContainsFunc(base.Members.All(), func(member eval.Entry) bool {
			return member.Value.From("django") && member.Value.Of.Named("models") && fieldKind(member.Value) != ""
		})
	})
}

func isAbstract(class *eval.Value) bool {
	meta := class.Members.Get("Meta")
	return meta != nil && meta.Members.Get("abstract").IsTrue()
}

// metaOf gives a class's own Meta with that class's bases, or else the Meta of an abstract base.
func metaOf(class *eval.Value) *eval.Value {
	options := eval.Merge()
	for _, base := range class.Lineage() {
		meta := base.Members.Get("Meta")
		if meta == nil || base != class && !isAbstract(base) && isModel(base) {
			continue
		}
		for _, part := range slices.Backward(meta.Lineage()) {
			for _, entry := range part.Members.All() {
				options.Entries.Put(entry)
			}
		}
		break
	}
	return options
}

func (s *state) addClass(class *eval.Value) *modelState {
	m, at := s.named(s.labelOf(class), class.Text), class.Location()
	if m.isDefined {
		if m.at != at {
			s.Warn(model.DuplicateDefinition, at, "the model %s.%s is defined again; the first definition is used", m.app, m.name)
		}
		return m
	}
	s.define(m, class.Text, at)
	m.options, m.class, m.autoField = metaOf(class), new(orm.ClassOf(class)), s.project.appOf(at.File).autoField
	parents := s.concreteParents(m, class)
	if m.options.Get("proxy").IsTrue() && len(parents) > 0 {
		m.proxyFor = parents[0]
		return m
	}
	s.addFields(m, class)
	for _, parent := range parents {
		s.linkParent(m, parent.concrete())
	}
	if m.key() == nil {
		m.fields = slices.Insert(m.fields, 0, builtField("id", m.autoField, at, "primary_key"))
	}
	addTreeIndex(m, class)
	s.addHistory(m, class)
	return m
}

// concreteParents lists the bases that have tables of their own, looking through those that do not.
func (s *state) concreteParents(m *modelState, class *eval.Value) []*modelState {
	var parents []*modelState
	covered := map[*eval.Value]bool{}
	for _, base := range class.Lineage()[1:] {
		switch {
		case covered[base]:
		case base.Is(eval.Class) && isModel(base) && !isAbstract(base):
			parents = append(parents, s.addClass(base))
			for _, ancestor := range base.Lineage() {
				covered[ancestor] = true
			}
		case base.From("django") && base.Named("User", "Group", "Permission", "Site"):
			parents = append(parents, s.modelOf(m, base))
		case base.From("wagtail") && base.Named("Page"):
			parents = append(parents, s.named("wagtailcore", "Page"))
		}
	}
	return slices.DeleteFunc(parents, func(parent *modelState) bool { return parent == nil })
}

// addFields adds a class's own fields and those of its abstract bases, in the order in which they were made.
func (s *state) addFields(m *modelState, class *eval.Value) {
	inParent := map[*eval.Value]bool{}
	for _, base := range class.Lineage()[1:] {
		if !inParent[base] && base.Is(eval.Class) && isModel(base) && !isAbstract(base) {
			for _, ancestor := range base.Lineage() {
				inParent[ancestor] = true
			}
		}
	}
	for _, base := range slices.Backward(class.Lineage()) {
		switch {
		case inParent[base]:
		case base.IsSymbolic():
			s.addPackagedFields(m, base)
		default:
			givesFields := base == class || isModel(base)
			for _, member := range base.Members.All() {
				m.remove(member.Key)
				if !givesFields {
					continue
				}
				if f := s.newField(m, member.Key, member.Value, member.At.Location()); f != nil {
					m.fields = append(m.fields, f)
					s.addCompanions(m, f)
				}
			}
		}
	}
}

// addCompanions adds the fields that a field's own contribute_to_class adds beside it.
func (s *state) addCompanions(m *modelState, f *field) {
	if f.call.From("djmoney") && f.call.Named("MoneyField") {
		currency := builtField(cmp.Or(f.call.Get("currency_field_name").Str(), f.name+"_currency"), "CharField", f.at, "max_length=3")
		currency.call = withOption(currency.call, "null", eval.Truth(f.call.Get("null").IsTrue()))
		m.put(currency)
	}
	if !f.call.Inherited("contribute_to_class").Is(eval.Function) {
		return
	}
	class := &eval.Value{Text: m.name}
	class.Members.Set("_meta", eval.Merge())
	s.Machine.Invoke(s.Machine.Select(f.call, "contribute_to_class"), class, eval.Text(f.name))
	for _, member := range class.Members.All() {
		if added := s.newField(m, member.Key, member.Value, f.at); added != nil && m.field(member.Key) == nil {
			m.fields = append(m.fields, added)
		}
	}
}

func (s *state) addPackagedFields(m *modelState, base *eval.Value) {
	if specs := packagedBase(base); specs != nil {
		s.addSpecified(m, specs)
		return
	}
	if !base.From("django", "typing", "abc") && !strings.HasSuffix(base.Name(), "Mixin") {
		s.Warn(model.ReadUnresolved, m.at, "the base %s is not in the repository, so its fields are left out", base.Name())
		m.isIncomplete = true
	}
}

// linkParent gives a child of multi-table inheritance its one-to-one key to a parent.
func (s *state) linkParent(m, parent *modelState) {
	i := slices.IndexFunc(m.fields, func(f *field) bool {
		return f.kind == "OneToOneField" && f.call.Get("parent_link").IsTrue() && f.target != nil && f.target.concrete() == parent
	})
	if i < 0 {
		link := builtField(parent.lowerName()+"_ptr", "OneToOneField", m.at)
		link.target, i = parent, 0
		m.fields = slices.Insert(m.fields, 0, link)
	}
	if link := m.fields[i]; m.key() == nil {
		link.call = withOption(link.call, "primary_key", eval.Truth(true))
	}
}

func withOption(call *eval.Value, key string, v *eval.Value) *eval.Value {
	changed := *call
	changed.Kind, changed.Entries = eval.Call, eval.Merge(call).Entries
	changed.Entries.Set(key, v)
	return &changed
}

// builtField makes a field that Django adds itself. An option is "name" for true, or "name=value".
func builtField(name, kind string, at model.Location, options ...string) *field {
	call := &eval.Value{Kind: eval.Call}
	for _, option := range options {
		key, text, hasValue := strings.Cut(option, "=")
		if call.Entries.Set(key, eval.Truth(true)); hasValue {
			call.Entries.Set(key, eval.Text(text))
		}
	}
	return &field{name: name, kind: kind, call: call, at: at}
}

func (s *state) addSpecified(m *modelState, specs []string) {
	for _, spec := range specs {
		words := strings.Fields(spec)
		f := builtField(words[0], words[1], m.at, words[2:]...)
		if to := f.call.Get("to"); to != nil {
			f.target = s.modelOf(m, to)
		}
		m.put(f)
	}
}
