package states

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/mapped"
	"erkb/extractors/shape"
)

// define gives the cases in which the object may be, when its variable gets a value.
func (w *walker) define(declared *code.TypeRef, value *code.Expr, at *frame, f flow) flow {
	if value.Is(code.Unary, "&") {
		value = value.Target
	}
	isMade := value.Is(code.New) || value.Is(code.Object) || value.Is(code.Call) && w.isFactory(value.Name)
	if (value.Is(code.New) || value.Is(code.Object)) && value.Type != nil {
		declared = value.Type
	}
	switch {
	case !w.isEntity(at.self.Path, declared, value, at):
		return f.in(foreign)
	case !isMade || at.self.Language == code.Go && value.Is(code.Object) && len(value.Args) == 0:
		return w.filter(value, at, f.in(w.all()...), 0)
	}
	for e := range value.All() {
		if state := w.constant(at.program, e); w.isMaker && w.initial == "" && w.isField(e.Label) && state >= 0 {
			w.initial = w.Items[state].Value
		}
	}
	return f.in(unborn)
}

// isFactory knows Order(…), create, NewOrder and build_order, but not createQueryBuilder.
func (w *walker) isFactory(name string) bool {
	words := shape.Words(name)
	if len(words) > 0 && slices.Contains([]string{"new", "create", "build", "make"}, words[0]) {
		return len(words) == 1 || words[1] == "async" || w.isEntityName(strings.Join(words[1:], "_"))
	}
	return name != "" && name[0] < 'a' && w.table.IsCalled(name)
}

// isEntity decides by the declared type, or else by the names of the variable and in its value.
func (w *walker) isEntity(path string, declared *code.TypeRef, value *code.Expr, at *frame) bool {
	if declared != nil && declared.Shape == code.Named && !declared.Is("any", "Any", "dynamic") {
		return w.table.IsCalled(declared.Name)
	}
	if value.Is(code.Call) && len(value.TypeArgs) > 0 && value.Name == "Map" {
		return w.table.IsCalled(value.TypeArgs[len(value.TypeArgs)-1].Name)
	}
	name := path[strings.LastIndexByte(path, '.')+1:]
	return w.isEntityName(name) || w.namesEntity(value, at, 0) || w.isShortFor(name)
}

// isShortFor takes draftVersion for a DataSetVersion. The enum then settles whose status is set.
func (w *walker) isShortFor(name string) bool {
	words := shape.Words(name)
	return w.Name != "" && w.File != nil && w.File.Language == code.CSharp && len(words) > 0 &&
		slices.ContainsFunc(w.classes, func(class *mapped.Class) bool {
			return strings.HasSuffix(class.Name, shape.Pascal(words[len(words)-1]))
		})
}

// namesEntity looks along a chain such as db.Orders.Where(…).First(), and through the variables in it. What is
// reached from one object, as in order.Payment, is another thing.
func (w *walker) namesEntity(head *code.Expr, at *frame, hops int) bool {
	for e := head; e != nil; e = e.Target {
		if e != head && e.Is(code.Name) && (e.Name >= "a" || e.Name < "A") && w.table.IsCalled(e.Name) && !strings.HasSuffix(e.Name, "s") {
			return false
		}
		first := e.Arg(0)
		if first.Is(code.Unary, "&") {
			first = first.Target
		}
		switch {
		case e.Kind != code.Unary && w.isEntityName(e.Name),
			len(e.TypeArgs) > 0 && w.table.IsCalled(e.TypeArgs[0].Name),
			first.Is(code.Name) && first.Name[0] < 'a' && w.table.IsCalled(first.Name),
			first.Is(code.Object) && w.table.IsCalled(first.Type.FullName()[strings.LastIndexByte(first.Type.FullName(), '.')+1:]):
			return true
		case e.Is(code.Name) && at.variables[e.Name] != nil && hops < maxCalls:
			return w.namesEntity(at.variables[e.Name].value, at, hops+1)
		case e.Is(code.Select) && !e.Is(code.Select, "objects", "query", "Value", "Result", "Entity", "data", "manager"):
			return false
		}
	}
	return false
}

// isEntityName knows order, existingOrder, orders, orderRepository and GetOrderByIdAsync for an Order.
func (w *walker) isEntityName(name string) bool {
	words := shape.Words(name)
	if by := slices.Index(words, "by"); by > 0 {
		words = words[:by]
	}
	words = slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains([]string{"get", "find", "load", "fetch", "async", "repo", "repository", "service", "store", "db", "existing", "current", "entity", "the", "all", "found"}, word)
	})
	joined := strings.Join(words, "")
	return joined != "" && (w.table.IsCalled(joined) || w.table.IsCalled(strings.TrimSuffix(joined, "s")))
}

// filter keeps the cases that a query's own conditions on the field let through.
func (w *walker) filter(query *code.Expr, at *frame, f flow, hops int) flow {
	for e := query; e != nil; e = e.Target {
		if known := at.variables[e.Name]; e.Is(code.Name) && known != nil && hops < maxCalls {
			return w.filter(known.value, at, f, hops+1)
		}
		if state, isScope := w.methodNames[e.Name]; isScope && e.Is(code.Call) {
			f.worlds = slices.DeleteFunc(slices.Clone(f.worlds), func(each world) bool { return each.state != state })
		}
		if e.Is(code.Call) {
			f = w.filterByCall(e, at, f)
		}
	}
	return f
}

func (w *walker) filterByCall(call *code.Expr, at *frame, f flow) flow {
	f = w.filterByEntries(call.Args, !call.Is(code.Call, "exclude", "not", "Not"), at, f)
	for _, arg := range call.Args {
		switch {
		case arg.Is(code.Object):
			f = w.filterByEntries(cmp.Or(arg.Get("where"), arg).Args, true, at, f)
		case arg.Is(code.Lambda) && len(arg.Params) == 1 && !strings.HasPrefix(call.Name, "Order") && !strings.HasPrefix(call.Name, "Select") && call.Name != "map":
			inner := &frame{self: mapped.Receiver{Path: arg.Params[0].Name}, program: at.program, variables: at.variables}
			if w.mentions(arg.Body, inner) {
				holds, _ := w.split(arg.Body, inner, f)
				f.worlds = holds.worlds
			}
		case arg.Is(code.Binary) && arg.Target.Is(code.Select) && w.isField(arg.Target.Name):
			f, _ = w.split(arg, &frame{self: mapped.Receiver{Path: arg.Target.Target.Path()}, program: at.program, variables: at.variables}, f)
		case arg.Is(code.String) && strings.Contains(arg.Value, w.column.Name+" ") && call.Is(code.Call, "where", "Where", "andWhere"):
			if state := w.constant(at.program, call.Arg(1)); arg.Value == w.column.Name+" = ?" && state >= 0 {
				f.worlds = slices.DeleteFunc(slices.Clone(f.worlds), func(each world) bool { return each.state != state })
			} else {
				f.guards = append(slices.Clip(f.guards), guard{call.FromName().OneLine(), true})
			}
		}
	}
	return f
}

// filterByEntries reads status: A, status: [A, B], status: {in: […]}, status: {not: A}, Not(In([…])) and Django's status__in.
func (w *walker) filterByEntries(entries []*code.Expr, keeps bool, at *frame, f flow) flow {
	for _, entry := range entries {
		if !w.isField(strings.TrimSuffix(entry.Label, "__in")) {
			continue
		}
		value, isNegated := operand(entry)
		isKnown := true
		f.worlds = slices.DeleteFunc(slices.Clone(f.worlds), func(each world) bool {
			answer := w.isAmong(each.state, value, at, each)
			isKnown = isKnown && answer != maybe
			return answer == verdict(keeps == isNegated)
		})
		if !isKnown {
			f.guards = append(slices.Clip(f.guards), guard{entry.Label + ": " + entry.OneLine(), true})
		}
	}
	return f
}

// operand takes the operators of Prisma, Sequelize, TypeORM and MongoDB off what a field is compared with.
func operand(e *code.Expr) (value *code.Expr, isNegated bool) {
	if !e.Is(code.Object) && !e.Is(code.Call) || len(e.Args) != 1 {
		return e, false
	}
	operator := e.Name
	if key := e.Args[0].Key; e.Is(code.Object) && key != nil {
		operator = cmp.Or(e.Args[0].Label, key.Name)
	}
	switch shape.Fold(operator) {
	case "in", "eq", "equal", "equals":
		return operand(e.Args[0])
	case "not", "ne", "notin", "nin":
		value, isNegated = operand(e.Args[0])
		return value, !isNegated
	}
	return e, false
}
