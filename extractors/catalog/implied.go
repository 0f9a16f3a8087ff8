package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/sqlscript"
	"erkb/model"
)

// maxNamesakes bounds the search for a free name among a table's unnamed members.
const maxNamesakes = 200

// impliedName is what the engine calls a member that the source left unnamed. Later scripts use such names.
func (c *Catalog) impliedName(t *table, target any, kind MemberKind, columns []string) string {
	delete(t.implied, target)
	var candidate func(attempt int) string
	switch c.Dialect {
	case model.SQLServer:
		c.counter++
		return string(kind) + "__" + t.Name + "__" + strconv.Itoa(c.counter)
	case model.Postgres:
		candidate = c.postgresNamer(t, target, kind, columns)
	case model.MySQL:
		candidate = mysqlNamer(t, kind, columns)
	default:
		return ""
	}
	if first := candidate(0); !c.named[ownedName{t, c.fold(first)}] {
		return first
	}
	taken := make(map[string]bool, len(t.implied))
	for _, member := range c.members(t) {
		taken[c.fold(member.Name)] = true
	}
	for attempt := range maxNamesakes {
		if name := candidate(attempt); !taken[c.fold(name)] {
			return name
		}
	}
	return ""
}

func mysqlNamer(t *table, kind MemberKind, columns []string) func(int) string {
	return func(attempt int) string {
		switch {
		case kind == PrimaryKeyMember:
			return "PRIMARY"
		case kind == ForeignKeyMember:
			return fmt.Sprintf("%s_ibfk_%d", t.Name, attempt+1)
		case kind == CheckMember || len(columns) == 0:
			return fmt.Sprintf("%s_chk_%d", t.Name, attempt+1)
		case attempt == 0:
			return columns[0]
		}
		return fmt.Sprintf("%s_%d", columns[0], attempt+1)
	}
}

// renameImplied follows MySQL, which renames its generated constraint names along with their table.
func (c *Catalog) renameImplied(t *table, to string) {
	if c.Dialect != model.MySQL {
		return
	}
	for _, member := range c.members(t) {
		suffix, found := strings.CutPrefix(member.Name, t.Name)
		if found && (strings.HasPrefix(suffix, "_ibfk_") || strings.HasPrefix(suffix, "_chk_")) {
			if c.register(t, member.target, to+suffix, member.Kind, nil); *member.name != "" {
				*member.name = to + suffix
			} else {
				t.implied[member.target] = to + suffix
			}
		}
	}
}

func (c *Catalog) postgresNamer(t *table, target any, kind MemberKind, columns []string) func(int) string {
	label := "idx"
	switch kind {
	case PrimaryKeyMember:
		label, columns = "pkey", nil
	case ForeignKeyMember:
		label = "fkey"
	case UniqueMember:
		label = "key"
	}
	if constraint, ok := target.(*model.Constraint); ok && constraint.Type == model.Exclude {
		label = "excl"
	} else if ok && constraint.Type == model.Check {
		if label, columns = "check", c.mentioned(t, constraint.Expression); len(columns) > 1 {
			columns = nil
		}
	}
	parts := make([]string, len(columns))
	for i, column := range columns {
		function, _, _ := strings.Cut(column, "(")
		parts[i] = cmp.Or(function, "expr")
	}
	return func(attempt int) string {
		suffix := label
		if attempt > 0 {
			suffix += strconv.Itoa(attempt)
		}
		return postgresName(t.Name, strings.Join(parts, "_"), suffix)
	}
}

// postgresName shortens the longer of two parts until the whole fits an identifier.
func postgresName(tableName, columns, label string) string {
	const longest = 63
	room := longest - len(label) - 1 - min(len(columns), 1)
	for len(tableName)+len(columns) > room {
		if len(tableName) > len(columns) {
			tableName = tableName[:len(tableName)-1]
		} else {
			columns = columns[:len(columns)-1]
		}
	}
	if columns == "" {
		return tableName + "_" + label
	}
	return tableName + "_" + columns + "_" + label
}

// mentioned lists the columns that an expression names.
func (c *Catalog) mentioned(t *table, expression string) []string {
	var names []string
	lexer := sqlscript.NewLexer(expression, c.Dialect)
	for token := lexer.Next(); token.Kind != sqlscript.End; token = lexer.Next() {
		if !token.IsName() {
			continue
		}
		if column := c.column(t, sqlscript.Unquote(token.Text, c.Dialect)); column != nil && !slices.Contains(names, column.Name) {
			names = append(names, column.Name)
		}
	}
	return names
}

// systemNamed finds the unnamed member that SQL Server could have called DF__Orders__Statu__5AEE82B9:
// the kind, the starts of the table's and the column's names, and a number that no script states.
func (c *Catalog) systemNamed(t *table, name string) (Member, bool) {
	parts := strings.Split(strings.ToUpper(name), "__")
	if len(parts) < 3 {
		return Member{}, false
	}
	kind := map[string]MemberKind{"PK": PrimaryKeyMember, "FK": ForeignKeyMember, "UQ": UniqueMember, "CK": CheckMember, "DF": DefaultMember}[parts[0]]
	fits := slices.DeleteFunc(c.members(t), func(member Member) bool {
		columns := member.Columns
		if constraint, ok := member.target.(*model.Constraint); ok && member.Kind == CheckMember {
			columns = c.mentioned(t, constraint.Expression)
		}
		otherColumn := len(parts) > 3 && len(columns) > 0 && !strings.HasPrefix(strings.ToUpper(columns[0]), strings.TrimLeft(parts[2], "_"))
		return member.Kind != kind || *member.name != "" || otherColumn
	})
	if len(fits) != 1 {
		return Member{}, false
	}
	return fits[0], true
}
