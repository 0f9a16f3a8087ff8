package sqlcheck

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"erkb/extractors/repo"
	"erkb/extractors/sqlfiles"
	"erkb/model"
)

// queryFile is a file whose statements are checked. Its database is empty where it has no source.
type queryFile struct {
	path     string
	database string
	source   *model.Source
	// skipsDefinitions is set where its views and routines are checked as the schema has them.
	skipsDefinitions bool
}

// layout is what the sources say of each file and folder.
type layout struct {
	*Checker
	sourceOf map[string]*model.Source
	isWinner map[string]bool
	// folders holds those of projects and migrations.
	folders map[string]*model.Source
	// isLeftOut holds the files that a project builds, which have nothing but definitions, and those that it disowns.
	isLeftOut  map[string]bool
	databaseOf map[string]string
}

func (c *Checker) newLayout() *layout {
	l := &layout{
		Checker: c, sourceOf: map[string]*model.Source{}, isWinner: map[string]bool{}, folders: map[string]*model.Source{},
		isLeftOut: map[string]bool{}, databaseOf: map[string]string{},
	}
	for _, database := range c.kb.Metadata.Databases {
		for i, sourcePath := range database.Sources {
			l.databaseOf[sourcePath], l.isWinner[sourcePath] = database.Name, i == 0
		}
	}
	for _, diagnostic := range c.kb.Diagnostics {
		if diagnostic.Rule == model.FileNotInProject {
			l.isLeftOut[diagnostic.File] = true
		}
	}
	for _, each := range c.sources {
		for _, file := range each.Files {
			l.sourceOf[file] = each
		}
		switch {
		case each.Role == model.RoleProject:
			l.folders[path.Dir(each.Path)] = each
			l.noteDefinitions(each)
		case each.IsHistory:
			l.folders[each.Path] = each
		}
	}
	return l
}

func (l *layout) noteDefinitions(project *model.Source) {
	for _, entity := range project.Entities {
		l.isLeftOut[entity.Origin().File] = true
	}
	for _, routine := range project.Routines {
		l.isLeftOut[routine.Origin().File] = true
	}
}

func (l *layout) queryFiles() []queryFile {
	checksTests := !slices.ContainsFunc(l.sources, func(s *model.Source) bool { return !repo.InTestFolder(s.Path) })
	var files []queryFile
	for _, file := range l.job.Repo.WithExt(".sql", ".tsql", ".pgsql", ".psql") {
		own, around := l.sourceOf[file], l.enclosing(file)
		switch {
		case own != nil && own.IsHistory || l.isLeftOut[file]:
		case own != nil && own.Role != model.RoleProject:
			if database, isKept := l.databaseOf[own.Path]; isKept && !isMigrationPath(file) {
				files = append(files, queryFile{path: file, database: database, source: own, skipsDefinitions: true})
			}
		case isMigrationPath(file) || around != nil && around.IsHistory && sqlfiles.IsStep(file) || repo.InTestFolder(file) && !checksTests:
		case around != nil && !around.IsHistory:
			if database, isKept := l.databaseOf[around.Path]; isKept {
				files = append(files, queryFile{path: file, database: database, source: around})
			}
		default:
			files = append(files, queryFile{path: file})
		}
	}
	return files
}

// enclosing is the nearest project or folder of migrations that holds a file.
func (l *layout) enclosing(file string) *model.Source {
	for folder := file; folder != "."; {
		if folder = path.Dir(folder); l.folders[folder] != nil {
			return l.folders[folder]
		}
	}
	return nil
}

var versionOrDate = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d[._-]\d|\d{6}`) })

// isMigrationPath knows scripts that run against an earlier state of the schema, though they define none of it.
func isMigrationPath(file string) bool {
	lower := strings.ToLower(file)
	for _, word := range []string{"migrat", "upgrade", "downgrade", "rollback", "predeploy", "pre-deploy", "pre_deploy", "changelog", ".down.", ".up."} {
		if strings.Contains(lower, word) {
			return true
		}
	}
	name := path.Base(lower)
	if versionOrDate().MatchString(lower) && slices.ContainsFunc([]string{"update", "patch", "hotfix", "release", "alter", "_to_", "-to-"},
		func(word string) bool { return strings.Contains(lower, word) }) {
		return true
	}
	return strings.Count(name, "--") == 2 || strings.Contains(name, "__") && sqlfiles.IsStep(file) || name == "down.sql" || name == "up.sql"
}

func isMigrationText(text string) bool {
	const head = 2048
	start := text[:min(len(text), head)]
	return slices.ContainsFunc([]string{"+goose ", "+migrate ", "-- migrate:", "liquibase formatted"}, func(mark string) bool {
		return strings.Contains(start, mark)
	})
}
