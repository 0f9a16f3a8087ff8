package eval

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/repo"
)

// SymbolCapture is the capture with which a query says what a name stands for, in the property "means".
const SymbolCapture = "orm.symbol"

// module is a file whose statements are evaluated on demand, each at most once.
type module struct {
	file       *code.File
	value      *Value
	scope      *scope
	statements []*code.Expr
	isDone     []bool
	// current is the statement that is being evaluated, or len(statements).
	current int
	// writers lists, for each name, the statements that set or change it and have not been asked for.
	writers  map[string][]int
	imports  map[string]*code.Import
	stars    []*code.Import
	imported map[string]*Value
	// seeking holds the names that are being looked for in other modules, which may lead back here.
	seeking    map[string]bool
	isCommonJS bool
	isRun      bool
	// meanings maps the offset at which a captured name ends to what it stands for.
	meanings map[int]string
	types    map[string][]*code.Type
	// from and name are those of the import that gave a Python package which has no file.
	from, name string
}

func (m *Machine) load(name string) *module {
	if loaded := m.modules[name]; loaded != nil {
		return loaded
	}
	file := m.program.File(name)
	loaded := newModule(file)
	m.modules[name] = loaded
	m.totalLeft += totalStepsPerByte * len(file.Content)
	for _, imported := range file.Imports {
		if imported.Name == "*" && imported.Alias == "" {
			loaded.stars = append(loaded.stars, imported)
		} else if alias := boundName(imported, file.Language); imported.Module != "" || imported.Name != alias {
			// Of "import a" and "import a.b", the longer says more about where a is.
			if first := loaded.imports[alias]; first == nil || imported.Name == "" && strings.HasPrefix(imported.Module, first.Module+".") {
				loaded.imports[alias] = imported
			}
		}
	}
	for _, declared := range file.Types {
		loaded.types[declared.Name] = append(loaded.types[declared.Name], declared)
	}
	for _, match := range file.Matches(SymbolCapture) {
		capture, _ := match.Capture(SymbolCapture)
		loaded.meanings[capture.End] = match.Property("means")
	}
	loaded.statements = file.Body.Get().Statements()
	loaded.isDone, loaded.current = make([]bool, len(loaded.statements)), len(loaded.statements)
	for i, statement := range loaded.statements {
		written(statement, func(name string) {
			if name == "module" {
				name = "exports"
			}
			loaded.writers[name] = append(loaded.writers[name], i)
		})
	}
	if file.Language == code.TypeScript {
		loaded.addNodeVariables()
	}
	return loaded
}

func newModule(file *code.File) *module {
	made := &module{
		file: file, writers: map[string][]int{}, imports: map[string]*code.Import{}, imported: map[string]*Value{},
		seeking: map[string]bool{}, meanings: map[int]string{}, types: map[string][]*code.Type{},
	}
	made.value = &Value{Kind: Module, Text: file.Path, At: file.Span(0, 0), module: made}
	made.scope = &scope{variables: &made.value.Members, module: made}
	return made
}

func (d *module) addNodeVariables() {
	d.isCommonJS = d.writers["exports"] != nil
	self, exports := &Value{Kind: Dict}, &Value{Kind: Dict}
	self.Entries.Set("exports", exports)
	d.scope.variables.Set("module", self)
	d.scope.variables.Set("exports", exports)
	d.scope.variables.Set("__dirname", Text(path.Join("/", path.Dir(d.file.Path))))
}

func boundName(imported *code.Import, language code.Language) string {
	if language == code.Python {
		root, _, _ := strings.Cut(cmp.Or(imported.Alias, imported.Module), ".")
		return root
	}
	return imported.Alias
}

// written reports the names that a top-level statement sets, or calls a method of.
func written(statement *code.Expr, report func(string)) {
	var target func(e *code.Expr)
	target = func(e *code.Expr) {
		for e.Is(code.Select) || e.Is(code.Index) || e.Is(code.Call) || e.Is(code.Unary) || e.Is(code.Assign) {
			e = e.Target
		}
		if e.Is(code.Name) {
			report(e.Name)
		}
		for _, item := range e.Items() {
			target(item)
		}
	}
	statement.Walk(func(e *code.Expr) bool {
		switch e.Kind {
		case code.Declare, code.Function, code.LocalType:
			report(e.Name)
			target(e.Target)
			return e.Right.Is(code.Assign)
		case code.Assign:
			target(e.Target)
			return e.Right.Is(code.Assign)
		case code.Call:
			target(e.Target)
			if e.Callee() == "Object.assign" || e.Callee() == "setattr" {
				target(e.Arg(0))
			}
			return false
		}
		return e.Kind != code.Lambda
	})
}

func (m *Machine) runStatement(d *module, i int) {
	if d.isDone[i] {
		return
	}
	outer, condition := d.current, m.Condition
	d.isDone[i], d.current, m.Condition = true, i, code.Span{}
	m.task(d.statements[i].Span, func() *Value { return m.eval(d.statements[i], d.scope) })
	d.current, m.Condition = outer, condition
}

// runWriters evaluates the statements before a position that set a name.
func (m *Machine) runWriters(d *module, name string, before int) {
	for len(d.writers[name]) > 0 && d.writers[name][0] < before {
		next := d.writers[name][0]
		d.writers[name] = d.writers[name][1:]
		m.runStatement(d, next)
	}
}

// global returns a name of a module, or nil.
func (m *Machine) global(d *module, name string) *Value {
	m.runWriters(d, name, d.current)
	if v := d.scope.variables.Get(name); v != nil {
		return v
	}
	if v := m.fromImports(d, name); v != nil {
		return v
	}
	// A function may be used above its declaration, and a class by a module that this one imports.
	m.runWriters(d, name, len(d.statements))
	return d.scope.variables.Get(name)
}

func (m *Machine) fromImports(d *module, name string) *Value {
	if v := d.imported[name]; v != nil || d.seeking[name] {
		return v
	}
	d.seeking[name] = true
	defer delete(d.seeking, name)
	var v *Value
	if imported := d.imports[name]; imported != nil {
		v = m.importName(d, imported)
	} else {
		v = m.fromStars(d, name)
	}
	d.imported[name] = v
	return v
}

func (m *Machine) fromStars(d *module, name string) *Value {
	var external *Value
	for _, star := range slices.Backward(d.stars) {
		switch origin := m.importModule(d, star.Module); {
		case origin.Kind != Module:
			external = cmp.Or(external, m.selectMember(origin, name, star.Span))
		case origin.module != d:
			v := m.global(origin.module, name)
			if v != nil && (v.Kind != Symbol || origin.module.imports[name] != nil) {
				return v
			}
			external = cmp.Or(external, v)
		}
	}
	if d.writers[name] != nil || isBuiltIn(name) {
		return nil
	}
	return external
}

func (m *Machine) importName(d *module, imported *code.Import) *Value {
	isPython := d.file.Language == code.Python
	switch root, _, _ := strings.Cut(imported.Module, "."); {
	case imported.Module == "":
		return m.global(d, imported.Name)
	case isPython && imported.Name == "" && boundName(imported, code.Python) == root:
		if len(m.program.Resolve(d.file.Path, imported.Module)) > 0 {
			return m.namespace(d.file.Path, root)
		}
		return m.importModule(d, root)
	case imported.Name == "" || imported.Name == "*":
		return m.importModule(d, imported.Module)
	}
	origin := m.importModule(d, imported.Module)
	if isPython && (origin.Kind != Module || origin.module == d) {
		// The package may have no file of its own, or be the one that imports.
		if files := m.program.Resolve(d.file.Path, submodule(imported.Module, imported.Name)); len(files) > 0 {
			return m.Open(files[0])
		}
	}
	if !isPython && imported.Name == "default" && origin.Kind != Module && origin.Get("default") == nil {
		return origin
	}
	return m.selectMember(origin, imported.Name, imported.Span)
}

func submodule(parent, name string) string { return strings.TrimSuffix(parent, ".") + "." + name }

// namespace is a Python package that is known to be in the repository, though it may have no file.
func (m *Machine) namespace(from, name string) *Value {
	if files := m.program.Resolve(from, name); len(files) > 0 {
		return m.Open(files[0])
	}
	empty := newModule(&code.File{Text: &repo.Text{Path: from}, Language: code.Python})
	empty.from, empty.name = from, name
	return empty.value
}

// importModule gives a Module, what a CommonJS or JSON file exports, or the Symbol for a package.
func (m *Machine) importModule(d *module, name string) *Value {
	if d.file.Language == code.Python {
		if files := m.program.Resolve(d.file.Path, name); len(files) > 0 {
			return m.Open(files[0])
		}
		return External(name)
	}
	from := d.file.Path
	if path.IsAbs(name) { // made from __dirname
		from, name = "root", "."+name
	}
	if files := m.program.Resolve(from, name); len(files) > 0 && repo.Ext(files[0]) != ".json" {
		return m.Exports(m.Open(files[0]))
	}
	if strings.HasPrefix(name, ".") {
		return m.importJSON(path.Dir(from), name)
	}
	parts := strings.Split(strings.TrimPrefix(name, "node:"), "/")
	if strings.HasPrefix(name, "@") && len(parts) > 1 {
		parts[0] += "/" + parts[1]
	}
	return &Value{Text: parts[0], Package: parts[0]}
}

// Exports is what a CommonJS module exports. Any other module stands for itself.
func (m *Machine) Exports(loaded *Value) *Value {
	d := loaded.module
	if !d.isCommonJS {
		return loaded
	}
	m.runWriters(d, "exports", len(d.statements))
	return cmp.Or(d.scope.variables.Get("module").Get("exports"), loaded)
}

// exported returns what a module offers under a name, or nil.
func (m *Machine) exported(d *module, name string) *Value {
	if name == "default" && d.file.Language == code.TypeScript {
		name = defaultExport(d.file)
	}
	if v := m.global(d, name); v != nil && (v.Kind != Symbol || d.file.Language != code.Python || len(d.stars) == 0) {
		return v
	} else if d.file.Language != code.Python {
		return nil
	}
	var files []string
	if d.name != "" {
		files = m.program.Resolve(d.from, submodule(d.name, name))
	} else if path.Base(d.file.Path) == "__init__.py" {
		files = m.program.Resolve(d.file.Path, "."+name)
	}
	switch {
	case len(files) > 0:
		return m.Open(files[0])
	case d.name != "":
		return m.namespace(d.from, submodule(d.name, name))
	}
	return m.global(d, name)
}

func defaultExport(file *code.File) string {
	for _, declared := range file.Types {
		if declared.Is("default") {
			return declared.Name
		}
	}
	for _, member := range file.Members {
		if member.Is("default") {
			return member.Name
		}
	}
	return "default"
}

// Import resolves a dotted name, such as a setting holds, as a Python file would import it.
func (m *Machine) Import(from, dotted string) *Value {
	d := m.load(from)
	dot := max(strings.LastIndexByte(dotted, '.'), 0)
	return m.task(d.value.At, func() *Value {
		return m.importName(d, &code.Import{Module: dotted[:dot], Name: strings.TrimPrefix(dotted[dot:], ".")})
	})
}
