package gorm

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/orm"
	"erkb/model"
)

// root is a struct that the project makes a table for.
type root struct {
	declared *code.Type
	// table is the name that db.Table(…) gives, or "".
	table string
	// isGuess is set where no call of AutoMigrate names the struct.
	isGuess bool
	// joins is the field whose join table the struct is, and owner the struct that has that field.
	joins string
	owner *code.Type
}

// collector finds the structs that reach AutoMigrate, through variables, lists, functions and loops.
type collector struct {
	*resolver
	files []*code.File
	seen  map[*code.Expr]bool
	found []*code.Type
	// lost is the first place at which a value could not be followed.
	lost code.Span
}

func (r *resolver) roots(migrations, models []*code.File) []root {
	var roots, extended []root
	var lost code.Span
	for _, file := range migrations {
		eachCall(file, func(call *code.Expr, in *code.Member) {
			if !call.Is(code.Call, "AutoMigrate", "CreateTable", "SetupJoinTable", "AddColumn") || call.Target == nil {
				return
			}
			c := &collector{resolver: r, files: slices.Concat(migrations, models), seen: map[*code.Expr]bool{}}
			for _, arg := range call.Args {
				c.collect(arg, in)
			}
			if call.Name == "SetupJoinTable" && len(c.found) == 2 {
				roots = append(roots, root{declared: c.found[1], owner: c.found[0], joins: r.program.Eval(call.Arg(1)).Str()})
				return
			}
			if lost.File == nil && call.Name == "AutoMigrate" {
				lost = c.lost
			}
			for _, declared := range c.found {
				if found := (root{declared: declared, table: r.chainedTable(call)}); call.Name == "AddColumn" {
					extended = append(extended, found)
				} else {
					roots = append(roots, found)
				}
			}
		})
	}
	// With most of the marked structs never migrated, something else makes the tables.
	sure, likely := r.markedStructs(models)
	switch isMostlyMigrated := len(roots) > 0 && 2*len(roots) >= len(sure); {
	case isMostlyMigrated && lost.File == nil:
		return append(roots, extended...)
	case isMostlyMigrated:
		likely = nil
	}
	if lost.File != nil {
		r.Warn(model.ReadUnresolved, lost.Location(), "what is migrated here is known only at run time; the structs with GORM's marks are assumed")
	}
	return slices.Concat(roots, sure, likely, extended)
}

// eachCall visits the calls in a file, but for those that undo a migration.
func eachCall(file *code.File, visit func(call *code.Expr, in *code.Member)) {
	undoes := func(name string) bool {
		verb, _, _ := strings.Cut(orm.SnakeCase(name), "_")
		return verb == "rollback" || strings.TrimRight(verb, "0123456789") == "down"
	}
	for _, member := range file.Members {
		if undoes(member.Name) {
			continue
		}
		for _, tree := range member.Trees() {
			tree.Walk(func(e *code.Expr) bool {
				if e.Is(code.Call) {
					visit(e, member)
				}
				return !e.Is(code.Lambda) || !undoes(e.Label)
			})
		}
	}
}

func (r *resolver) chainedTable(call *code.Expr) string {
	_, calls := call.Chain()
	if i := slices.IndexFunc(calls, func(link *code.Expr) bool { return link.Name == "Table" }); i >= 0 {
		return r.program.Eval(calls[i].Arg(0)).Str()
	}
	return ""
}

// markedStructs lists those that have a key and GORM's marks, or a TableName, and are no other's part.
// The sure ones embed a base or name their table.
func (r *resolver) markedStructs(files []*code.File) (sure, likely []root) {
	embedded := map[*code.Type]bool{}
	var candidates []*code.Type
	for _, file := range files {
		for _, declared := range file.Types {
			if declared.Kind != code.Struct || isLocal(declared) {
				continue
			}
			candidates = append(candidates, declared)
			for _, member := range declared.Members {
				if member.Is("embedded") || settingsOf(member).has("EMBEDDED") {
					embedded[r.program.ResolveType(member.Type)] = true
				}
			}
		}
	}
	for _, declared := range candidates {
		namesTable := r.method(declared, "TableName") != nil
		fields := r.fieldsOf(declared, nil)
		isMarked := slices.ContainsFunc(fields, func(f *field) bool { return len(f.settings) > 0 || f.name == "CreatedAt" })
		hasKey := slices.ContainsFunc(fields, func(f *field) bool { return f.isKey || f.name == "ID" || f.name == "Id" })
		if !namesTable && (!isMarked || !hasKey || r.isPart(declared, embedded)) {
			continue
		}
		if marked := (root{declared: declared, isGuess: !namesTable}); namesTable || slices.ContainsFunc(fields, func(f *field) bool { return f.depth > 0 }) {
			sure = append(sure, marked)
		} else {
			likely = append(likely, marked)
		}
	}
	return sure, likely
}

// isLocal reports whether a type is declared inside a function.
func isLocal(declared *code.Type) bool {
	members := declared.File.Members
	after, _ := slices.BinarySearchFunc(members, declared.Start, func(member *code.Member, start int) int { return member.Start - start })
	return after > 0 && members[after-1].Contains(declared.Span)
}

// isPart tells a base from a model that a response embeds: only a base has a key or timestamps and little else.
// A struct that embeds a model which names its table is a view of that table.
func (r *resolver) isPart(declared *code.Type, embedded map[*code.Type]bool) bool {
	for _, member := range declared.Members {
		if inner := r.program.ResolveType(member.Type); member.Is("embedded") && inner != nil && r.method(inner, "TableName") != nil {
			return true
		}
	}
	return embedded[declared] && !slices.ContainsFunc(declared.Members, func(member *code.Member) bool { return member.Is("embedded") && len(declared.Members) > 2 })
}

func (c *collector) lose(e *code.Expr) {
	if c.lost.File == nil {
		c.lost = e.Span
	}
}

func (c *collector) addType(declared *code.Type) bool {
	for steps := 0; declared != nil && declared.Kind == code.Alias && len(declared.Bases) > 0 && steps < maxNesting; steps++ {
		if c.method(declared, "TableName") != nil {
			break
		}
		declared = c.program.ResolveType(declared.Bases[0])
	}
	if declared == nil || declared.Kind == code.Interface {
		return false
	}
	c.found = append(c.found, declared)
	return true
}

// typeIn resolves a type that may be declared inside the function that uses it, as a migration's often is.
func (c *collector) typeIn(ref *code.TypeRef, in *code.Member) *code.Type {
	if ref == nil {
		return nil
	}
	types := in.File.Types
	after, _ := slices.BinarySearchFunc(types, ref.Start, func(declared *code.Type, start int) int { return declared.Start - start })
	for i := after - 1; i >= 0 && in.Contains(types[i].Span); i-- {
		if ref.Qualifier == "" && types[i].Name == ref.Name {
			return types[i]
		}
	}
	return c.program.ResolveType(ref)
}

func (c *collector) collect(e *code.Expr, in *code.Member) {
	if e == nil || c.seen[e] {
		return
	}
	c.seen[e] = true
	switch {
	case e.Is(code.String) || e.Is(code.Null) || e.Is(code.Call, "make"):
	case e.Is(code.Unary):
		c.collect(e.Target, in)
	case e.Is(code.Call, "") && e.Target.Is(code.Unary) && c.addType(c.typeIn(code.TypeFrom(e.Target.Target), in)): // (*T)(nil)
	case e.Is(code.Call, "new") && e.Arg(0) != nil:
		if !c.addType(c.typeIn(code.TypeFrom(e.Arg(0)), in)) {
			c.lose(e)
		}
	case e.Is(code.List) || e.Is(code.Object) && (e.Type == nil || e.Type.Shape == code.ArrayOf || e.Type.Is("map")) || e.Is(code.Call, "append"):
		for _, item := range e.Args {
			c.collect(item, in)
		}
	case e.Type != nil:
		if !c.addType(c.typeIn(e.Type, in)) {
			c.lose(e)
		}
	case e.Is(code.Name) && c.collectLocal(e.Name, in):
	default:
		c.collectDeclared(e)
	}
}

// collectLocal follows all that a function gives a variable, and reports whether it has one of that name.
func (c *collector) collectLocal(name string, in *code.Member) (found bool) {
	for e := range in.Body.Get().All() {
		switch {
		case e.Is(code.Declare, name) && e.Right == nil:
			found = true
			c.addType(c.typeIn(e.Type, in))
		case e.Is(code.Declare, name), e.Is(code.Assign) && e.Target.Is(code.Name, name):
			found = found || e.Is(code.Declare)
			c.collect(e.Right, in)
		case e.Is(code.ForEach) && slices.ContainsFunc(e.Params, func(p *code.Parameter) bool { return p.Name == name }):
			found = true
			c.collect(e.Target, in)
		}
	}
	position := slices.IndexFunc(in.Parameters, func(p *code.Parameter) bool { return p.Name == name })
	if position < 0 {
		return found
	}
	isCalled := false
	for _, file := range c.files {
		eachCall(file, func(call *code.Expr, caller *code.Member) {
			if call.Name == in.Name && caller != in {
				isCalled = true
				for i, arg := range call.Args {
					if i == position || i > position && in.Parameters[position].Is("params") {
						c.collect(arg, caller)
					}
				}
			}
		})
	}
	return isCalled
}

// collectDeclared follows a package's variable, or what a function returns.
func (c *collector) collectDeclared(e *code.Expr) {
	member := c.program.SymbolOf(e).Member
	switch {
	case member == nil:
		c.lose(e)
	case member.Kind == code.Method:
		for inner := range member.Body.Get().All() {
			if inner.Is(code.Return) {
				c.collect(inner.Target, member)
			}
		}
	case len(member.Value.Get().Items()) > 0 || member.Value.Get().Is(code.Unary):
		c.collect(member.Value.Get(), member)
	case !c.addType(c.program.ResolveType(member.Type)):
		c.lose(e) // a list that each package adds to as it starts
	}
}
