package typeorm

import (
	"cmp"
	"crypto/sha1"
	"encoding/hex"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

// naming is a NamingStrategy: the default one, SnakeNamingStrategy, or the project's own subclass of either.
type naming struct {
	log      *orm.Log
	strategy *eval.Value
	isSnake  bool
}

func newNaming(log *orm.Log, strategy *eval.Value) *naming {
	n := &naming{log: log, strategy: strategy, isSnake: strings.Contains(strategy.Name(), "Snake")}
	if strategy.IsGiven() && strategy.Class == nil && !n.isSnake && !strategy.Named("DefaultNamingStrategy") {
		log.Warn(model.ReadUnresolved, strategy.Location(), "this naming strategy is not in the repository; the default one is assumed")
	}
	return n
}

// name calls a method of the strategy.
func (n *naming) name(method string, args ...*eval.Value) string {
	if own := n.strategy.Inherited(method); own.Is(eval.Function) {
		for i, arg := range args {
			if arg.Is(eval.String, "") {
				args[i] = eval.Nothing()
			}
		}
		if result := n.log.Machine.Invoke(n.log.Machine.Select(n.strategy, method), args...); result.Str() != "" {
			return result.Text
		}
		n.log.Warn(model.ReadUnresolved, own.Location(), "the result of %s is known only at run time; the default name is assumed", method)
	}
	return n.builtIn(method, eval.ListOf(args...))
}

func (n *naming) of(method string, args ...string) string {
	return n.name(method, texts(args).Items...)
}

// constraint names a key, an index or a check after its table and columns.
func (n *naming) constraint(method, table string, columns []string, more ...string) string {
	return n.name(method, append([]*eval.Value{eval.Text(table), texts(columns)}, texts(more).Items...)...)
}

func texts(all []string) *eval.Value {
	list := eval.ListOf()
	for _, text := range all {
		list.Items = append(list.Items, eval.Text(text))
	}
	return list
}

func (n *naming) builtIn(method string, call *eval.Value) string {
	first, second, third := call.Arg(0).Str(), call.Arg(1).Str(), call.Arg(2).Str()
	join := camelCase
	if n.isSnake {
		join = orm.SnakeCase
	}
	switch method {
	case "getTableName":
		return orm.TableName(first).Name
	case "tableName":
		return cmp.Or(second, orm.SnakeCase(first))
	case "closureJunctionTableName":
		return first + "_closure"
	case "columnName":
		prefixes, _ := call.Arg(2).Strings()
		return n.columnName(first, second, prefixes)
	case "joinColumnName":
		return join(first + "_" + second)
	case "joinTableName":
		return orm.SnakeCase(first + "_" + strings.ReplaceAll(third, ".", "_") + "_" + second)
	case "joinTableColumnName":
		return join(first + "_" + cmp.Or(third, second))
	case "joinTableInverseColumnName":
		return n.of("joinTableColumnName", first, second, third)
	}
	columns, _ := call.Arg(1).Strings()
	return hashedName(method, first, columns, third)
}

func (n *naming) columnName(property, given string, prefixes []string) string {
	switch {
	case n.isSnake:
		return orm.SnakeCase(strings.Join(append(prefixes, ""), "_")) + cmp.Or(given, orm.SnakeCase(property))
	case len(prefixes) > 0:
		return camelCase(strings.Join(prefixes, "_")) + titleCase(cmp.Or(given, property))
	}
	return cmp.Or(given, property)
}

func hashedName(method, table string, columns []string, where string) string {
	const length = 30
	prefix, found := map[string]string{
		"primaryKeyName": "PK_", "uniqueConstraintName": "UQ_", "relationConstraintName": "REL_", "foreignKeyName": "FK_",
		"indexName": "IDX_", "checkConstraintName": "CHK_", "exclusionConstraintName": "XCL_",
	}[method]
	if !found {
		return ""
	}
	parts := append([]string{table}, slices.Sorted(slices.Values(columns))...)
	if where != "" && method == "indexName" {
		parts = append(parts, where)
	}
	digest := sha1.Sum([]byte(strings.Join(parts, "_")))
	return (prefix + hex.EncodeToString(digest[:]))[:length]
}

// answer supplies what a project's own strategy calls: its base's methods, and the usual string helpers.
func (n *naming) answer(call *eval.Value) *eval.Value {
	text := call.Arg(0).Str()
	switch {
	case text == "":
		return nil
	case call.Of != nil && call.Of == n.strategy:
		text = n.builtIn(call.Text, call)
	case call.Named("snakeCase"):
		text = orm.SnakeCase(text)
	case call.Named("camelCase"):
		text = camelCase(text)
	case call.Named("titleCase"):
		text = titleCase(text)
	case call.Named("pluralize", "plural"):
		text = orm.RailsInflections.Plural(text)
	default:
		return nil
	}
	return eval.Text(text)
}

// camelCase is TypeORM's, in which a mark that follows another is kept: "a__b" becomes "a_b".
func camelCase(name string) string {
	letters := []rune(name)
	var joined []rune
	for i := 0; i < len(letters); i++ {
		switch letter := letters[i]; {
		case i == 0 && unicode.IsUpper(letter):
			joined = append(joined, unicode.ToLower(letter))
		case strings.ContainsRune("_- ", letter) && i+1 < len(letters) && !strings.ContainsRune("- ", letters[i+1]):
			i++
			joined = append(joined, unicode.ToUpper(letters[i]))
		default:
			joined = append(joined, letter)
		}
	}
	return string(joined)
}

func titleCase(name string) string {
	_, size := utf8.DecodeRuneInString(name)
	return strings.ToUpper(name[:size]) + strings.ToLower(name[size:])
}
