package conventions

import (
	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/metadata"
	"erkb/model"
)

// discoverProperties maps the public, writable members of scalar types and all that was configured. What
// was configured on a derived entity for a member of its base goes to the base.
func (r *run) discoverProperties() {
	for _, root := range r.found {
		if root.Base != nil {
			continue
		}
		for _, e := range root.Family() {
			r.discoverMembers(e)
			r.declareConfigured(e)
		}
	}
}

func (r *run) declareConfigured(e *metadata.Entity) {
	for _, p := range e.Configured {
		if p.Source > metadata.Convention {
			r.declare(e, p)
		}
	}
}

func (r *run) discoverMembers(e *metadata.Entity) {
	if e.Type == nil {
		return
	}
	for _, member := range e.Type.Members() {
		if declarer(e, member.Name) != e {
			continue
		}
		if p := e.Recorded(member.Name); p != nil && p.Source > metadata.Convention {
			r.declare(e, p)
		} else if r.isDiscoverable(e, member) {
			r.declare(e, e.Property(member.Name, nil, metadata.Convention, e.At))
		}
	}
}

func (r *run) isDiscoverable(e *metadata.Entity, member *clr.Member) bool {
	if member.IsField || !member.HasSetter || !r.isOpenToConvention([]*metadata.Entity{e}, member) {
		return false
	}
	t := member.Type().Unwrapped()
	if r.isIgnoredType(t) {
		return false
	}
	if column := member.Attribute("Column"); column != nil && isJSONType(column) {
		return true
	}
	return r.isColumnType(t)
}

// isJSONType recognises the column types in which Npgsql and Pomelo store any class.
func isJSONType(column *clr.Attribute) bool {
	name, _ := clr.Arg[string](column, -1, "typename")
	return name == "json" || name == "jsonb"
}

func (r *run) isColumnType(t *clr.Type) bool {
	if r.IsClassic {
		return t.IsScalar() && !isUnmappedInClassic(t)
	}
	if t.IsScalar() {
		return true
	}
	for _, configured := range r.Defaults {
		if !configured.IsMappingOnly && covers(configured.Type.Unwrapped(), t) {
			return true
		}
	}
	return t.Element() != nil && t.Element().IsScalar() || r.isHstore(t)
}

func (r *run) isHstore(t *clr.Type) bool {
	return r.Dialect == model.Postgres && t.String() == "Dictionary<string, string>"
}

func (r *run) declare(e *metadata.Entity, p *metadata.Property) {
	owner := declarer(e, p.Name)
	existing := e.Find(p.Name)
	if existing == nil && owner != e {
		existing = owner.Property(p.Name, p.Type, metadata.Convention, p.At)
		r.declare(owner, existing)
	}
	switch {
	case existing == nil:
		e.Declare(p)
		r.annotateProperty(p)
	case existing.Facets != p.Facets:
		existing.Take(p.Facets)
		p.Facets = existing.Facets
	}
}

// resolve finds the properties that a key or an index names, mapping any member that was not yet mapped.
func (r *run) resolve(e *metadata.Entity, names []string) []*metadata.Property {
	properties := make([]*metadata.Property, len(names))
	for i, name := range names {
		if e.Find(name) == nil && e.Type.Member(name) != nil && !isIgnored(e, name) {
			r.declare(e, e.Property(name, nil, metadata.Convention, e.At))
		}
		if properties[i] = e.Find(name); properties[i] == nil {
			return nil
		}
	}
	return properties
}

func isIgnored(e *metadata.Entity, name string) bool {
	member := e.Members[name]
	return member != nil && member.IsIgnored
}

// addShadow declares a property that no code names. It keeps what a loop over the model set on it earlier.
func (r *run) addShadow(e *metadata.Entity, name string, t *clr.Type) *metadata.Property {
	p := e.Property(name, t, metadata.Convention, e.At)
	r.declare(e, p)
	return p
}
