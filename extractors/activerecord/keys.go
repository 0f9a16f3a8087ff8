package activerecord

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"unicode"

	"erkb/extractors/catalog"
	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

func (c *connection) changeKey(method string, table catalog.Name, call *eval.Value) (isKnown bool) {
	at, name := call.Location(), call.Get("name").Str()
	switch method {
	case "add_index":
		c.addIndex(table, call.Arg(0), call, at)
	case "remove_index", "remove_index_by_name":
		columns := call.Arg(0, "column")
		if method != "remove_index" {
			columns, name = nil, columns.Str()
		}
		for _, index := range c.indexes(table, columns, name) {
			c.Do(at, catalog.DropIndex{Table: table, Name: index.Name})
		}
	case "rename_index":
		c.Do(at, catalog.RenameIndex{Table: table, Name: call.Arg(0).Str(), To: call.Arg(1).Str()})
	case "add_foreign_key":
		isThere := call.Get("if_not_exists").IsTrue() && len(c.foreignKeys(table, call)) > 0
		if target := c.Required(call.Arg(0), at, "the referenced table"); target != "" && !isThere {
			c.addForeignKey(table, target, call, at)
		}
	case "remove_foreign_key", "remove_foreign_key_if_exists":
		if keys := c.foreignKeys(table, call); len(keys) > 0 {
			c.Do(at, catalog.DropForeignKey{Table: table, Name: keys[0].Name, Columns: keys[0].Columns})
		}
	case "add_check_constraint", "add_exclusion_constraint", "add_unique_constraint":
		c.Do(at, catalog.AddConstraint{Table: table, Constraint: c.constraint(method, table, call)})
	case "remove_check_constraint", "remove_exclusion_constraint", "remove_unique_constraint":
		c.Do(at, catalog.DropConstraint{Table: table, Name: c.constraint(method, table, call).Name})
	default:
		return false
	}
	return true
}

// digest is what Rails puts in a name that it makes up.
func digest(text string) string {
	const length = 10
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])[:length]
}

func (c *connection) constraint(method string, table catalog.Name, call *eval.Value) model.Constraint {
	constraint := model.Constraint{Type: model.Check, Expression: call.Arg(0).Str()}
	tag, subject := "chk", constraint.Expression
	if strings.Contains(method, "exclusion") {
		constraint.Type, tag = model.Exclude, "excl"
	}
	hashed := tag
	if strings.Contains(method, "unique") {
		constraint = model.Constraint{Type: model.Unique, Columns: c.NameList(call.Arg(0), call.Location(), "a column of this constraint")}
		for _, index := range c.indexes(table, nil, call.Get("using_index").Str()) {
			constraint.Columns = index.Columns
			c.Do(call.Location(), catalog.DropIndex{Table: table, Name: index.Name})
		}
		tag, hashed, subject = "uniq", "unique", strings.Join(constraint.Columns, "_and_")
	}
	constraint.Name = cmp.Or(call.Get("name").Str(), tag+"_rails_"+digest(table.Name+"_"+subject+"_"+hashed))
	return constraint
}

func isWordPart(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func isExpression(key string) bool {
	return strings.ContainsFunc(key, func(r rune) bool { return !isWordPart(r) })
}

func (c *connection) indexName(table string, columns []string) string {
	const longest = 62
	if len(columns) == 1 {
		columns = []string{strings.Join(strings.FieldsFunc(columns[0], func(r rune) bool { return !isWordPart(r) }), "_")}
	}
	name := "index_" + table + "_on_" + strings.Join(columns, "_and_")
	if len(name) <= longest || c.release < hashedLongIndexesSince {
		return name
	}
	short, suffix := "idx_on_"+strings.Join(columns, "_"), "_"+digest(name)
	return strings.ToValidUTF8(short[:min(len(short), longest-len(suffix))], "") + suffix
}

func (c *connection) addIndex(table catalog.Name, keys, options *eval.Value, at model.Location) {
	columns := c.NameList(keys, at, "a column of this index")
	if len(columns) == 0 {
		return
	}
	index := model.Index{
		Name: cmp.Or(options.Get("name").Str(), c.indexName(table.Name, columns)), Columns: columns, IsUnique: options.Get("unique").IsTrue(),
		Filter: options.Get("where").Str(), Includes: c.NameList(options.Get("include"), at, "an included column"),
		Method: orm.IndexMethod(options.Get("type", "using").Str()),
	}
	if keys.Is(eval.String) && isExpression(keys.Text) {
		index.Columns = splitKeys(keys.Text)
	}
	for i, key := range index.Columns {
		order := cmp.Or(options.Get("order").Str(), options.Get("order").Get(key).Str())
		if plain, found := strings.CutSuffix(key, " DESC"); found {
			key, order = plain, "desc"
		}
		if end := strings.LastIndexByte(key, ' '); end > 0 && strings.HasSuffix(key, "_ops") {
			key = key[:end] // an operator class
		}
		index.Columns[i] = key
		if strings.HasPrefix(strings.ToLower(order), "desc") {
			index.Descending = append(index.Descending, index.Columns[i])
		}
	}
	c.Do(at, catalog.CreateIndex{Table: table, Index: index, IfNotExists: options.Get("if_not_exists").IsTrue()})
}

// splitKeys parts SQL at the commas that are outside parentheses and quotes.
func splitKeys(sql string) (keys []string) {
	depth, start, isQuoted := 0, 0, false
	for i, letter := range sql {
		switch {
		case letter == '\'':
			isQuoted = !isQuoted
		case isQuoted:
		case letter == '(':
			depth++
		case letter == ')':
			depth--
		case letter == ',' && depth == 0:
			keys, start = append(keys, strings.TrimSpace(sql[start:i])), i+1
		}
	}
	return append(keys, strings.TrimSpace(sql[start:]))
}

// indexes finds those that have the columns and the name, where each is given.
func (c *connection) indexes(table catalog.Name, keys *eval.Value, name string) []catalog.Member {
	columns, _ := keys.Strings()
	if keys.Is(eval.String) && isExpression(keys.Text) {
		columns, name = nil, cmp.Or(name, c.indexName(table.Name, columns))
	}
	return slices.DeleteFunc(c.Members(table), func(member catalog.Member) bool {
		return member.Kind != catalog.IndexMember && member.Kind != catalog.UniqueMember || name == "" && len(columns) == 0 ||
			name != "" && member.Name != name || name == "" && !slices.Equal(member.Columns, columns)
	})
}

// keepingIndexNames renames a table or a column, and then each index that had the name which Rails would give it.
func (c *connection) keepingIndexNames(table, renamed catalog.Name, at model.Location, rename catalog.Operation) {
	wasDefault := map[string]bool{}
	for _, member := range c.Members(table) {
		wasDefault[member.Name] = member.Kind == catalog.IndexMember && member.Name == c.indexName(table.Name, member.Columns)
	}
	c.Do(at, rename)
	for _, member := range c.Members(renamed) {
		if name := c.indexName(renamed.Name, member.Columns); wasDefault[member.Name] && name != member.Name {
			c.Do(at, catalog.RenameIndex{Table: renamed, Name: member.Name, To: name})
		}
	}
}

func (c *connection) addForeignKey(table catalog.Name, target string, options *eval.Value, at model.Location) {
	key := catalog.ForeignKey{
		References: orm.TableName(target), OnDelete: orm.Action(options.Get("on_delete", "dependent").Str()), OnUpdate: orm.Action(options.Get("on_update").Str()),
		ReferencedColumns: c.NameList(cmp.Or(options.Get("primary_key"), eval.Text("id")), at, "a referenced column"),
		Columns:           c.NameList(options.Get("column"), at, "a column of this foreign key"),
	}
	if options.Get("column") == nil {
		for _, referenced := range key.ReferencedColumns {
			if len(key.ReferencedColumns) == 1 {
				referenced = "id"
			}
			key.Columns = append(key.Columns, c.inflections.Singular(key.References.Name)+"_"+referenced)
		}
	}
	key.Name = cmp.Or(options.Get("name").Str(), "fk_rails_"+digest(table.Name+"_"+strings.Join(key.Columns, "_and_")+"_fk"))
	if len(key.Columns) > 0 {
		c.Do(at, catalog.AddForeignKey{Table: table, Key: key})
	}
}

// foreignKeys finds those that match the table, column and name that a call gives.
func (c *connection) foreignKeys(table catalog.Name, call *eval.Value) []catalog.ForeignKey {
	target, name := orm.TableName(call.Arg(0, "to_table").Str()).Name, call.Get("name").Str()
	columns, _ := call.Get("column").Strings()
	return slices.DeleteFunc(c.ForeignKeys(table), func(key catalog.ForeignKey) bool {
		return target != "" && key.References.Name != target || len(columns) > 0 && !slices.Equal(key.Columns, columns) || name != "" && key.Name != name
	})
}
