package diff_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"erkb/model"
	"erkb/model/diff"
	"erkb/model/merge"
	"erkb/model/snapshot"
)

// notMeaning lists the fields that neither a snapshot nor a diff shows.
var notMeaning = map[string]string{
	"Schema.ValidationRules":  "behaviour of the application, not of the schema",
	"Schema.StateMachines":    "behaviour of the application, not of the schema",
	"Object.Sources":          "a place",
	"Relationship.Sources":    "a place",
	"Column.Location":         "a place",
	"Index.Location":          "a place",
	"Constraint.Location":     "a place",
	"Script.Location":         "a place",
	"Script.Dialect":          "how the text is read",
	"Entity.Confidence":       "how the fact was found",
	"Relationship.Confidence": "how the fact was found",
	"Column.NullableImplied":  "how the fact was found",
	"Entity.Classes":          "a name in code",
	"Column.Property":         "a name in code",
	"Column.IsPrimaryKey":     "repeats the primary key",
	"Column.IsForeignKey":     "repeats a relationship",
	"Column.References":       "repeats a relationship",
	"End.Column":              "repeats the first of Columns",
	"Reference.Column":        "a trigger is on a whole table",
}

// notDrift lists the further fields in which two sources may differ in silence. A type's name stands for all its fields.
var notDrift = map[string]string{
	"Object.Database":          "set by the merge",
	"Relationship.Database":    "set by the merge",
	"Object.Description":       "prose; a loser's fills in for the winner's",
	"Column.Description":       "prose; a loser's fills in for the winner's",
	"Relationship.Description": "prose; a loser's fills in for the winner's",
	"Column.Enum":              "a loser's fills in for the winner's",
	"Column.ClientDefault":     "known to the ORM alone; fills in",
	"Column.PortableType":      "follows from the type",
	"Relationship.Type":        "follows from the unique keys, except in a diagram",
	"Relationship.IsLogical":   "a constraint satisfies a logical relationship",
	"Entity.Kind":              "a model may map a view as a table",
	"Entity.IsExtra":           "set by the merge",
	"Entity.Incomplete":        "how much was found",
	"Column.DefaultName":       "names are often generated",
	"PrimaryKey.Name":          "names are often generated",
	"Index.Name":               "names are often generated",
	"Constraint.Name":          "names are often generated",
	"Relationship.Name":        "names are often generated",
	"Identity":                 "few sources state it",
	"Column.IsPersisted":       "storage, which few sources state",
	"Column.Generated":         "storage, which few sources state",
	"Column.Collation":         "depends on the database's default",
	"Column.IsHidden":          "storage, which few sources state",
	"PrimaryKey.IsClustered":   "storage, which few sources state",
	"Index.IsClustered":        "storage, which few sources state",
	"Temporal":                 "storage, which few sources state",
	"Entity.Traits":            "storage, which few sources state",
	"Entity.PartitionBounds":   "storage, which few sources state",
	"Enum.Numbers":             "known to code alone",
	"Script":                   "only tables and enums are compared",
	"Routine":                  "only tables and enums are compared",
	"Parameter":                "only tables and enums are compared",
	"Reference":                "only tables and enums are compared",
	"Sequence":                 "only tables and enums are compared",
	"Synonym":                  "only tables and enums are compared",
	"UserType":                 "only tables and enums are compared",
}

// leaf is one value in a schema, under its field's name, such as "Column.Type".
type leaf struct {
	field string
	value reflect.Value
}

func leavesOf(kb *model.KnowledgeBase) (leaves []leaf) {
	var walk func(field string, value reflect.Value)
	walk = func(field string, value reflect.Value) {
		switch kind := value.Kind(); {
		case notMeaning[field] != "":
		case kind == reflect.Pointer && !value.IsNil():
			walk(field, value.Elem())
		case kind == reflect.Slice:
			for i := range value.Len() {
				walk(field, value.Index(i))
			}
		case kind == reflect.Struct:
			for member, part := range value.Fields() {
				walk(value.Type().Name()+"."+member.Name, part)
			}
		case kind != reflect.Pointer:
			leaves = append(leaves, leaf{field, value})
		}
	}
	walk("", reflect.ValueOf(&kb.Schema))
	return leaves
}

// fieldsOf lists the fields that hold values, by type alone, so that a new field cannot hide from the fixture.
func fieldsOf(field string, t reflect.Type, into map[string]bool) {
	switch kind := t.Kind(); {
	case notMeaning[field] != "":
	case kind == reflect.Pointer || kind == reflect.Slice:
		fieldsOf(field, t.Elem(), into)
	case kind == reflect.Struct:
		for member := range t.Fields() {
			fieldsOf(t.Name()+"."+member.Name, member.Type, into)
		}
	default:
		into[field] = true
	}
}

func (l leaf) change(suffix string) {
	switch l.value.Kind() {
	case reflect.String:
		l.value.SetString(l.value.String() + suffix)
	case reflect.Bool:
		l.value.SetBool(!l.value.Bool())
	default:
		l.value.SetInt(l.value.Int() + int64(len(suffix)))
	}
}

// notices reports, for each field, whether a change to one of its values is noticed.
func notices(isNoticed func(changed *model.KnowledgeBase) bool) map[string]bool {
	noticed := map[string]bool{}
	fieldsOf("", reflect.TypeFor[model.Schema](), noticed)
	for field := range noticed {
		noticed[field] = false
	}
	for i := range leavesOf(fixture()) {
		kb := fixture()
		l := leavesOf(kb)[i]
		l.change("x")
		noticed[l.field] = noticed[l.field] || isNoticed(kb)
	}
	return noticed
}

func encode(t require.TestingT, kb *model.KnowledgeBase) string {
	content, err := snapshot.Of(kb).Encode()
	require.NoError(t, err)
	return string(content)
}

func changes(old, new *model.KnowledgeBase) []diff.Change {
	return diff.Compare(snapshot.Of(old), snapshot.Of(new)).Changes
}

func TestEveryFieldShowsInSnapshotAndDiff(t *testing.T) {
	for field, isNoticed := range notices(func(changed *model.KnowledgeBase) bool {
		return encode(t, changed) != encode(t, fixture()) && len(changes(fixture(), changed)) > 0
	}) {
		assert.True(t, isNoticed, "%s: make snapshot and diff show it, or give a reason in notMeaning", field)
	}
}

func asSource(kb *model.KnowledgeBase, role model.Role) *model.Source {
	return &model.Source{Kind: "sql", Role: role, Name: "Shop", Path: string(role), Dialect: model.SQLServer, Schema: kb.Schema}
}

func TestEveryFieldDriftsOrSaysWhyNot(t *testing.T) {
	for field, isNoticed := range notices(func(changed *model.KnowledgeBase) bool {
		kb, err := merge.Merge([]*model.Source{asSource(fixture(), model.RoleProject), asSource(changed, model.RoleScript)}, merge.Options{})
		require.NoError(t, err)
		return len(kb.Diagnostics) > 0
	}) {
		owner, _, _ := strings.Cut(field, ".")
		assert.True(t, isNoticed || notDrift[field]+notDrift[owner] != "", "%s: make the merge compare it, or give a reason in notDrift", field)
	}
}

// varied is the fixture with some values changed; the same draws give the same model.
func varied(t *rapid.T) func() *model.KnowledgeBase {
	count := len(leavesOf(fixture()))
	places := rapid.SliceOfN(rapid.IntRange(0, count-1), 0, 12).Draw(t, "places")
	suffix := rapid.SampledFrom([]string{"x", " 2", "É", `"`, "\n]"}).Draw(t, "suffix")
	return func() *model.KnowledgeBase {
		kb := fixture()
		for leaves, i := leavesOf(kb), 0; i < len(places); i++ {
			leaves[places[i]].change(suffix)
		}
		return kb
	}
}

func TestAModelHasNoDiffWithItself(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		build := varied(t)
		stored, err := snapshot.Parse(encode(t, build()))
		require.NoError(t, err)
		assert.Empty(t, diff.Compare(stored, snapshot.Of(build())).Changes)

		shuffled := build()
		slices.Reverse(shuffled.Entities[0].Constraints)
		slices.Reverse(shuffled.Entities)
		assert.Equal(t, encode(t, build()), encode(t, shuffled))
	})
}

func TestSharingUnchangedEntitiesChangesNoDiff(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		build := varied(t)
		current := snapshot.Of(build())
		stored, err := current.ParseBeside(encode(t, fixture()), encode(t, build()))
		require.NoError(t, err)
		assert.Equal(t, messages(changes(fixture(), build())), messages(diff.Compare(stored, current).Changes))
	})
}

func TestAnyOneChangeShowsInBothOrNeither(t *testing.T) {
	for i := range leavesOf(fixture()) {
		changed := fixture()
		l := leavesOf(changed)[i]
		l.change("x")
		assert.Equal(t, encode(t, fixture()) != encode(t, changed), len(changes(fixture(), changed)) > 0, "%s = %v", l.field, l.value)
	}
}

func TestTheMergeKeepsAllThatTheWinnerSays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		build := varied(t)
		alone, err := merge.Merge([]*model.Source{asSource(build(), model.RoleProject)}, merge.Options{})
		require.NoError(t, err)
		want := build()
		want.Metadata = alone.Metadata
		for _, l := range leavesOf(want) {
			if strings.HasSuffix(l.field, ".Database") {
				l.value.SetString("Shop")
			}
		}
		assert.Empty(t, changes(want, alone))
	})
}
