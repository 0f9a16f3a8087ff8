// Package sequelize reads Sequelize's models (define, init and decorators) and its migrations.
package sequelize

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/extractors/source"
	"erkb/model"
)

// Kind is the kind of source that this package yields.
const Kind model.SourceKind = "sequelize"

// Reader finds and reads Sequelize projects.
var Reader = &orm.Reader{
	Kind: Kind, LooksFor: "Sequelize models and migrations", Language: orm.TypeScript, Package: "sequelize",
	Evidence: []string{"equelize", "DataTypes", "ueryInterface"}, Classify: classify, Read: read,
}

func defines(text string) bool { return orm.Mentions(text, ".define(", ".define<", ".init(", ".init<") }

func associates(text string) bool {
	return orm.Mentions(text, ".belongsTo", ".hasMany(", ".hasOne(", ".removeAttribute(")
}

func classify(file, content string) orm.Use {
	namesIt := orm.Mentions(content, "equelize", "DataTypes")
	switch {
	case inFolder(file, "seeds", "seeders"):
		return 0
	case strings.Contains(content, "ueryInterface") && orm.Mentions(content, " up(", "\tup(", " up (", " up:", "\tup:", " up =", ".up =") &&
		!defines(content) && !strings.Contains(content, "@Table"),
		inFolder(file, "migrations", "migration", "migrate") && (namesIt || strings.Contains(content, "ueryInterface")):
		return orm.Migrations
	}
	isModel := namesIt && (defines(content) || orm.Mentions(content, "@Table", "@Attribute(")) || associates(content) ||
		strings.Contains(content, "@Table") && strings.Contains(content, "@Column") ||
		defines(content) && orm.Mentions(content, "allowNull", "primaryKey", ".STRING", ".INTEGER")
	connects := namesIt && orm.Mentions(content, "new Sequelize", "SequelizeModule.forRoot", syncCall)
	return orm.Models.If(isModel) | orm.Settings.If(connects || strings.Contains(content, "dialect") && orm.Mentions(file, "config", "database"))
}

// inFolder reports whether a word in the name of a file's own folder, or of the one above, is one of the words.
func inFolder(file string, words ...string) bool {
	folder := path.Dir(file)
	names := strings.FieldsFunc(path.Base(folder)+"/"+path.Base(path.Dir(folder)), func(r rune) bool { return !unicode.IsLetter(r) })
	return !slices.Contains(names, "models") && slices.ContainsFunc(names, func(name string) bool { return model.ContainsName(words, name) })
}

func isSequelize(v *eval.Value) bool { return v != nil && strings.Contains(v.Package, "sequelize") }

func read(job *source.Job, project orm.Project) []*model.Source {
	m := orm.TypeScript.Machine(job, project.Models, project.Migrations)
	found := discover(m, project)
	settings := append(found.connections, orm.Options(m, project.Settings, "dialect", "define")...)
	for _, file := range orm.Nearest(job, project.Root, "config/config.json", "config/database.json", "src/config/config.json") {
		for _, environment := range m.JSON(file).All() {
			settings = append(settings, environment.Value)
		}
	}
	dialect := cmp.Or(orm.Stated(found.connections, "dialect"), orm.Stated(settings, "dialect"), orm.TypeScript.Driver(job, project.Root))
	var histories []*model.Source
	for _, history := range orm.Histories(project, dialect) {
		histories = append(histories, readMigrations(job, history))
	}
	var made *migrated
	if len(histories) == 1 && onlyMigrates(job, project) {
		made = newMigrated(histories[0])
	}
	return append([]*model.Source{project.OwnPart(resolve(m, found, settings, dialect, made))}, histories...)
}
