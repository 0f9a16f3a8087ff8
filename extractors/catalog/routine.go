package catalog

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/sqlscript"
	"erkb/model"
	"erkb/model/sqltype"
)

// routine is a procedure, function or trigger, with what the model does not keep of it.
type routine struct {
	*model.Routine
	// types are those of the parameters, and inputs those that tell a function of PostgreSQL's from its overloads.
	types, inputs []string
	dropped       bool
}

// Overload picks one of the routines that PostgreSQL lets share a name. The zero value picks the latest.
type Overload struct {
	// On is the table of a trigger.
	On Name
	// Arguments, unless nil, is the list that follows a function's name. An item may have a mode and a name.
	Arguments []string
}

// CreateRoutine makes a procedure, function or trigger.
type CreateRoutine struct {
	Routine model.Routine
	Replace bool
}

func (op CreateRoutine) apply(c *Catalog, at model.Location) error {
	made, name := &routine{Routine: &op.Routine}, nameOf(&op.Routine.Object)
	var on *table
	if made.Table != nil {
		target := Name{made.Table.Schema, made.Table.Entity}
		if on = c.tables.find(c, target); on != nil {
			target = on.name()
		}
		made.Table = &model.Reference{Schema: c.qualify(target).Schema, Entity: target.Name}
		name.Schema = cmp.Or(name.Schema, made.Table.Schema)
	}
	made.Object, made.Columns = c.object(name, at), cloneColumns(made.Columns)
	if c.Dialect == model.Postgres {
		made.noteTypes()
	}
	namesakes := c.routinesByName[c.routineKey(made)]
	if same := slices.IndexFunc(namesakes, func(other *routine) bool { return slices.Equal(other.inputs, made.inputs) }); same >= 0 {
		first := namesakes[same]
		if !op.Replace && c.Dialect != model.Postgres {
			return &DuplicateError{Object: nameOf(&first.Object), Kind: string(first.Kind), First: first.Origin().Location}
		}
		made.Description = first.Description
		c.dropRoutine(first)
	}
	c.routines = append(c.routines, made)
	c.listRoutine(made)
	if on != nil {
		on.triggers = append(on.triggers, made)
	}
	return nil
}

func (r *routine) noteTypes() {
	for i, parameter := range r.Parameters {
		if r.types = append(r.types, argumentType(parameter.Type)); !parameter.IsOutput {
			r.inputs = append(r.inputs, r.types[i])
		}
	}
}

// argumentType is a type as a signature holds it: by its usual name, without a schema or a size.
func argumentType(written string) string {
	parsed := sqltype.Parse(strings.ReplaceAll(written[strings.LastIndexByte(written, '.')+1:], `"`, ""), model.Postgres)
	if parsed.Array > 0 {
		return parsed.Name + "[]"
	}
	return parsed.Name
}

// routineKey keeps apart the triggers of PostgreSQL, whose names are unique only on their table.
func (c *Catalog) routineKey(r *routine) Name {
	if r.Table != nil && c.Dialect == model.Postgres {
		return c.key(triggerName(Name{r.Table.Schema, r.Table.Entity}, r.Name))
	}
	return c.key(nameOf(&r.Object))
}

func triggerName(on Name, trigger string) Name { return Name{on.Schema, on.Name + "\x00" + trigger} }

func (c *Catalog) listRoutine(r *routine) {
	key := c.routineKey(r)
	c.routinesByName[key] = append(c.routinesByName[key], r)
}

func (c *Catalog) unlistRoutine(r *routine) {
	key := c.routineKey(r)
	c.routinesByName[key] = slices.DeleteFunc(c.routinesByName[key], func(other *routine) bool { return other == r })
}

func (c *Catalog) dropRoutine(r *routine) {
	r.dropped = true
	c.unlistRoutine(r)
}

// moveRoutine renames a routine, and gives a trigger its table's present name.
func (c *Catalog) moveRoutine(r *routine, to Name, on *model.Reference) {
	if !r.dropped {
		c.unlistRoutine(r)
		c.name(&r.Object, to)
		r.Table = on
		c.listRoutine(r)
	}
}

func (c *Catalog) findRoutine(name Name, which Overload) *routine {
	if which.On.Name != "" && c.Dialect == model.Postgres {
		name = triggerName(which.On, name.Name)
	}
	namesakes := c.routinesByName[c.key(name)]
	for i := 0; len(namesakes) == 0 && name.Schema == "" && i < len(c.SearchPath); i++ {
		namesakes = c.routinesByName[c.key(Name{c.SearchPath[i], name.Name})]
	}
	arguments := make([][]string, len(which.Arguments))
	for i, argument := range which.Arguments {
		arguments[i] = possibleTypes(argument)
	}
	for _, r := range slices.Backward(namesakes) {
		if which.Arguments == nil || c.Dialect != model.Postgres || r.takes(arguments) {
			return r
		}
	}
	return nil
}

// takes compares a list of arguments with the routine's inputs. The model does not tell OUT from INOUT, so the
// list may name or leave out each output.
func (r *routine) takes(arguments [][]string) bool {
	for i, parameter := range r.Parameters {
		if len(arguments) > 0 && slices.Contains(arguments[0], r.types[i]) {
			arguments = arguments[1:]
		} else if !parameter.IsOutput {
			return false
		}
	}
	return len(arguments) == 0
}

// possibleTypes reads an argument's type from each word at which it may start: a mode and a name can come first.
func possibleTypes(argument string) (types []string) {
	lexer := sqlscript.NewLexer(argument, model.Postgres)
	for token := lexer.Next(); token.IsName() && len(types) < 3; token = lexer.Next() {
		types = append(types, argumentType(argument[token.Start:]))
	}
	return types
}

// Routine returns a procedure, function or trigger as it is now, or nil.
func (c *Catalog) Routine(name Name) *model.Routine {
	if r := c.findRoutine(name, Overload{}); r != nil {
		return r.Routine
	}
	return nil
}

func (c *Catalog) allRoutines() []*model.Routine {
	c.routines = slices.DeleteFunc(c.routines, func(r *routine) bool { return r.dropped })
	var all []*model.Routine
	for _, r := range c.routines {
		all = append(all, r.Routine)
	}
	return all
}
