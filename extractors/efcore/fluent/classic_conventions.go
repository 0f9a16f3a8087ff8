package fluent

import (
	"slices"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/eval"
	"erkb/extractors/efcore/metadata"
)

// addAttributeConvention arranges to call an EF6 convention for each property that has its attribute.
func (s *Session) addAttributeConvention(convention *eval.Object, attribute *clr.Type) {
	s.deferred = append(s.deferred, func() {
		s.source = metadata.Annotation
		s.eachProperty(func(info eval.MemberInfo, target ruleTarget) {
			if found := s.Machine.Invoke(info, "GetCustomAttribute", attribute); found != nil {
				s.Machine.InvokeDeclared(convention, "Apply", target, found)
			}
		})
		s.source = metadata.Explicit
	})
}

// eachProperty visits the properties that classes declare, those of complex types included.
func (s *Session) eachProperty(visit func(eval.MemberInfo, ruleTarget)) {
	s.settle()
	entities := slices.Clone(s.Model.Entities)
	for i := 0; i < len(entities); i++ {
		entities = append(entities, entities[i].Parts...)
		for _, p := range entities[i].Properties {
			if info := (eval.MemberInfo{Member: p.Member}); p.Member != nil {
				visit(info, ruleTarget{propertyBuilder{on{s}, p}, info})
			}
		}
	}
}

// ruleBuilder is a convention that Properties() or Types() starts.
type ruleBuilder struct {
	on
	ofTypes bool
	only    *clr.Type
	filters []eval.Value
	// having is the selector of Having, whose result is handed to Configure.
	having eval.Value
}

func (*ruleBuilder) Class() (string, []*clr.Type) { return "PropertyConventionConfiguration", nil }

func (b *ruleBuilder) Invoke(c *eval.Call) (eval.Value, bool) {
	next := *b
	switch c.Name {
	case "Where":
		next.filters = append(slices.Clone(b.filters), c.Arg(0))
	case "Having":
		next.having = c.Arg(0)
	case "Configure":
		b.deferred = append(b.deferred, func() {
			b.source = metadata.Convention
			next.run(c.Arg(0))
			b.source = metadata.Explicit
		})
	default:
		return nil, false
	}
	return &next, true
}

func (b *ruleBuilder) run(action eval.Value) {
	if !b.ofTypes {
		b.eachProperty(func(info eval.MemberInfo, target ruleTarget) {
			if b.only == nil || info.Type().Unwrapped() == b.only.Unwrapped() {
				b.apply(action, info, target)
			}
		})
		return
	}
	b.settle()
	for _, e := range b.Model.Entities {
		if e.Type != nil && (b.only == nil || e.Type.Is(b.only)) {
			b.apply(action, e.Type, ruleTarget{entityBuilder{b.on, e}, e.Type})
		}
	}
}

func (b *ruleBuilder) apply(action, described eval.Value, target ruleTarget) {
	if slices.ContainsFunc(b.filters, func(filter eval.Value) bool { return b.Machine.Apply(filter, described) != true }) {
		return
	}
	if b.having == nil {
		b.Machine.Apply(action, target)
	} else if captured := b.Machine.Apply(b.having, described); captured != nil {
		b.Machine.Apply(action, target, captured)
	}
}

// ruleTarget is the entity or the property that a convention is configuring.
type ruleTarget struct {
	eval.Builder
	described eval.Value
}

func (t ruleTarget) Invoke(c *eval.Call) (eval.Value, bool) {
	if c.Name == "ClrType" || c.Name == "ClrPropertyInfo" {
		return t.described, true
	}
	if b, isProperty := t.Builder.(propertyBuilder); isProperty && c.Name == "IsKey" {
		key := b.property.Entity.Key
		key.Names.Set(append(slices.Clone(key.Names.Value), b.property.Name), metadata.Convention)
		b.Model.IsStale = true
		return t, true
	}
	return t.Builder.Invoke(c)
}
