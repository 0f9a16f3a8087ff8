package orm

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

// Literal writes a value as SQL, with a dictionary or a list as JSON. It is "" for null, and false for a
// value that is not known.
func Literal(v *eval.Value, dialect model.Dialect) (sql string, isKnown bool) {
	switch {
	case !v.IsGiven():
		return "", true
	case v.Is(eval.String):
		return Quote(v.Text), true
	case v.Is(eval.Number):
		return v.Text, true
	case v.Is(eval.Bool):
		return Boolean(v.IsTrue(), dialect), true
	}
	var text strings.Builder
	if v.IsVast() || !writeJSON(&text, v) {
		return "", false
	}
	return Quote(text.String()), true
}

func writeJSON(text *strings.Builder, v *eval.Value) bool {
	switch {
	case v.Is(eval.String):
		quoted, _ := json.Marshal(v.Text)
		text.Write(quoted)
	case v.Is(eval.Number) || v.Is(eval.Bool):
		text.WriteString(v.Text)
	case v.Is(eval.Null):
		text.WriteString("null")
	case v.Is(eval.List):
		text.WriteByte('[')
		for i, item := range v.Items {
			if text.WriteString(separator(i)); !writeJSON(text, item) {
				return false
			}
		}
		text.WriteByte(']')
	case v.Is(eval.Dict):
		text.WriteByte('{')
		for i, entry := range v.All() {
			key, _ := json.Marshal(entry.Key)
			if text.WriteString(separator(i) + string(key) + ":"); !writeJSON(text, entry.Value) {
				return false
			}
		}
		text.WriteByte('}')
	default:
		return false
	}
	return true
}

func separator(position int) string { return ","[:min(position, 1)] }

// SetDefault gives a column a literal default, and reports one that is not known.
func (l *Log) SetDefault(column *model.Column, v *eval.Value, dialect model.Dialect) {
	sql, isKnown := Literal(v, dialect)
	if !isKnown || v != nil && v.IsGuess {
		l.Unresolved(column.Location, "the default of "+column.Name)
		return
	}
	if strings.HasSuffix(column.Type, "[]") && v.Is(eval.List) {
		sql = "'{" + sql[len("'["):len(sql)-len("]'")] + "}'"
	}
	column.Default = sql
}

// ClientValue describes a value that an ORM supplies itself: a literal, or the function that makes it.
func ClientValue(v *eval.Value) string {
	if sql, isKnown := Literal(v, ""); isKnown && (v == nil || !v.IsGuess) {
		return sql
	}
	if v.Name() == "" {
		return "(computed)"
	}
	return v.Name() + "()"
}

// EnumType is the type of a column that holds one of the values, where PostgreSQL has a type of that name.
func EnumType(name string, values []string, sqlite, sqlServer string) Type {
	return Stored(model.TypeEnum, name, "enum("+QuoteAll(values)+")", sqlite, sqlServer)
}

// ClassOf is the model's record of a class.
func ClassOf(class *eval.Value) model.Class {
	return model.Class{Name: class.Class.Name, Location: class.Location()}
}

// Options evaluates the object literals in the files that have one of the keys, wherever they stand. It is
// how settings are found that only a running application would pass to its ORM.
func Options(m *eval.Machine, files []string, keys ...string) []*eval.Value {
	var found []*eval.Value
	for _, name := range files {
		module := m.Open(name)
		file := module.At.File
		trees := []*code.Expr{file.Body.Get()}
		for _, declared := range file.Types {
			trees = append(trees, declared.Attributes...)
			for _, member := range declared.Members {
				trees = append(trees, member.Trees()...)
			}
		}
		for _, tree := range trees {
			for e := range tree.All() {
				if e.Is(code.Object) && e.Get(keys...) != nil {
					found = append(found, m.Eval(e, module))
				}
			}
		}
	}
	return found
}

// First returns the first value that one of the options gives a key, or nil.
func First(options []*eval.Value, key string) *eval.Value {
	if i := slices.IndexFunc(options, func(each *eval.Value) bool { return each.Get(key).IsGiven() }); i >= 0 {
		return options[i].Get(key)
	}
	return nil
}

// Stated is the dialect on which the options agree under a key, or "".
func Stated(options []*eval.Value, key string) model.Dialect {
	names := make([]string, len(options))
	for i, each := range options {
		names[i] = each.Get(key).Str()
	}
	return OneEngine(names...)
}

// DesignType is the constructor that TypeScript records for a decorated property of a type, such as "String"
// or "Date", or "" where it records none that an ORM can use.
func DesignType(written *eval.Value) string {
	written, _ = written.Unwrap()
	switch {
	case written.Is(eval.Dict) && len(written.All()) > 0 && written.All()[0].Value.Scalar() != "": // an enum
		return DesignType(written.All()[0].Value)
	case written.Is(eval.Generic, "[]") && written.Arg(0).Is(eval.Operation, "typeof"): // (typeof LIST)[number]
		constant := written.Arg(0).Arg(0)
		return DesignType(cmp.Or(constant.Arg(0), constant))
	case written.Is(eval.String):
		return "String"
	case written.Is(eval.Number):
		return "Number"
	case written.Named("string", "number", "boolean", "bigint", "String", "Number", "Boolean", "Date", "Buffer"):
		return PascalCase(written.Text)
	}
	return ""
}

// AddClientEnum adds an enum that only the ORM knows, from stored values under their names in code. Numbers go
// by those names, and texts by themselves. It returns the enum's name, which is numbered if another has it.
func (b *Builder) AddClientEnum(name string, entries []eval.Entry, at model.Location) string {
	var values []string
	var numbers []int64
	for _, entry := range entries {
		if entry.Value.Is(eval.Number) {
			values, numbers = append(values, entry.Key), append(numbers, int64(entry.Value.Int()))
		} else {
			values = append(values, entry.Value.Text)
		}
	}
	for attempt, free := 2, name; ; attempt++ {
		taken := b.enums[[2]string{b.Qualify(""), free}]
		if taken == nil {
			if enum := b.AddEnum("", free, values, at); len(numbers) == len(values) {
				enum.Numbers = numbers
			}
			return free
		}
		if slices.Equal(taken.Values, values) {
			return free
		}
		free = name + strconv.Itoa(attempt)
	}
}
