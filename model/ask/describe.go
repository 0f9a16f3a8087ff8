package ask

import (
	"strings"

	"erkb/model"
)

// Description is all that the knowledge base holds about one object.
type Description struct {
	Kind            string                  `json:"kind"`
	Entity          *model.Entity           `json:"entity,omitempty"`
	Enum            *model.Enum             `json:"enum,omitempty"`
	Routine         *model.Routine          `json:"routine,omitempty"`
	Sequence        *model.Sequence         `json:"sequence,omitempty"`
	Synonym         *model.Synonym          `json:"synonym,omitempty"`
	UserType        *model.UserType         `json:"userType,omitempty"`
	Outgoing        []*model.Relationship   `json:"outgoing,omitempty"`
	Incoming        []*model.Relationship   `json:"incoming,omitempty"`
	Enums           []*model.Enum           `json:"enums,omitempty"`
	Triggers        []*model.Routine        `json:"triggers,omitempty"`
	ValidationRules []*model.ValidationRule `json:"validationRules,omitempty"`
	StateMachines   []*model.StateMachine   `json:"stateMachines,omitempty"`
	Diagnostics     []model.Diagnostic      `json:"diagnostics,omitempty"`
}

// Describe gathers what concerns a subject.
func (x *Index) Describe(s Subject) Description {
	d := Description{Kind: s.Kind(), Entity: s.Entity, Enum: s.Enum, Routine: s.Routine, Sequence: s.Sequence, Synonym: s.Synonym, UserType: s.UserType}
	d.Diagnostics = keep(x.Diagnostics, func(d model.Diagnostic) bool { return s.Is(d.Database, d.Schema, d.Entity) })
	if s.Entity == nil {
		return d
	}
	d.Outgoing, d.Incoming = x.Outgoing(s.Entity), x.Incoming(s.Entity)
	d.ValidationRules = keep(x.ValidationRules, func(r *model.ValidationRule) bool { return s.Is(r.Database, r.Schema, r.Entity) })
	d.StateMachines = keep(x.StateMachines, func(m *model.StateMachine) bool { return s.Is(m.Database, m.Schema, m.Entity) })
	d.Triggers = keep(x.Routines, func(r *model.Routine) bool { return r.Table != nil && s.Is(r.Database, r.Table.Schema, r.Table.Entity) })
	used := map[string]bool{}
	for _, column := range s.Entity.Columns {
		used[column.Enum] = true
	}
	d.Enums = keep(x.Enums, func(e *model.Enum) bool { return e.Database == s.Database && (used[e.Name] || used[e.QualifiedName()]) })
	return d
}

// Is reports whether a reference is to the subject. A database or schema that the reference omits fits any.
func (s Subject) Is(database, schema, name string) bool {
	return strings.EqualFold(name, s.Name) && (database == "" || database == s.Database) && (schema == "" || strings.EqualFold(schema, s.Schema))
}
