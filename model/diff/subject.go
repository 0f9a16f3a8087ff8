package diff

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"erkb/model"
	"erkb/model/expr"
	"erkb/model/sqltype"
	"erkb/model/suggest"
)

// What breaking changes break. A change with no reason is safe.
const (
	losesData    = "its data is lost, and code that uses it fails"
	breaksUsers  = "code that uses it fails"
	breaksNames  = "code that uses the old name fails"
	breaksRows   = "existing rows may violate it"
	breaksWrites = "statements that write it may fail"
)

// subject is an object whose changes are being recorded.
type subject struct {
	*comparer
	change Change
	// label names it in a message, as in "column Orders.Total", and owner names its top-level object.
	label, owner string
}

func (c *comparer) about(kind Object, o *model.Object) subject {
	name := exactKey(o)
	if c.namesDatabase && c.new.Name != "" {
		name = c.new.Name + "." + name
	}
	change := Change{Object: kind, Database: c.new.Name, Schema: o.Schema, Entity: o.Name}
	return subject{c, change, words(kind) + " " + name, name}
}

func words(kind Object) string { return strings.ReplaceAll(string(kind), "-", " ") }

// part is the subject's column, index or the like.
func (s subject) part(kind Object, name string) subject {
	s.change.Object, s.change.Name = kind, name
	switch {
	case kind == Column:
		s.label = "column " + s.owner + "." + name
	case name == "":
		s.label = words(kind) + " of " + s.owner
	default:
		s.label = words(kind) + " " + name + " of " + s.owner
	}
	return s
}

func (s subject) record(action Action, old, new, reason, message string) {
	change := s.change
	if entity := cmp.Or(change.Before, change.After); entity != nil && entity.IsExtra {
		reason = "" // the database does not have the table
	}
	change.Action, change.Old, change.New, change.Breaking, change.Reason, change.Message = action, old, new, reason != "", reason, message
	s.Changes = append(s.Changes, change)
}

func withDetail(message, detail string) string {
	if detail == "" {
		return message
	}
	return message + ": " + detail
}

func (s subject) added(definition, reason string) {
	s.record(Added, "", definition, reason, withDetail("added "+s.label, definition))
}

func (s subject) removed(definition, reason string) {
	s.record(Removed, definition, "", reason, withDetail("removed "+s.label, definition))
}

func (s subject) renamed(oldLabel, old, new, reason string) {
	s.record(Renamed, old, new, reason, "renamed "+oldLabel+" to "+new)
}

// likelyRenamed is renamed for a table or column, which may as well have been dropped and another added.
func (s subject) likelyRenamed(oldLabel, old, new string, holdsRows bool) {
	reason := s.renameBreaks(old, new)
	if suggest.Fold(old[strings.LastIndexByte(old, '.')+1:]) == suggest.Fold(new[strings.LastIndexByte(new, '.')+1:]) {
		s.renamed(oldLabel, old, new, reason)
		return
	}
	s.record(Renamed, old, new, reason+when(holdsRows, "; if it was dropped instead, its data is lost"), "likely renamed "+oldLabel+" to "+new)
}

// renamedIfSo records that a top-level object has another name or schema.
func (s subject) renamedIfSo(old, new *model.Object) {
	if from, to := exactKey(old), exactKey(new); from != to {
		s.likelyRenamed(words(s.change.Object)+" "+from, from, to, s.change.Object == Table)
	}
}

func (c *comparer) renameBreaks(old, new string) string {
	ignoresCase := c.dialect == model.SQLServer || c.dialect == model.SQLite || c.dialect == ""
	return when(!ignoresCase || !strings.EqualFold(old, new), breaksNames)
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// field records a change of one field, if there is one.
func (s subject) field(name, old, new, reason string) {
	if old == new {
		return
	}
	s.change.Field = name
	switch what := spaced(name); {
	case old == "":
		s.record(Changed, old, new, reason, fmt.Sprintf("%s: %s set to %s", s.label, what, new))
	case new == "":
		s.record(Changed, old, new, reason, fmt.Sprintf("%s: %s removed (was %s)", s.label, what, old))
	default:
		s.record(Changed, old, new, reason, fmt.Sprintf("%s: %s changed from %s to %s", s.label, what, old, new))
	}
}

// flag records a change of a field that makes its subject something, such as "unique".
func (s subject) flag(name, quality string, old, new bool, reason string) {
	if old != new {
		s.change.Field = name
		s.record(Changed, fmt.Sprint(old), fmt.Sprint(new), reason, s.label+" is "+cmp.Or(when(new, "now"), "no longer")+" "+quality)
	}
}

// spaced turns "onDelete" into "on delete".
func spaced(name string) string {
	var text strings.Builder
	for _, r := range name {
		text.WriteString(when(unicode.IsUpper(r), " ") + string(unicode.ToLower(r)))
	}
	return text.String()
}

// sqlType also compares under the other side's dialect where one side has none, as a diagram has not.
func (s subject) sqlType(name, old, new string) {
	if old == new {
		return
	}
	s.change.Field = name
	change := sqltype.Compare(sqltype.Parse(old, cmp.Or(s.old.Dialect, s.dialect)), sqltype.Parse(new, s.dialect))
	message := fmt.Sprintf("%s: %s %s from %s to %s", s.label, spaced(name), change, old, new)
	switch {
	case old == "" || new == "":
		s.field(name, old, new, "")
	case change == sqltype.Widened:
		s.record(Changed, old, new, "", message)
	case change == sqltype.Narrowed:
		s.record(Changed, old, new, "existing values may not fit", message)
	case change == sqltype.Replaced:
		s.field(name, old, new, "existing values may not convert")
	}
}

func (s subject) expression(name, old, new, reason string) {
	if old != new && expr.Canonical(old, s.dialect) != expr.Canonical(new, s.dialect) {
		s.field(name, old, new, reason)
	}
}

// definition says nothing where a side has no text, as a stored knowledge base has not.
func (s subject) definition(old, new *model.Script) {
	if old != nil && new != nil && old.Text != new.Text {
		s.change.Field = "definition"
		s.record(Changed, old.Text, new.Text, "", s.label+": definition changed")
	}
}

func (s subject) nullable(old, new *bool, reason string) {
	describe := func(nullable *bool) string { return when(nullable != nil, fmt.Sprint(nullable != nil && *nullable)) }
	if old == nil && new == nil || old != nil && new != nil && *old == *new {
		return
	}
	s.change.Field = "nullable"
	switch {
	case new == nil:
		s.record(Changed, describe(old), "", "", s.label+" no longer says whether it may be NULL")
	case *new:
		s.record(Changed, describe(old), "true", "", s.label+" may now be NULL")
	default:
		s.record(Changed, describe(old), "false", reason, s.label+" is now required (NOT NULL)")
	}
}

func list(names []string) string { return when(len(names) > 0, "("+strings.Join(names, ", ")+")") }

func sentence(parts ...string) string {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(when(part != "" && text.Len() > 0, " ") + part)
	}
	return text.String()
}
