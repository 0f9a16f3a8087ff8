package states

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/csharp"
	"erkb/extractors/golang"
	"erkb/extractors/mapped"
)

// neighbourOf returns the function of the same file, or the method of the same class, that a call names, or nil.
func neighbourOf(call *code.Expr) *code.Member {
	owner, caller := call.File.Enclosing(call.Start)
	isOnReceiver := caller != nil && caller.Receiver != nil && call.Target.Is(code.Name, caller.Receiver.Name)
	var candidates []*code.Member
	switch {
	case owner != nil && (mapped.Receiver{Path: "this", Language: call.File.Language}).Is(call.Target):
		candidates = owner.Members
	case call.Target == nil || isOnReceiver:
		candidates = call.File.Members
	}
	return overloadFor(call, candidates, func(member *code.Member) bool {
		return (member.Receiver != nil) == isOnReceiver && (!isOnReceiver || member.Receiver.Type.FullName() == caller.Receiver.Type.FullName())
	})
}

// overloadFor returns the member that has a call's name and a body, by preference one that takes as many arguments.
func overloadFor(call *code.Expr, members []*code.Member, fits func(*code.Member) bool) *code.Member {
	var found *code.Member
	for _, member := range members {
		if member.Name != call.Name || bodyOf(member) == nil || fits != nil && !fits(member) {
			continue
		}
		if found == nil || len(parametersOf(member)) == len(call.Args) && len(parametersOf(found)) != len(call.Args) {
			found = member
		}
	}
	return found
}

// helperOf returns the function to which a call hands the object, if it may test or set the status. One in another
// file is looked for only if it is named like a guard, since that file must be parsed.
func (w *walker) helperOf(call *code.Expr, at *frame) *code.Member {
	if !call.Is(code.Call) || !slices.ContainsFunc(call.Args, at.isObject) {
		return nil
	}
	helper, isKnown := w.helpers[call]
	if isKnown {
		return helper
	}
	isGuard := isGuardName(call.Name)
	if helper = neighbourOf(call); helper == nil && isGuard {
		helper = at.program.SymbolOf(call).Member
	}
	if helper != nil && (len(bodyOf(helper).Statements()) == 0 || !isGuard && !namesStatus(helper.Text()) && !slices.Contains(w.sharedIn(helper.File).members, helper)) {
		helper = nil
	}
	w.helpers[call] = helper
	return helper
}

// functionOfState returns what isOpen(order.status) or order.Status.IsOpen() calls, or nil.
func (w *walker) functionOfState(call *code.Expr, at *frame) *code.Member {
	var function *code.Member
	switch {
	case !call.Is(code.Call):
	case w.readsState(call.Target, at):
		function = overloadFor(call, w.methodsOfState(call), nil)
	case slices.ContainsFunc(call.Args, func(arg *code.Expr) bool { return w.readsState(arg, at) }):
		if function = neighbourOf(call); function == nil {
			function = at.program.SymbolOf(call).Member
		}
	}
	if function == nil || len(bodyOf(function).Statements()) == 0 {
		return nil
	}
	return function
}

// methodsOfState lists the methods of the enum: Go's, or C#'s extensions of a call's name.
func (m *machine) methodsOfState(call *code.Expr) []*code.Member {
	job, program := m.table.Job(), m.program(call.File.Language)
	if call.File.Language == code.Go && m.File != nil {
		if enum := program.Lookup(m.File, m.Name).Type; enum != nil {
			return golang.Methods(job, enum)
		}
	}
	if call.File.Language != code.CSharp {
		return nil
	}
	var extensions []*code.Member
	for _, path := range csharp.IndexOf(job).Extending(call.Name) {
		extensions = append(extensions, allMembers(program.File(path))...)
	}
	return slices.DeleteFunc(extensions, func(member *code.Member) bool { return !member.IsExtension() || !member.Parameters[0].Type.Is(m.Name) })
}

// frameOfState is callee for a function that sees the state but not the object.
func (w *walker) frameOfState(call *code.Expr, function *code.Member, at *frame) *frame {
	isMethod, bound := w.readsState(call.Target, at), *call
	if isMethod && function.IsExtension() {
		bound.Args = append([]*code.Expr{call.Target}, call.Args...)
	}
	inner := w.callee(&bound, function, at)
	if inner.self.Path = ""; isMethod && function.Receiver != nil {
		inner.variables[function.Receiver.Name] = &variable{value: call.Target, frame: at}
	}
	return inner
}

// isObject reports whether an argument is the object that is being followed.
func (at *frame) isObject(arg *code.Expr) bool {
	if arg.Is(code.Unary, "&") {
		arg = arg.Target
	}
	return arg != nil && at.self.Is(arg)
}

// handedOver returns the variables that a call hands to a neighbour which may move a status.
func (m *machine) handedOver(call *code.Expr) []string {
	if !call.Is(code.Call) || !m.sharedIn(call.File).helpers[call.Name] {
		return nil
	}
	var names []string
	for _, arg := range call.Args {
		if arg.Is(code.Unary, "&") {
			arg = arg.Target
		}
		if path := mapped.PathOf(arg); path != "" {
			names = append(names, path)
		}
	}
	return names
}

// isGuardName knows the calls that refuse, such as EnsureOpen or Guard.Against.
func isGuardName(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{"check", "ensure", "guard", "assert", "require", "verify", "validate", "throwif", "must", "invariant"},
		func(word string) bool { return strings.Contains(name, word) })
}

// bodyOf also takes a getter, and a variable that holds a function.
func bodyOf(member *code.Member) *code.Expr {
	if getter := member.Accessor("get"); getter != nil {
		return getter.Body.Get()
	}
	if function := functionIn(member); function != nil {
		return function.Body
	}
	return member.Body.Get()
}

// parametersOf leaves out Python's self.
func parametersOf(member *code.Member) []*code.Parameter {
	if function := functionIn(member); function != nil {
		return function.Params
	}
	if parameters := member.Parameters; member.File.Language == code.Python && len(parameters) > 0 && (parameters[0].Name == "self" || parameters[0].Name == "cls") {
		return parameters[1:]
	}
	return member.Parameters
}

func functionIn(member *code.Member) *code.Expr {
	if member.File.Language == code.TypeScript && member.Value.Get().Is(code.Lambda) {
		return member.Value.Get()
	}
	return nil
}
