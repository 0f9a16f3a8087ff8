// Package migrations replays the Up methods of EF Core's migrations, for projects that keep no snapshot, and of EF6's.
package migrations

import (
	"cmp"
	"path"
	"slices"

	"erkb/extractors/catalog"
	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/eval"
	"erkb/extractors/efcore/fluent"
	"erkb/extractors/efcore/metadata"
	"erkb/extractors/efcore/symbols"
	"erkb/extractors/source"
	"erkb/model"
)

// replay is the evaluator's environment, and the MigrationBuilder.
type replay struct {
	job     *source.Job
	catalog *catalog.Catalog
	// options are those of the models in which the types of columns are worked out.
	options metadata.Options
	// pending is the last operation, which waits for the annotations that may follow it.
	pending *operation
}

// Replay applies migrations in the order of their ids.
func Replay(job *source.Job, table *symbols.Table, classes []*clr.Type, kind model.SourceKind, options metadata.Options) *model.Source {
	r := &replay{job: job, catalog: catalog.New(kind, options.Dialect), options: options}
	r.options.Library = func(name string) *clr.Type { return table.Library(name) }
	arguments := []eval.Value{r}
	if options.IsClassic {
		arguments = nil
	}
	machine := eval.New(table, r)
	limits := machine.Run(func() {
		slices.SortStableFunc(classes, func(a, b *clr.Type) int { return cmp.Compare(idOf(a), idOf(b)) })
	})
	for _, class := range classes {
		if class.IsAbstract {
			continue
		}
		machine.Home, machine.Origin = table.AssemblyOf(class.At.File), class.At
		limits = append(limits, machine.Run(func() { machine.InvokeDeclared(machine.Instantiate(class), "Up", arguments...) })...)
		r.flush()
	}
	read := &model.Source{Dialect: options.Dialect, Schema: r.catalog.Schema()}
	files, unreadable := table.Used()
	read.Files, read.Diagnostics = files, slices.Concat(r.catalog.Diagnostics, limits, unreadable)
	return read
}

// idOf is what [Migration] says or, since that is usually in the generated half, the name of the file.
func idOf(class *clr.Type) string {
	if attribute := class.Attribute("Migration"); attribute != nil {
		if id, isKnown := clr.Arg[string](attribute, 0, "id"); isKnown {
			return id
		}
	}
	return path.Base(class.At.File)
}

// operation is an OperationBuilder.
type operation struct {
	annotations map[string]eval.Value
	apply       func(*operation)
}

func (*operation) Class() (string, []*clr.Type) { return "OperationBuilder", nil }

func (o *operation) Invoke(c *eval.Call) (eval.Value, bool) {
	if name, isNamed := c.Arg(0).(string); isNamed && c.Name == "Annotation" {
		if o.annotations == nil {
			o.annotations = map[string]eval.Value{}
		}
		o.annotations[name] = c.Arg(1)
	}
	return o, true
}

func (o *operation) text(annotation string) string {
	text, _ := o.annotations[annotation].(string)
	return text
}

func (r *replay) flush() {
	if last := r.pending; last != nil {
		r.pending = nil
		last.apply(last)
	}
}

// Class implements eval.Host.
func (*replay) Class() (string, []*clr.Type) { return "MigrationBuilder", nil }

// IsBuilder implements eval.Builder.
func (*replay) IsBuilder() {}

// Invoke implements eval.Host.
func (r *replay) Invoke(c *eval.Call) (eval.Value, bool) {
	if answer, isFound := fluent.AskProvider(r.options.Dialect, c.Name); isFound {
		return answer, true
	}
	r.flush()
	for _, family := range []func(*eval.Call) func(*operation){r.tableOperation, r.columnOperation, r.constraintOperation, r.otherOperation} {
		if apply := family(c); apply != nil {
			made := &operation{apply: apply}
			if !c.IsUnresolved || c.Name == "CreateTable" || c.Name == "AddColumn" {
				r.pending = made
			}
			return made, true
		}
	}
	return nil, false
}

// Inherited implements eval.Environment.
func (r *replay) Inherited(self *eval.Object, c *eval.Call) (eval.Value, bool) {
	if r.options.IsClassic && self.Type.Supertype("DbMigration") != nil {
		self.Native = classic{r}
	}
	if c.Name == "Up" {
		return nil, true
	}
	return fluent.AskProvider(r.options.Dialect, c.Name)
}

// Static implements eval.Environment.
func (*replay) Static(string, *eval.Call) (eval.Value, bool) { return nil, false }

// IsProvider implements eval.Environment.
func (r *replay) IsProvider(word string) (is, isKnown bool) {
	named := fluent.ProviderNamed(word)
	return named == r.options.Dialect, named != ""
}

// Skips implements eval.Environment.
func (*replay) Skips(method string) bool {
	return method == "InsertData" || method == "UpdateData" || method == "DeleteData" || method == "OldAnnotation"
}

// Tuned implements eval.Environment. A tuned call changes a model, and nothing in a migration.
func (*replay) Tuned(eval.Host, map[string]eval.Value, *eval.Call) {}

// Unresolved implements eval.Environment.
func (r *replay) Unresolved(_ eval.Host, at model.Location, message string) {
	r.catalog.Diagnostics = append(r.catalog.Diagnostics, model.Warn(model.ReadUnresolved, at, "%s", message))
}

// arguments reads a call by the names of its parameters, which are given in their order.
type arguments struct {
	*eval.Call
	names []string
}

func argumentsOf(c *eval.Call, names ...string) arguments { return arguments{c, names} }

func (a arguments) text(name string) string {
	text, _ := a.Text(slices.Index(a.names, name), name)
	return text
}

func (a arguments) value(name string) eval.Value { return a.Arg(slices.Index(a.names, name), name) }

// list reads a parameter that has one overload for a name and another, in the plural, for several.
func (a arguments) list(name string) []string {
	position := slices.Index(a.names, name)
	if selector, isFunc := a.Arg(position, name, name+"s").(*eval.Func); isFunc {
		return a.With("", selector).Members(0)
	}
	return a.Texts(position, name, name+"s")
}

func (a arguments) table(name, schema string) catalog.Name {
	return catalog.Name{Schema: a.text(schema), Name: a.text(name)}
}

// then is the work of an operation that no annotation changes.
func (r *replay) then(c *eval.Call, change catalog.Operation) func(*operation) {
	at := c.Location()
	return func(*operation) { r.catalog.Apply(at, change) }
}
