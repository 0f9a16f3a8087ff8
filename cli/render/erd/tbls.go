package erd

import (
	"cmp"
	"encoding/json"
	"io"
	"strings"

	"erkb/model"
)

type tblsSchema struct {
	Desc      string         `json:"desc"`
	Name      string         `json:"name"`
	Tables    []tblsTable    `json:"tables"`
	Relations []tblsRelation `json:"relations,omitempty"`
	Enums     []tblsEnum     `json:"enums,omitempty"`
	Driver    *tblsDriver    `json:"driver,omitempty"`
}

type tblsDriver struct {
	Name model.Dialect `json:"name"`
}

type tblsEnum struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
}

type tblsTable struct {
	Name        string       `json:"name"`
	Type        string       `json:"type"`
	Comment     string       `json:"comment,omitempty"`
	Columns     []tblsColumn `json:"columns"`
	Indexes     []tblsPart   `json:"indexes,omitempty"`
	Constraints []tblsPart   `json:"constraints,omitempty"`
}

type tblsColumn struct {
	Name     string `json:"name"`
	Type     string `json:"type"`
	Nullable bool   `json:"nullable"`
	Default  string `json:"default,omitempty"`
	ExtraDef string `json:"extra_def,omitempty"`
	Comment  string `json:"comment,omitempty"`
}

// tblsPart is an index or a constraint.
type tblsPart struct {
	Name              string   `json:"name"`
	Type              string   `json:"type,omitempty"`
	Def               string   `json:"def"`
	Table             string   `json:"table"`
	Columns           []string `json:"columns"`
	ReferencedTable   string   `json:"referenced_table,omitempty"`
	ReferencedColumns []string `json:"referenced_columns,omitempty"`
}

type tblsRelation struct {
	Table             string   `json:"table"`
	Columns           []string `json:"columns"`
	Cardinality       string   `json:"cardinality"`
	ParentTable       string   `json:"parent_table"`
	ParentColumns     []string `json:"parent_columns"`
	ParentCardinality string   `json:"parent_cardinality"`
	Def               string   `json:"def"`
	Virtual           bool     `json:"virtual,omitempty"`
}

// Tbls writes the schema.json of tbls, which tbls and Liam display.
func Tbls(w io.Writer, kb *model.KnowledgeBase, _ Warn) error {
	s := newSheet(kb, true)
	schema := tblsSchema{Desc: mark, Name: "database", Tables: []tblsTable{}}
	if len(kb.Metadata.Databases) == 1 {
		schema.Name = cmp.Or(kb.Metadata.Databases[0].Name, schema.Name)
	}
	if s.dialect != "" {
		schema.Driver = &tblsDriver{s.dialect}
	}
	for _, t := range s.tables {
		schema.Tables = append(schema.Tables, tblsTableOf(t))
	}
	cardinalities := []string{"exactly_one", "zero_or_one", "zero_or_more"}
	for _, l := range s.links {
		child, parent := l.counts()
		schema.Relations = append(schema.Relations, tblsRelation{
			Table: tblsName(l.child.name), Columns: namesOf(l.from), Cardinality: cardinalities[child],
			ParentTable: tblsName(l.parent.name), ParentColumns: namesOf(l.to), ParentCardinality: cardinalities[parent],
			Def: tblsForeignKey(l), Virtual: !l.isForeignKey(),
		})
	}
	for _, e := range s.enums {
		schema.Enums = append(schema.Enums, tblsEnum{tblsName(e.name), append([]string{}, e.Values...)})
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(schema)
}

func (l *link) isForeignKey() bool {
	return l.from != nil && !l.IsLogical && l.Type != model.ManyToMany
}

func tblsName(n name) string {
	return n.join(func(part string) string {
		return quoteUnless(!strings.ContainsAny(part, ".\"`[") && part == strings.TrimSpace(part), part)
	})
}

func namesOf(columns []*model.Column) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}

func parenthesised(names []string) string { return " (" + strings.Join(names, ", ") + ")" }

func tblsForeignKey(l *link) string {
	if l.from == nil {
		return l.label()
	}
	return "FOREIGN KEY" + parenthesised(namesOf(l.from)) + " REFERENCES " + l.parent.String() + parenthesised(namesOf(l.to)) +
		when(l.OnUpdate != "", " ON UPDATE "+string(l.OnUpdate)) + when(l.OnDelete != "", " ON DELETE "+string(l.OnDelete))
}

func tblsTableOf(t *table) tblsTable {
	out := tblsTable{Name: tblsName(t.name), Type: cmp.Or(when(t.Kind == model.KindView, "VIEW"), "BASE TABLE"), Comment: t.Description, Columns: []tblsColumn{}}
	for _, c := range t.Columns {
		extra := when(c.IsIdentity, "IDENTITY")
		if c.Computed != "" {
			extra = "GENERATED ALWAYS AS (" + c.Computed + ")" + when(c.IsPersisted, " STORED")
		}
		out.Columns = append(out.Columns, tblsColumn{c.Name, c.Type, !c.IsRequired() && !c.IsPrimaryKey, c.Default, extra, c.Description})
	}
	// Liam files parts by name, so each that has none gets one that starts with a dash, as tbls gives SQLite's.
	unnamed := namer{taken: map[name]bool{}}
	part := func(name, kind, def string, columns []string) tblsPart {
		if name == "" {
			name = unnamed.of(&model.Object{Name: "- " + cmp.Or(kind, "INDEX")}).name
		}
		return tblsPart{Name: name, Type: kind, Def: def, Table: out.Name, Columns: append([]string{}, columns...)}
	}
	if key := t.PrimaryKey; key != nil {
		out.Constraints = append(out.Constraints, part(key.Name, "PRIMARY KEY", "PRIMARY KEY"+parenthesised(key.Columns), key.Columns))
	}
	for _, c := range t.Constraints {
		def := string(c.Type) + parenthesised(c.Columns)
		if c.Expression != "" {
			def = string(c.Type) + " (" + c.Expression + ")"
		}
		out.Constraints = append(out.Constraints, part(c.Name, string(c.Type), def, c.Columns))
	}
	for _, l := range t.outgoing {
		if l.isForeignKey() {
			key := part(l.Name, "FOREIGN KEY", tblsForeignKey(l), namesOf(l.from))
			key.ReferencedTable, key.ReferencedColumns = tblsName(l.parent.name), namesOf(l.to)
			out.Constraints = append(out.Constraints, key)
		}
	}
	for _, i := range t.Indexes {
		def := "CREATE " + when(i.IsUnique, "UNIQUE ") + "INDEX " + when(i.Name != "", i.Name+" ") + "ON " + t.String() + when(i.Method != "", " USING "+i.Method) +
			parenthesised(i.Columns) + when(len(i.Includes) > 0, " INCLUDE"+parenthesised(i.Includes)) + when(i.Filter != "", " WHERE "+i.Filter)
		out.Indexes = append(out.Indexes, part(i.Name, "", def, i.Columns))
	}
	return out
}
