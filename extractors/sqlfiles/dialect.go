package sqlfiles

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/extractors/sqlddl"
	"erkb/extractors/sqlscript"
	"erkb/model"
)

// chooseDialects gives each script a dialect. Most single migrations say too little, so a file follows its
// neighbours, and those follow the project around them, unless its own name or text clearly says otherwise.
func chooseDialects(job *source.Job, scripts []*script) {
	byHome := map[string]sqlscript.Evidence{}
	var everywhere sqlscript.Evidence
	for _, s := range scripts {
		sum := byHome[s.home]
		sum.Add(s.evidence)
		everywhere.Add(s.evidence)
		byHome[s.home] = sum
	}
	ofHome := map[string]model.Dialect{}
	for _, s := range scripts {
		if s.dialect = cmp.Or(job.Dialect, s.dialect); s.dialect != "" {
			continue
		}
		if ofHome[s.home] == "" {
			ofHome[s.home] = dialectOfHome(job, s.home, byHome[s.home], everywhere)
		}
		common, named := ofHome[s.home], sqlscript.DialectOfPath(strings.TrimPrefix(s.path, s.home+"/"))
		switch own := s.evidence.Choose(named); {
		case named != "" && (!s.isStep || s.evidence.Choose("") == named):
			s.dialect = own
		case !s.isStep && s.evidence.IsStrong() && !s.evidence.Supports(common):
			s.dialect = s.evidence.Choose(sqlscript.DialectOfPath(s.path))
		default:
			s.dialect = common
			s.isGuess = !byHome[s.home].IsStrong() && byHome[s.home].Choose("") != model.SQLServer && hintFor(job, s.home) == ""
		}
	}
	// Compiling a query takes as long as parsing dozens of files.
	if len(scripts) > 0 {
		go job.Queries.Query(sqlddl.Language(scripts[0].dialect))
	}
}

func dialectOfHome(job *source.Job, home string, evidence, everywhere sqlscript.Evidence) model.Dialect {
	hint := sqlscript.DialectOfPath(home)
	if evidence.Supports(hint) {
		return hint
	} else if !evidence.IsStrong() {
		hint = hintFor(job, home)
	}
	if hint == "" && !evidence.IsStrong() && everywhere.IsStrong() && evidence.Choose("") == "" {
		hint = everywhere.Choose("")
	}
	return cmp.Or(evidence.Choose(hint), model.SQLServer)
}

func hintFor(job *source.Job, home string) model.Dialect {
	if named := sqlscript.DialectOfPath(home); named != "" {
		return named
	}
	return projectDialect(job, home)
}

// reviseGuesses lets the grammars decide where the text had no clue: a folder that does not parse in the dialect
// that was guessed takes the first in which all of it does. SQLite's would pass too many mistakes.
func reviseGuesses(job *source.Job, scripts []*script) {
	guessed := map[string][]*script{}
	for _, s := range scripts {
		if s.isGuess {
			guessed[s.home] = append(guessed[s.home], s)
		}
	}
	hasFaults := func(s *script) bool { return len(s.program.Diagnostics) > 0 }
	for _, members := range guessed {
		for _, dialect := range []model.Dialect{model.Postgres, model.MySQL} {
			if !slices.ContainsFunc(members, hasFaults) {
				break
			}
			trials := source.Map(members, func(s *script) *script {
				trial := *s
				trial.dialect = dialect
				return trial.parse(job)
			})
			if !slices.ContainsFunc(trials, hasFaults) {
				for i, trial := range trials {
					*members[i] = *trial
				}
			}
		}
	}
}

type projectDialectKey string

// projectDialect is the one engine that the nearest settings of a migration tool, or list of packages, names.
func projectDialect(job *source.Job, folder string) model.Dialect {
	return source.Shared(job, projectDialectKey(folder), func() model.Dialect {
		var named []model.Dialect
		for _, file := range manifests(job)[folder] {
			_ = job.Repo.Scan(file, func(content string) { named = append(named, enginesIn(content)...) }) // it is only a hint
		}
		if slices.Sort(named); len(slices.Compact(named)) == 1 {
			return named[0]
		}
		if folder == "." || len(named) > 0 {
			return ""
		}
		return projectDialect(job, path.Dir(folder))
	})
}

type manifestsKey struct{}

func manifests(job *source.Job) map[string][]string {
	return source.Shared(job, manifestsKey{}, func() map[string][]string {
		byFolder := map[string][]string{}
		for _, file := range job.Repo.Files {
			switch name := path.Base(file); name {
			case "_journal.json":
				byFolder[path.Dir(path.Dir(file))] = append(byFolder[path.Dir(path.Dir(file))], file)
			case "migration_lock.toml", "flyway.conf", "flyway.toml", "liquibase.properties", "sqlc.yaml", "sqlc.yml", "sqlc.json", "sqitch.conf",
				"dbconfig.yml", "database.yml", "go.mod", "package.json", "Cargo.toml", "pom.xml", "build.gradle", "build.gradle.kts", "Gemfile",
				"requirements.txt", "pyproject.toml", "docker-compose.yml", "compose.yaml":
				byFolder[path.Dir(file)] = append(byFolder[path.Dir(file)], file)
			default:
				if repo.Ext(name) == ".csproj" {
					byFolder[path.Dir(file)] = append(byFolder[path.Dir(file)], file)
				}
			}
		}
		return byFolder
	})
}

func enginesIn(manifest string) (named []model.Dialect) {
	manifest = strings.ToLower(manifest)
	for i, marks := range [][]string{
		{"sqlserver", "mssql", "sqlclient"}, {"postgres", "npgsql", "jackc/pgx", "lib/pq", "psycopg", `"pg"`}, {"mysql", "mariadb"}, {"sqlite"},
	} {
		if slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(manifest, mark) }) {
			named = append(named, model.Dialects[i])
		}
	}
	return named
}

// otherEngine names the engine of a script that is written for one whose DDL would be misread.
func otherEngine(file, text string, evidence sqlscript.Evidence) string {
	start := text[:min(len(text), 8<<10)]
	if !evidence.IsStrong() && (strings.Contains(start, "VARCHAR2") || strings.Contains(start, "varchar2")) {
		return "Oracle"
	}
	if strings.Contains(start, "MergeTree") {
		return "ClickHouse"
	}
	parts := strings.Split(strings.TrimSuffix(file, path.Ext(file)), "/")
	for i, part := range slices.Backward(parts) {
		if sqlscript.DialectOfPath(part) != "" {
			break
		}
		for _, word := range wordsOf(part) {
			engines := []string{
				"Oracle", "Db2", "Firebird", "H2", "HSQLDB", "Derby", "Informix", "Sybase", "HANA", "Snowflake", "BigQuery", "ClickHouse",
				"Cassandra", "Spanner", "Teradata", "Netezza", "Impala", "Redshift", "Spark", "Databricks", "DuckDB",
			}
			at := slices.IndexFunc(engines, func(engine string) bool { return strings.EqualFold(engine, word) })
			// A table or a service may be called Oracle too, so the word must stand where an engine's name does.
			isSuffix := i == len(parts)-1 && strings.HasSuffix(strings.ToLower(part), word) && (versionOf(part) == nil || !evidence.IsStrong())
			if at >= 0 && (isSuffix || i == len(parts)-2 || i < len(parts)-2 && word == "clickhouse" || !evidence.IsStrong() && !IsStep(file)) {
				return engines[at]
			}
		}
	}
	return ""
}
