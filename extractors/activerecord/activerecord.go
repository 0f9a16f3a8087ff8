// Package activerecord reads Rails's schema.rb and migrations, and the associations and enums of its models.
package activerecord

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/extractors/source"
	"erkb/model"
)

// Kind is the kind of source that this package yields.
const Kind model.SourceKind = "activerecord"

// Reader finds and reads Rails projects.
var Reader = &orm.Reader{
	Kind: Kind, LooksFor: "Rails's schema.rb, migrations and models", Language: orm.Ruby,
	Evidence: []string{"ActiveRecord", "ApplicationRecord"}, Classify: classify, Read: read,
}

func classify(file, content string) orm.Use {
	name := path.Base(file)
	switch {
	case strings.Contains(content, "ActiveRecord::Schema") && strings.Contains(content, ".define") && !strings.Contains(content, "def change"),
		strings.Contains(content, "Migration") && '0' <= name[0] && name[0] <= '9' && !strings.Contains(content, "Sequel.migration"):
		return orm.Migrations
	case strings.Contains("/"+file, "/models/"):
		return orm.Models
	}
	return orm.Settings.If(orm.Mentions(content, "Inflector.inflections", "isolate_namespace", "primary_key_type:"))
}

type project struct {
	job         *source.Job
	root        string
	dialect     model.Dialect
	inflections orm.Inflections
	// isolated holds the modules whose engines put their name before those of their tables.
	isolated []string
	// keyType is the generators' primary_key_type, or "".
	keyType string
}

// database is a schema.rb with its migrations. Either may be missing.
type database struct {
	record     string
	migrations []string
}

func read(job *source.Job, files orm.Project) []*model.Source {
	orm.Ruby.Parse(job, files.Settings, files.Migrations, files.Models)
	p := &project{job: job, root: files.Root, inflections: orm.RailsInflections}
	p.dialect = cmp.Or(p.adapter(), orm.Ruby.Driver(job, files.Root))
	p.readSettings(files.Settings)
	databases := group(files.Migrations)
	var sources []*model.Source
	for _, key := range slices.Sorted(maps.Keys(databases)) {
		for _, read := range p.readDatabase(databases[key]) {
			if !strings.HasSuffix(key, ".rb") {
				read.Name = key
			}
			sources = append(sources, read)
		}
	}
	return append(sources, p.readModels(files.Models, sources))
}

// adapter is the engine on which database.yml's environments agree, or "".
func (p *project) adapter() model.Dialect {
	var adapters []string
	for _, file := range orm.Nearest(p.job, p.root, "config/database.yml", "config/database.yml.example", "config/database.yml.sample") {
		for line := range strings.Lines(orm.Content(p.job, file)) {
			if name, found := strings.CutPrefix(strings.TrimSpace(line), "adapter:"); found {
				adapters = append(adapters, name)
			}
		}
	}
	return orm.OneEngine(adapters...)
}

func (p *project) readSettings(files []string) {
	m := orm.Ruby.Machine(p.job)
	m.RunsCallbacks = true
	m.OnCall = func(call *eval.Value) *eval.Value {
		one, many := strings.ToLower(call.Arg(0).Str()), strings.ToLower(call.Arg(1).Str())
		switch call.Text {
		case "irregular":
			if one != "" && many != "" {
				p.inflections.Plurals = many + " " + one + ":" + many + " " + p.inflections.Plurals
				p.inflections.Singulars = many + ":" + one + " " + one + " " + p.inflections.Singulars
			}
		case "uncountable":
			for _, item := range call.Items {
				words, _ := item.Strings()
				p.inflections.Uncountable += " " + strings.Join(words, " ")
			}
		case "orm":
			p.keyType = cmp.Or(call.Get("primary_key_type").Str(), p.keyType)
		case "isolate_namespace":
			p.isolated = append(p.isolated, call.Arg(0).Name())
		}
		return nil
	}
	for _, file := range files {
		m.Run(file)
	}
}

// group pairs db/schema.rb with db/migrate, and db/NAME_schema.rb with db/NAME_migrate.
func group(files []string) map[string]*database {
	databases := map[string]*database{}
	named := func(name string) *database {
		databases[name] = cmp.Or(databases[name], &database{})
		return databases[name]
	}
	for _, file := range files {
		if version(file) == "" {
			name := strings.TrimSuffix(strings.TrimSuffix(path.Base(file), "schema.rb"), "_")
			if named(name).record != "" {
				name = file
			}
			named(name).record = file
			continue
		}
		name := ""
		for folder := range strings.SplitSeq(path.Dir(file), "/") {
			if prefix, isNamed := strings.CutSuffix(folder, "_migrate"); isNamed && prefix != "post" && prefix != "old" {
				name = prefix
			}
		}
		named(name).migrations = append(named(name).migrations, file)
	}
	return databases
}

// version is the number with which a migration's name starts, or "".
func version(file string) string {
	name := path.Base(file)
	return name[:len(name)-len(strings.TrimLeft(name, "0123456789"))]
}

func compareVersions(a, b string) int {
	a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
	return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
}

func (p *project) readDatabase(db *database) []*model.Source {
	slices.SortStableFunc(db.migrations, func(a, b string) int { return compareVersions(version(a), version(b)) })
	var sources []*model.Source
	recorded := ""
	if db.record != "" {
		c := p.connect()
		recorded = c.load(db.record)
		sources = append(sources, c.Finish(model.RoleRecord))
	}
	if len(db.migrations) == 0 {
		return sources
	}
	c := p.connect()
	c.migrate(db.migrations)
	history := c.Finish(model.RoleMigrations)
	isWhole := len(history.Diagnostics) == 0
	switch {
	case db.record == "" && !isWhole && len(orm.Nearest(p.job, p.root, "db/structure.sql")) > 0:
		return []*model.Source{passOver(history, "structure.sql")} // which is read as SQL
	case db.record == "" || isWhole && hasMostTables(history, sources[0]):
		return append(sources, history)
	}
	// Old migrations are often deleted or no longer run. Those that schema.rb has not seen still count.
	pending := slices.DeleteFunc(db.migrations, func(file string) bool { return compareVersions(version(file), recorded) <= 0 })
	if len(pending) == 0 {
		return append(sources, passOver(history, path.Base(db.record)))
	}
	c = p.connect()
	c.load(db.record)
	c.migrate(pending)
	history = c.Finish(model.RoleMigrations)
	history.Path = orm.CommonFolder(pending)
	return append(sources, history)
}

// hasMostTables is false where the migrations that made the first tables are gone.
func hasMostTables(history, record *model.Source) bool {
	return 2*len(history.Entities) > len(record.Entities)
}

// passOver reports migrations that a record of the schema stands in for.
func passOver(history *model.Source, record string) *model.Source {
	cause := "they do not start from an empty database"
	if len(history.Diagnostics) > 0 {
		first := history.Diagnostics[0]
		cause = fmt.Sprintf("they cannot all be replayed (%s:%d: %s)", path.Base(first.File), first.Line, first.Message)
	}
	return &model.Source{Path: history.Path, Unused: record + " holds what these migrations made, and " + cause}
}
