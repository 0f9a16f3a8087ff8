package orm

import (
	"path"
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/golang"
	"erkb/extractors/orm/eval"
	"erkb/extractors/python"
	"erkb/extractors/ruby"
	"erkb/extractors/source"
	"erkb/extractors/syntax"
	"erkb/extractors/typescript"
	"erkb/model"
)

// Language says where the projects of one language are, and which of their files are not their own code.
type Language struct {
	Syntax  *syntax.Language
	Program func(*source.Job) *code.Program
	// Manifests are the files that mark a project's root and list its packages.
	Manifests []string
	// TrustsManifests is set where most files have nothing to do with a database. If no manifest lists an
	// ORM, the files that lie where models are kept then decide whether the others are opened.
	TrustsManifests bool
	// Drivers are the packages that tell a project's engine.
	Drivers []string
	// SkippedFolders and SkippedFiles, which are endings, hold tests, build output and other people's code.
	SkippedFolders, SkippedFiles []string
}

// The languages.
var (
	TypeScript = &Language{
		Syntax: typescript.Language, Program: typescript.Program, Manifests: []string{"package.json"}, TrustsManifests: true,
		Drivers:        []string{"pg", "mysql", "mysql2", "mariadb", "sqlite3", "better-sqlite3", "mssql", "tedious"},
		SkippedFolders: []string{"dist", "wwwroot", "bower_components", ".next", ".yarn"},
		SkippedFiles:   []string{".d.ts", ".min.js", ".spec.ts", ".spec.js", ".test.ts", ".test.js", "-spec.ts"},
	}
	Python = &Language{
		Syntax: python.Language, Program: python.Program,
		Manifests: []string{"manage.py", "pyproject.toml", "setup.py", "requirements.txt", "Pipfile", "requirements/base.txt", "requirements/main.txt"},
		Drivers: []string{
			"psycopg", "psycopg2", "psycopg2-binary", "asyncpg", "mysqlclient", "pymysql", "aiomysql", "mysql-connector-python",
			"aiosqlite", "pymssql", "mssql-django",
		},
		SkippedFolders: []string{"venv", ".venv", ".tox"},
		SkippedFiles:   []string{"_test.py", "/tests.py", "/conftest.py"},
	}
	Ruby = &Language{
		Syntax: ruby.Language, Program: ruby.Program, Manifests: []string{"Gemfile"},
		Drivers:        []string{"pg", "mysql2", "trilogy", "sqlite3", "activerecord-sqlserver-adapter"},
		SkippedFolders: []string{"spec", "generators"},
		SkippedFiles:   []string{"_spec.rb", "_test.rb"},
	}
	Go = &Language{
		Syntax: golang.Language, Program: golang.Program, Manifests: []string{"go.mod"}, TrustsManifests: true,
		Drivers: []string{
			"gorm.io/driver/postgres", "gorm.io/driver/mysql", "gorm.io/driver/sqlite", "gorm.io/driver/sqlserver", "github.com/glebarez/sqlite",
		},
		SkippedFiles: []string{"_test.go", ".pb.go"},
	}
)

// isManifest also counts a .NET project, whose scripts are a web site's and no application's.
func (l *Language) isManifest(name string) bool {
	return slices.Contains(l.Manifests, name) || l == TypeScript && isDotNetProject(name)
}

func isDotNetProject(file string) bool {
	return strings.HasSuffix(file, ".csproj") || strings.HasSuffix(file, ".vbproj")
}

func (l *Language) skips(file string) bool {
	if slices.ContainsFunc(l.SkippedFiles, func(ending string) bool { return strings.HasSuffix(file, ending) || "/"+file == ending }) ||
		l == Python && strings.HasPrefix(path.Base(file), "test_") && !strings.Contains(file, "models/") {
		return true
	}
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		if slices.Contains(l.SkippedFolders, folder) {
			return true
		}
	}
	return false
}

// Parse reads files on every core, so that whoever then goes through them in order finds them ready.
func (l *Language) Parse(job *source.Job, files ...[]string) []*code.File {
	program := l.Program(job)
	return source.Map(slices.Concat(files...), func(name string) *code.File {
		file := program.File(name)
		file.Body.Get()
		return file
	})
}

// Machine makes one for the language, once the files that it will need have been parsed.
func (l *Language) Machine(job *source.Job, files ...[]string) *eval.Machine {
	l.Parse(job, files...)
	return eval.New(job.Repo, l.Program(job))
}

// Driver is the dialect of the one database driver that a project's manifests list, or "".
func (l *Language) Driver(job *source.Job, root string) model.Dialect {
	var drivers []string
	isMark := func(r rune) bool { return strings.ContainsRune(" \t\n\"',:=<>~[];^", r) }
	for _, manifest := range Nearest(job, root, l.Manifests...) {
		for line := range strings.Lines(Content(job, manifest)) {
			line, _, _ = strings.Cut(line, "#")
			for word := range strings.FieldsFuncSeq(strings.ToLower(line), isMark) {
				if slices.Contains(l.Drivers, word) && !strings.Contains(line, "// indirect") {
					drivers = append(drivers, word)
				}
			}
		}
		if drivers != nil {
			break
		}
	}
	return OneEngine(drivers...)
}
