// Package django reads Django's models and migrations. Both become the same state, from which the tables follow.
package django

import (
	"cmp"
	"path"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/extractors/source"
	"erkb/model"
)

// Kind is the kind of source that this package yields.
const Kind model.SourceKind = "django"

// Reader finds and reads Django projects.
var Reader = &orm.Reader{
	Kind: Kind, LooksFor: "Django models and migrations", Language: orm.Python,
	Evidence: []string{"django"}, Classify: classify, Read: read,
}

func classify(file, content string) orm.Use {
	if strings.Contains(content, "class Migration(") && orm.Mentions(content, "django", "migrations.") {
		return orm.Migrations
	}
	hasFields := strings.Contains(content, " = models.") && orm.Mentions(content, "Field(", "ForeignKey(")
	hasModels := strings.Contains(content, "class ") && (isModelModule(file) && !orm.Mentions(content, "sqlalchemy", "sqlmodel") ||
		strings.Contains(content, "django.db") && (hasFields || orm.Mentions(content, "(models.Model", " models.Model)", "(Model)")))
	return orm.Models.If(hasModels) |
		orm.Settings.If(orm.Mentions(content, "INSTALLED_APPS", "AUTH_USER_MODEL =", "DEFAULT_AUTO_FIELD", "DATABASES =") && !isModelModule(file))
}

func isModelModule(file string) bool {
	return path.Base(file) == "models.py" || strings.Contains("/"+file, "/models/")
}

// project is what holds for both models and migrations.
type project struct {
	job     *source.Job
	machine *eval.Machine
	dialect model.Dialect
	// userModel is AUTH_USER_MODEL, and autoField the class that DEFAULT_AUTO_FIELD names.
	userModel, autoField string
	// mentioned holds each part of each dotted name in the settings. It is nil where the list of apps is not known.
	mentioned map[string]bool
	settings  []*eval.Value
	apps      map[string]*app
}

// app is one of Django's applications.
type app struct {
	label, autoField string
	folder           string
}

func read(job *source.Job, files orm.Project) []*model.Source {
	p := &project{job: job, machine: orm.Python.Machine(job, files.Settings, files.Models, files.Migrations), apps: map[string]*app{}}
	p.readSettings(files)
	models, unused := p.readModels(files.Models)
	return append([]*model.Source{files.OwnPart(models), p.readMigrations(files.Migrations)}, unused...)
}

func (p *project) readSettings(files orm.Project) {
	m := p.machine
	var engines []string
	p.mentioned = map[string]bool{}
	listsApps, isComplete := false, true
	for _, file := range files.Settings {
		settings := m.Open(file)
		p.settings = append(p.settings, settings)
		engines = append(engines, m.Select(settings, "DATABASES").Get("default").Get("ENGINE").Str())
		if apps := m.Select(settings, "INSTALLED_APPS"); apps.Is(eval.List) {
			names, isKnown := apps.Strings()
			listsApps, isComplete = true, isComplete && isKnown
			p.mention(strings.Join(names, "."))
		}
		for e := range settings.At.File.Body.Get().All() {
			if e.Is(code.String) {
				p.mention(e.Value) // an app that only some branch installs
				if strings.HasPrefix(e.Value, "django.db.backends.") {
					engines = append(engines, e.Value)
				}
			}
		}
	}
	if !listsApps || !isComplete {
		p.mentioned = nil
	}
	p.dialect = cmp.Or(orm.OneEngine(engines...), orm.Python.Driver(p.job, files.Root))
	p.userModel = cmp.Or(p.setting("AUTH_USER_MODEL").Str(), "auth.User")
	p.autoField = cmp.Or(lastName(p.setting("DEFAULT_AUTO_FIELD").Str()), defaultAutoField(p.job, files.Root))
	m.OnSelect = func(symbol *eval.Value) *eval.Value {
		if !symbol.Of.Named("settings") || !symbol.From("django") {
			return nil
		}
		switch symbol.Text {
		case "AUTH_USER_MODEL":
			return eval.Text(p.userModel)
		case "DEFAULT_AUTO_FIELD":
			return eval.Text("django.db.models." + p.autoField)
		}
		return p.setting(symbol.Text)
	}
	m.OnCall = p.answer
}

// answer follows the calls with which code names a class, or adds a field to one, at run time.
func (p *project) answer(call *eval.Value) *eval.Value {
	switch {
	case call.Named("import_string") && call.Arg(0).Is(eval.String) && call.At.File != nil:
		return p.machine.Import(call.At.File.Path, call.Items[0].Text)
	case call.Named("add_to_class") && call.Of != nil && call.Arg(0).Is(eval.String) && len(call.Items) == 2:
		call.Of.Members.Put(eval.Entry{Key: call.Items[0].Text, Value: call.Items[1], At: call.At})
	case call.Named("contribute_to_class") && fieldKind(call.Of) != "" && call.Arg(1).Is(eval.String):
		call.Items[0].Members.Put(eval.Entry{Key: call.Items[1].Text, Value: call.Of, At: call.At})
	}
	return nil
}

func (p *project) mention(dotted string) {
	for name := range strings.SplitSeq(dotted, ".") {
		p.mentioned[name] = true
	}
}

// setting returns the first value that a settings file gives a name, or nil.
func (p *project) setting(name string) *eval.Value {
	for _, settings := range p.settings {
		if v := p.machine.Select(settings, name); !v.IsSymbolic() {
			return v
		}
	}
	return nil
}

// defaultAutoField is BigAutoField from Django 6 on.
func defaultAutoField(job *source.Job, root string) string {
	for _, manifest := range orm.Nearest(job, root, orm.Python.Manifests...) {
		if orm.Mentions(strings.ToLower(orm.Content(job, manifest)), "django==6", "django>=6", "django~=6", `django = "^6`) {
			return "BigAutoField"
		}
	}
	return "AutoField"
}

func lastName(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }

// appOf finds the application that holds a file: the nearest folder with apps.py, or with the models or migrations.
func (p *project) appOf(file string) *app {
	folder := path.Dir(file)
	for candidate := folder; ; candidate = path.Dir(candidate) {
		has := func(name string) bool { return p.job.Repo.Has(path.Join(candidate, name)) }
		if name := path.Base(candidate); name == "models" || name == "migrations" {
			folder = path.Dir(candidate)
			break
		}
		if has("apps.py") || has("models.py") && (candidate != path.Dir(file) || !p.isInsideAnApp(candidate)) || has("models/__init__.py") {
			folder = candidate
			break
		}
		if candidate == "." {
			break
		}
	}
	if p.apps[folder] == nil {
		p.apps[folder] = p.readApp(folder)
	}
	return p.apps[folder]
}

// isInsideAnApp reports whether a folder is only a package of an installed app that holds it.
func (p *project) isInsideAnApp(folder string) bool {
	parent := path.Dir(folder)
	return p.mentioned != nil && !p.mentioned[path.Base(folder)] && p.mentioned[path.Base(parent)] &&
		len(p.job.Repo.Under(path.Join(parent, "migrations"))) > 0
}

func (p *project) readApp(folder string) *app {
	found := &app{label: path.Base(folder), autoField: p.autoField, folder: folder}
	if folder == "." {
		found.label = cmp.Or(path.Base(strings.ReplaceAll(p.job.Repo.Dir, `\`, "/")), "app")
	}
	file := path.Join(folder, "apps.py")
	if !p.job.Repo.Has(file) {
		return found
	}
	module := p.machine.Open(file)
	for _, declared := range module.At.File.Types {
		config := p.machine.Select(module, declared.Name)
		if name := config.Inherited("name").Str(); name != "" && !config.Inherited("default").IsFalse() {
			found.label = cmp.Or(config.Inherited("label").Str(), lastName(name))
			found.autoField = cmp.Or(lastName(config.Inherited("default_auto_field").Str()), p.autoField)
			break
		}
	}
	return found
}
