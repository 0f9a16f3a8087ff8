package orm_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors"
	"erkb/extractors/orm"
)

// outline lists each table with its columns, and then each relationship; a logical one is drawn with "~>".
func outline(result *extractors.Result) string {
	var parts []string
	for _, table := range result.Entities {
		parts = append(parts, table.Name+"("+strings.Join(orm.ColumnNames(table.Columns), " ")+")")
	}
	for _, key := range result.Relationships {
		arrow := " -> "
		if key.IsLogical {
			arrow = " ~> "
		}
		parts = append(parts, key.From.Entity+"."+key.From.Column+arrow+key.To.Entity)
	}
	return strings.Join(parts, ", ")
}

const djangoUsers = "auth_user(id password last_login is_superuser username first_name last_name email is_staff is_active date_joined), " +
	"auth_group(id name), auth_permission(id name content_type_id codename), django_content_type(id app_label model), " +
	"auth_user_groups(id user_id group_id), auth_user_user_permissions(id user_id permission_id), auth_group_permissions(id group_id permission_id), " +
	"auth_user_groups.user_id -> auth_user, auth_user_groups.group_id -> auth_group, auth_user_user_permissions.user_id -> auth_user, " +
	"auth_user_user_permissions.permission_id -> auth_permission, auth_group_permissions.group_id -> auth_group, " +
	"auth_group_permissions.permission_id -> auth_permission, auth_permission.content_type_id -> django_content_type"

func TestHabitsOfRealProjects(t *testing.T) {
	for _, c := range []struct{ about, file, text, want string }{
		{"Prisma without foreign keys", "s.prisma", `datasource db {
  provider = "mysql"
  relationMode = "prisma"
}
model A {
  id Int @id
  up Int?
  a  A?  @relation("t", fields: [up], references: [id])
  as A[] @relation("t")
}`, "A(id up), A.up ~> A"},
		{"two Sequelize models on one table", "models.js", `const S = require('sequelize'), db = new S();
const options = { tableName: 'docs', timestamps: false };
db.define('page', { title: S.TEXT }, options);
db.define('template', { slots: S.JSON }, options);`, "docs(id title slots)"},
		{"Sequelize associations in a method that only the application calls", "db.js", `const { DataTypes } = require('sequelize');
module.exports = class Database {
  build() { this.sequelize.define('a', {}, { timestamps: false }); }
  link() { const { a } = this.sequelize.models; a.belongsTo(a, { as: 'up' }); }
};`, "as(id upId), as.upId -> as"},
		{"a Sequelize model in a folder that only sounds like one of migrations", "immigration/seedling.js",
			`new (require('sequelize'))().define('visa', {}, { timestamps: false });`, "visas(id)"},
		{"Sequelize 5's import", "index.js", `const S = require('sequelize'), sequelize = new S();
function load() { sequelize.define('tag', {}, { timestamps: false }); }
const Tag = sequelize.import('./models/tag.model.js');
Tag.belongsTo(Tag);`, "tags(id tagId), tags.tagId -> tags"},
		{"raw SQL on a connection that a house runner passes", "migrations/1.js",
			`exports.up = (queryInterface, config, db) => db.query('CREATE TABLE a (id int)');`, "a(id)"},
		{"a Django model outside models.py", "shop/orders.py", `from django.db.models import Model, TextField
class Order(Model):
    note = TextField()`, "shop_order(id note)"},
		{"a Django field that adds another", "shop/models.py", `from django.db import models
class Price(models.IntegerField):
    def contribute_to_class(self, cls, name):
        cls.add_to_class(name + "_unit", models.TextField())
        super().contribute_to_class(cls, name)
class A(models.Model):
    cost = Price()
A.add_to_class("late", models.BooleanField())`, "shop_a(id cost cost_unit late)"},
		{"Django's history and money packages", "shop/models.py", `from django.db import models
from djmoney.models.fields import MoneyField
from simple_history.models import HistoricalRecords
class A(models.Model):
    fee = MoneyField(max_digits=9, decimal_places=2)
    up = models.ForeignKey("self", models.CASCADE)
    history = HistoricalRecords(excluded_fields=["fee_currency"], table_name="log")`,
			"shop_a(id fee fee_currency up_id), shop_a.up_id -> shop_a, " +
				"log(id fee up_id history_id history_date history_change_reason history_type history_user_id), log.history_user_id -> auth_user, " + djangoUsers},
		{"columns made from a Python enum", "tables.py", `import enum, sqlalchemy as sa
class Day(enum.StrEnum):
    MON = enum.auto()
    TUE = "tues"
sa.Table("a", sa.MetaData(), *[sa.Column(day.name + "_" + day.value, sa.Integer) for day in Day])`, "a(MON_mon TUE_tues)"},
		{"a table's name split by a pattern", "tables.py", `import re, sqlalchemy as sa
words = [word.lower() for word in re.split("(?=[A-Z])", "OrderLine") if word]
sa.Table("_".join(words), sa.MetaData(), sa.Column("".join(re.findall("[a-z]+", "i-d")), sa.Integer))`, "order_line(id)"},
		{"a SQLAlchemy class made by type()", "tables.py", `import typing, sqlalchemy as sa
from sqlalchemy.orm import Mapped, declarative_base, declared_attr
Base = declarative_base()
class Logged:
    if typing.TYPE_CHECKING:
        hint: Mapped[int]
    @declared_attr
    def log(cls):
        type("Log", (Base,), {"__tablename__": cls.__name__.lower() + "_log", "of": sa.Column(sa.ForeignKey("a.id"))})
class A(Logged, Base):
    __tablename__ = "a"
    id = sa.Column(sa.Integer, primary_key=True)`, "a_log(of), a(id), a_log.of -> a"},
		{"a key that MySQL named, with no engine stated", "versions/1.py", `import sqlalchemy as sa
from alembic import op
down_revision = None
def upgrade():
    op.create_table("a", sa.Column("id", sa.Integer), *[sa.Column(n, sa.ForeignKey("a.id")) for n in "xyz"])
    op.drop_constraint("a_ibfk_1", "a")
    op.drop_constraint("a_ibfk_3", "a")`, "a(id x y z), a.y -> a"},
		{"GORM structs that nothing migrates", "m.go", `package m
import "gorm.io/gorm"
type Base struct{ gorm.Model }
type Pet struct {
	Base
	Name string
}
type Reply struct{ ID int }
type Visit struct{ ID, CreatedAt int }
`, "pets(id created_at updated_at deleted_at name), visits(id created_at)"},
	} {
		result := extract(t, files{c.file: c.text})
		assert.ElementsMatch(t, strings.Split(c.want, ", "), strings.Split(outline(result), ", "), c.about)
		assert.Empty(t, faults(result), c.about)
	}
}

func TestSpellingsOfAColumn(t *testing.T) {
	migration := func(body string) string {
		return "class A < ActiveRecord::Migration[8.0]\n def change\n" + body + "\n end\nend\n"
	}
	const djangoModel = "from django.db import models\nfrom phonenumber_field.modelfields import PhoneNumberField\nclass A(models.Model):\n"
	for _, c := range []struct{ file, text, want string }{
		{"db/migrate/1_a.rb", migration("create_table(:a) { |t| t.with_options(null: false) { |o| o.text :c } }"), "text NOT NULL"},
		{"db/migrate/1_a.rb", migration("%i[a].each { create_table _1 }\nwith_options(null: false) { add_column :a, :c, :date }"), "date NOT NULL"},
		{"db/migrate/1_a.rb", migration("_, key = primary_and_foreign_key_types\ncreate_table(:a) { it.column :c, key }"), "bigint"},
		{"shop/models.py", djangoModel + "    c = PhoneNumberField()", "varchar(128) NOT NULL"},
		{"shop/models.py", djangoModel + "    c = models.CharField(max_length=2**10 // 4, null=True)", "varchar(256)"},
		{"shop/models.py", djangoModel + `    class Size(models.TextChoices):
        SMALL = "small", "S"
    c = models.CharField(max_length=max(len(v) for v in Size.values), null=True)`, "varchar(5)"},
		{"tables.py", `from typing import Annotated
from sqlalchemy import String
from sqlalchemy.orm import DeclarativeBase, Mapped
short, long = Annotated[str, 8], Annotated[str, 80]
class Base(DeclarativeBase):
    type_annotation_map = {short: String(8), long: String(80)}
class A(Base):
    __tablename__ = "a"
    c: Mapped[short | None]`, "varchar(8)"},
		{"a.ts", typeORMImport + "const SIZES = ['s'] as const;\n@Entity() class A { @Column() c: (typeof SIZES)[number] }", "varchar NOT NULL"},
		{"m.go", "package m\nimport \"gorm.io/gorm\"\ntype Has[T any] struct{ C T }\ntype A struct{ Has[bool] }\nfunc m(db *gorm.DB) { db.AutoMigrate(A{}) }\n", "boolean"},
	} {
		result := extract(t, files{c.file: c.text})
		require.Len(t, result.Entities, 1, c.text)
		column := result.Entities[0].Column("c")
		require.NotNil(t, column, c.text)
		got := column.Type
		if column.IsRequired() {
			got += " NOT NULL"
		}
		assert.Equal(t, c.want, got, c.text)
		assert.Empty(t, faults(result), c.text)
	}
}
