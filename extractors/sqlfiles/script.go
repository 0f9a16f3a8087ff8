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

// script is one file on its way into a source.
type script struct {
	path string
	// home is the folder that stands for the file's set; isStep says that a version orders the file within it.
	home   string
	isStep bool
	// number is the version of a step whose name does not start with it.
	number []string
	// text is nil for a file that defines nothing, and report is set for one that is only reported.
	text     *sqlscript.Script
	report   *model.Source
	evidence sqlscript.Evidence
	dialect  model.Dialect
	// isGuess is set when nothing clearly spoke for the dialect.
	isGuess bool
	// rival is the dialect that the text speaks for, where its path or its neighbours chose another.
	rival   model.Dialect
	program *sqlddl.Program
	sqlddl.Outline
}

func load(job *source.Job, file string) *script {
	s := &script{path: file}
	s.home, s.isStep = homeOf(file)
	isExport := false
	guess := func(start string) model.Dialect {
		if isExport = job.IsExport(file, start); job.Dialect == "" {
			s.evidence = sqlscript.Weigh(start)
		}
		return cmp.Or(job.Dialect, s.evidence.Choose(sqlscript.DialectOfPath(file)), model.SQLServer)
	}
	text, err := sqlscript.Load(job.Repo, file, func(start string) model.Dialect {
		s.dialect = guess(start)
		return s.dialect
	})
	if err != nil {
		s.report = &model.Source{Path: file, Diagnostics: []model.Diagnostic{repo.Failure(file, err)}}
		return s
	}
	likely := s.dialect
	if likely == "" {
		likely = guess(text.Text)
		text = withoutUndo(text)
	}
	switch engine := otherEngine(file, text.Text, s.evidence); {
	case !mayDefine(text, likely):
	case isExport:
		s.report = &model.Source{Path: file, Unused: source.UnusedExport}
	case isTemplate(text.Text):
		s.report = &model.Source{Path: file, Unused: "it is a template of SQL Server Management Studio's"}
	case strings.Contains(text.Text, "{% if ") || strings.Contains(text.Text, "{% for "):
		if sqlscript.ContainsFold(text.Text, "create table") {
			s.report = &model.Source{Path: file, Unused: "it is a Jinja template, whose SQL is known only at run time"}
		}
	case engine != "" && job.Dialect == "" && !isChosen(job, file):
		s.report = &model.Source{Path: file, Unused: "it is written for " + engine + ", a dialect that erkb does not read"}
	default:
		s.text = text
	}
	return s
}

// isTemplate looks for a parameter such as <table_name, sysname, Orders>.
func isTemplate(text string) bool {
	at := strings.Index(text, "sysname,")
	before := strings.TrimRight(text[:max(at, 0)], " ")
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return strings.HasSuffix(line, ",") && strings.LastIndexByte(line, '<') > strings.LastIndexByte(line, ' ') && !strings.Contains(line, "--")
}

// mayDefine lets go of queries and seed data as soon as they are read.
func mayDefine(text *sqlscript.Script, dialect model.Dialect) bool {
	for statement := range sqlscript.Statements(text.Text, dialect) {
		if statement.Kind == sqlscript.Separator || statement.Kind == sqlscript.Rows {
			continue
		}
		switch sqlscript.HeadOf(text.Text[statement.Start:statement.End], dialect).Verb {
		case "insert", "update", "delete", "merge", "replace", "with", "set", "use", "print", "begin", "end", "commit", "copy":
			if statement.Unclosed {
				return true
			}
		default:
			return true
		}
	}
	return len(text.Diagnostics) > 0
}

func (s *script) expand(job *source.Job) *script {
	s.text = s.text.Expand(job.Repo, s.dialect, placeholders(job, s))
	return s
}

func (s *script) parse(job *source.Job) *script {
	s.program = sqlddl.Read(job, s.text, s.dialect)
	if len(s.program.Diagnostics) > 0 {
		if respell := respellPlaceholders(s.text.Text); respell != nil {
			s.text = s.text.Replace(respell)
			s.program = sqlddl.Read(job, s.expand(job).text, s.dialect)
		}
	}
	s.Outline = s.program.Outline()
	// In Sales/Tables/Orders.sql, Sales is a schema and not a database.
	if len(s.Creates) > 0 && s.home != path.Dir(s.path) && !s.isStep && strings.HasPrefix(s.Creates[0], strings.ToLower(path.Base(s.home))+".") {
		s.home = climb(path.Dir(s.home))
	}
	return s
}

// withoutUndo blanks the sections with which goose, dbmate, sql-migrate, MyBatis, Play and tern take a migration back.
func withoutUndo(text *sqlscript.Script) *sqlscript.Script {
	if !mayUndo(text.Text, "--") && !mayUndo(text.Text, "#") {
		return text
	}
	var kept strings.Builder
	copied, offset, isUndoing, hasUp := 0, 0, false, false
	for line := range strings.Lines(text.Text) {
		switch marker := markerIn(line); marker {
		case "+goose up", "+migrate up", "migrate:up", "!ups", "up":
			isUndoing, hasUp = false, true
		case "+goose down", "+migrate down", "migrate:down", "!downs", "//@undo", "create above / drop below", "down":
			isUndoing = isUndoing || hasUp || marker != "down"
		}
		if isUndoing {
			kept.WriteString(text.Text[copied:offset] + "\n")
			copied = offset + len(line)
		}
		offset += len(line)
	}
	if copied == 0 {
		return text
	}
	return sqlscript.NewScript(kept.String()+text.Text[copied:], model.Location{File: text.File()})
}

// mayUndo looks at the comments that start with a mark, which is far faster than looking at every line.
func mayUndo(text, mark string) bool {
	for at := strings.Index(text, mark); at >= 0; at = strings.Index(text, mark) {
		var comment string
		comment, text, _ = strings.Cut(text[at:], "\n")
		if sqlscript.ContainsFold(comment, "down") || sqlscript.ContainsFold(comment, "undo") || strings.Contains(comment, "drop below") {
			return true
		}
	}
	return false
}

func markerIn(line string) string {
	const longest = 64
	if line = strings.TrimSpace(line); len(line) > longest || !strings.HasPrefix(line, "--") && !strings.HasPrefix(line, "#") {
		return ""
	}
	words := strings.Fields(strings.ToLower(strings.Trim(line, "-# \t\n")))
	words = slices.DeleteFunc(words, func(word string) bool { return word == "notransaction" || strings.HasPrefix(word, "transaction:") })
	return strings.Replace(strings.Join(words, " "), "// @", "//@", 1)
}
