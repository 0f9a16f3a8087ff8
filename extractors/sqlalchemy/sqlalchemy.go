// Package sqlalchemy reads SQLAlchemy's Core tables and declarative classes, those of Flask-SQLAlchemy and
// SQLModel, and Alembic's revisions.
package sqlalchemy

import (
	"cmp"
	"strings"

	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/extractors/source"
	"erkb/model"
)

// Kind is the kind of source that this package yields.
const Kind model.SourceKind = "sqlalchemy"

// Reader finds and reads SQLAlchemy projects.
var Reader = &orm.Reader{
	Kind: Kind, LooksFor: "SQLAlchemy models and Alembic revisions", Language: orm.Python,
	Evidence: []string{"alchemy", "sqlmodel", "alembic", "db.Model"}, Classify: classify, Read: read,
}

func classify(_, content string) orm.Use {
	if strings.Contains(content, "down_revision") && strings.Contains(content, "def upgrade") {
		return orm.Migrations
	}
	return orm.Models.If(orm.Mentions(content, "Column(", "Mapped[", "mapped_column", "__table", "table=True", "table = True", "__mapper_args__", "db.Model")) |
		orm.Settings.If(orm.Mentions(content, "create_engine(", "create_async_engine(", "DATABASE_UR"))
}

// isSQLAlchemy also holds for an attribute of a db that is not in the repository, as in db.Column.
func isSQLAlchemy(v *eval.Value) bool {
	return v != nil && (strings.Contains(v.Package, "alchemy") || v.From("sqlmodel", "alembic", "flask_appbuilder") || v.Of.Named("db"))
}

func read(job *source.Job, project orm.Project) []*model.Source {
	dialect := cmp.Or(orm.Python.Driver(job, project.Root), urlDialect(job, project), importedDialect(job, project))
	return append(readRevisions(job, project, dialect), project.OwnPart(readModels(job, project.Models, dialect)))
}

// urlDialect is the engine that all the connection URLs in a project's settings name, or "".
func urlDialect(job *source.Job, project orm.Project) model.Dialect {
	var schemes []string
	for _, file := range append(orm.Nearest(job, project.Root, "alembic.ini"), project.Settings...) {
		for line := range strings.Lines(orm.Content(job, file)) {
			if before, _, isURL := strings.Cut(line, "://"); isURL && !strings.Contains(before, "#") {
				schemes = append(schemes, before[strings.LastIndexAny(before, `"' =`)+1:])
			}
		}
	}
	// SQLite is most often the fallback for a URL that the environment gives.
	if dialect := orm.OneEngine(schemes...); dialect != model.SQLite || !mentionsEnvironment(job, project.Settings) {
		return dialect
	}
	return ""
}

func mentionsEnvironment(job *source.Job, files []string) bool {
	for _, file := range files {
		if orm.Mentions(orm.Content(job, file), "environ", "getenv", "BaseSettings") {
			return true
		}
	}
	return false
}

// importedDialect is the one engine whose own types the models import, or "".
func importedDialect(job *source.Job, project orm.Project) model.Dialect {
	var engines []string
	for _, file := range orm.Python.Parse(job, project.Models, project.Migrations) {
		for _, imported := range file.Imports {
			if engine, found := strings.CutPrefix(imported.Module+"."+imported.Name, "sqlalchemy.dialects."); found {
				engines = append(engines, engine)
			}
		}
	}
	return orm.OneEngine(engines...)
}
