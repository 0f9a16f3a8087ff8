package ssdt

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"erkb/extractors/msbuild"
	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/extractors/sqlddl"
	"erkb/extractors/sqlfiles"
	"erkb/extractors/sqlscript"
	"erkb/model"
)

func read(job *source.Job, project *msbuild.Project) []*model.Source {
	go job.Queries.Query(sqlddl.Language(model.SQLServer)) // compiles while the first files are opened
	result := &model.Source{
		Role: model.RoleProject, Name: cmp.Or(project.Property("Name"), project.Name), Dialect: model.SQLServer,
	}
	replay := sqlddl.NewReplay(job, Kind, model.SQLServer)
	replay.IsDeclarative = true
	for _, part := range slices.Backward(withParts(job, project)) {
		var files []string
		items := builtItems(part)
		for _, item := range items {
			if item.Err != nil {
				result.Diagnostics = append(result.Diagnostics, unreadItem(item))
			} else if !job.Repo.IsExcluded(item.File) {
				files = append(files, item.File)
			}
		}
		variables := variablesOf(part)
		for _, program := range source.Map(files, func(file string) *sqlddl.Program { return readFile(job, file, variables) }) {
			replay.Run(program)
		}
		result.Files = append(append(result.Files, part.Path), files...)
		compiled := compiledParts(part)
		result.IsPartial = result.IsPartial || len(compiled) > 0
		result.Diagnostics = slices.Concat(result.Diagnostics, part.Diagnostics, compiled, unlisted(job, part, items))
	}
	database := replay.Finish()[0]
	result.Schema, result.Diagnostics = database.Schema(), append(result.Diagnostics, database.Diagnostics...)
	return []*model.Source{result}
}

func variablesOf(project *msbuild.Project) map[string]string {
	variables := map[string]string{}
	for _, variable := range project.Items("SqlCmdVariable") {
		if value := variable.Metadata("DefaultValue"); value != "" {
			variables[variable.Include] = value
		}
	}
	return variables
}

func loadFile(job *source.Job, file string) *sqlscript.Script {
	script, err := sqlscript.Load(job.Repo, file, func(string) model.Dialect { return model.SQLServer })
	if err != nil {
		script = sqlscript.NewScript("", model.Location{File: file})
		script.Diagnostics = append(script.Diagnostics, repo.Failure(file, err))
	}
	return script
}

func readFile(job *source.Job, file string, variables map[string]string) *sqlddl.Program {
	return sqlddl.Read(job, loadFile(job, file).Expand(job.Repo, model.SQLServer, variables), model.SQLServer)
}

func unreadItem(item msbuild.Item) model.Diagnostic {
	switch {
	case errors.Is(item.Err, fs.ErrNotExist):
		diagnostic := model.Warn(model.MissingTableFile, item.At, "the project builds %s, which does not exist", item.File)
		diagnostic.Entity = strings.TrimSuffix(path.Base(item.File), path.Ext(item.File))
		return diagnostic
	case errors.Is(item.Err, msbuild.ErrUnresolved):
		return model.Warn(model.ReadUnresolved, item.At, "cannot read %s: %v", item.Include, item.Err)
	}
	return model.Warn(model.ReadIO, item.At, "cannot read %s: %v", item.Include, item.Err)
}

// unlisted reports the files in a project's folder that define an object and that the project never names.
// An SDK's glob takes every file that is not removed on purpose, and migrations are meant to stay out.
func unlisted(job *source.Job, project *msbuild.Project, built []msbuild.Item) []model.Diagnostic {
	if project.Sdk != "" && !strings.EqualFold(project.Property("EnableDefaultSqlItems"), "false") {
		return nil
	}
	known := make(map[string]bool, len(built))
	for _, item := range slices.Concat(built, unbuiltItems(project), project.Files("Content")) {
		known[item.File] = true
	}
	found := projectsOf(job)
	strays := slices.DeleteFunc(slices.Clone(job.Repo.Under(project.Dir)), func(file string) bool {
		below := strings.TrimPrefix(file, project.Dir+"/")
		return known[file] || repo.Ext(file) != ".sql" || found.folderOf(file) != project.Dir || sqlfiles.IsStep(below) || repo.InTestFolder(below)
	})
	if len(strays) == 0 {
		return nil
	}
	for _, other := range found.all {
		for _, item := range slices.Concat(other.Files("Build"), other.Files("PreDeploy"), other.Files("PostDeploy")) {
			known[item.File] = true
		}
	}
	for _, item := range slices.Concat(project.Files("PreDeploy"), project.Files("PostDeploy")) {
		if item.Err == nil {
			for _, file := range loadFile(job, item.File).Expand(job.Repo, model.SQLServer, variablesOf(project)).Included {
				known[file] = true
			}
		}
	}
	strays = slices.DeleteFunc(strays, func(file string) bool { return known[file] })
	return slices.Concat(source.Map(strays, func(file string) []model.Diagnostic { return stray(job, project, file) })...)
}

func stray(job *source.Job, project *msbuild.Project, file string) []model.Diagnostic {
	script := loadFile(job, file)
	for statement := range sqlscript.Statements(script.Text, model.SQLServer) {
		text := script.Text[statement.Start:statement.End]
		head := sqlscript.HeadOf(text, model.SQLServer)
		isObject := head.IsRoutine() || slices.Contains([]string{"table", "view", "index", "type", "sequence", "synonym"}, head.Object)
		if head.Verb != "create" || !isObject || job.IsExport(file, script.Text) {
			continue
		}
		diagnostic := model.Warn(model.FileNotInProject, script.At(statement.Start, statement.Start),
			"%s does not list this file, so its %s is not built", path.Base(project.Path), head.Object)
		if head.Object == "table" {
			replay := sqlddl.NewReplay(job, Kind, model.SQLServer)
			replay.Run(sqlddl.Read(job, sqlscript.NewScript(text, diagnostic.Location), model.SQLServer))
			entities := replay.Finish()[0].Schema().Entities
			if len(entities) == 0 {
				continue // a temporary table
			}
			diagnostic.Schema, diagnostic.Entity = entities[0].Schema, entities[0].Name
		}
		return []model.Diagnostic{diagnostic}
	}
	return nil
}
