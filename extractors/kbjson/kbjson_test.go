package kbjson

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"erkb/extractors/diagram/diagramtest"
)

type files = map[string]string

func outline(t *testing.T, repository files) []string {
	return diagramtest.Outline(diagramtest.Read(t, Extractor, repository, ""))
}

func TestFiles(t *testing.T) {
	for name, test := range map[string]struct {
		file, text string
		want       []string
	}{
		"a wrong value costs only itself": {
			"er-diagram.json", `{"entities": [
			{"name": "a", "columns": [
			{"name": "id", "nullable": "no", "default": 0}, null], "indexes": [null]},
			{"columns": []}],
			"relationships": [{"from": {"entity": "a"}}]}`,
			[]string{"a@2(id =0)", "read/syntax er-diagram.json:3", "read/syntax er-diagram.json:3", "read/syntax er-diagram.json:4", "read/syntax er-diagram.json:5"},
		},
		"a newer version is refused whole": {
			"er-diagram.json", "{\"entities\": [{\"name\": \"a\"}],\n\"metadata\": {\"formatVersion\": 99}}", []string{"read/unsupported er-diagram.json:2"},
		},
		"a reference gives a relationship its columns": {
			"schema.json", `{"entities": [{"name": "a", "columns": [{"name": "up", "references": {"entity": "a", "column": "id"}}]}],
			"relationships": [{"from": {"entity": "a"}, "to": {"entity": "a"}}]}`,
			[]string{"a@1(up)", "a[up] many-to-one a[id]"},
		},
		"broken JSON":           {"er-diagram.json", "{\"entities\": [\n,]}", []string{"read/syntax er-diagram.json:2"}},
		"erkb's own output":     {"schema.json", `{"metadata": {"generator": "erkb"}, "entities": [{"name": "a", "columns": []}]}`, nil},
		"other tables":          {"schema.json", `{"tables": [{"name": "a", "fields": []}]}`, nil},
		"other entities":        {"schema.json", `{"entities": ["person", "place"]}`, nil},
		"other JSON, with a //": {"schema.json", "{ // note\n\"tables\": 4}", nil},
		"tbls": {
			"schema.json", `{"driver": {"name": "mysql"}, "tables": [{"name": "s.a", "type": "BASE TABLE", "columns": [
			{"name": "id", "type": "int", "nullable": false, "extra_def": "auto_increment"}, {"name": "t", "type": "text", "nullable": true, "default": "none"}],
			"constraints": [{"name": "PRIMARY", "type": "PRIMARY KEY", "columns": ["id"]}]}],
			"relations": [{"table": "s.a", "columns": ["id"], "parent_table": "s.a", "parent_columns": ["id"]}]}`,
			[]string{"s.a@1(id:int pk identity not-null; t:text null ='none')", "s.a[id] one-to-one s.a[id]"},
		},
	} {
		assert.Equal(t, test.want, outline(t, files{test.file: test.text}), name)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`{"metadata": {"databases": [{"name": "d"}]}, "entities": [{"name": "a\"", "columns": [{"name": "b", "references": {"entity": "a"}}], "constraints": [{"type": "unique"}]}], "enums": [1], "routines": [null]}`)
	f.Add(`{"tables": [{"name": "a", "type": "VIEW", "columns": [{"name": "b", "extra_def": "GENERATED ALWAYS AS (1)"}], "indexes": [{"def": " USING x INCLUDE (b) WHERE c"}]}], "relations": [{}]}`)
	f.Fuzz(func(t *testing.T, text string) { outline(t, files{"er-diagram.json": text}) })
}
