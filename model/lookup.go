package model

import "strings"

// Lookup finds the entities of a schema by name, and their relationships, in constant time.
type Lookup struct {
	byName   map[string][]*Entity
	outgoing map[*Entity][]*Relationship
	incoming map[*Entity][]*Relationship
}

// NewLookup indexes the schema as it is now.
func NewLookup(s *Schema) *Lookup {
	l := &Lookup{
		byName:   make(map[string][]*Entity, len(s.Entities)),
		outgoing: map[*Entity][]*Relationship{},
		incoming: map[*Entity][]*Relationship{},
	}
	for _, entity := range s.Entities {
		key := strings.ToLower(entity.Name)
		l.byName[key] = append(l.byName[key], entity)
	}
	for _, relationship := range s.Relationships {
		child, parent := l.Ends(relationship)
		if child != nil {
			l.outgoing[child] = append(l.outgoing[child], relationship)
		}
		if parent != nil {
			l.incoming[parent] = append(l.incoming[parent], relationship)
		}
	}
	return l
}

// Named returns the entities of that name, whatever its case, in any schema or database.
func (l *Lookup) Named(name string) []*Entity { return l.byName[strings.ToLower(name)] }

// Entity finds an entity within one database. An exact spelling is preferred, and case is ignored otherwise.
func (l *Lookup) Entity(database, schema, name string) *Entity {
	var folded *Entity
	for _, entity := range l.Named(name) {
		if entity.Database != database || !strings.EqualFold(entity.Schema, schema) {
			continue
		}
		if entity.Name == name {
			return entity
		}
		if folded == nil {
			folded = entity
		}
	}
	return folded
}

// Ends returns the entity that holds the foreign key and the one that it points at; either is nil when it dangles.
func (l *Lookup) Ends(r *Relationship) (child, parent *Entity) {
	from, to := r.Ends()
	return l.Entity(r.Database, from.Schema, from.Entity), l.Entity(r.Database, to.Schema, to.Entity)
}

// Outgoing returns the relationships whose foreign key the entity holds.
func (l *Lookup) Outgoing(e *Entity) []*Relationship { return l.outgoing[e] }

// Incoming returns the relationships that point at the entity.
func (l *Lookup) Incoming(e *Entity) []*Relationship { return l.incoming[e] }
