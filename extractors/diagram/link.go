package diagram

import (
	"strconv"
	"strings"

	"erkb/model"
)

// Count is how many rows the end of a line stands for.
type Count int

// The counts.
const (
	Unstated Count = iota
	One
	AtMostOne
	Many
)

// ParseCount reads a multiplicity such as "1", "0..1", "1..*" or "N".
func ParseCount(text string) Count {
	text = strings.ToLower(strings.Trim(text, " ()[]"))
	bounds := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(".,…- ", r) })
	if len(bounds) == 0 || len(bounds) > 2 {
		return Unstated
	}
	switch upper := bounds[len(bounds)-1]; upper {
	case "1", "one":
		if bounds[0] == "0" {
			return AtMostOne
		}
		return One
	case "*", "n", "m", "many", "∞", "0+", "1+", "多":
		return Many
	default:
		if number, _ := strconv.Atoi(upper); number > 1 {
			return Many
		}
		return Unstated
	}
}

// ParseRatio reads a label such as "1:N" or "many to one" as the counts of both ends.
func ParseRatio(label string) (left, right Count) {
	for _, separator := range []string{":", "-to-", " to "} {
		if before, after, found := strings.Cut(label, separator); found {
			if left, right = ParseCount(before), ParseCount(after); left != Unstated && right != Unstated {
				return left, right
			}
		}
	}
	return Unstated, Unstated
}

// Link is a line between two entities.
type Link struct {
	Left, Right Side
	Label       string
	model.Location
}

// Side is one end of a line.
type Side struct {
	Entity *model.Entity
	// Column is set where the line ends at a row.
	Column string
	Count  Count
	// PointedAt is set for a plain arrowhead.
	PointedAt bool
}

func relationships(links []Link, kind model.SourceKind) []*model.Relationship {
	type identity struct {
		child, parent             *model.Entity
		childColumn, parentColumn string
		cardinality               model.Cardinality
		label                     string
	}
	var list []*model.Relationship
	seen := make(map[identity]bool, len(links))
	names := keyNames{}
	for _, link := range links {
		child, parent, cardinality, confidence := link.orient(names)
		key := identity{child.Entity, parent.Entity, child.Column, parent.Column, cardinality, link.Label}
		mirrored := identity{parent.Entity, child.Entity, parent.Column, child.Column, cardinality, link.Label}
		if seen[key] || cardinality != model.ManyToOne && seen[mirrored] {
			continue
		}
		seen[key] = true
		list = append(list, &model.Relationship{
			Type: cardinality, From: child.end(), To: parent.end(), Description: link.Label, Confidence: confidence,
			Sources: []model.Origin{{Kind: kind, Location: link.Location}},
		})
	}
	return list
}

func (s Side) end() model.End {
	end := model.End{Schema: s.Entity.Schema, Entity: s.Entity.Name}
	if s.Column != "" {
		end.Columns = []string{s.Column}
	}
	return end
}

// orient finds the side that holds the foreign key. What the line does not state lowers the confidence.
func (l Link) orient(names keyNames) (child, parent Side, cardinality model.Cardinality, confidence model.Confidence) {
	switch left, right := l.Left, l.Right; {
	case left.Count == Many && right.Count == Many:
		return left, right, model.ManyToMany, model.High
	case left.Count == Many:
		return left, right, model.ManyToOne, model.High
	case right.Count == Many:
		return right, left, model.ManyToOne, model.High
	}
	child, parent = l.Right, l.Left
	if l.Left.looksLikeChildOf(l.Right, names) > l.Right.looksLikeChildOf(l.Left, names) {
		child, parent = parent, child
	}
	switch {
	case child.Count != Unstated && parent.Count != Unstated:
		return child, parent, model.OneToOne, model.High
	case child.Count != Unstated:
		return child, parent, model.OneToOne, model.Medium
	case parent.Count != Unstated || child.Column != "" && parent.Column != "":
		return child, parent, model.ManyToOne, model.Medium
	}
	return child, parent, model.ManyToOne, model.Low
}

// looksLikeChildOf weighs the signs that a side holds the foreign key; each outweighs all that follow it.
func (s Side) looksLikeChildOf(other Side, names keyNames) (weight int) {
	var column *model.Column
	if s.Column != "" {
		column = s.Entity.Column(s.Column)
	}
	for _, sign := range []bool{
		column != nil && column.IsForeignKey,
		column != nil && !column.IsPrimaryKey,
		s.Count == AtMostOne && other.Count == One,
		names.refersTo(s.Entity, other.Entity.Name),
		s.Count == Unstated && other.Count != Unstated,
		other.PointedAt,
	} {
		weight *= 2
		if sign {
			weight++
		}
	}
	return weight
}

// keyNames holds, for each entity that was asked about, the names of its columns that end in "id", without that.
type keyNames map[*model.Entity]map[string]bool

// refersTo reports whether the entity has a column called like "order_id" and the table is called like "Orders".
func (k keyNames) refersTo(entity *model.Entity, table string) bool {
	fold := func(name string) string { return strings.ReplaceAll(strings.ToLower(name), "_", "") }
	if k[entity] == nil {
		k[entity] = map[string]bool{}
		for _, column := range entity.Columns {
			if stem, isID := strings.CutSuffix(fold(column.Name), "id"); isID {
				k[entity][stem] = true
			}
		}
	}
	stems, table := k[entity], fold(table)
	return stems[table] || stems[strings.TrimSuffix(table, "s")] || stems[strings.TrimSuffix(table, "es")] || stems[strings.TrimSuffix(table, "ies")+"y"]
}
