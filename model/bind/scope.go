package bind

import (
	"cmp"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/statement"
)

// scope is the names that one part of a statement can use. A nil scope is empty.
type scope struct {
	parent   *scope
	bindings []*binding
	// common holds common table expressions by name in lower case.
	common map[string]*relation
	// outputs is the select list, where its names can be used.
	outputs *relation
	// isOpen is set when there may be further sources.
	isOpen bool
	// mayOverlap is set when bindings holds more than the clause sees, so that a name in two proves nothing.
	mayOverlap bool
}

// binding is a source under the name that a statement gives it.
type binding struct {
	name string
	*relation
	source *statement.Source
	// merged holds the columns that USING or NATURAL has joined into those of an earlier source.
	merged statement.Names
	// needsQualifier is set for the rows of a trigger, and the like.
	needsQualifier bool
}

func pseudoRows(rows *relation, names ...string) []*binding {
	bindings := make([]*binding, len(names))
	for i, name := range names {
		bindings[i] = &binding{name: name, relation: rows, needsQualifier: true}
	}
	return bindings
}

// with is the scope with other sources.
func (s *scope) with(bindings []*binding) *scope {
	copied := *s
	copied.bindings = bindings
	return &copied
}

func (s *scope) commonTable(name string) *relation {
	for ; s != nil; s = s.parent {
		if len(s.common) > 0 {
			if found := s.common[strings.ToLower(name)]; found != nil {
				return found
			}
		}
	}
	return nil
}

// named finds the innermost source of a name. IsOpen tells whether one that is not known could have it.
func (s *scope) named(name string) (found *binding, isOpen bool) {
	for ; s != nil; s = s.parent {
		for _, each := range s.bindings {
			if strings.EqualFold(each.name, name) {
				return each, false
			}
			isOpen = isOpen || each.source != nil && (each.source.Alias.IsDynamic || each.source.Name.IsDynamic && each.source.Alias.Parts == nil)
		}
		isOpen = isOpen || s.isOpen
	}
	return nil, isOpen
}

// value is what is known of an expression. All of it may be missing.
type value struct {
	*column
	from *binding
}

// column resolves a reference, reports it if it is certainly wrong, and records its use.
func (b *binder) column(name *statement.Name, s *scope, access model.Access) value {
	var found value
	switch {
	case name.IsDynamic || len(name.Parts) == 0 || name.IsLocal():
	case len(name.Parts) == 1:
		found = b.unqualified(name, s)
	default:
		found = b.qualified(name, s)
	}
	if found.column != nil && found.from != nil {
		b.recordColumn(found, access, name.Span)
		if owner := found.from.owner; b.differsInCase(owner, found.name, name) && !b.isVariable(name) {
			b.report(UnknownColumn, model.Error, name.Span, "%s", quoteIt("column", name.Last(), found.name)).about(owner, name.Last())
		}
	}
	return found
}

// recordColumn counts a write through a subquery as one to the table. A read was counted within the subquery.
func (b *binder) recordColumn(v value, access model.Access, at statement.Span) {
	if owner := v.from.owner; owner != nil {
		b.record(owner, v.name, access, at)
	} else if access == model.Writes && v.base != nil {
		b.record(v.owner, "", access, at)
		b.record(v.owner, v.base.Name, access, at)
	}
}

func (b *binder) isVariable(name *statement.Name) bool { return b.script.Variables.Has(name.Parts[0]) }

func (b *binder) unqualified(name *statement.Name, innermost *scope) value {
	last := name.Last()
	for s := innermost; s != nil; s = s.parent {
		var found value
		var rival *binding
		isOpen := s.isOpen
		for _, each := range s.bindings {
			if each.needsQualifier || each.merged.Has(last) {
				continue
			}
			switch c := each.find(last); {
			case c == nil:
				isOpen = isOpen || b.mayHave(each.relation, name)
			case found.column == nil:
				found = value{c, each}
			case b.dialect != model.Postgres || c.name == found.name:
				rival = each
			case c.name == b.fold(name):
				found = value{c, each}
			}
		}
		isOutput := s.outputs != nil && (s.outputs.find(last) != nil || s.outputs.isOpen) && (rival == nil || !s.outputs.hasRivals(last))
		switch {
		case isOutput && (rival != nil || found.column == nil || b.dialect == model.Postgres && found.name != b.fold(name)):
			return value{}
		case rival != nil:
			if !s.mayOverlap && !b.isVariable(name) {
				b.report(AmbiguousColumn, model.Error, name.Span, "%s is in both %s and %s; write %s.%[1]s or %[5]s.%[1]s",
					last, found.from.label(), rival.label(), found.from.name, rival.name).about(found.from.owner, last)
			}
			return value{}
		case found.column != nil:
			return found
		case isOpen:
			return value{}
		}
	}
	if source, _ := innermost.named(last); source != nil && b.dialect != model.SQLServer && b.dialect != model.MySQL {
		return value{} // a whole row, or the table of a full-text search
	}
	// SQLite takes a word in double quotes for a string when no column has that name.
	if !b.isVariable(name) && (!name.IsQuoted || b.dialect != model.SQLite) {
		b.unknownColumn(name, innermost.nearestSources(), innermost)
	}
	return value{}
}

func (b *binder) mayHave(r *relation, name *statement.Name) bool {
	return r.isOpen || r.hasUnnamed && (name.IsQuoted && b.dialect != model.SQLServer || b.dialect == model.Postgres) ||
		r.owner != nil && r.owner.entity != nil && b.dialect == model.SQLite && hasUnlistedColumns(r.owner.entity)
}

func (s *scope) nearestSources() []*binding {
	for ; s != nil; s = s.parent {
		if sources := slices.DeleteFunc(slices.Clone(s.bindings), func(each *binding) bool { return each.needsQualifier }); len(sources) > 0 {
			return sources
		}
	}
	return nil
}

func (b *binder) qualified(name *statement.Name, innermost *scope) value {
	qualifier := name.Part(1)
	var lacking *binding
	for s := innermost; s != nil; s = s.parent {
		for _, each := range s.bindings {
			if !strings.EqualFold(each.name, qualifier) {
				continue
			}
			if c := each.find(name.Last()); c != nil {
				return value{c, each}
			}
			if b.mayHave(each.relation, name) {
				return value{}
			}
			lacking = cmp.Or(lacking, each)
		}
		if lacking != nil && (b.dialect == model.SQLServer || b.dialect == model.Postgres) {
			break // only MySQL and SQLite go on to an outer source of the same name
		}
	}
	if b.isVariable(name) {
		return value{}
	}
	if lacking != nil {
		if !b.mayBeFunctionOfRow(name.Last()) {
			b.unknownColumn(name, []*binding{lacking}, innermost)
		}
	} else if !b.memberOfColumn(name, innermost) {
		b.unknownQualifier(name, innermost)
	}
	return value{}
}

// mayBeFunctionOfRow allows for PostgreSQL's "row.function", which means function(row).
func (b *binder) mayBeFunctionOfRow(name string) bool {
	return b.dialect == model.Postgres && b.db != nil && slices.ContainsFunc(b.db.objects[strings.ToLower(name)], func(o *object) bool {
		return o.routine != nil && len(o.routine.Parameters) > 0 && !b.isPlainType(o.routine.Parameters[0].Type)
	})
}

// memberOfColumn reports whether a name can be a property or method of a column, as T-SQL's Place.Lat is.
func (b *binder) memberOfColumn(name *statement.Name, s *scope) bool {
	if b.dialect != model.SQLServer {
		return false
	}
	owner := *name
	owner.Parts = name.Parts[:min(2, len(name.Parts)-1)]
	if source, _ := s.named(owner.Parts[0]); source != nil && len(owner.Parts) == 2 {
		b.column(&owner, s, model.Reads)
		return true
	}
	owner.Parts = name.Parts[:1]
	findings, suggestions, wasSilent := len(b.Findings), b.suggestions, b.isSilent
	b.isSilent, b.suggestions = false, mostSuggestions
	found := b.column(&owner, s, model.Reads)
	isPossible := len(b.Findings) == findings
	b.Findings, b.suggestions, b.isSilent = b.Findings[:findings], suggestions, wasSilent
	return isPossible && (found.column == nil || !b.isPlainType(found.typeName))
}

func (b *binder) unknownQualifier(name *statement.Name, s *scope) {
	qualifier := name.Part(1)
	isTriggerRow := b.dialect != model.SQLServer && (strings.EqualFold(name.Parts[0], "new") || strings.EqualFold(name.Parts[0], "old"))
	if _, isOpen := s.named(qualifier); isOpen || isTriggerRow {
		return
	}
	var names []string
	hint := ""
	for _, each := range s.nearestSources() {
		if names = append(names, each.name); each.source != nil && strings.EqualFold(each.source.Name.Last(), qualifier) {
			hint = "; here it is called " + each.name
		}
	}
	rule := UnknownColumn
	if b.dialect == model.Postgres {
		rule = UnknownTable // as PostgreSQL has it
	}
	b.report(rule, model.Error, name.Span, "%s cannot be bound: no table or alias %s is in scope%s",
		name.String(), qualifier, cmp.Or(hint, b.nearName(qualifier, names))).Column = name.Last()
}

func (b *binder) unknownColumn(name *statement.Name, sources []*binding, s *scope) {
	last := name.Last()
	if b.script.Probed.Has(last) || isSystemColumn(last, b.dialect) || len(name.Parts) == 1 && !name.IsQuoted && isBuiltInValue(last, b.dialect) {
		return
	}
	var labels, candidates []string
	isCertain := true
	for _, each := range sources {
		labels = append(labels, each.label())
		isCertain = isCertain && (each.owner == nil || !each.owner.isSketch())
		for _, c := range each.columns {
			candidates = append(candidates, c.name)
		}
	}
	hint := b.nearName(last, candidates)
	for _, other := range s.nearestSources() {
		if c := other.find(last); c != nil && len(name.Parts) > 1 {
			hint = didYouMean(other.name + "." + c.name)
		}
	}
	where := "in " + strings.Join(labels, " or ")
	if len(labels) == 0 {
		where = "here, where no table is in scope"
	}
	finding := b.report(UnknownColumn, severityIf(isCertain), name.Span, "there is no column %s %s%s", last, where, hint)
	if finding.Column = last; len(sources) == 1 {
		finding.about(sources[0].owner, last)
	}
}

func (each *binding) label() string {
	switch {
	case each.owner != nil:
		return each.owner.QualifiedName()
	case each.source != nil && each.source.Name.Parts != nil:
		return each.source.Name.String()
	}
	return cmp.Or(each.name, "the subquery")
}
