package merge

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/model"
)

// source has one table for each name, with a key and a column that is its own.
func source(role model.Role, path string, names ...string) *model.Source {
	s := &model.Source{Kind: model.SourceKind(role), Role: role, Path: path, Files: []string{path}}
	for i, name := range names {
		origin := model.Origin{Kind: s.Kind, Location: model.Location{File: path, Line: i + 1}}
		s.Entities = append(s.Entities, &model.Entity{
			Object:  model.Object{Name: name, Sources: []model.Origin{origin}},
			Columns: []*model.Column{{Name: "Id", Type: "int", IsPrimaryKey: true}, {Name: stem(name) + "Label", Type: "text"}},
		})
	}
	s.Complete()
	return s
}

func numbered(count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprint("T", i))
	}
	return names
}

func merged(t *testing.T, sources ...*model.Source) (*model.KnowledgeBase, []string) {
	kb, err := Merge(sources, Options{})
	require.NoError(t, err)
	var messages []string
	for _, d := range kb.Diagnostics {
		messages = append(messages, string(d.Severity)+": "+d.Message)
	}
	return kb, messages
}

func TestStems(t *testing.T) {
	for singular, plural := range map[string]string{
		"ORDER_ITEM": "OrderItems", "Category": "categories", "Status": "statuses", "Person": "people", "movie": "Movies", "Address": "addresses", "Shelf": "Shelves",
	} {
		assert.Equal(t, stem(singular), stem(plural))
	}
	assert.NotEqual(t, stem("Order"), stem("OrderItems"))
}

func TestALooseNameMatchesOnlyWhereOneTableFits(t *testing.T) {
	kb, messages := merged(t, source(model.RoleScript, "a.sql", "Users", "Item", "Items"), source(model.RoleDiagram, "a.mmd", "USER", "ITEMS", "Itemes"))
	assert.Len(t, kb.Entities, 4)
	assert.Contains(t, messages, "warning: table Itemes is in a.mmd:3 but not in a.sql")
}

func TestAFragmentIsNoAuthority(t *testing.T) {
	kb, messages := merged(t, source(model.RoleScript, "patch.sql", "T1", "Scratch"), source(model.RoleRecord, "Snapshot.cs", numbered(30)...),
		source(model.RoleDiagram, "part.mmd", "T1", "T2"))
	assert.Len(t, kb.Metadata.Databases, 1)
	assert.Equal(t, []string{"note: only 2 of the 30 tables in Snapshot.cs are in part.mmd"}, messages)
}

func TestAModelWithoutColumnsNeverWins(t *testing.T) {
	classes := source(model.RoleModel, "app/models", "users", "tableless")
	for _, entity := range classes.Entities {
		entity.Columns, entity.PrimaryKey, entity.Incomplete, entity.Classes = nil, nil, true, []model.Class{{Name: "User"}}
	}
	classes.Relationships = []*model.Relationship{{
		Type: model.ManyToOne, IsLogical: true, From: model.End{Entity: "users", Columns: []string{"id"}}, To: model.End{Entity: "teams", Columns: []string{"id"}},
	}}
	kb, messages := merged(t, classes, source(model.RoleMigrations, "db/migrate", "users", "teams"))
	assert.Empty(t, messages)
	require.Len(t, kb.Entities, 2)
	assert.Equal(t, "db/migrate", kb.Entities[0].Origin().File)
	assert.Equal(t, "User", kb.Entities[0].Classes[0].Name)
	assert.Equal(t, &model.Reference{Entity: "teams", Column: "Id"}, kb.Entities[0].Columns[0].References)
}

func TestAModelIsHeldAgainstItsOwnSnapshot(t *testing.T) {
	named := func(s *model.Source) *model.Source { s.Name = "AppContext"; return s }
	kb, messages := merged(t,
		named(source(model.RoleRecord, "a/Snapshot.cs", "Users")), named(source(model.RoleRecord, "b/Snapshot.cs", "Users")),
		named(source(model.RoleModel, "b/Context.cs", "Users", "Carts", "Coupons")))
	assert.Equal(t, []model.Database{
		{Name: "AppContext-b", IsNameDerived: true, Sources: []string{"b/Snapshot.cs", "b/Context.cs"}},
		{Name: "AppContext-a", IsNameDerived: true, Sources: []string{"a/Snapshot.cs"}},
	}, kb.Metadata.Databases)
	assert.Contains(t, messages, "warning: table Carts is in b/Context.cs:2 but not in b/Snapshot.cs (is a migration missing?)")
}

func TestAForeignKeyJoinsSourcesWithNoTableInCommon(t *testing.T) {
	script := source(model.RoleScript, "extra.sql", "Reports")
	script.Relationships = []*model.Relationship{{Type: model.ManyToOne, From: model.End{Entity: "Reports"}, To: model.End{Entity: "users"}}}
	kb, messages := merged(t, script, source(model.RoleModel, "Context.cs", "Users", "Teams"))
	assert.Empty(t, messages)
	assert.Len(t, kb.Metadata.Databases, 1)
	assert.Equal(t, "Users", kb.Relationships[0].To.Entity)
}

func TestScriptsThatAreStepsOfMigrationsLoseInSilence(t *testing.T) {
	steps := source(model.RoleScript, "Scripts", "Users", "Teams")
	steps.Entities[0].Columns[0].Type = "smallint"
	steps.Diagnostics = []model.Diagnostic{{Rule: model.DanglingReference, Severity: model.Warning, Entity: "Carts", Message: "not defined"}}
	kb, messages := merged(t, steps, source(model.RoleRecord, "Snapshot.cs", "Users", "Teams", "Carts"))
	assert.Equal(t, []string{"note: not defined"}, messages)
	assert.Equal(t, "int", kb.Entities[0].Columns[0].Type)
}

func TestALoneTableIsNoDatabase(t *testing.T) {
	kb, messages := merged(t, source(model.RoleScript, "a/lone.sql", "Scratch"), source(model.RoleScript, "db", "Users", "Teams"),
		source(model.RoleModel, "Context.cs", "Users", "Teams"))
	assert.Empty(t, messages)
	assert.Len(t, kb.Metadata.Databases, 1)
}

func TestAnUnknownDatabaseListsTheNames(t *testing.T) {
	_, err := Merge([]*model.Source{source(model.RoleScript, "billing/db/schema.sql", "A", "B"), source(model.RoleScript, "crm.sql", "C", "D")}, Options{Only: "shop"})
	assert.EqualError(t, err, `unknown database "shop"; the databases are billing, crm`)
}

func TestARecordRepeatsNothingOfItsModel(t *testing.T) {
	changed := func(s *model.Source) *model.Source {
		s.Name, s.Entities[0].Columns[0].Type = "AppContext", "date"
		return s
	}
	_, messages := merged(t, source(model.RoleScript, "a.sql", "Users"),
		changed(source(model.RoleRecord, "Snapshot.cs", "Users")), changed(source(model.RoleModel, "Context.cs", "Users")))
	assert.Equal(t, []string{"warning: Users.Id is date in Context.cs:1 but int in a.sql:1"}, messages)

	current := source(model.RoleModel, "Context.cs", numbered(30)...)
	current.Name = "AppContext"
	_, messages = merged(t, source(model.RoleScript, "a.sql", numbered(30)...), changed(source(model.RoleRecord, "Snapshot.cs", numbered(9)...)), current)
	assert.Equal(t, []string{"warning: only 9 of the 30 tables in a.sql are in Snapshot.cs"}, messages)
}

func TestADesignersModelNeedNotHaveEverything(t *testing.T) {
	script, designed := source(model.RoleScript, "a.sql", "Users", "Teams"), source(model.RoleModel, "a.edmx", "Users")
	designed.Kind = "edmx"
	script.Entities[0].Indexes = []*model.Index{{Columns: []string{"userLabel"}}}
	_, messages := merged(t, script, designed)
	assert.Equal(t, []string{"note: table Teams is in a.sql:2 but not in a.edmx"}, messages)
}

func TestATableThatCouldNotBeReadIsNotMissing(t *testing.T) {
	project := source(model.RoleProject, "db.sqlproj", "Users", "Teams")
	project.Diagnostics = []model.Diagnostic{model.Warn(model.ReadSyntax, model.Location{File: "Tables/dbo.Carts.sql"}, "broken")}
	kb, _ := merged(t, project, source(model.RoleModel, "Context.cs", "Users", "Teams", "Carts"))
	require.Len(t, kb.Diagnostics, 2)
	assert.Equal(t, Unconfirmed, kb.Diagnostics[0].Rule)
	assert.Contains(t, kb.Diagnostics[1].Message, "--rule "+Unconfirmed)
}

func TestNamesOfPaths(t *testing.T) {
	for file, name := range map[string]string{
		"schema/mysql/v8/visibility/versioned": "visibility", "db/queue_schema.rb": "queue", "SQL/mysql.initial.sql": "mysql",
		"src/Storage.Sqlite/Migrations": "Storage.Sqlite", "tables_my_data_mart.sql": "my_data_mart", "db/schema.rb": "",
	} {
		assert.Equal(t, name, nameOfPath(file))
	}
}

// BenchmarkMerge reports the time per table, which must not grow with their number.
func BenchmarkMerge(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				names := numbered(count)
				_, _ = Merge([]*model.Source{source(model.RoleProject, "p", names...), source(model.RoleModel, "m", names...), source(model.RoleDiagram, "d", names...)}, Options{})
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/table")
		})
	}
}
