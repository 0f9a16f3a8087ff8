package bind

import (
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/statement"
)

func (b *binder) call(call *statement.Call, s *scope) {
	for _, argument := range call.Arguments {
		b.expression(argument.Value, s)
	}
	found, missingFrom := b.resolve(call.Procedure)
	switch {
	case found != nil && found.routine != nil:
		b.record(found, "", model.Calls, call.Procedure.Span)
		if b.knowsParameters(found) {
			b.checkArguments(call, found)
			b.checkConstantArguments(call, found)
		}
	case found != nil && found.entity != nil && b.dialect == model.SQLServer && !b.mayExist(call.Procedure):
		b.report(UnknownProcedure, model.Error, call.Procedure.Span, "%s is a %s, not a procedure", found.QualifiedName(), found.entity.Kind).about(found, "")
	case missingFrom != nil:
		b.unknownRoutine(call.Procedure, missingFrom, model.Procedure)
	}
}

// knowsParameters is false where the script may have given a routine others than the schema has.
func (b *binder) knowsParameters(routine *object) bool {
	return !routine.isOverloaded && (!b.script.Created.Has(routine.Name) || b.routine != nil) && !b.script.Altered.Has(routine.Name)
}

// checkArity knows that a T-SQL function takes an argument for each parameter, even one that has a default.
func (b *binder) checkArity(call *statement.Expr, function *object) {
	wanted, given := len(function.routine.Parameters), int(call.Arity)
	if b.dialect != model.SQLServer || given < 0 || given == wanted || function.routine.Kind != model.Function || !b.knowsParameters(function) {
		return
	}
	rule := UnknownParameter
	if given < wanted {
		rule = MissingParameter
	}
	b.report(rule, model.Error, call.Name.Span, "%s has %s, but is given %d", function.QualifiedName(), counted(wanted, "parameter"), given).about(function, "")
}

func (b *binder) checkConstantArguments(call *statement.Call, procedure *object) {
	parameters := procedure.routine.Parameters
	for at, argument := range call.Arguments {
		if argument.Parameter.Parts != nil {
			at = slices.IndexFunc(parameters, func(p *model.Parameter) bool { return strings.EqualFold(p.Name, argument.Parameter.Last()) })
		}
		if at >= 0 && at < len(parameters) && b.dialect == model.SQLServer {
			b.checkAssignment(&column{name: parameters[at].Name, typeName: parameters[at].Type, owner: procedure}, operand{Expr: argument.Value})
		}
	}
}

func (b *binder) unknownRoutine(name statement.Name, db *database, kind model.RoutineKind) {
	if !db.knowsRoutines {
		return // an ORM or a diagram says nothing of routines
	}
	isCertain := b.knowsSchema(db, name) && (db.isProject || db.hasProcedures) && !b.catalog.options.IsPartial[db.name]
	hint := b.nearObject(db, name, func(o *object) bool { return o.routine != nil && o.routine.Kind == kind })
	finding := b.report(UnknownProcedure, severityIf(isCertain), name.Span, "there is no %s %s%s", kind, name.String(), hint)
	finding.Database, finding.Schema, finding.Entity = db.name, name.Part(1), name.Last()
}

func (b *binder) checkArguments(call *statement.Call, procedure *object) {
	names := make([]string, len(procedure.routine.Parameters))
	for i, parameter := range procedure.routine.Parameters {
		names[i] = parameter.Name
	}
	findings := len(b.Findings)
	for i, argument := range call.Arguments {
		switch given := argument.Parameter; {
		case given.IsDynamic:
		case given.Parts != nil && !model.ContainsName(names, given.Last()):
			b.report(UnknownParameter, model.Error, given.Span, "%s has no parameter %s%s",
				procedure.QualifiedName(), given.Last(), b.nearName(given.Last(), names)).about(procedure, "")
		case given.Parts == nil && i == len(names) && b.dialect != model.Postgres: // there it may be VARIADIC
			b.report(UnknownParameter, model.Error, argument.Span, "%s has %s, but is given %d",
				procedure.QualifiedName(), counted(len(names), "parameter"), len(call.Arguments)).about(procedure, "")
		}
	}
	if len(b.Findings) == findings && !call.IsOpen && !b.isTest && b.dialect != model.Postgres {
		b.checkRequiredParameters(call, procedure)
	}
}

func (b *binder) checkRequiredParameters(call *statement.Call, procedure *object) {
	var given statement.Names
	for _, argument := range call.Arguments {
		given.Add(argument.Parameter.Last())
	}
	var missing []string
	for i, parameter := range procedure.routine.Parameters {
		isPositional := i < len(call.Arguments) && call.Arguments[i].Parameter.Parts == nil
		if !isPositional && !given.Has(parameter.Name) && parameter.Default == "" && !parameter.IsReadOnly {
			missing = append(missing, parameter.Name)
		}
	}
	if len(missing) > 0 {
		b.report(MissingParameter, model.Error, call.Procedure.Span, "%s needs a value for %s",
			procedure.QualifiedName(), strings.Join(missing, ", ")).about(procedure, "")
	}
}

// firedBy gives the one table whose triggers run the PostgreSQL function that is being read, or nil.
func (b *binder) firedBy() *object {
	if b.routine == nil || !strings.EqualFold(b.routine.Returns, "trigger") || mentions(b.routine, "tg_table_name") || mentions(b.routine, "tg_argv") {
		return nil
	}
	triggers := b.db.triggersByFunction()[strings.ToLower(b.routine.Name)]
	if len(triggers) == 0 || slices.ContainsFunc(triggers, func(t *model.Routine) bool { return *t.Table != *triggers[0].Table }) {
		return nil
	}
	if tables := b.db.find(triggers[0].Table.Schema, triggers[0].Table.Entity, "", b.dialect); len(tables) == 1 {
		return tables[0]
	}
	return nil
}

// indexTriggers keys PostgreSQL's triggers by the name, in lower case, that follows EXECUTE FUNCTION.
func (db *database) indexTriggers() map[string][]*model.Routine {
	index := map[string][]*model.Routine{}
	for _, triggers := range db.triggers {
		for _, trigger := range triggers {
			if trigger.Definition == nil {
				continue
			}
			words := strings.FieldsFunc(strings.ToLower(trigger.Definition.Text), func(r rune) bool { return r <= ' ' || r == '(' || r == '"' })
			if at := slices.Index(words, "execute"); at >= 0 && at+2 < len(words) {
				function := words[at+2][strings.LastIndexByte(words[at+2], '.')+1:]
				index[function] = append(index[function], trigger)
			}
		}
	}
	return index
}
