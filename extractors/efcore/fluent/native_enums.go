package fluent

import (
	"cmp"
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/eval"
	"erkb/extractors/efcore/metadata"
	"erkb/extractors/efcore/relational"
)

// enumAnnotation starts the name of the annotation in which Npgsql lists an enum's labels.
const enumAnnotation = "Npgsql:Enum:"

func (s *Session) addAnnotatedEnum(annotation, labels string, c *eval.Call) {
	name := strings.TrimPrefix(annotation, enumAnnotation)
	dot := strings.LastIndexByte(name, '.')
	s.Model.NativeEnums = append(s.Model.NativeEnums, &metadata.NativeEnum{
		Schema: name[:max(dot, 0)], Name: name[dot+1:], Labels: strings.Split(labels, ","), At: c.Location(),
	})
}

// nativeEnum reads HasPostgresEnum, with a type or with a name and labels.
func (s *Session) nativeEnum(c *eval.Call) {
	if t := c.TypeArg(0); t != nil {
		schema, _ := c.Text(0, "schema")
		name, _ := c.Text(1, "name")
		s.addEnumOf(t, schema, name)
	} else if texts := textsGiven(c); len(texts) > 0 {
		native := &metadata.NativeEnum{Name: texts[len(texts)-1], Labels: c.Texts(len(c.Args) - 1), At: c.Location()}
		if len(texts) > 1 {
			native.Schema = texts[0]
		}
		s.Model.NativeEnums = append(s.Model.NativeEnums, native)
	}
}

func (s *Session) addEnumOf(t *clr.Type, schema, name string) {
	if s.Model.NativeEnum(t) != nil {
		return
	}
	native := &metadata.NativeEnum{Type: t, Schema: schema, Name: cmp.Or(name, relational.SnakeCase(t.Name)), At: cmp.Or(t.At, s.Machine.Origin)}
	for _, value := range t.Values() {
		native.Labels = append(native.Labels, relational.SnakeCase(value.Name))
	}
	s.Model.NativeEnums = append(s.Model.NativeEnums, native)
}

// addMappedEnums adds the enums that MapEnum names in the context's options, and that a property uses.
func (s *Session) addMappedEnums() {
	if len(s.Model.MappedEnums) == 0 {
		return
	}
	for _, e := range s.Model.Entities {
		for _, p := range e.Properties {
			t := p.ValueType()
			if t != nil && t.Element() != nil {
				t = t.Element()
			}
			if t == nil || t.Kind != clr.Enum {
				continue
			}
			if name, isMapped := s.Model.MappedEnums[t.Name]; isMapped {
				s.addEnumOf(t, "", name)
			}
		}
	}
}
