package fluent

import (
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/eval"
)

// annotationKey names an annotation of an entity, a property, an index or a foreign key.
type annotationKey struct {
	owner any
	name  string
}

// recordAnnotation keeps what a call annotates, so that a later loop or convention can ask for it.
func (s *Session) recordAnnotation(owner any, c *eval.Call) {
	if name, isNamed := c.Arg(0).(string); isNamed && (c.Name == "HasAnnotation" || c.Name == "SetAnnotation" || c.Name == "AddAnnotation") {
		s.annotations[annotationKey{owner, name}] = c.Arg(1)
	}
}

// annotationMember answers the calls with which metadata sets and finds annotations. It cannot say that one
// of EF's own is absent, since those are not kept by name.
func (s *Session) annotationMember(owner any, c *eval.Call) (eval.Value, bool) {
	name, isNamed := c.Arg(0).(string)
	isOwn := isNamed && !strings.HasPrefix(name, "Relational:") && !strings.HasPrefix(name, "SqlServer:")
	switch c.Name {
	case "SetAnnotation", "AddAnnotation":
		s.recordAnnotation(owner, c)
		return nil, isOwn
	case "FindAnnotation", "GetAnnotation":
		if value, isSet := s.annotations[annotationKey{owner, name}]; isSet {
			return annotation{value}, true
		}
		return nil, isOwn
	}
	return nil, false
}

// annotation is IAnnotation.
type annotation struct{ value eval.Value }

func (annotation) Class() (string, []*clr.Type) { return "IAnnotation", nil }

func (a annotation) Invoke(c *eval.Call) (eval.Value, bool) { return a.value, c.Name == "Value" }
