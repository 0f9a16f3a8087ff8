package eval

import (
	"strconv"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/efcore/clr"
)

// eval gives the value of an expression.
func (m *Machine) eval(in *env, e *code.Expr) Value {
	switch value := m.evalTarget(in, e).(type) {
	case static, foreign:
		return Unknown{}
	default:
		return value
	}
}

// evalAs is eval where the expression may take its type from its place, as "new()" and "default" do.
func (m *Machine) evalAs(in *env, e *code.Expr, expected *code.TypeRef) Value {
	if expected == nil || e == nil || expected.Is("var") {
		return m.eval(in, e)
	}
	switch {
	case e.Is(code.New) && e.Type == nil:
		return m.create(in, e, m.Symbols.Resolve(in.Scope, expected).Unwrapped())
	case e.Is(code.TypeOf, "default") && e.Type == nil:
		return m.zero(m.Symbols.Resolve(in.Scope, expected))
	case e.Is(code.List):
		return m.list(in, e, expected)
	}
	value := m.eval(in, e)
	if value == (Unknown{}) && !expected.Is("void") {
		return Unknown{m.Symbols.Resolve(in.Scope, expected)}
	}
	return value
}

// evalTarget is eval for what stands before a dot, which may be a type or a namespace.
func (m *Machine) evalTarget(in *env, e *code.Expr) Value {
	if e == nil {
		return nil
	}
	m.Spend(1)
	switch e.Kind {
	case code.String:
		return e.Value
	case code.Number:
		return number(e.Value)
	case code.Bool:
		return e.IsTrue()
	case code.Null:
		return nil
	case code.Name:
		return m.name(in, e)
	case code.This, code.Base:
		if in.this != nil {
			return in.this
		}
	case code.Select:
		return m.selection(in, e)
	case code.Call:
		return m.call(in, e)
	case code.Lambda:
		return &Func{tree: e, env: in}
	case code.Declare:
		return m.declaration(in, e)
	default:
		return m.compound(in, e)
	}
	return Unknown{}
}

func (m *Machine) compound(in *env, e *code.Expr) Value {
	switch e.Kind {
	case code.Interpolation:
		return m.interpolate(in, e)
	case code.Index:
		return m.index(in, e)
	case code.New:
		return m.create(in, e, m.Symbols.Resolve(in.Scope, e.Type))
	case code.List:
		return m.list(in, e, e.Type)
	case code.Object:
		return m.anonymous(in, e)
	case code.Unary:
		return m.unary(in, e)
	case code.Binary:
		return m.binary(in, e)
	case code.Assign:
		return m.assignment(in, e)
	case code.Cast:
		return m.cast(m.evalAs(in, e.Target, e.Type), m.Symbols.Resolve(in.Scope, e.Type), e.Name == "as")
	case code.TypeOf:
		return m.typeOperator(in, e)
	case code.Is:
		return m.matches(in, m.eval(in, e.Target), e.Right)
	case code.If:
		return m.conditional(in, e)
	case code.Switch:
		if arm, isKnown := m.chooseArm(in.inner(), e); arm != nil && (isKnown || m.isProbing) {
			return m.switchResult(in, e, arm)
		}
	case code.Query:
		return m.query(in, e)
	}
	return Unknown{}
}

// switchResult evaluates an arm with the variables that its pattern declares.
func (m *Machine) switchResult(in *env, e, arm *code.Expr) Value {
	in = in.inner()
	if len(arm.Args) > 0 && (arm.Args[0].Is(code.Declare) || arm.Args[0].Is(code.Object)) {
		m.matches(in, m.eval(in, e.Target), arm.Args[0])
	}
	return m.eval(in, arm.Body)
}

func (m *Machine) typeOperator(in *env, e *code.Expr) Value {
	t := m.Symbols.Resolve(in.Scope, e.Type)
	switch {
	case e.Name == "default":
		return m.zero(t)
	case e.Name == "" && t != nil:
		return t
	}
	return Unknown{}
}

func number(text string) Value {
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return whole
	}
	if whole, err := strconv.ParseInt(text, 0, 64); err == nil {
		return whole
	}
	if fraction, err := strconv.ParseFloat(text, 64); err == nil {
		return clr.Real(fraction)
	}
	return Unknown{}
}

func (m *Machine) declaration(in *env, e *code.Expr) Value {
	var value Value = Unknown{}
	if e.Right != nil {
		value = m.evalAs(in, e.Right, e.Type)
	}
	m.destructure(in, e, value)
	return value
}

func (m *Machine) interpolate(in *env, e *code.Expr) Value {
	var out strings.Builder
	for _, part := range e.Args {
		text, isKnown := m.toText(m.eval(in, part))
		if !isKnown {
			return m.unknown("string")
		}
		out.WriteString(text)
	}
	return m.text(out.String())
}

// toText is Text, with a class's own ToString.
func (m *Machine) toText(value Value) (string, bool) {
	if object, isObject := value.(*Object); isObject {
		value = m.Invoke(object, "ToString")
	}
	return Text(value)
}

func (m *Machine) conditional(in *env, e *code.Expr) Value {
	holds, isKnown := m.eval(in, e.Target).(bool)
	if isKnown && holds {
		return m.eval(in, e.Body)
	}
	if isKnown {
		return m.eval(in, e.Else)
	}
	if fallback := fallbackOf(e); fallback != nil && !m.isProbing {
		return m.eval(in, fallback)
	}
	doubt := m.doubt
	m.doubt = e.Target
	value := m.eval(in, e.Body)
	m.doubt = doubt
	if _, isBuilder := value.(Builder); isBuilder {
		return value
	}
	if t := m.TypeOf(value); t != nil || !m.isProbing {
		return Unknown{t}
	}
	return Unknown{m.TypeOf(m.eval(in, e.Else))}
}

// fallbackOf is the default in "string.IsNullOrEmpty(setting) ? default : setting", which is as good as "??".
func fallbackOf(e *code.Expr) *code.Expr {
	test, ifEmpty, otherwise := e.Target, e.Body, e.Else
	if test.Is(code.Unary, "!") {
		test, ifEmpty, otherwise = test.Target, otherwise, ifEmpty
	}
	if test.Is(code.Call, "IsNullOrEmpty", "IsNullOrWhiteSpace") && otherwise.Path() != "" && test.Arg(0).Path() == otherwise.Path() {
		return ifEmpty
	}
	return nil
}

func (m *Machine) cast(value Value, to *clr.Type, mayFail bool) Value {
	if to == nil {
		return value
	}
	if IsUnknown(value) || m.isProbing {
		return Unknown{to}
	}
	plain := to.Unwrapped()
	switch v := value.(type) {
	case clr.EnumValue:
		if clr.IsInteger(plain.Name) {
			return v.Number
		}
	case int64:
		if plain.Kind == clr.Enum {
			return m.enumValue(plain, v)
		}
	case clr.Real:
		if clr.IsInteger(plain.Name) {
			return int64(v)
		}
	case *Object:
		if mayFail && v.Type != nil && to.Kind != clr.External && !v.Type.Is(to) {
			return nil
		}
	}
	return value
}

func (m *Machine) index(in *env, e *code.Expr) Value {
	target := m.eval(in, e.Target)
	if len(e.Args) != 1 || target == nil {
		return Unknown{}
	}
	if table, isTable := target.(*dictionary); isTable {
		return table.get(m.eval(in, e.Args[0]))
	}
	all, isKnown := items(target)
	if !isKnown {
		return m.anyItem(target)
	}
	m.Spend(len(all) / 16)
	at := e.Args[0]
	if !at.Is(code.Binary, "..") {
		if i := m.position(in, at, len(all), -1); i >= 0 && i < len(all) {
			return all[i]
		}
		return Unknown{}
	}
	start, end := m.position(in, at.Target, len(all), 0), m.position(in, at.Right, len(all), len(all))
	if start < 0 || start > end || end > len(all) {
		return Unknown{}
	}
	if text, isText := target.(string); isText {
		return string([]rune(text)[start:end])
	}
	return &List{Items: all[start:end:end]}
}

// position reads an index, which may count from the end. It is -1 where that is not known.
func (m *Machine) position(in *env, e *code.Expr, length, omitted int) int {
	if e == nil {
		return omitted
	}
	if e.Is(code.Unary, "^") {
		if i, isKnown := m.eval(in, e.Target).(int64); isKnown {
			return length - int(i)
		}
		return -1
	}
	if i, isKnown := m.eval(in, e).(int64); isKnown {
		return int(i)
	}
	return -1
}

func (m *Machine) assignment(in *env, e *code.Expr) Value {
	var value Value
	if operator := strings.TrimSuffix(e.Name, "="); operator == "" {
		value = m.evalAs(in, e.Right, m.declaredType(in, e))
	} else {
		value = m.binary(in, &code.Expr{Span: e.Span, Kind: code.Binary, Name: operator, Target: e.Target, Right: e.Right})
	}
	m.assign(in, e.Target, value)
	return value
}

// declaredType is the type of the field that "new()" is assigned to.
func (m *Machine) declaredType(in *env, assignment *code.Expr) *code.TypeRef {
	if assignment.Right.Is(code.New) && assignment.Target != nil && in.Part != nil {
		if member := in.Part.Member(assignment.Target.Name); member != nil {
			return member.Type
		}
	}
	return nil
}

func (m *Machine) assign(in *env, target *code.Expr, value Value) {
	switch {
	case target.Is(code.Name):
		m.assignName(in, target.Name, value)
	case target.Is(code.Select):
		switch owner := m.evalTarget(in, target.Target).(type) {
		case *Object:
			owner.set(target.Name, m.doubted(value))
		case static:
			m.staticSide(owner.Type).set(target.Name, m.doubted(value))
		case Host, Unknown:
			m.dispatch(owner, &Call{Machine: m, Name: target.Name, Form: Set, Args: []Value{value}, env: in, tree: target})
		}
	case target.Is(code.Index) && len(target.Args) == 1:
		switch owner := m.eval(in, target.Target).(type) {
		case *dictionary:
			owner.put(m, m.eval(in, target.Args[0]), value)
		case *List:
			if i := m.position(in, target.Args[0], len(owner.Items), -1); i >= 0 && i < len(owner.Items) {
				owner.Items[i] = value
			}
		}
	case target.Is(code.List) || target.Is(code.Declare):
		m.destructure(in, target, value)
	}
}

func (m *Machine) assignName(in *env, name string, value Value) {
	if holder := in.holder(name); holder != nil {
		holder.variables[name] = m.doubted(value)
		return
	}
	found := m.dataMember(in.Self, name)
	switch {
	case found.Member != nil && isStatic(found.Member):
		m.staticSide(found.owner).set(name, m.doubted(value))
	case in.this != nil && name != "_":
		in.this.set(name, m.doubted(value))
	}
}

// doubted makes a plain value unknown if it is assigned under a condition that was only assumed.
func (m *Machine) doubted(value Value) Value {
	switch value.(type) {
	case string, int64, bool, clr.EnumValue:
		if m.doubt != nil {
			return Unknown{m.TypeOf(value)}
		}
	}
	return value
}

// query evaluates "from x in xs where a select b", which is the one form whose clauses can be told apart.
func (m *Machine) query(in *env, e *code.Expr) Value {
	if len(e.Args) < 3 || !e.Args[0].Is(code.Name) {
		return Unknown{}
	}
	for word := range strings.FieldsSeq(strings.TrimPrefix(e.Text(), "from")) {
		switch word {
		case "from", "let", "join", "orderby", "group", "into":
			return Unknown{}
		}
	}
	all, isKnown := items(m.eval(in, e.Args[1]))
	if !isKnown {
		return Unknown{}
	}
	selected := &List{}
	for _, item := range m.realise(all) {
		turn := in.inner()
		turn.declare(e.Args[0].Name, item)
		var holds Value = true
		for _, condition := range e.Args[2 : len(e.Args)-1] {
			holds = and(holds, m.eval(turn, condition))
		}
		if IsUnknown(holds) {
			return Unknown{}
		}
		if holds == true {
			selected.Items = append(selected.Items, m.eval(turn, e.Args[len(e.Args)-1]))
		}
	}
	return selected
}
