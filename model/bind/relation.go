package bind

import (
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/statement"
)

// relation is the columns of a table, or of anything else that gives rows. It never changes once made.
type relation struct {
	columns []column
	// index is made only for wide relations.
	index map[string]int
	// required holds the positions of the columns that an INSERT must give.
	required []int
	// oddWidth is that of a later term of a UNION, where it differs.
	oddWidth int
	// isOpen is set when there may be further columns.
	isOpen bool
	// hasUnnamed is set when the database makes up the name of some column.
	hasUnnamed bool
	// isDeclared is set when the columns say which of them an INSERT must and must not give.
	isDeclared bool
	// owner is the object of the schema that has these columns, if one does.
	owner *object
}

type column struct {
	name, typeName string
	// owner and base tell where the values come from unchanged.
	owner *object
	base  *model.Column
	// span is where a query names the column.
	span                              statement.Span
	isHidden, isGenerated, isRequired bool
}

// unknown stands for a source of which nothing is known.
var unknown = &relation{isOpen: true}

func (r *relation) indexed() *relation {
	for i := range r.columns {
		if r.columns[i].isRequired {
			r.required = append(r.required, i)
		}
	}
	const wide = 48
	if len(r.columns) > wide {
		r.index = make(map[string]int, len(r.columns))
		for i, c := range slices.Backward(r.columns) {
			r.index[strings.ToLower(c.name)] = i
		}
	}
	return r
}

func (r *relation) find(name string) *column {
	if r.index != nil {
		if at, found := r.index[strings.ToLower(name)]; found {
			return &r.columns[at]
		}
		return nil
	}
	for i := range r.columns {
		if candidate := r.columns[i].name; (len(candidate) == len(name) || name != "" && name[0] >= 0x80) && strings.EqualFold(candidate, name) {
			return &r.columns[i]
		}
	}
	return nil
}

// hasRivals reports whether columns of two different tables have the name.
func (r *relation) hasRivals(name string) bool {
	first := r.find(name)
	return first != nil && first.base != nil && slices.ContainsFunc(r.columns, func(c column) bool {
		return c.name == first.name && c.base != nil && c.base != first.base
	})
}

// opened is the relation with further, unknown columns.
func (r *relation) opened() *relation {
	copied := *r
	copied.isOpen, copied.isDeclared = true, false
	return &copied
}

// renamed gives the first columns other names.
func (r *relation) renamed(names []statement.Name) *relation {
	if len(names) == 0 {
		return r
	}
	result := &relation{isOpen: r.isOpen, hasUnnamed: r.hasUnnamed && len(names) < len(r.columns)}
	if !r.isOpen {
		result.columns = slices.Clone(r.columns)
	}
	for i, name := range names {
		if i == len(result.columns) {
			result.columns = append(result.columns, column{})
		}
		result.columns[i].name, result.columns[i].span = name.Last(), name.Span
		result.isOpen = result.isOpen || name.IsDynamic
	}
	return result.indexed()
}

func named(names ...string) *relation {
	r := &relation{}
	for _, name := range names {
		r.columns = append(r.columns, column{name: name})
	}
	return r
}

func defined(definitions []statement.ColumnDefinition) *relation {
	r := &relation{columns: make([]column, len(definitions)), isDeclared: true}
	for i, d := range definitions {
		r.columns[i] = column{name: d.Name, typeName: d.Type, isGenerated: d.IsGenerated, isRequired: d.IsRequired}
	}
	return r.indexed()
}

func stored(owner *object, columns []*model.Column, dialect model.Dialect) *relation {
	r := &relation{columns: make([]column, len(columns)), owner: owner, isOpen: len(columns) == 0}
	for i, base := range columns {
		typeName := base.StoreType()
		isVersion := dialect == model.SQLServer && (strings.EqualFold(typeName, "rowversion") || strings.EqualFold(typeName, "timestamp"))
		isGenerated := base.Computed != "" || base.Generated != "" || isVersion || base.IsIdentity && dialect == model.SQLServer
		r.columns[i] = column{
			name: base.Name, typeName: typeName, owner: owner, base: base, isHidden: base.IsHidden, isGenerated: isGenerated,
			isRequired: base.IsRequired() && base.Default == "" && !base.IsIdentity && !isGenerated && !hasImplicitDefault(base, dialect),
		}
	}
	return r.indexed()
}

func hasImplicitDefault(c *model.Column, dialect model.Dialect) bool {
	lower := strings.ToLower(c.Type)
	switch dialect {
	case model.MySQL:
		return strings.HasPrefix(lower, "enum") || strings.HasPrefix(lower, "timestamp") || lower == "serial"
	case model.SQLite:
		return c.IsPrimaryKey // it is the row's number, or else may be NULL
	case model.Postgres:
		return c.BaseType != "" || strings.Contains(lower, "serial") // a domain can have a default
	}
	return false
}

// columnsOf gives the columns of a table, a view or a function that returns a table.
func (b *binder) columnsOf(o *object) *relation {
	if definition := b.toDerive(o); definition != nil {
		return b.derive(o, definition)
	}
	o.once.Do(func() {
		dialect := b.catalog.options.Dialects[o.Database]
		if dialect == "" {
			dialect = b.dialect
		}
		switch {
		case o.entity != nil:
			o.columns = stored(o, o.entity.Columns, dialect)
			o.columns.isOpen = o.columns.isOpen || o.entity.Incomplete
			o.columns.isDeclared = o.entity.Kind == model.KindTable && !o.columns.isOpen && !o.isSketch() && !hasUnlistedColumns(o.entity)
		case o.routine != nil:
			o.columns = stored(o, o.routine.Columns, dialect)
		default:
			o.columns = unknown
		}
	})
	return o.columns
}

func hasUnlistedColumns(e *model.Entity) bool {
	return slices.ContainsFunc(e.Traits, func(t model.Trait) bool {
		return t == model.TraitGraphEdge || t == model.TraitGraphNode || t == model.TraitVirtual || t == model.TraitLedger
	})
}

// toDerive is the definition whose query gives the object its columns, where they are not yet known.
func (b *binder) toDerive(o *object) *model.Script {
	switch {
	case o.entity != nil && b.derivesViews:
		return o.entity.Definition
	case o.routine != nil && !b.derivesViews && len(o.routine.Columns) == 0 && strings.EqualFold(o.routine.Returns, "TABLE"):
		if definition := o.routine.Definition; definition != nil && definition.Dialect == model.SQLServer {
			return definition
		}
	}
	return nil
}

func (b *binder) derive(o *object, definition *model.Script) *relation {
	const deepest = 200
	if b.depth == 0 {
		b.catalog.deriving.Lock()
		defer b.catalog.deriving.Unlock()
	}
	if o.columns != nil {
		return o.columns
	}
	if o.isDeriving || b.depth > deepest {
		return unknown
	}
	result := unknown
	if script := b.catalog.options.Parse(definition); script != nil && len(script.Faults) == 0 {
		inner := b.catalog.newBinder(script, Context{Database: o.Database, Schema: o.Schema})
		inner.derivesViews, inner.depth, inner.isSilent = b.derivesViews, b.depth+1, true
		o.isDeriving = true
		inner.run()
		if o.isDeriving = false; inner.result != nil {
			result = inner.result
		}
	}
	own := *result
	own.owner, own.isDeclared = o, false
	o.columns = &own
	return o.columns
}
