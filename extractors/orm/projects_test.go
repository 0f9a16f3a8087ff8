package orm_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/model"
)

const typeORMImport = "import { Entity, Column, PrimaryColumn, ManyToOne } from 'typeorm';\n"

func TestAnImportedEntityStaysInItsOwnProject(t *testing.T) {
	result := extract(t, files{
		"core/package.json":   `{"dependencies": {"typeorm": "0.3"}}`,
		"core/user.ts":        typeORMImport + "@Entity() export class User { @PrimaryColumn() id: number }",
		"plugin/package.json": "{}",
		"plugin/review.ts":    typeORMImport + "import { User } from '../core/user';\n@Entity() class Review { @PrimaryColumn() id: number; @ManyToOne(() => User) by }",
	})
	assert.Equal(t, "user(id), review(id byId), review.byId -> user", outline(result))
	assert.Empty(t, faults(result))
	for _, table := range result.Entities {
		assert.Len(t, table.Sources, 1, table.Name)
	}
}

func TestOneModelMakesTheOtherFilesCount(t *testing.T) {
	result := extract(t, files{
		"package.json":   `{"dependencies": {"some-framework": "1"}}`,
		"a.entity.ts":    typeORMImport + "@Entity() class A { @PrimaryColumn() id: number }",
		"billing/due.ts": typeORMImport + "@Entity() class Due { @PrimaryColumn() id: number }",
	})
	assert.ElementsMatch(t, []string{"a", "due"}, tableNames(result))
}

func TestEachEngineFolderIsAHistory(t *testing.T) {
	const migration = "import { MigrationInterface } from 'typeorm';\n" +
		"export class A1700000000000 implements MigrationInterface { async up(queryRunner) { await queryRunner.query('CREATE TABLE a (id int)') } }"
	result := extract(t, files{"migrations/mysql/a.ts": migration, "migrations/mariadb/a.ts": migration})
	assert.Len(t, result.Sources, 2)
	assert.Empty(t, faults(result))
}

func TestWhatIsPassedOverIsReported(t *testing.T) {
	const oneModel = "from django.db import models\nclass A(models.Model): pass\n"
	for unused, content := range map[string]files{
		"old": {"settings.py": "INSTALLED_APPS = ['shop']", "shop/models.py": oneModel, "old/models.py": oneModel},
		"db/migrate/1_late.rb": {
			"db/schema.rb":         "ActiveRecord::Schema[7.1].define(version: 1) do\n create_table :a\nend\n",
			"db/migrate/1_late.rb": "class Late < ActiveRecord::Migration[7.1]\n def change\n  add_index :a, :id\n end\nend\n",
		},
	} {
		result := extract(t, content)
		assert.Len(t, result.Entities, 1, unused)
		var passedOver []string
		for _, found := range result.Metadata.Discovered {
			if !found.Used {
				passedOver = append(passedOver, found.Path)
			}
		}
		assert.Equal(t, []string{unused}, passedOver)
	}
}

func TestARunTimeValueDoubtsItsOwnTableOnly(t *testing.T) {
	result := extract(t, files{
		"shop/models.py": `from django.db import models
class A(models.Model):
    code = models.CharField(max_length=size())
class B(models.Model):
    note = models.TextField(null=True)`,
		"shop/migrations/0001_initial.py": `from django.db import migrations, models
class Migration(migrations.Migration):
    operations = [
        migrations.CreateModel("A", [("id", models.AutoField(primary_key=True)), ("code", models.CharField(max_length=9))]),
        migrations.CreateModel("B", [("id", models.AutoField(primary_key=True)), ("note", models.TextField())])]`,
	})
	severities := map[string]model.Severity{}
	for _, fault := range result.Diagnostics {
		severities[fault.Rule] = fault.Severity
	}
	require.Contains(t, severities, model.ReadUnresolved)
	assert.Equal(t, model.Warning, severities["drift/nullability"])
}

func TestAKeyThatAHouseDecoratorAddsIsAssumed(t *testing.T) {
	result := extract(t, files{"a.ts": typeORMImport + "class Row { @Key() id: string }\n@Entity() class A extends Row { @ManyToOne(() => A) up }"})
	assert.Equal(t, "a(id upId), a.upId -> a", outline(result))
	assert.Len(t, faults(result), 1)
}

func TestAMigrationWithLongLinesIsNotTakenForMinified(t *testing.T) {
	sql := "CREATE TABLE a (id int)" + strings.Repeat(" ", 20_000)
	result := extract(t, files{"migrations/1-a.js": "// typeorm\nmodule.exports = class A1 { async up(queryRunner) { await queryRunner.query('" + sql + "') } }"})
	assert.Equal(t, []string{"a"}, tableNames(result))
}

func TestRecursionThroughABlockSparesLaterMigrations(t *testing.T) {
	migration := func(name, body string) string {
		return "class " + name + " < ActiveRecord::Migration[7.1]\n def change\n" + body + "\n end\nend\n"
	}
	result := extract(t, files{
		"db/migrate/1_a.rb": migration("A", "with_options(null: false) { change; change }"),
		"db/migrate/2_b.rb": migration("B", "create_table :b"),
	})
	assert.Equal(t, []string{"b"}, tableNames(result))
	if found := faults(result); assert.Len(t, found, 1) {
		assert.Contains(t, found[0], model.ReadLimit)
	}
}

func TestMigrationsThatStartFromExistingTablesAreReportedOnce(t *testing.T) {
	found := faults(extract(t, files{"versions/1.py": `import sqlalchemy as sa
from alembic import op
down_revision = None
def upgrade():
    op.create_table("new", sa.Column("id", sa.Integer))
    for table in ["a", "b", "c"]:
        op.add_column(table, sa.Column("note", sa.Text))`}))
	if assert.Len(t, found, 1) {
		assert.Contains(t, found[0], "change a and 2 more tables")
	}
}

func TestAMigrationThatAPackageWrapsIsReported(t *testing.T) {
	found := faults(extract(t, files{"migrations/1.js": "module.exports = require('wrap')({ queryInterface: 'steps.json' });"}))
	if assert.Len(t, found, 1) {
		assert.Contains(t, found[0], model.ReadUnresolved)
	}
}
