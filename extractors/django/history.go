package django

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/orm/eval"
)

// historyOf finds django-simple-history's HistoricalRecords in a class, or in a base that passes it on.
func historyOf(class *eval.Value) *eval.Value {
	for _, base := range class.Lineage() {
		for _, member := range base.Members.All() {
			if v := member.Value; v.Is(eval.Call, "HistoricalRecords") && v.From("simple_history") && (base == class || v.Get("inherit").IsTrue()) {
				return v
			}
		}
	}
	return nil
}

// addHistory adds the model that keeps each version of a model's rows, if it has one.
func (s *state) addHistory(m *modelState, class *eval.Value) {
	records := historyOf(class)
	if records == nil {
		return
	}
	name, at := cmp.Or(records.Get("custom_model_name").Str(), "Historical"+m.name), m.at
	history := s.named(m.app, name)
	if history.isDefined {
		return
	}
	s.define(history, name, at)
	history.isIncomplete = m.isIncomplete || records.Get("bases", "m2m_fields", "user_model", "history_user_id_field") != nil
	history.options.Entries.Set("db_table", cmp.Or(records.Get("table_name"), eval.Nothing()))
	excluded, _ := records.Get("excluded_fields").Strings()
	for _, f := range m.storedFields(0) {
		if !slices.Contains(excluded, f.name) {
			history.put(historical(f))
		}
	}
	s.addSpecified(history, []string{
		"history_id AutoField primary_key", "history_date DateTimeField db_index", "history_change_reason CharField max_length=100 null",
		"history_type CharField max_length=1", "history_user ForeignKey null to=" + s.project.userModel,
	})
	for _, key := range []string{"history_id", "history_change_reason"} {
		if own := s.newField(history, key, records.Get(key+"_field"), at); own != nil {
			own.call = withOption(own.call, "primary_key", eval.Truth(key == "history_id"))
			history.put(own)
		}
	}
}

// storedFields lists the fields that have a column in the model's table or in that of a parent.
func (m *modelState) storedFields(depth int) (fields []*field) {
	for _, f := range m.fields {
		if f.isKey() && f.kind == "OneToOneField" && strings.HasSuffix(f.name, "_ptr") && f.target != nil && depth < maxChain {
			fields = append(fields, f.target.storedFields(depth+1)...)
		}
		if f.kind != "ManyToManyField" && f.kind != "CompositePrimaryKey" {
			fields = append(fields, f)
		}
	}
	return fields
}

// historical copies a field without the constraints that several versions of a row would break.
func historical(original *field) *field {
	f := *original
	set := func(option string, holds bool) { f.call = withOption(f.call, option, eval.Truth(holds)) }
	if f.isKey() || f.call.Get("unique").IsTrue() {
		set("primary_key", false)
		set("unique", false)
		set("db_index", true)
	}
	switch {
	case f.isRelation():
		f.kind = "ForeignKey"
		set("null", true)
		set("db_index", true)
		set("db_constraint", false)
	case f.kind == "FileField" || f.kind == "ImageField":
		f.kind = "TextField"
	default:
		f.kind = strings.Replace(f.kind, "AutoField", "IntegerField", 1)
	}
	return &f
}
