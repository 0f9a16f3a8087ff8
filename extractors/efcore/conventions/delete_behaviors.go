package conventions

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/metadata"
	"erkb/model"
)

// chooseDeleteBehaviors works out which relationships are required, and cascades those.
func (r *run) chooseDeleteBehaviors() {
	for _, fk := range r.foreignKeys {
		r.chooseRequired(fk)
		r.chooseRequiresDependent(fk)
		for _, member := range []*clr.Member{fk.Dependent.Type.Member(fk.ToPrincipal), fk.Principal.Type.Member(fk.ToDependent)} {
			if attribute := member.Attribute("DeleteBehavior"); attribute != nil {
				if behavior, ok := clr.Arg[clr.EnumValue](attribute, 0, "behavior"); ok {
					fk.OnDelete.Set(metadata.DeleteBehavior(behavior.Name), metadata.Annotation)
				}
			}
		}
		fk.DefaultOnDelete = metadata.ClientSetNull
		if fk.IsOwnership || fk.Required && r.cascades(fk) {
			fk.DefaultOnDelete = metadata.Cascade
		}
	}
	if r.Dialect == model.SQLServer {
		for _, link := range r.links {
			r.avoidCascadeCycle(link)
		}
	}
}

// asksRequired is what the builder, or failing that the navigation's attribute, says.
func (r *run) asksRequired(fk *metadata.ForeignKey) metadata.Setting[bool] {
	asked := fk.IsRequired
	if fk.Dependent.Type.Member(fk.ToPrincipal).Attribute("Required") != nil {
		asked.Set(true, metadata.Annotation)
	}
	if known := fk.Dependent.Members[fk.ToPrincipal]; known != nil && known.IsRequired.IsSet() {
		asked.Set(known.IsRequired.Value, known.IsRequired.Source)
	}
	if fk.IsOwnership {
		asked.Set(true, metadata.Explicit)
	}
	return asked
}

func (r *run) chooseRequired(fk *metadata.ForeignKey) {
	asked, navigation := r.asksRequired(fk), fk.Dependent.Type.Member(fk.ToPrincipal)
	isNotNull := navigation != nil && navigation.IsNotNull && r.hasNullableReferences() && navigation.Attribute("MaybeNull") == nil
	staysNullable := func(p *metadata.Property) bool {
		return p.IsNullable() && (p.Member != nil || p.IsRequired.Source > metadata.Convention)
	}
	if isNotNull && !slices.ContainsFunc(fk.Properties, staysNullable) && !r.losesRequiredness(fk) {
		asked.Set(true, metadata.Convention)
	}
	if !asked.IsSet() {
		fk.Required = !slices.ContainsFunc(fk.Properties, (*metadata.Property).IsNullable)
		return
	}
	fk.Required = asked.Value
	for _, p := range fk.Properties {
		isValue := p.ValueType() != nil && p.ValueType().IsValueType()
		switch {
		case r.IsSnapshot && (!asked.Value || !p.IsImplicit):
		case p.IsImplicit && isValue && (isNotNull || navigation.Attribute("Required") != nil) && !fk.Names.IsSet() && r.Version >= 8:
			// EF made the shadow property with a type that has no null, and IsRequired(false) does not change that.
			p.RequiredByKey.Set(true, metadata.Convention)
		case p.IsImplicit && !isValue && fk.Names.Source == metadata.Explicit && asked.Source != metadata.Explicit && !r.IsClassic:
			// The relationship was already required when HasForeignKey made the property, which stays nullable.
		default:
			p.RequiredByKey.Set(asked.Value, metadata.Convention)
		}
		if !asked.Value && p.IsNullable() {
			break
		}
	}
}

// losesRequiredness reports whether a shadow string makes a relationship optional despite a navigation that
// cannot be null. EF looks at the property again, and sees a type that admits null, if HasForeignKey names it,
// or if the principal's key was there from the start and nothing configures a relationship between two hierarchies.
func (r *run) losesRequiredness(fk *metadata.ForeignKey) bool {
	p := fk.Properties[0]
	if r.Version < 7 || !p.IsImplicit || !p.ValueType().AdmitsNull() || p.InKey || fk.Holder.Owner != nil {
		return false
	}
	key := fk.PrincipalKey.Properties
	isFromStart := len(key) == 1 && (strings.EqualFold(key[0].Name, "Id") || strings.EqualFold(key[0].Name, fk.Principal.Root().ShortName()+"Id"))
	isApart := fk.Holder.Base == nil && fk.Holder != fk.Principal.Root()
	return fk.Names.Source == metadata.Explicit || fk.Source == metadata.Convention && isFromStart && isApart && !fk.Names.IsSet()
}

func (r *run) chooseRequiresDependent(fk *metadata.ForeignKey) {
	if !fk.IsUnique || r.Version < 5 {
		return
	}
	member := fk.Principal.Type.Member(fk.ToDependent)
	if member != nil && member.IsNotNull && r.hasNullableReferences() {
		fk.RequiresDependent.Set(true, metadata.Convention)
	}
	if member.Attribute("Required") != nil {
		fk.RequiresDependent.Set(true, metadata.Annotation)
	}
	if known := fk.Principal.Members[fk.ToDependent]; known != nil && known.IsRequired.IsSet() {
		fk.RequiresDependent.Set(known.IsRequired.Value, known.IsRequired.Source)
	}
}

func (r *run) cascades(fk *metadata.ForeignKey) bool {
	switch {
	case !r.IsClassic:
		return r.applies("CascadeDeleteConvention", "SqlServerOnDeleteConvention")
	case fk.SkipName != "":
		return r.applies("ManyToManyCascadeDeleteConvention")
	default:
		return !fk.IsUnique && fk.Holder.Root() != fk.Principal.Root() && r.applies("OneToManyCascadeDeleteConvention")
	}
}

// avoidCascadeCycle keeps a join from cascading twice from one table, which SQL Server refuses.
func (r *run) avoidCascadeCycle(link *metadata.ManyToMany) {
	a, b := link.Ends[0], link.Ends[1]
	// EF notices that two types of one hierarchy have tables of their own only once the join's table is named.
	isKnownApart := a.Entity != b.Entity && a.Entity.Root().Mapping != metadata.PerHierarchy && link.Join.Table.IsSet()
	if a.Entity.Root() != b.Entity.Root() || isKnownApart || r.IsSnapshot {
		return
	}
	if r.IsClassic {
		link.Keys[0].DefaultOnDelete, link.Keys[1].DefaultOnDelete = metadata.NoAction, metadata.NoAction
		return
	}
	first := 0
	if cmp.Or(cmp.Compare(a.Entity.Name, b.Entity.Name), cmp.Compare(link.Keys[1].SkipName, link.Keys[0].SkipName)) > 0 {
		first = 1
	}
	if link.Keys[first].DefaultOnDelete == metadata.Cascade && link.Keys[1-first].Behavior() == metadata.Cascade {
		link.Keys[first].DefaultOnDelete = metadata.ClientCascade
	}
}
