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
			s.dialect = cmp.Or(sqlscript.DialectOfPath(s.home), s.evidence.Choose(""))
		default:
			s.dialect = common
			s.isGuess = !byHome[s.home].IsStrong() && byHome[s.home].Choose("") != model.SQLServer && hintFor(job, s.home) == ""
		}
		evidence := s.evidence
		if s.isStep {
			evidence = byHome[s.home]
		}
		if written := evidence.Choose(""); evidence.IsStrong() && written != s.dialect {
			s.rival = written
		}
	}
	// Compiling a query takes as long as parsing dozens of files.
	if len(scripts) > 0 {
		go job.Queries.Query(sqlddl.Language(scripts[0].dialect))
	}
}

func dialectOfHome(job *source.Job, home string, evidence, everywhere sqlscript.Evidence) model.Dialect {
	hint := sqlscript.DialectOfPath(home)
	if hint != "" {
		return hint // until reviseDialects finds that the text does not parse in it
	} else if !evidence.IsStrong() {
		hint = projectDialect(job, home)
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

// reviseDialects lets the grammars decide. Text that speaks for another dialect than its path does takes that one, if
// it parses better so. A folder without a clue takes the first dialect in which all of it parses; SQLite's would pass
// too many mistakes.
func reviseDialects(job *source.Job, scripts []*script) {
	type doubt struct {
		// place is the folder of the scripts that stand or fall together, or one file.
		place string
		rival model.Dialect
	}
	doubted := map[doubt][]*script{}
	for _, s := range scripts {
		key := doubt{s.home, s.rival}
		if s.rival != "" && !s.isStep {
			key.place = s.path
		}
		if s.isGuess || s.rival != "" {
			doubted[key] = append(doubted[key], s)
		}
	}
	for key, members := range doubted {
		if key.rival != "" {
			tryDialect(job, members, key.rival, faultsIn(members)-1)
			continue
		}
		tryDialect(job, members, model.Postgres, 0)
		tryDialect(job, members, model.MySQL, 0)
	}
}

// tryDialect reads faulty scripts again, and keeps the result unless it has more faults than are allowed.
func tryDialect(job *source.Job, scripts []*script, dialect model.Dialect, allowed int) {
	if faultsIn(scripts) == 0 {
		return
	}
	trials := source.Map(scripts, func(s *script) *script {
		trial := *s
		trial.dialect = dialect
		return trial.parse(job)
	})
	if faultsIn(trials) <= allowed {
		for i, trial := range trials {
			*scripts[i] = *trial
		}
	}
}

func faultsIn(scripts []*script) (count int) {
	for _, s := range scripts {
		for _, diagnostic := range s.program.Diagnostics {
			if diagnostic.Rule == model.ReadSyntax {
				count++
			}
		}
	}
	return count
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
