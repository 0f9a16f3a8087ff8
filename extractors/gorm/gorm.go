// Package gorm reads Go structs into the tables that GORM's AutoMigrate would create, in version 2 or 1.
package gorm

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/orm"
	"erkb/extractors/source"
	"erkb/model"
)

// Kind is the kind of source that this package yields.
const Kind model.SourceKind = "gorm"

// Reader finds and reads GORM projects.
var Reader = &orm.Reader{
	Kind: Kind, LooksFor: "GORM structs", Language: orm.Go, Package: "gorm",
	Evidence: []string{"gorm"}, Classify: classify, Read: read,
}

func classify(_, content string) orm.Use {
	namesIt := strings.Contains(content, "gorm")
	migrates := strings.Contains(content, "AutoMigrate(") || namesIt &&
		orm.Mentions(content, ".CreateTable(", "SetupJoinTable(", ".Migrator()", ".AddForeignKey(", ".AddIndex(", ".AddUniqueIndex(")
	return orm.Models.If(namesIt && orm.Mentions(content, `gorm:"`, "gorm.Model")) | orm.Migrations.If(migrates) |
		orm.Settings.If(namesIt && orm.Mentions(content, "gorm.Open(", "gorm.Config{", "NamingStrategy", "SingularTable("))
}

type resolver struct {
	*orm.Builder
	job     *source.Job
	program *code.Program
	naming  naming
	// isLegacy is set for version 1, github.com/jinzhu/gorm.
	isLegacy       bool
	hasForeignKeys bool
	// methods holds, for each folder, those that GORM looks for, by "Type.Method".
	methods map[string]map[string]*code.Member
	schemas map[*code.Type]*schema
	parsed  []*schema
	// embedded holds the fields of each struct that another embeds.
	embedded map[*code.Type][]*field
}

func read(job *source.Job, project orm.Project) []*model.Source {
	files := orm.Go.Parse(job, project.Settings, project.Migrations, project.Models)
	settings, migrations, models := files[:len(project.Settings)], files[len(project.Settings):][:len(project.Migrations)], files[len(files)-len(project.Models):]
	r := &resolver{
		Builder: orm.NewBuilder(Kind, model.RoleModel, ""), job: job, program: orm.Go.Program(job), hasForeignKeys: true,
		methods: map[string]map[string]*code.Member{}, schemas: map[*code.Type]*schema{}, embedded: map[*code.Type][]*field{},
	}
	var drivers []string
	imports := func(module string) bool {
		return slices.ContainsFunc(files, func(file *code.File) bool {
			return slices.ContainsFunc(file.Imports, func(imported *code.Import) bool { return imported.Module == module })
		})
	}
	for _, file := range settings {
		for _, imported := range file.Imports {
			if orm.Mentions(imported.Module, "/driver/", "/dialects/", "glebarez/") {
				drivers = append(drivers, path.Base(imported.Module))
			}
		}
		r.readSettings(file)
	}
	if r.Dialect = orm.OneEngine(drivers...); drivers == nil {
		r.Dialect = orm.Go.Driver(job, project.Root)
	}
	r.isLegacy = imports("github.com/jinzhu/gorm") && !imports("gorm.io/gorm")
	r.hasForeignKeys = r.hasForeignKeys && !r.isLegacy
	r.addTables(r.roots(migrations, models), r.changes(migrations))
	for _, file := range migrations {
		r.Add(file.Diagnostics...)
	}
	reported := map[*code.File]bool{}
	for _, s := range r.parsed {
		if file := s.declared.File; !reported[file] {
			reported[file] = true
			r.Add(file.Diagnostics...)
		}
	}
	return []*model.Source{r.Finish()}
}

// readSettings looks for gorm.Config and schema.NamingStrategy wherever they are written.
func (r *resolver) readSettings(file *code.File) {
	for _, member := range file.Members {
		for _, tree := range member.Trees() {
			for e := range tree.All() {
				r.readSetting(e)
			}
		}
	}
}

func (r *resolver) readSetting(e *code.Expr) {
	flag := func(key string) bool { return r.program.Eval(e.Get(key)).IsTrue() }
	switch {
	case e.Is(code.Call, "SingularTable"):
		r.naming.isSingular = e.Arg(0).IsTrue()
	case !e.Is(code.Object):
	case e.Type.Is("Config") && (flag("DisableForeignKeyConstraintWhenMigrating") || flag("IgnoreRelationshipsWhenMigrating")):
		r.hasForeignKeys = false
	case e.Type.Is("NamingStrategy"):
		r.naming.isSingular, r.naming.keepsCase = r.naming.isSingular || flag("SingularTable"), r.naming.keepsCase || flag("NoLowerCase")
		r.naming.prefix = cmp.Or(r.program.Eval(e.Get("TablePrefix")).Str(), r.naming.prefix)
		if replacer := e.Get("NameReplacer"); replacer.Is(code.Call, "NewReplacer") && len(replacer.Args)%2 == 0 {
			var pairs []string
			for _, arg := range replacer.Args {
				pairs = append(pairs, r.program.Eval(arg).Str())
			}
			r.naming.replacer = strings.NewReplacer(pairs...)
		}
		for _, key := range []string{"TablePrefix", "SingularTable", "NoLowerCase"} {
			if _, isKnown := r.program.Eval(e.Get(key)).Literal(); !isKnown && e.Get(key) != nil {
				r.Warn(model.ReadUnresolved, e.Get(key).Location(), "%s is known only at run time; the default is assumed", key)
			}
		}
	}
}

// method finds one of the methods that GORM calls, or returns nil.
func (r *resolver) method(declared *code.Type, name string) *code.Member {
	folder := path.Dir(declared.File.Path)
	if r.methods[folder] == nil {
		r.methods[folder] = map[string]*code.Member{}
		for _, file := range r.job.Repo.Under(folder) {
			if path.Dir(file) != folder || !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") ||
				!orm.Mentions(orm.Content(r.job, file), ") TableName(", ") Value(", ") GormDataType(") {
				continue
			}
			for _, member := range r.program.File(file).Members {
				if member.Receiver != nil && member.Receiver.Type != nil {
					r.methods[folder][member.Receiver.Type.Name+"."+member.Name] = member
				}
			}
		}
	}
	return r.methods[folder][declared.Name+"."+name]
}

// returned is the value of a function's last return statement.
func (r *resolver) returned(function *code.Member) *code.Expr {
	var last *code.Expr
	for e := range function.Body.Get().All() {
		if e.Is(code.Return) {
			last = e.Target
		}
	}
	return r.program.Eval(last)
}
