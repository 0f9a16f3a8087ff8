// Package states finds the life cycle of each status field: its states, and the transitions that code makes or
// declares. A transition is reported only where its target is known.
package states

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/mapped"
	"erkb/extractors/shape"
	"erkb/extractors/source"
	"erkb/model"
	"erkb/model/sqltype"
)

// Step adds state machines to a knowledge base. It comes after the rules, since a "oneOf" may list the states.
func Step(job *source.Job, kb *model.KnowledgeBase) {
	m := mapped.Of(job, kb)
	var machines []*machine
	isKnown := map[[4]string]bool{} // a stored knowledge base brings its own
	for _, known := range kb.StateMachines {
		isKnown[[4]string{known.Database, known.Schema, known.Entity, known.Field}] = true
	}
	for _, table := range m.Tables {
		for _, column := range table.Columns {
			isStatus := (code.IsStateName(column.Name) || code.IsStateName(column.Property)) && !isHistory(column.Name)
			if isStatus && table.Kind != model.KindView && !isKnown[[4]string{table.Database, table.Schema, table.Name, column.Name}] {
				machines = append(machines, &machine{table: table, column: column, classes: table.Classes()})
			}
		}
	}
	if len(machines) == 0 {
		return
	}
	addNamesakes(m, machines)
	stored := newStoredValues(kb)
	source.Map(machines, func(each *machine) bool { return each.findStates(stored) })
	machines = slices.DeleteFunc(machines, func(each *machine) bool { return len(each.Items) < 2 })
	files := filesOf(m, machines)
	for _, each := range source.Map(machines, func(each *machine) *machine { return each.read(files[each]) }) {
		if found := each.result(); found != nil {
			kb.StateMachines = append(kb.StateMachines, found)
		}
		kb.Diagnostics = append(kb.Diagnostics, each.diagnostics...)
	}
}

// isHistory tells the columns of a log, such as OldStatus, which record the moves of another entity.
func isHistory(name string) bool {
	return slices.Contains([]string{"old", "new", "prev", "previous", "from", "to", "next"}, shape.Words(name + " status")[0])
}

// machine is one status field while it is being read.
type machine struct {
	code.Enumeration
	table   *mapped.Table
	column  *model.Column
	classes []*mapped.Class
	initial string
	// methodNames gives the state that a method of a Rails enum tests or sets, without its "?" or "!".
	methodNames map[string]int
	// hasPredicates is set where a Ruby library gives each state a test, such as "paid?".
	hasPredicates bool
	// declared holds the transitions of tables and libraries, and made those of assignments.
	declared    []*model.Transition
	made        []*model.Transition
	diagnostics []model.Diagnostic
}

func (m *machine) isField(name string) bool {
	return name != "" && !strings.HasSuffix(name, "?") && m.table.Field(name) == m.column
}

// findStates asks the classes first, and then the database.
func (m *machine) findStates(stored *storedValues) bool {
	for _, class := range m.classes {
		if m.Items == nil {
			m.statesOfClass(class)
		}
	}
	if m.Items == nil {
		m.Enumeration = stored.of(m.table, m.column)
	}
	written, _, _ := strings.Cut(strings.TrimLeft(m.column.Default, "(N"), "::")
	if initial := m.byValue(strings.Trim(written, "'()")); m.initial == "" && initial >= 0 {
		m.initial = m.Items[initial].Value
	}
	return m.Items != nil
}

func (m *machine) statesOfClass(class *mapped.Class) {
	if class.File.Language == code.Ruby {
		m.readRails(class)
		return
	}
	for _, member := range class.All {
		if member.Kind != code.Field && member.Kind != code.Property || !m.isField(member.Name) || m.Items != nil {
			continue
		}
		value, options := member.Value.Get(), member.Attributes.Find("Column")
		found := class.Program.EnumOfType(member.Type)
		for _, list := range []*code.Expr{value.Get("choices"), options.Arg(len(options.Items()) - 1).Get("enum"), enumType(value)} {
			found = cmp.Or(found, class.Program.EnumOf(list))
		}
		if found == nil && value.Is(code.Call, "FSMField") {
			found = statesOfDecorators(class)
		}
		if found != nil {
			m.Enumeration = *found
			m.setInitial(class.Program, cmp.Or(value.Get("default"), value))
		}
	}
}

// enumType finds SQLAlchemy's Enum(Status) or Enum("a", "b") among the arguments of a column.
func enumType(column *code.Expr) *code.Expr {
	for _, arg := range column.Items() {
		if arg.Is(code.Call, "Enum", "ENUM") && arg.Arg(0).Is(code.String) {
			return &code.Expr{Span: arg.Span, Kind: code.List, Args: slices.DeleteFunc(slices.Clone(arg.Args), func(e *code.Expr) bool { return e.Label != "" })}
		}
		if arg.Is(code.Call) && strings.HasSuffix(strings.ToLower(arg.Name), "enum") {
			return arg.Arg(0)
		}
	}
	return nil
}

func (m *machine) setInitial(program *code.Program, value *code.Expr) {
	if state := m.constant(program, value); state >= 0 {
		m.initial = m.Items[state].Value
	}
}

func (m *machine) byValue(text string) int {
	return slices.IndexFunc(m.Items, func(item code.EnumItem) bool { return text != "" && (item.Value == text || item.Number == text) })
}

// plain takes off what only changes the form of a state: casts, .value, .ToString() and nameof.
func plain(e *code.Expr) *code.Expr {
	for {
		switch {
		case e.Is(code.Cast), e.Is(code.Select, "value", "Value", "name"),
			e.Is(code.Call, "ToString", "toString", "to_s", "to_sym", "String") && e.Args == nil && e.Target != nil:
			e = e.Target
		case e.Is(code.Call, "nameof", "string", "str", "int") && e.Target == nil && len(e.Args) == 1:
			e = e.Args[0]
		default:
			return e
		}
	}
}

// constant returns the state that an expression is, or -1.
func (m *machine) constant(program *code.Program, e *code.Expr) int {
	if e = plain(e); e == nil {
		return -1
	}
	if e.Is(code.Name) || e.Is(code.Select) && m.isQualifier(e.Target) {
		// A database spells its values in its own way.
		if state := slices.IndexFunc(m.Items, func(item code.EnumItem) bool {
			return item.Name == e.Name && e.File.Language != code.Ruby || item.Name == "" && e.Is(code.Select) && shape.Fold(item.Value) == shape.Fold(e.Name)
		}); state >= 0 {
			return state
		}
	}
	value := program.Eval(e)
	if value != e && isEnumValue(program.SymbolOf(e).Member) && m.File != nil {
		return -1 // of another enum
	}
	if value.Is(code.String) && e.File.Language == code.Ruby && m.byValue(value.Value) < 0 {
		return slices.IndexFunc(m.Items, func(item code.EnumItem) bool { return item.Name == value.Value })
	}
	if value.Is(code.String) || value.Is(code.Number) {
		return m.byValue(value.Value)
	}
	return -1
}

func isEnumValue(member *code.Member) bool { return member != nil && member.Kind == code.EnumValue }

// isQualifier reports whether the name before a dot can hold the machine's constants.
func (m *machine) isQualifier(e *code.Expr) bool {
	switch {
	case e.Path() == "":
		return false
	case e.Is(code.This) || e.Name == "cls":
		return e.File.Language == code.Python
	case e.File.Language == code.Go, e.Name == m.Name:
		return true
	case e.Name == "" || e.Name[0] >= 'a':
		return false
	}
	return m.File == nil && code.IsStateName(e.Name) || e.File.Language != code.CSharp && m.table.IsCalled(e.Name)
}

func (m *machine) transition(from, to int, trigger, guard string, at code.Span) *model.Transition {
	made := &model.Transition{From: model.AnyState, To: m.Items[to].Value, Trigger: trigger, Guard: shape.Conceal(guard)}
	if made.File, made.Line = at.File.Path, at.Location().Line; from >= 0 {
		made.From = m.Items[from].Value
	}
	return made
}

// result leaves out a declared transition that has no trigger where an assignment gives it one. A long list
// that nothing moves through, such as the states of a country, is no machine.
func (m *machine) result() *model.StateMachine {
	const mostIdleStates = 20
	made := map[[2]string]bool{}
	for _, t := range m.made {
		made[[2]string{t.From, t.To}] = true
	}
	seen := map[model.Transition]bool{}
	transitions := slices.DeleteFunc(append(append([]*model.Transition{}, m.declared...), m.made...), func(t *model.Transition) bool {
		meaning := model.Transition{From: t.From, To: t.To, Trigger: t.Trigger, Guard: t.Guard}
		isRepeat := seen[meaning]
		seen[meaning] = true
		return isRepeat || t.Trigger == "" && made[[2]string{t.From, t.To}] && slices.Contains(m.declared, t)
	})
	if len(transitions) == 0 && len(m.Items) > mostIdleStates {
		return nil
	}
	found := &model.StateMachine{
		Database: m.table.Database, Schema: m.table.Schema, Entity: m.table.Name, Field: m.column.Name,
		States: m.Values(), Initial: m.initial, Transitions: transitions, Confidence: model.Medium,
	}
	if len(m.declared) > 0 {
		found.Confidence = model.High
	}
	return found
}

// storedValues knows the values that the database, or a rule, allows in a column.
type storedValues struct {
	kb     *model.KnowledgeBase
	enums  map[[2]string]*model.Enum
	listed map[[4]string]string
}

func newStoredValues(kb *model.KnowledgeBase) *storedValues {
	s := &storedValues{kb: kb, enums: map[[2]string]*model.Enum{}, listed: map[[4]string]string{}}
	for _, enum := range kb.Enums {
		s.enums[[2]string{enum.Database, strings.ToLower(enum.Name)}] = enum
	}
	for _, rule := range slices.Backward(kb.ValidationRules) {
		if rule.Kind == model.RuleOneOf && rule.Condition == "" {
			s.listed[[4]string{rule.Database, rule.Schema, rule.Entity, rule.Field}] = rule.Value
		}
	}
	return s
}

func (s *storedValues) of(table *mapped.Table, column *model.Column) code.Enumeration {
	var found code.Enumeration
	name := cmp.Or(column.Enum, column.Type)
	values := sqltype.Of(column, s.kb.Dialect(table.Database)).Values
	if enum := s.enums[[2]string{table.Database, strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])}]; enum != nil {
		found.Name, values = enum.Name, enum.Values
	} else if listed := s.listed[[4]string{table.Database, table.Schema, table.Name, column.Name}]; values == nil && !strings.ContainsAny(listed, "(.") {
		values = strings.Split(listed, ", ")
	}
	for _, value := range values {
		found.Items = append(found.Items, code.EnumItem{Value: value})
	}
	return found
}
