package conventions

import (
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/metadata"
)

// orientForeignKeys decides which end of each one-to-one is the dependent, applies [ForeignKey], and hands
// each foreign key to the entity that declares it.
func (r *run) orientForeignKeys() {
	for i := 0; i < len(r.foreignKeys); i++ {
		fk := r.foreignKeys[i]
		if !fk.IsOriented {
			r.orient(fk)
		} else if fk.Source == metadata.Convention && fk.ToPrincipal != "" && fk.ToDependent == "" && !r.IsClassic {
			r.orientLoneReference(fk)
		}
		if names := foreignKeyAttribute(fk); names != nil {
			fk.Names.Set(names, metadata.Annotation)
		}
		fk.Holder = declarer(fk.Dependent, fk.ToPrincipal)
		fk.Holder.ForeignKeys = append(fk.Holder.ForeignKeys, fk)
		fk.Principal.Referencing = append(fk.Principal.Referencing, fk)
	}
}

// orient makes the end with the better evidence the dependent. With none, the ends stay as they were written.
func (r *run) orient(fk *metadata.ForeignKey) {
	forward := r.evidence(fk)
	fk.Invert()
	backward := r.evidence(fk)
	if backward <= forward {
		fk.Invert()
	}
	if forward == backward && forward == matchesByName && fk.Source != metadata.Explicit {
		r.split(fk)
	}
}

// orientLoneReference turns a reference with no inverse into the principal's end of a one-to-one, where it is
// the other class that has the foreign key.
func (r *run) orientLoneReference(fk *metadata.ForeignKey) {
	if r.evidence(fk) >= matchesByName || fk.Dependent == fk.Principal || fk.Dependent.Owner != nil {
		return
	}
	fk.Invert()
	// A key that only HasKey makes was still a plain property when EF looked.
	fk.IsUnique = true
	evidence, isKeyLate := r.evidence(fk), fk.Dependent.Root().Key.Names.Source == metadata.Explicit
	if fk.IsUnique = (evidence >= matchesByName || evidence == matchesByKey && isKeyLate) && !r.isSpokenFor(fk); !fk.IsUnique {
		fk.Invert()
	}
}

// isSpokenFor reports whether another relationship leads from a foreign key's dependent to its principal.
func (r *run) isSpokenFor(fk *metadata.ForeignKey) bool {
	return foreignKeyAttribute(fk) == nil && r.routes[route{fk.Dependent, fk.Principal}] > 0
}

// The evidence that an end is the dependent, weakest first.
const (
	noEvidence = iota
	hasRequiredNavigation
	matchesByKey
	matchesByName
	namedByInverse
	namedByAttribute
)

func (r *run) evidence(fk *metadata.ForeignKey) int {
	if names := annotatedNames(fk.Dependent, fk.ToPrincipal); names != nil && (fk.Dependent.Find(names[0]) != nil || fk.Principal.Find(names[0]) == nil) {
		return namedByAttribute
	}
	if names := foreignKeyAttribute(fk); names != nil && fk.Dependent.Find(names[0]) != nil {
		return namedByInverse
	}
	if key := fk.Principal.PrimaryKey(); key != nil {
		if r.matchByName(fk, key, false) != nil {
			return matchesByName
		}
		if r.matchByName(fk, key, true) != nil {
			return matchesByKey
		}
	}
	if member := fk.Dependent.Type.Member(fk.ToPrincipal); member.Attribute("Required") != nil ||
		member != nil && member.IsNotNull && r.hasNullableReferences() {
		return hasRequiredNavigation
	}
	return noEvidence
}

// split makes two many-to-one relationships of a pair of references that each have a foreign key.
func (r *run) split(fk *metadata.ForeignKey) {
	other := &metadata.ForeignKey{
		Dependent: fk.Principal, Principal: fk.Dependent, ToPrincipal: fk.ToDependent,
		Source: metadata.Convention, IsOriented: true, At: fk.At,
	}
	fk.ToDependent, fk.IsUnique = "", false
	r.addForeignKey(other)
}

// foreignKeyAttribute lists the properties that [ForeignKey] names on either navigation or on the properties.
func foreignKeyAttribute(fk *metadata.ForeignKey) []string {
	if names := annotatedNames(fk.Dependent, fk.ToPrincipal); names != nil {
		return names
	}
	return namesOn(fk.Principal.Type.Member(fk.ToDependent))
}

func annotatedNames(e *metadata.Entity, navigation string) []string {
	if navigation == "" {
		return nil
	}
	if names := namesOn(e.Type.Member(navigation)); names != nil {
		return names
	}
	var names []string
	for _, p := range inColumnOrder(e.AllProperties()) {
		if named := namesOn(p.Member); len(named) == 1 && named[0] == navigation {
			names = append(names, p.Name)
		}
	}
	return names
}

func namesOn(member *clr.Member) []string {
	attribute := member.Attribute("ForeignKey")
	if attribute == nil {
		return nil
	}
	list, _ := clr.Arg[string](attribute, 0, "name")
	if names := strings.FieldsFunc(list, func(c rune) bool { return c == ',' || c == ' ' }); len(names) > 0 {
		return names
	}
	return nil
}
