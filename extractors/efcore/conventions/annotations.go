package conventions

import (
	"slices"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/metadata"
)

const annotation = metadata.Annotation

// annotateEntity applies the attributes on a class.
func (r *run) annotateEntity(e *metadata.Entity) {
	if e.Type == nil {
		return
	}
	for _, attribute := range e.Type.OwnAttributes() {
		r.checkResolved(e, &attribute)
	}
	if e.IsAnnotated {
		return
	}
	e.IsAnnotated = true
	if template := r.Templates[e.Type]; template != nil {
		applyTemplate(e, template)
	}
	if table := r.tableAttribute(e); table != nil && !e.IsComplex {
		setFrom(&e.Table, table, 0, "name")
		setFrom(&e.Schema, table, -1, "schema")
	}
	if comment := clr.Find(e.Type.OwnAttributes(), "Comment"); comment != nil {
		setFrom(&e.Comment, comment, 0, "comment")
	}
	if e.Type.Attribute("Keyless") != nil {
		e.IsKeyless.Set(true, annotation)
	}
	if key := e.Type.Attribute("PrimaryKey"); key != nil {
		e.Key.Names.Set(texts(key.Args), annotation)
	}
	for _, owner := range e.Type.Lineage() {
		for _, attribute := range owner.OwnAttributes() {
			if attribute.Name == "Index" && len(texts(attribute.Args)) > 0 {
				annotateIndex(e, &attribute)
			}
		}
	}
}

// tableAttribute is the class's own [Table], or one on a base class that is no entity.
func (r *run) tableAttribute(e *metadata.Entity) *clr.Attribute {
	for i, owner := range e.Type.Lineage() {
		if base := r.ByType(owner); i > 0 && base != nil && !r.isExcluded(base) {
			return nil
		}
		if table := clr.Find(owner.OwnAttributes(), "Table"); table != nil {
			return table
		}
	}
	return nil
}

func annotateIndex(e *metadata.Entity, attribute *clr.Attribute) {
	name, _ := clr.Arg[string](attribute, -1, "name")
	index := e.Index(texts(attribute.Args), name, attribute.At)
	setFrom(&index.IsUnique, attribute, -1, "isunique")
	if all, _ := clr.Arg[bool](attribute, -1, "alldescending"); all {
		index.Descending.Set(nil, annotation)
	}
	if orders, ok := clr.Arg[[]any](attribute, -1, "isdescending"); ok {
		descending := make([]bool, len(orders))
		for i, order := range orders {
			descending[i] = order == true
		}
		index.Descending.Set(descending, annotation)
	}
}

// annotateProperty applies a member's attributes, its nullable annotation and the defaults for its type.
func (r *run) annotateProperty(p *metadata.Property) {
	attributes := p.Member.Attributes()
	for i := range attributes {
		r.checkResolved(p.Entity, &attributes[i])
	}
	if p.IsAnnotated || r.IsSnapshot {
		return
	}
	p.IsAnnotated = true
	if p.Member != nil && p.Member.IsNotNull && r.hasNullableReferences() && clr.Find(attributes, "MaybeNull") == nil {
		p.IsRequired.Set(true, metadata.Convention)
	}
	// [MaxLength] and [StringLength] may both be there, and EF applies the latter last.
	for _, isLate := range []bool{false, true} {
		for i := range attributes {
			if (attributes[i].Name == "StringLength") == isLate {
				r.annotateFacet(p.Facets, &attributes[i])
			}
		}
	}
	if p.Type == nil {
		return
	}
	for _, isExact := range []bool{false, true} {
		for _, configured := range r.Defaults {
			applies := configured.Type == p.Type || covers(configured.Type, p.Type.Unwrapped())
			if applies && !configured.IsMappingOnly && (configured.Type.Unwrapped() == p.Type.Unwrapped()) == isExact {
				p.Take(&configured.Facets)
			}
		}
	}
}

func (r *run) hasNullableReferences() bool {
	return !r.IsClassic && r.Version >= 3 && r.applies("NonNullableReferencePropertyConvention")
}

func (r *run) annotateFacet(f *metadata.Facets, a *clr.Attribute) {
	switch a.Name {
	case "Required":
		f.IsRequired.Set(true, annotation)
	case "Column":
		setFrom(&f.Column, a, 0, "name")
		setFrom(&f.ColumnType, a, -1, "typename")
		setNumberFrom(&f.Order, a, -1, "order")
	case "MaxLength":
		setNumberFrom(&f.MaxLength, a, 0, "length")
		if len(a.Args) == 0 && a.Named["length"] == nil && r.IsClassic {
			f.MaxLength.Set(metadata.Unlimited, annotation)
		}
	case "StringLength":
		setNumberFrom(&f.MaxLength, a, 0, "maximumlength")
	case "Precision":
		setNumberFrom(&f.Precision, a, 0, "precision")
		setNumberFrom(&f.Scale, a, 1, "scale")
	case "Unicode":
		isUnicode, isGiven := clr.Arg[bool](a, 0, "unicode")
		f.IsUnicode.Set(isUnicode || !isGiven, annotation)
	case "Comment":
		setFrom(&f.Comment, a, 0, "comment")
	case "ConcurrencyCheck":
		f.IsConcurrencyToken.Set(true, annotation)
	case "Timestamp":
		f.IsConcurrencyToken.Set(true, annotation)
		f.Generated.Set(metadata.OnAddOrUpdate, annotation)
		if r.IsClassic {
			f.IsRequired.Set(true, annotation)
		}
	case "DatabaseGenerated":
		if option, ok := clr.Arg[clr.EnumValue](a, 0, "databasegeneratedoption"); ok {
			f.Generated.Set(GeneratedBy(option.Name), annotation)
		}
	}
}

// GeneratedBy translates a member of DatabaseGeneratedOption.
func GeneratedBy(option string) metadata.ValueGenerated {
	switch option {
	case "Identity":
		return metadata.OnAdd
	case "Computed":
		return metadata.OnAddOrUpdate
	default:
		return metadata.Never
	}
}

func (r *run) checkResolved(e *metadata.Entity, a *clr.Attribute) {
	mapping := []string{
		"Table", "Column", "MaxLength", "StringLength", "Precision", "Unicode", "Comment", "Index", "PrimaryKey",
		"ForeignKey", "InverseProperty", "DatabaseGenerated", "DeleteBehavior",
	}
	if a.IsUnresolved && slices.Contains(mapping, a.Name) {
		r.fault(e, a.At, false, "an argument of [%s] is not a constant that is in sight", a.Name)
	}
}

func setFrom[T any](setting *metadata.Setting[T], a *clr.Attribute, position int, name string) {
	if value, ok := clr.Arg[T](a, position, name); ok {
		setting.Set(value, annotation)
	}
}

func setNumberFrom(setting *metadata.Setting[int], a *clr.Attribute, position int, name string) {
	if value, ok := clr.Arg[int64](a, position, name); ok {
		setting.Set(int(value), annotation)
	}
}

func texts(values []any) []string {
	var names []string
	for _, value := range values {
		if name, ok := value.(string); ok {
			names = append(names, name)
		}
	}
	return names
}
