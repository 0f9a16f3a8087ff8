// Package typeorm reads TypeORM's entities, as decorators or EntitySchema objects, and its migrations.
package typeorm

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/extractors/source"
	"erkb/model"
)

// Kind is the kind of source that this package yields.
const Kind model.SourceKind = "typeorm"

// Reader finds and reads TypeORM projects.
var Reader = &orm.Reader{
	Kind: Kind, LooksFor: "TypeORM entities and migrations", Language: orm.TypeScript, Package: "typeorm",
	Evidence: []string{"typeorm"}, Classify: classify, Read: read,
}

func classify(file, content string) orm.Use {
	importsIt := strings.Contains(content, "typeorm")
	if strings.Contains(content, "ueryRunner") && orm.Mentions(content, "MigrationInterface", " up(") {
		return orm.Migrations
	}
	isDecorated := orm.Mentions(content, "Entity(", "Column(") && strings.Contains(content, "@") && strings.Contains(content, "class ")
	return orm.Models.If(isDecorated || importsIt && strings.Contains(content, "EntitySchema")) |
		orm.Settings.If(strings.HasPrefix(path.Base(file), "ormconfig") || importsIt && orm.Mentions(content,
			"new DataSource(", "DataSourceOptions", "ConnectionOptions", "Module.forRoot", "ModuleOptions", "createConnection(", "namingStrategy"))
}

func isTypeORM(v *eval.Value) bool { return v != nil && strings.Contains(v.Package, "typeorm") }

func read(job *source.Job, project orm.Project) []*model.Source {
	m := orm.TypeScript.Machine(job, project.Settings, project.Models, project.Migrations)
	targets := run(m, project.Models)
	settings := slices.DeleteFunc(orm.Options(m, project.Settings, "type", "namingStrategy", "entityPrefix"), func(options *eval.Value) bool {
		return options.Get("namingStrategy", "entityPrefix", "entities", "database", "url", "host", "migrations") == nil
	})
	for _, file := range orm.Nearest(job, project.Root, "ormconfig.json") {
		settings = append(settings, m.JSON(file).List()...)
	}
	dialect := cmp.Or(orm.Stated(settings, "type"), orm.TypeScript.Driver(job, project.Root))
	sources := []*model.Source{project.OwnPart(readEntities(m, targets, settings, dialect))}
	for _, history := range orm.Histories(project, dialect) {
		sources = append(sources, readMigrations(job, history, settings))
	}
	return sources
}
