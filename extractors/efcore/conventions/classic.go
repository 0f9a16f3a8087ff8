package conventions

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/metadata"
)

// classicKeyLength is the length that EF6 gives a string key or a discriminator.
const classicKeyLength = 128

// isUnmappedInClassic reports whether EF6 passes over members of the type without a word.
func isUnmappedInClassic(t *clr.Type) bool {
	switch t = t.Unwrapped(); t.Name {
	case "char", "sbyte", "ushort", "uint", "ulong", "Uri", "IPAddress", "DateOnly", "TimeOnly", "object", "Type", "Dictionary":
		return true
	}
	return t.Kind == clr.Struct || t.Kind == clr.External && strings.HasPrefix(t.Name, "HttpPostedFile")
}

// isClassicComplex is EF6's rule that a class with no key and no navigations is a complex type.
func (r *run) isClassicComplex(t *clr.Type) bool {
	if r.Complex[t] || t.Attribute("ComplexType") != nil {
		return true
	}
	if e := r.ByType(t); t.Kind != clr.Class || t.UnknownBase() != nil || e != nil && e.Source > metadata.Convention {
		return false
	}
	return !slices.ContainsFunc(t.Members(), func(member *clr.Member) bool {
		isKey := strings.EqualFold(member.Name, "Id") || strings.EqualFold(member.Name, t.Name+"Id") || member.Attribute("Key") != nil
		return member.IsPublic && !member.IsField && (isKey || member.Type().Element() != nil && !member.Type().IsScalar())
	})
}

// applyTemplate gives one use of a complex type what was configured for the type, unless the use says otherwise.
func applyTemplate(e, template *metadata.Entity) {
	for name, member := range template.Members {
		if member.IsIgnored {
			e.Ignore(name)
		}
	}
	for _, configured := range template.Configured {
		p := e.Property(configured.Name, nil, metadata.Explicit, configured.At)
		own := *p.Facets
		p.Take(configured.Facets)
		p.Take(&own)
	}
}

// annotateClassicIndexes gathers the properties whose [Index] attributes share a name into one index.
func annotateClassicIndexes(e *metadata.Entity) {
	type part struct {
		property  string
		order     int64
		attribute *clr.Attribute
	}
	var names []string
	parts := map[string][]part{}
	for _, p := range e.Properties {
		for _, attribute := range slices.Concat(p.Member.Attributes(), p.IndexAnnotations) {
			if attribute.Name != "Index" {
				continue
			}
			name, _ := clr.Arg[string](&attribute, 0, "name")
			order, _ := clr.Arg[int64](&attribute, 1, "order")
			if name = cmp.Or(name, "IX_"+cmp.Or(p.Column.Value, p.Name)); parts[name] == nil {
				names = append(names, name)
			}
			parts[name] = append(parts[name], part{p.Name, order, &attribute})
		}
	}
	for _, name := range names {
		slices.SortStableFunc(parts[name], func(a, b part) int { return cmp.Compare(a.order, b.order) })
		index := e.Index(nil, name, parts[name][0].attribute.At)
		for _, part := range parts[name] {
			index.Names = append(index.Names, part.property)
			setFrom(&index.IsUnique, part.attribute, -1, "isunique")
			setFrom(&index.IsClustered, part.attribute, -1, "isclustered")
		}
	}
}

// inColumnOrder sorts the properties that have [Column(Order = …)], which is how EF6 orders a composite foreign key.
func inColumnOrder(properties []*metadata.Property) []*metadata.Property {
	if !slices.ContainsFunc(properties, func(p *metadata.Property) bool { return p.Order.IsSet() }) {
		return properties
	}
	return slices.SortedStableFunc(slices.Values(properties), func(a, b *metadata.Property) int { return cmp.Compare(a.Order.Value, b.Order.Value) })
}

// matchClassic is EF6's discovery of foreign keys. The name of the key alone, or after that of the principal,
// counts only for the one relationship between two classes. A one-to-one can only use the dependent's own key.
func (r *run) matchClassic(fk *metadata.ForeignKey, key *metadata.Key, mayBeKey bool) []*metadata.Property {
	var prefixes []string
	if name := cmp.Or(fk.SkipName, fk.ToPrincipal); name != "" && r.applies("NavigationPropertyNameForeignKeyDiscoveryConvention") {
		prefixes = append(prefixes, name)
	}
	between := r.routes[route{fk.Dependent, fk.Principal}]
	if fk.Dependent != fk.Principal {
		between += r.routes[route{fk.Principal, fk.Dependent}]
	}
	if between <= 1 && r.applies("PrimaryKeyNameForeignKeyDiscoveryConvention") {
		prefixes = append(prefixes, "")
	}
	if between <= 1 && r.applies("TypeNameForeignKeyDiscoveryConvention") {
		prefixes = append(prefixes, fk.Principal.ShortName())
	}
	for _, prefix := range prefixes {
		match, _ := r.matchPrefix(fk, key, prefix, mayBeKey && prefix != "")
		if own := fk.Dependent.PrimaryKey(); match != nil && (!fk.IsUnique || own != nil && slices.Equal(match, own.Properties)) {
			return match
		}
	}
	return nil
}
