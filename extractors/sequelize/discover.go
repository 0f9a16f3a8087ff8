package sequelize

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
)

// discovery is what a project's code asks of Sequelize, in the order in which it does.
type discovery struct {
	machine *eval.Machine
	// connections holds the options of each Sequelize instance.
	connections  []*eval.Value
	definitions  []*definition
	associations []*eval.Value
	classes      []*eval.Value
	// listed holds the classes that are given to sequelize-typescript, in order.
	listed []*eval.Value
}

// definition is one call of define or init, or one decorated class.
type definition struct {
	// value stands for the model in code.
	value                     *eval.Value
	name, attributes, options *eval.Value
	connection                *eval.Value
	at                        code.Span
}

func discover(m *eval.Machine, project orm.Project) *discovery {
	d := &discovery{machine: m}
	m.OnCall = d.answer
	m.OnClass = func(class *eval.Value) { d.classes = append(d.classes, class) }
	for _, file := range slices.Concat(project.Settings, project.Models) {
		m.Run(file)
	}
	d.runRemaining(func(text string) bool { return strings.Contains(text, "new Sequelize") })
	d.runRemaining(defines)
	d.runRemaining(associates)
	m.OnCall, m.OnClass = nil, nil
	return d
}

// runRemaining calls the functions that nothing has called, as a loader that lists a folder would. What they
// take stays symbolic, and models.User is later found by its name.
func (d *discovery) runRemaining(isWanted func(text string) bool) {
	m := d.machine
	for i := 0; i < len(m.Functions()); i++ {
		f := m.Functions()[i]
		if m.HasRun(f) || !isWanted(f.At.Text()) || isInherited(f) {
			continue
		}
		m.Invoke(f.Bound())
	}
}

// isInherited reports whether a function is a base class's own init, which only its subclasses call.
func isInherited(f *eval.Value) bool {
	method := f.Declaration()
	return method != nil && len(method.Parameters) > 0 && strings.HasPrefix(method.Parameters[0].Name, "attr")
}

func (d *discovery) answer(call *eval.Value) *eval.Value {
	switch {
	case (call.Named("Sequelize") || call.Named("sequelize", "default")) && isSequelize(call):
		options := optionsOf(call)
		if url := call.Arg(0).Str(); strings.Contains(url, ":") && options.Get("dialect") == nil {
			options.Entries.Set("dialect", eval.Text(url))
		} else if class := options.Get("dialect").Name(); strings.HasSuffix(class, "Dialect") {
			options.Entries.Set("dialect", eval.Text(class)) // Sequelize 7 takes a class
		}
		d.connections, call.Data = append(d.connections, options), options
		d.listed = append(d.listed, options.Get("models").List()...)
	case call.Named("addModels"):
		d.listed = append(d.listed, call.Arg(0).List()...)
	case call.Named("define") && call.Of.IsSymbolic() && len(call.Items) > 0 && (isConnection(call.Of) || hasDataTypes(call.Arg(1))):
		defined := &eval.Value{Text: call.Arg(0).Str(), At: call.At}
		defined.Members.Set("name", call.Items[0])
		defined.Data = d.add(&definition{defined, call.Arg(0), call.Arg(1), call.Arg(2), call.Of, call.At})
		return defined
	case call.Named("init") && call.Of.Is(eval.Class) && isModelClass(call.Of, call.Arg(0)):
		name := cmp.Or(call.Arg(1).Get("modelName"), eval.Text(call.Of.Text))
		if call.Of.Data == nil {
			call.Of.Data = d.add(&definition{call.Of, name, call.Arg(0), call.Arg(1), call.Arg(1).Get("sequelize"), call.At})
		}
		return call.Of
	case call.Named("belongsTo", "hasMany", "hasOne", "belongsToMany", "removeAttribute") && call.Of != nil && len(call.Items) > 0:
		d.associations = append(d.associations, call)
	case call.Named("scope", "unscoped", "schema") && call.Of != nil && call.Of.Data != nil:
		return call.Of
	}
	return nil
}

func (d *discovery) add(defined *definition) *definition {
	d.definitions = append(d.definitions, defined)
	return defined
}

// optionsOf copies the last object among a call's arguments.
func optionsOf(call *eval.Value) *eval.Value {
	for _, item := range slices.Backward(call.Items) {
		if item.Is(eval.Dict) {
			return eval.Merge(item)
		}
	}
	return eval.Merge()
}

func isConnection(v *eval.Value) bool {
	return isSequelize(v) || strings.Contains(strings.ToLower(v.Name()), "sequelize")
}

func isModelClass(class, attributes *eval.Value) bool {
	base := class.Base("Model")
	return isSequelize(base) || slices.ContainsFunc(class.Lineage(), (*eval.Value).IsSymbolic) && hasDataTypes(attributes)
}

func hasDataTypes(attributes *eval.Value) bool {
	return slices.ContainsFunc(attributes.All(), func(entry eval.Entry) bool {
		name, _, _ := dataType(cmp.Or(entry.Value.Get("type"), entry.Value))
		return storeType(name, nil).Postgres != ""
	})
}
