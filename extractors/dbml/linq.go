package dbml

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/diagram"
	"erkb/extractors/repo"
	"erkb/extractors/xmltree"
	"erkb/model"
)

// linqReader reads a LINQ to SQL designer file. Associations name classes and members, and the schema
// has the names of their tables and columns.
type linqReader struct {
	source       *model.Source
	classes      map[string]*linqTable
	associations []association
}

type linqTable struct {
	*model.Entity
	members map[string]*model.Column
}

type association struct {
	*xmltree.Element
	table *linqTable
}

func readLINQ(text *repo.Text) []*model.Source {
	root, faults := xmltree.Parse(text)
	r := &linqReader{
		source:  &model.Source{Role: model.RoleDiagram, Dialect: model.SQLServer, Diagnostics: faults},
		classes: map[string]*linqTable{},
	}
	for element := range root.Find("Table") {
		r.table(element)
	}
	r.relate()
	return []*model.Source{r.source}
}

// table takes in the columns of subclasses too, which are nested Type elements.
func (r *linqReader) table(element *xmltree.Element) {
	name := diagram.SplitName(cmp.Or(element.Attr("Name"), element.Attr("Member"), element.Child("Type").Attr("Name")))
	if name.Name == "" {
		r.source.Diagnostics = append(r.source.Diagnostics, model.Warn(model.ReadSyntax, element.Location, "the table has no name"))
		return
	}
	t := &linqTable{members: map[string]*model.Column{}, Entity: &model.Entity{Object: model.Object{
		Name: name.Name, Schema: name.Schema, Sources: []model.Origin{{Kind: Kind, Location: element.Location}},
	}}}
	r.source.Entities = append(r.source.Entities, t.Entity)
	seen := map[string]bool{"": true}
	for class := range element.Find("Type") {
		r.classes[class.Attr("Name")] = t
		t.Classes = append(t.Classes, model.Class{Name: class.Attr("Name"), Location: class.Location})
		for _, member := range class.Children {
			if member.Is("Association") {
				r.associations = append(r.associations, association{member, t})
			} else if member.Is("Column") {
				column := linqColumn(member)
				if t.members[cmp.Or(column.Property, column.Name)] = column; !seen[column.Name] {
					seen[column.Name], t.Columns = true, append(t.Columns, column)
				}
			}
		}
	}
}

func linqColumn(element *xmltree.Element) *model.Column {
	get := element.Attr
	var field diagram.Field
	field.Parse("_ : " + get("DbType"))
	column := &field.Column
	column.Name, column.Location = diagram.Unquote(cmp.Or(get("Name"), get("Member"))), element.Location
	column.Type = cmp.Or(column.Type, strings.TrimPrefix(get("Type"), "System."))
	column.IsPrimaryKey = isTrue(get("IsPrimaryKey"))
	column.Computed = get("Expression")
	if member := get("Member"); member != column.Name {
		column.Property = member
	}
	if canBeNull := get("CanBeNull"); canBeNull != "" && column.Nullable == nil {
		column.Nullable = new(isTrue(canBeNull))
	}
	return column
}

func isTrue(value string) bool { return strings.EqualFold(value, "true") || value == "1" }

// relate makes one relationship of each pair of associations, and of each that has no partner.
func (r *linqReader) relate() {
	type pair struct {
		name          string
		child, parent *linqTable
		columns       string
	}
	found := map[pair]*model.Relationship{}
	for _, a := range r.associations {
		other := r.classes[a.Attr("Type")]
		if other == nil {
			r.source.Diagnostics = append(r.source.Diagnostics,
				model.Warn(model.DanglingReference, a.Location, "association %s leads to the class %s, which has no table", a.Attr("Name"), a.Attr("Type")))
			continue
		}
		child, parent, from, to := a.table, other, a.table.end(a.Attr("ThisKey")), other.end(a.Attr("OtherKey"))
		holdsKey := isTrue(a.Attr("IsForeignKey"))
		if !holdsKey {
			child, parent, from, to = parent, child, to, from
		}
		identity := pair{a.Attr("Name"), child, parent, strings.Join(from.Columns, ",")}
		relationship := found[identity]
		if relationship == nil {
			// An association's name is the designer's own, and seldom that of the constraint.
			relationship = &model.Relationship{Type: model.ManyToOne, From: from, To: to, Sources: []model.Origin{{Kind: Kind, Location: a.Location}}}
			found[identity] = relationship
			r.source.Relationships = append(r.source.Relationships, relationship)
		}
		if !holdsKey && a.Attr("Cardinality") == "One" || model.SameColumns(from.Columns, child.end("").Columns) {
			relationship.Type = model.OneToOne
		}
		rule := model.Action(strings.ToUpper(strings.ReplaceAll(a.Attr("DeleteRule"), "_", " ")))
		if slices.Contains([]model.Action{model.NoAction, model.Cascade, model.SetNull, model.SetDefault}, rule) {
			relationship.OnDelete = rule
		}
	}
}

// end takes a list of members; an empty one stands for the primary key.
func (t *linqTable) end(members string) model.End {
	end := model.End{Schema: t.Schema, Entity: t.Name}
	for member := range strings.FieldsFuncSeq(members, func(r rune) bool { return r == ',' || r == ' ' }) {
		if column := t.members[member]; column != nil {
			member = column.Name
		}
		end.Columns = append(end.Columns, member)
	}
	for _, column := range t.Columns {
		if members == "" && column.IsPrimaryKey {
			end.Columns = append(end.Columns, column.Name)
		}
	}
	return end
}
