package portable

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/sqltype"
)

// TypeName is such as "string (max: 255)", "UUID" or "OrderStatus (enum)". An unknown type is as it is written.
func (f *Field) TypeName() string {
	name := cmp.Or(string(f.Portable), f.Type, "unknown")
	switch {
	case f.Enum != nil:
		name = f.Enum.Title + " (enum)"
	case f.Entity != nil:
		name = f.Entity.Title
	case f.Portable == "":
		return name
	case f.Portable == model.TypeUUID || f.Portable == model.TypeJSON:
		name = strings.ToUpper(name)
	case f.Size() != "":
		name += " (" + f.Size() + ")"
	}
	if f.IsList {
		return "list of " + name
	}
	return name
}

// Size is the limit that the stored type sets, such as "max: 255", or "".
func (f *Field) Size() string {
	switch t := f.Stored; {
	case t.Family == sqltype.Decimal && t.HasPrecision:
		return fmt.Sprintf("precision: %d, scale: %d", t.Precision, t.Scale)
	case (t.Family == sqltype.String || t.Family == sqltype.Binary) && t.Length > 0 && !t.Max:
		return fmt.Sprintf("max: %d", t.Length)
	default:
		return ""
	}
}

// DefaultValue is the database's default, or else the one that the code supplies.
func (f *Field) DefaultValue() string { return cmp.Or(f.Default, f.ClientDefault) }

func (m *Model) addConstraints(entity *Entity) {
	fields := make(map[string]*Field, len(entity.Fields))
	for _, f := range entity.Fields {
		fields[strings.ToLower(cmp.Or(f.Property, f.Name))] = f
	}
	for _, f := range entity.Fields {
		fields[strings.ToLower(f.Name)] = f
		f.Constraints = ownConstraints(entity, f)
	}
	add := func(name, constraint string) {
		if f := fields[strings.ToLower(name)]; f != nil && constraint != "" && constraint != f.Size() && !slices.Contains(f.Constraints, constraint) {
			f.Constraints = append(f.Constraints, constraint)
		}
	}
	for _, index := range entity.Indexes {
		if index.IsUnique && len(index.Columns) == 1 {
			add(index.Columns[0], strings.TrimSuffix("unique where "+index.Filter, " where "))
		}
	}
	for _, constraint := range entity.Constraints {
		if constraint.Type == model.Unique && len(constraint.Columns) == 1 {
			add(constraint.Columns[0], "unique")
		}
	}
	for _, rule := range entity.Rules {
		f := fields[strings.ToLower(rule.Field)]
		isInType := f != nil && (rule.Kind == model.RuleMaxLength && "max: "+rule.Value == f.Size() || rule.Kind == model.RuleOneOf && f.Enum != nil ||
			rule.Kind == model.RuleRequired && f.IsRequired())
		if f == nil || isInType || rule.Condition != "" || rule.Kind == model.RuleCustom || rule.Kind == model.RuleCrossField {
			continue
		}
		// A rule of a request or a form that is only matched to the entity need not hold for every row.
		if words := Rule(rule); entity.Confidence == model.High && cmp.Or(rule.Confidence, model.High) != model.High && !slices.Contains(f.Constraints, words) {
			add(rule.Field, words+" (some input)")
		} else {
			add(rule.Field, words)
		}
	}
}

func ownConstraints(entity *Entity, f *Field) []string {
	var constraints []string
	switch {
	case f.IsPrimaryKey && len(entity.KeyColumns()) > 1:
		constraints = append(constraints, "PK (composite)")
	case f.IsPrimaryKey:
		constraints = append(constraints, "PK")
	}
	if f.IsIdentity {
		constraints = append(constraints, "auto-increment")
	}
	if to := f.References; to != nil {
		constraints = append(constraints, "FK to "+strings.TrimSuffix(to.Entity+"."+to.Column, "."))
	} else if f.IsForeignKey {
		constraints = append(constraints, "FK")
	}
	if f.Computed != "" {
		constraints = append(constraints, "computed: "+f.Computed)
	}
	if f.Generated != "" || f.Stored.Family == sqltype.RowVersion {
		constraints = append(constraints, "set by the database")
	}
	return constraints
}

// Rule says in words what a rule demands.
func Rule(rule *model.ValidationRule) string {
	words := string(rule.Kind)
	switch rule.Kind {
	case model.RuleMinLength:
		words = "min length"
	case model.RuleMaxLength:
		words = "max length"
	case model.RuleOneOf:
		words = "one of"
	case model.RuleCrossField:
		words = "across fields"
	case model.RuleURL:
		words = "URL"
	case model.RuleMin, model.RuleMax:
		if rule.Exclusive {
			words += " (exclusive)"
		}
	}
	return strings.TrimSuffix(words+": "+rule.Value, ": ")
}

// Conditions lists, in words, what the entity demands of a row beyond its fields' Constraints.
func (e *Entity) Conditions() []string {
	var conditions []string
	for _, constraint := range e.Constraints {
		if constraint.Type == model.Check {
			conditions = append(conditions, "check: "+constraint.Expression)
		} else if constraint.Type == model.Unique && len(constraint.Columns) > 1 {
			conditions = append(conditions, "unique: "+strings.Join(constraint.Columns, ", "))
		}
	}
	for _, index := range e.Indexes {
		if index.IsUnique && len(index.Columns) > 1 {
			conditions = append(conditions, strings.TrimSuffix("unique: "+strings.Join(index.Columns, ", ")+" where "+index.Filter, " where "))
		}
	}
	for _, rule := range e.Rules {
		isCheck := slices.Contains(conditions, "check: "+rule.Value) || slices.Contains(conditions, "check: "+rule.Condition)
		if !isCheck && (rule.Condition != "" || rule.Kind == model.RuleCustom || rule.Kind == model.RuleCrossField) {
			conditions = append(conditions, strings.TrimSuffix(strings.TrimSpace(rule.Field+" "+Rule(rule))+" when "+rule.Condition, " when "))
		}
	}
	return conditions
}

// Lines is "file:3-9", "file:3" or "file".
func Lines(at model.Location) string {
	switch {
	case at.Line == 0:
		return at.File
	case at.EndLine > at.Line:
		return fmt.Sprintf("%s:%d-%d", at.File, at.Line, at.EndLine)
	default:
		return fmt.Sprintf("%s:%d", at.File, at.Line)
	}
}
