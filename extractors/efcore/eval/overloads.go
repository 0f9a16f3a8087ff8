package eval

import (
	"maps"
	"slices"

	"erkb/extractors/code"
	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/symbols"
)

// omitted stands for an argument that is left to the parameter's default.
type omitted struct{}

// arrange gives each parameter its argument, and reports whether the call has the right number and names.
func arrange(parameters []*code.Parameter, c *Call) (arguments []Value, fits bool) {
	arguments = make([]Value, len(parameters))
	for i := range arguments {
		arguments[i] = omitted{}
	}
	last := len(parameters) - 1
	isVariadic := last >= 0 && parameters[last].Is("params")
	rest := &List{}
	fits = true
	for i, value := range c.Args {
		at := i
		if label := c.label(i); label != "" {
			at = slices.IndexFunc(parameters, func(p *code.Parameter) bool { return p.Name == label })
		}
		_, isList := value.(*List)
		switch {
		case isVariadic && at >= last && (!isList || len(c.Args) > len(parameters)):
			rest.Items = append(rest.Items, value)
		case at < 0 || at > last:
			fits = false
		default:
			arguments[at] = value
		}
	}
	if isVariadic && arguments[last] == (omitted{}) {
		arguments[last] = rest
	}
	for i, parameter := range parameters {
		fits = fits && (arguments[i] != omitted{} || parameter.Default != nil)
	}
	return arguments, fits
}

func (m *Machine) bind(in *env, parameters []*code.Parameter, arguments []Value) {
	for i, parameter := range parameters {
		value := arguments[i]
		if value == (omitted{}) {
			if value = (Unknown{}); parameter.Default != nil {
				value = m.evalAs(in, parameter.Default, parameter.Type)
			}
		}
		in.declare(parameter.Name, value)
	}
}

// choose returns the overload that suits the arguments best. Of equals, the most derived wins.
func (m *Machine) choose(candidates []bound, c *Call) (best bound, arguments []Value) {
	bestScore := -1
	for _, candidate := range candidates {
		if candidate.Kind != code.Method && candidate.Kind != code.Constructor ||
			len(c.TypeArgs) > 0 && len(c.TypeArgs) != len(candidate.TypeParameters) {
			continue
		}
		arranged, fits := arrange(candidate.Parameters, c)
		if !fits {
			continue
		}
		score := 0
		for i, parameter := range candidate.Parameters {
			suits := m.suitability(candidate, parameter.Type, arranged[i])
			if score += 4 * suits; suits < 0 {
				score = -8
				break
			}
		}
		if len(candidate.Parameters) == len(c.Args) {
			score++
		}
		if candidate.Body != nil {
			score += 2
		}
		if score > bestScore {
			best, arguments, bestScore = candidate, arranged, score
		}
	}
	return best, arguments
}

// suitability is negative where a value cannot be passed, and higher the more exactly it fits.
func (m *Machine) suitability(method bound, written *code.TypeRef, value Value) int {
	if written == nil || value == nil || value == (omitted{}) || written.Is("object", "dynamic") || isTypeParameter(method, written) {
		return 0
	}
	isPlain := written.Shape == code.Named && clr.SystemName(clr.Keyword(written.Name)) != clr.Keyword(written.Name)
	switch value := value.(type) {
	case Host:
		if isPlain {
			return -1
		}
		return m.hostSuitability(method, written, value)
	case *Func:
		if written.Is("Action", "Func", "Expression", "Predicate") {
			return 2
		}
	case *List:
		if !isPlain && !written.Is("Type") {
			return 1
		}
	}
	actual := m.TypeOf(value)
	if actual == nil {
		if isPlain && !IsUnknown(value) {
			return -1
		}
		return 0
	}
	wanted := m.Symbols.Resolve(method.scope(), written).Unwrapped()
	actual = actual.Unwrapped()
	isNumber := func(t *clr.Type) bool { return clr.IsInteger(t.Name) || clr.IsReal(t.Name) }
	switch {
	case actual == wanted:
		return 3
	case actual.Is(wanted):
		return 2
	case actual.Supertype(wanted.Name) != nil || isNumber(actual) && isNumber(wanted) || actual.Name == "string" && wanted.Name == "char":
		return 1
	case !isPlain && wanted.Kind == clr.External && !written.Is("Type", "Action", "Func", "Expression") && !actual.IsScalar() || IsUnknown(value) && !actual.IsScalar():
		return 0
	}
	return -1
}

func (m *Machine) hostSuitability(method bound, written *code.TypeRef, host Host) int {
	name, args := host.Class()
	if written.Name != name {
		return 0
	}
	score := 2
	for i, argument := range written.Args {
		if i >= len(args) || args[i] == nil || isTypeParameter(method, argument) {
			continue
		}
		if m.Symbols.Resolve(method.scope(), argument) != args[i] {
			return 1
		}
		score++
	}
	return score
}

func isTypeParameter(method bound, written *code.TypeRef) bool {
	return slices.ContainsFunc(method.TypeParameters, func(p *code.TypeParameter) bool { return written.Is(p.Name) })
}

// callBest runs the best of some overloads. The object is nil for a static call.
func (m *Machine) callBest(candidates []bound, self *Object, c *Call) (Value, bool) {
	method, arguments := m.choose(candidates, c)
	if method.Member == nil {
		return nil, false
	}
	in := m.methodEnv(method, self)
	if len(method.TypeParameters) > 0 {
		names := make([]string, len(method.TypeParameters))
		for i, parameter := range method.TypeParameters {
			names[i] = parameter.Name
		}
		in.Bindings = m.infer(nil, names, method.Parameters, arguments, c)
	}
	// Recursion that only an unknown condition could end would never end.
	if m.isProbing || m.doubt != nil && m.running[method.Member] > 1 {
		return Unknown{m.Symbols.Resolve(in.Scope, method.Type)}, true
	}
	if method.Body == nil && !method.Is("partial") {
		return m.unresolved(nil, c), true
	}
	m.Symbols.Use(method.File)
	in.returns = method.Type
	m.bind(in, method.Parameters, arguments)
	m.running[method.Member]++
	result := m.run(in, method.Body.Get())
	m.running[method.Member]--
	m.passBack(in, method.Parameters, c)
	return result, true
}

// passBack assigns the out and ref arguments of a call, which are matched to parameters from the end since an
// extension method has one more.
func (m *Machine) passBack(in *env, parameters []*code.Parameter, c *Call) {
	for i, written := range c.tree.Items() {
		if at := i + len(c.Args) - len(c.tree.Args); written.Is(code.Unary, "out", "ref") && at >= 0 && at < len(parameters) {
			m.assign(c.env, written.Target, in.variables[parameters[at].Name])
		}
	}
}

func (m *Machine) methodEnv(member bound, self *Object) *env {
	if isStatic(member.Member) {
		self = nil
	}
	in := newEnv(member.scope(), self)
	if self != nil {
		in.outer = self.captured[member.owner]
	}
	return in
}

// infer binds type parameters to the arguments that were written, or else to what the values show.
func (m *Machine) infer(outer map[string]*clr.Type, names []string, parameters []*code.Parameter, arguments []Value, c *Call) map[string]*clr.Type {
	bindings := map[string]*clr.Type{}
	maps.Copy(bindings, outer)
	for i, name := range names {
		bindings[name] = c.TypeArg(i)
	}
	for i, parameter := range parameters {
		if host, isHost := arguments[i].(Host); isHost && parameter.Type != nil {
			_, args := host.Class()
			unifyAll(bindings, parameter.Type.Args, args)
		} else if actual := m.TypeOf(arguments[i]); actual != nil {
			unify(bindings, parameter.Type, actual)
		}
	}
	return bindings
}

func unify(bindings map[string]*clr.Type, written *code.TypeRef, actual *clr.Type) {
	if written == nil || actual == nil {
		return
	}
	if known, isParameter := bindings[written.Name]; isParameter && known == nil {
		if bindings[written.Name] = actual; written.Nullable {
			bindings[written.Name] = actual.Unwrapped()
		}
	} else if len(written.Args) > 0 {
		if supertype := actual.Supertype(written.Name); supertype != nil {
			actual = supertype
		}
		unifyAll(bindings, written.Args, actual.Args)
	}
}

func unifyAll(bindings map[string]*clr.Type, written []*code.TypeRef, actual []*clr.Type) {
	for i := range min(len(written), len(actual)) {
		unify(bindings, written[i], actual[i])
	}
}

// callables lists the methods of a name, or a class's own constructors with its primary one.
func (m *Machine) callables(t *clr.Type, name string) []bound {
	d := m.Symbols.DefinitionOf(t)
	if name != symbols.ConstructorName || d == nil {
		return m.members(t, name)
	}
	var constructors []bound
	for _, part := range d.Parts {
		if len(part.Parameters) > 0 || len(part.BaseArguments) > 0 {
			primary := &code.Member{Kind: code.Constructor, Owner: part}
			primary.Span, primary.Parameters = part.Span, part.Parameters
			constructors = append(constructors, bound{primary, t})
		}
	}
	for _, member := range d.Members(name) {
		if !member.Is("static") {
			constructors = append(constructors, bound{member, t})
		}
	}
	return constructors
}
