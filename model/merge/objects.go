package merge

import (
	"cmp"
	"slices"
	"strings"

	"erkb/model"
)

// mergeObjects merges everything but tables and relationships: the first source to define a name wins it.
func (db *database) mergeObjects(merged *model.Schema) {
	merged.Enums = mergeNamed(db, func(in *input) []*model.Enum { return in.Enums },
		func(enum *model.Enum) (*model.Object, key) { return &enum.Object, key{name: letters(enum.Name)} }, db.compareEnums)
	merged.Routines = mergeNamed(db, func(in *input) []*model.Routine { return in.Routines },
		func(routine *model.Routine) (*model.Object, key) { return &routine.Object, routineKey(routine) }, nil)
	merged.Sequences = mergeNamed(db, func(in *input) []*model.Sequence { return in.Sequences },
		func(sequence *model.Sequence) (*model.Object, key) { return keyed(&sequence.Object) }, nil)
	merged.Synonyms = mergeNamed(db, func(in *input) []*model.Synonym { return in.Synonyms },
		func(synonym *model.Synonym) (*model.Object, key) { return keyed(&synonym.Object) }, nil)
	merged.UserTypes = mergeNamed(db, func(in *input) []*model.UserType { return in.UserTypes },
		func(userType *model.UserType) (*model.Object, key) { return keyed(&userType.Object) }, nil)
	respellEnums(merged)
}

func keyed(object *model.Object) (*model.Object, key) {
	return object, keyOf(object.Schema, object.Name)
}

// routineKey holds a trigger's table, since PostgreSQL lets each table have a trigger of the same name.
func routineKey(routine *model.Routine) key {
	if routine.Table != nil {
		return keyOf(routine.Schema, routine.Table.Entity+"."+routine.Name)
	}
	return keyOf(routine.Schema, routine.Name)
}

// stated is an object with its source.
type stated[T any] struct {
	object T
	from   *input
}

// mergeNamed keeps all that one source defines under a key, such as overloads, and pairs those of a later
// source with them in order.
func mergeNamed[T any](db *database, list func(*input) []T, identify func(T) (*model.Object, key), compare func(winner, loser stated[T])) []T {
	var merged []T
	known := map[key][]stated[T]{}
	for _, in := range db.sources {
		paired := map[key]int{}
		for _, item := range list(in) {
			object, name := identify(item)
			object.Database = db.name
			at := paired[name]
			paired[name]++
			if at < len(known[name]) {
				winner := known[name][at]
				if won, _ := identify(winner.object); sameOrNoSchema(won.Schema, object.Schema) {
					if compare != nil {
						compare(winner, stated[T]{item, in})
					}
					won.Description = cmp.Or(won.Description, object.Description)
					won.Sources = withOrigins(won.Sources, object.Sources)
					continue
				}
			}
			known[name] = append(known[name], stated[T]{item, in})
			merged = append(merged, item)
		}
	}
	return merged
}

func sameOrNoSchema(a, b string) bool {
	first, second := keyOf(a, "").schema, keyOf(b, "").schema
	return first == second || first == "" || second == ""
}

// respellEnums makes columns name their enums as the winner does.
func respellEnums(merged *model.Schema) {
	if len(merged.Enums) == 0 {
		return
	}
	exact, loose := map[string]bool{}, map[string]string{}
	for _, enum := range slices.Backward(merged.Enums) {
		exact[enum.Name], loose[letters(enum.Name)] = true, enum.Name
	}
	for _, entity := range merged.Entities {
		for _, column := range entity.Columns {
			if column.Enum != "" && !exact[column.Enum] {
				column.Enum = cmp.Or(loose[letters(column.Enum)], column.Enum)
			}
		}
	}
}

func (db *database) compareEnums(winner, loser stated[*model.Enum]) {
	lacking := func(have, want []string) (lacked []string) {
		had := make(map[string]bool, len(have))
		for _, value := range have {
			had[letters(value)] = true
		}
		return slices.DeleteFunc(slices.Clone(want), func(value string) bool { return had[letters(value)] })
	}
	extra, missing := lacking(winner.object.Values, loser.object.Values), lacking(loser.object.Values, winner.object.Values)
	if len(extra)+len(missing) == 0 || loser.from.Role == model.RoleTypes {
		return
	}
	db.report(drift{
		rule: Enum, winner: winner.from, loser: loser.from, object: &winner.object.Object, subject: "enum " + winner.object.Name,
		actual: "(" + strings.Join(loser.object.Values, ", ") + ")", at: loser.object.Origin().Location,
		expected: "(" + strings.Join(winner.object.Values, ", ") + ")", related: winner.object.Origin().Location,
		isOmission: (len(missing) == 0 || loser.from.isSketch()) && (len(extra) == 0 || winner.from.isSketch()),
	})
}
