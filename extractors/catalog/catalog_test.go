package catalog

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"erkb/extractors/sqlddl/ddltest"
	"erkb/model"
)

var parent, child = Name{Name: "parent"}, Name{Name: "child"}

func family(dialect model.Dialect, then ...Operation) []string {
	c := New("test", dialect)
	for line, operation := range append([]Operation{
		CreateTable{Table: child, Columns: []*model.Column{{Name: "parent_id", Type: "int"}}},
		AddForeignKey{child, ForeignKey{Columns: []string{"parent_id"}, References: parent}},
		CreateIndex{Table: child, Index: model.Index{Columns: []string{"parent_id"}}},
		CreateTable{Table: parent, Columns: []*model.Column{{Name: "id", Type: "int", IsPrimaryKey: true}}},
	}, then...) {
		c.Apply(model.Location{File: "m", Line: line + 1}, operation)
	}
	return ddltest.Print(c.Schema(), c.Diagnostics)
}

func TestKeysFollowRenames(t *testing.T) {
	assert.Equal(t, []string{"child(owner int, index [owner])", "person(key int*)", "child[owner] -> person[key]"},
		family("", RenameColumn{parent, "ID", "key"}, RenameTable{parent, Name{Name: "person"}}, RenameColumn{child, "parent_id", "owner"}))
}

func TestUnnamedMembersAreDroppedByTheirColumns(t *testing.T) {
	columns := []string{"parent_id"}
	assert.Equal(t, []string{"child(parent_id int)", "parent(id int*)"},
		family("", DropForeignKey{Table: child, Columns: columns}, DropIndex{Table: child, Columns: columns}))
}

func TestADroppedTableTakesIncomingKeysOnlyWhereTheEngineDoes(t *testing.T) {
	assert.Len(t, family(model.Postgres, DropTable{Table: parent}), 1)
	assert.Contains(t, family(model.SQLite, DropTable{Table: parent}), "child[parent_id] -> parent[]")
}

func TestFailuresAreReportedAndChangeNothing(t *testing.T) {
	assert.Equal(t, append(family(""), "model/duplicate-definition m:5", "model/dangling-reference m:6"),
		family("", CreateTable{Table: Name{Name: "PARENT"}}, RenameColumn{parent, "none", "x"}, DropColumn{parent, "none"}))
}

func TestPostgresShortensItsNames(t *testing.T) {
	const long = "abcdefghijabcdefghijabcdefghijabcdefghij"
	assert.Equal(t, long[:29]+"_"+long[:28]+"_fkey", postgresName(long, long, "fkey"))
}
