package artefact

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/model"
)

var awkwardNames = []string{
	"class", "Class", "CLASS", "class_2", "order line", "order_line", "OrderLine", "2fa", "", " ", "-", "$", "a.b", "a,b", "名前", "Größe", "ﬁle", "file", "µ", "ǅ", "😀",
	"None", "True", "NaN", "Infinity", "Date", "Object", "System", "Guid", "DateTime", "Transition", "Equals", "ToString", "self", "str", "time", "type", "func",
	"__proto__", "constructor", "value__", "_name_", "mro", "name", "value", "x*/y", "a\"b\\", "a`b", "line\nbreak\u2028\u0085\uFEFF", "+build x", "<b>&", "%d", "\xff", "*",
}

// awkward uses each awkward name for a table, a type, a field, an enum, a value, a state and a description.
func awkward() *model.KnowledgeBase {
	kb := &model.KnowledgeBase{}
	written := []string{"int", "bigint", "decimal(9,2)", "float", "bit", "nvarchar(9)", "datetimeoffset", "date", "time", "uniqueidentifier", "varbinary(4)", "geography", "Date[]"}
	portable := []model.PortableType{"integer", "integer", "float", "float", "boolean", "string", "datetime", "date", "time", "uuid", "binary", "", ""}
	for i, name := range awkwardNames {
		entity := &model.Entity{Object: model.Object{Name: name, Description: name}, Kind: []model.EntityKind{model.KindTable, model.KindType}[i%2]}
		machine := &model.StateMachine{Entity: name, Field: name, States: awkwardNames}
		enum := &model.Enum{Object: model.Object{Name: name, Description: name}, Values: awkwardNames}
		for j, field := range awkwardNames {
			column := &model.Column{Name: field, Type: written[(i+j)%len(written)], PortableType: portable[(i+j)%len(written)], Description: field, Default: field}
			if column.Nullable = []*bool{new(true), new(false), nil}[j%3]; j%7 == 0 {
				column.Enum = name
			}
			entity.Columns = append(entity.Columns, column)
			machine.Transitions = append(machine.Transitions, &model.Transition{From: name, To: field, Trigger: field, Guard: field, Location: model.Location{File: field}})
			if i%2 == 0 {
				enum.Numbers = append(enum.Numbers, int64(j-1)<<(i%50))
			}
		}
		kb.Entities, kb.Enums, kb.StateMachines = append(kb.Entities, entity), append(kb.Enums, enum), append(kb.StateMachines, machine)
	}
	kb.Entities = append(kb.Entities, &model.Entity{Object: model.Object{Name: "Empty"}})
	kb.Enums = append(kb.Enums, &model.Enum{Object: model.Object{Name: "Empty"}})
	kb.StateMachines = append(kb.StateMachines, &model.StateMachine{Entity: "Empty", Field: "Status"})
	return kb
}

func TestGoOfAwkwardNamesTypeChecks(t *testing.T) {
	kb := awkward()
	for _, entity := range kb.Entities { // so that no package need be imported
		for _, column := range entity.Columns {
			if strings.HasPrefix(string(column.PortableType), "date") || column.Type == "Date[]" {
				column.PortableType, column.Type = model.TypeJSON, "json"
			}
		}
	}
	files, err := Go.Files(kb)
	require.NoError(t, err)
	require.Len(t, files, 2)
	set := token.NewFileSet()
	var parsed []*ast.File
	for name, code := range files {
		file, err := parser.ParseFile(set, name, code, parser.ParseComments)
		require.NoError(t, err)
		assert.True(t, ast.IsGenerated(file))
		parsed = append(parsed, file)
	}
	_, err = (&types.Config{Importer: importer.Default()}).Check("datamodel", set, parsed, nil)
	require.NoError(t, err)
}

func TestHeaderAndFiles(t *testing.T) {
	kb := &model.KnowledgeBase{Schema: model.Schema{Entities: []*model.Entity{{Object: model.Object{Name: "a"}, Confidence: model.Medium}}}}
	kb.Metadata.Databases = []model.Database{{Sources: []string{"shop", "docs/shop.dbml"}}}
	for _, language := range []*Language{TypeScript, CSharp, Go, Python} {
		files, err := language.Files(kb)
		require.NoError(t, err)
		require.Len(t, files, 1)
		for _, part := range []string{"DO NOT EDIT", model.ExportMark, "Source: shop", "Language: " + language.title, "Confidence: medium"} {
			assert.Contains(t, string(files["data-schemas"+language.extension]), part)
		}
	}
}

func TestNames(t *testing.T) {
	assert.Equal(t, "OrderLineId", pascal("ORDER_line ID"))
	assert.Equal(t, "X2Fa", pascal("2 fa"))
	assert.Equal(t, "HTTPStatusURL", goName("HTTPStatus_url"))
	assert.Equal(t, "user_ids", pythonName("UserIDs"))
	assert.Equal(t, "from_", pythonName("From"))
	names := newScope("A_2")
	assert.Equal(t, []string{"A", "A_3", "A_4"}, []string{names.claim("A"), names.claim("A"), names.claim("A")})
}
