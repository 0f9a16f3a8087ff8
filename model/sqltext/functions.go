package sqltext

import (
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/eval"
	"erkb/model/expr"
	"erkb/model/sqltype"
)

// call translates the functions that every dialect has under some name.
func (w *translator) call(n *expr.Node) term {
	apply := func(name string, family sqltype.Family, args ...string) term {
		return term{sql: name + "(" + strings.Join(args, ", ") + ")", family: family}
	}
	switch name := n.Text; {
	case eval.IsClock(name) || name == "DATETIME" && len(n.Args) == 1 && n.Args[0].Text == "now":
		return w.volatile(w.use == AsCondition && w.Dialect != model.SQLite && w.Dialect != model.MySQL, sqltype.DateTime,
			"SYSDATETIME()", "CURRENT_TIMESTAMP", "CURRENT_TIMESTAMP", "CURRENT_TIMESTAMP")
	case slices.Contains([]string{"NEWID", "NEWSEQUENTIALID", "GEN_RANDOM_UUID", "UUID"}, name) || strings.Contains(name, "UUID_GENERATE_V"):
		return w.volatile(false, sqltype.UUID, "NEWID()", "gen_random_uuid()", "uuid()", "")
	case name == "NEXTVAL" && len(n.Args) == 1:
		return w.nextValue(n.Args[0])
	case len(n.Args) > 1 && (name == "COALESCE" || name == "ISNULL" || name == "IFNULL" || name == "NULLIF"):
		args, family := w.alike(n.Args)
		if name != "NULLIF" {
			name = "COALESCE"
		}
		return apply(name, family, args...)
	case len(n.Args) != 1:
		return w.fail()
	case name == "UPPER" || name == "LOWER" || name == "TRIM" || name == "LTRIM" || name == "RTRIM":
		return apply(name, sqltype.String, w.as(n.Args[0], sqltype.String).sql)
	case eval.IsLength(name) && name != "DATALENGTH" && name != "OCTET_LENGTH":
		return apply(w.pick("LEN", "length", "char_length", "length"), sqltype.Integer, w.as(n.Args[0], sqltype.String).sql)
	case name == "ABS":
		operand := w.as(n.Args[0], sqltype.Decimal)
		return apply(name, operand.family, operand.sql)
	default:
		return w.fail()
	}
}

// volatile is a function whose value changes, which only a default may call unless isAllowed.
func (w *translator) volatile(isAllowed bool, family sqltype.Family, spellings ...string) term {
	if sql := w.pick(spellings...); sql != "" && (isAllowed || w.use == AsDefault) {
		return term{sql: sql, family: family}
	}
	return w.fail()
}

func (w *translator) nextValue(argument *expr.Node) term {
	sequence := w.sequenceNamed(w.entity, argument)
	if sequence == nil {
		return w.fail()
	}
	name := w.Name(&sequence.Object)
	return w.volatile(false, sqltype.Integer, "NEXT VALUE FOR "+name, "nextval("+String(model.Postgres, name)+")", "", "")
}

func (t *Target) sequenceNamed(entity *model.Entity, argument *expr.Node) *model.Sequence {
	for argument.Kind == expr.Cast {
		argument = argument.Args[0]
	}
	return t.sequences[nameKey(entity.Database, argument.Text)]
}

// Sequence returns the sequence from which a column takes its default, or nil.
func (t *Target) Sequence(entity *model.Entity, column *model.Column) *model.Sequence {
	tree, err := expr.Parse(column.Default, t.SourceDialect(&entity.Object))
	if err != nil || tree.Kind != expr.Call || tree.Text != "NEXTVAL" || len(tree.Args) != 1 {
		return nil
	}
	return t.sequenceNamed(entity, tree.Args[0])
}
