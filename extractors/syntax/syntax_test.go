package syntax

import (
	"testing"

	"github.com/smacker/go-tree-sitter/golang"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var goLanguage = &Language{Name: "go", Grammar: golang.GetLanguage}

const sample = "package p\n\n// note\nfunc Open() {}\nfunc close() {}\nfunc Shut(n int) {}\n"

func parse(t *testing.T, text string) *Tree {
	tree, err := goLanguage.Parse(text)
	require.NoError(t, err)
	t.Cleanup(tree.Close)
	return tree
}

func TestPredicates(t *testing.T) {
	for predicate, want := range map[string][]string{
		`(#eq? @name "Open")`:             {"Open"},
		`(#not-eq? @name "Open")`:         {"close", "Shut"},
		`(#match? @name "^[A-Z]")`:        {"Open", "Shut"},
		`(#any-of? @name "Shut" "CLOSE")`: {"Shut"},
		`(#any-word? @name "CLOSE")`:      {"close"},
		`(#not-any-of? @name "Shut")`:     {"Open", "close"},
	} {
		query, err := goLanguage.Compile([]QueryFile{{Text: "(function_declaration name: (_) @name " + predicate + ")"}}, nil)
		require.NoError(t, err)
		matches, err := parse(t, sample).Matches(query)
		require.NoError(t, err)
		var got []string
		for _, match := range matches {
			got = append(got, match.Text("name"))
		}
		assert.Equal(t, want, got, predicate)
	}
}

func TestBadQueryNamesItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"\n  (no_such_node) @name":                     "b.scm:2:4: unknown node type no_such_node",
		"; @nome\n(identifier) @nome":                  "b.scm:2:14: unknown capture @nome",
		"((identifier) @name\n (#like? @name \"x\"))":  "b.scm:2:3: unknown predicate #like?",
		"((identifier) @name (#match? @name \"(\"))":   "b.scm:1:22: #match?: error parsing regexp",
		"(function_declaration nome: (identifier) @_)": "b.scm:1:23: unknown field nome",
	} {
		_, err := goLanguage.Compile([]QueryFile{{"a.scm", "(identifier) @name"}, {"b.scm", text}}, []string{"name"})
		assert.ErrorContains(t, err, want)
	}
}

func TestNodesOutliveTheTree(t *testing.T) {
	tree := parse(t, sample)
	query, err := goLanguage.Compile([]QueryFile{{Text: `((parameter_declaration) @p (#set! role "input"))`}}, nil)
	require.NoError(t, err)
	matches, err := tree.Matches(query)
	require.NoError(t, err)
	require.Len(t, matches, 1)
	node := tree.Node(matches[0].Captures[0])
	tree.Close()

	assert.Equal(t, "input", matches[0].Property("role"))
	assert.Equal(t, "int", node.Field("type").Text())
	assert.Equal(t, "Shut", node.Parent().Parent().Field("name").Text())
	assert.False(t, node.Field("body").Field("name").Exists())
	assert.Equal(t, "(parameter_declaration\n  name: (identifier \"n\")\n  type: (type_identifier \"int\"))", node.String())
}

func TestErrors(t *testing.T) {
	assert.Empty(t, parse(t, sample).Errors())
	assert.Empty(t, parse(t, "").Errors())
	faults := parse(t, "package p\nfunc A() { ?? }\nfunc B() {}\n").Errors()
	require.Len(t, faults, 1)
	assert.Equal(t, "??", faults[0].Text())
}
