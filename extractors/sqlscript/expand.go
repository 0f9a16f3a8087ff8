package sqlscript

import (
	"path"
	"slices"
	"strings"

	"erkb/extractors/repo"
	"erkb/model"
)

// The limits of expansion.
const (
	maxIncludeDepth = 32
	maxIncludes     = 100_000
	maxValue        = 1 << 20
)

// Expand does what a client does before it sends a file: it follows SQLCMD's :r (and psql's \i, MySQL's source,
// SQLite's .read), obeys :setvar, and fills in $(name), Flyway's ${name} and DbUp's $name$. Values come from
// :setvar, else the settings, else defaults; a variable that has none is left as written.
func Expand(repository *repo.Repo, text *repo.Text, dialect model.Dialect, defaults map[string]string) *Script {
	return scriptOf(text).Expand(repository, dialect, defaults)
}

// Expand is the function Expand for a script that Load returned.
func (s *Script) Expand(repository *repo.Repo, dialect model.Dialect, defaults map[string]string) *Script {
	e := expander{repository: repository, dialect: dialect, folder: path.Dir(s.File())}
	hasValues := len(defaults)+len(repository.Settings.Variables) > 0 && strings.Contains(s.Text, "$")
	if !hasValues && !e.mayHoldDirective(s.Text) {
		return s
	}
	e.variables = map[string]string{}
	for _, values := range []map[string]string{defaults, repository.Settings.Variables} {
		for name, value := range values {
			e.variables[strings.ToLower(name)] = value
		}
	}
	e.expand(s)
	return e.finish()
}

type expander struct {
	builder
	repository *repo.Repo
	dialect    model.Dialect
	// folder is that of the first file, from which the client is taken to run.
	folder    string
	variables map[string]string
	open      []string
	overLimit bool
}

func (e *expander) mayHoldDirective(text string) bool {
	marks := []string{":"}
	switch e.dialect {
	case model.Postgres:
		marks = []string{`\i`}
	case model.MySQL:
		marks = []string{"source ", "SOURCE ", `\.`}
	case model.SQLite:
		marks = []string{".read"}
	}
	lexer := NewLexer(text, e.dialect)
	return slices.ContainsFunc(marks, func(mark string) bool {
		for at := 0; ; at++ {
			found := strings.Index(text[at:], mark)
			if at += found; found < 0 || lexer.startsLine(at) {
				return found >= 0
			}
		}
	})
}

func (e *expander) expand(text *Script) {
	e.open = append(e.open, text.File())
	e.Diagnostics = append(e.Diagnostics, text.Diagnostics...)
	copied := 0
	for _, directive := range directives(text.Text, e.dialect) {
		e.write(text, copied, directive.Start)
		copied = directive.End
		at := text.At(directive.Start, directive.End)
		command, argument := cutWord(e.substitute(text.Text[directive.Start:directive.End]))
		switch strings.ToLower(command) {
		case ":setvar":
			name, value := cutWord(argument)
			if len(value) > maxValue {
				e.stop(at)
			} else {
				e.variables[strings.ToLower(name)] = directiveValue(value)
			}
		case ":r", `\i`, `\ir`, `\include`, `\include_relative`, "source", `\.`, ".read":
			e.include(directiveValue(strings.TrimSuffix(argument, ";")), at)
		default:
			copied = directive.Start
		}
	}
	e.write(text, copied, len(text.Text))
	e.open = e.open[:len(e.open)-1]
}

// directives finds the client's lines. SQLCMD's may stand inside a statement or a routine.
func directives(text string, dialect model.Dialect) (found []Span) {
	lexer := NewLexer(text, dialect)
	if !lexer.tsql {
		for statement := range Statements(text, dialect) {
			if statement.Kind == Directive && !statement.Unclosed {
				found = append(found, statement.Span)
			}
		}
		return found
	}
	for at := 0; at < len(text); at = lexer.nextMark(at) + 1 {
		if at = lexer.indentEnd(at); lexer.byteAt(at) == ':' && lexer.startsLine(at) {
			found = append(found, Span{at, lineEnd(text, at)})
			at = lineEnd(text, at)
		}
	}
	return found
}

func (e *expander) write(text *Script, start, end int) {
	for !e.overLimit && (start < end || len(e.pieces) == 0) {
		stop := end
		if next := text.pieceAt(start) + 1; next < len(text.pieces) {
			stop = min(end, text.pieces[next].offset)
		}
		e.moveTo(text.File(), text.locate(start).Line)
		e.text.WriteString(e.substitute(text.Text[start:stop]))
		start = stop
	}
	if e.overLimit || e.text.Len() > 2*repo.MaxTextSize {
		e.stop(text.At(start, start))
	}
}

func (e *expander) stop(at model.Location) {
	e.overLimit = true
	if !slices.ContainsFunc(e.Diagnostics, func(d model.Diagnostic) bool { return d.Rule == model.ReadLimit }) {
		e.Diagnostics = append(e.Diagnostics, model.Warn(model.ReadLimit, at,
			"includes and variables expand past the limit of %d levels, %d files, %d MiB in all or 1 MiB for a value; the rest is not read",
			maxIncludeDepth, maxIncludes, 2*repo.MaxTextSize>>20))
	}
}

func (e *expander) include(reference string, at model.Location) {
	if e.overLimit || len(e.open) >= maxIncludeDepth || len(e.Included) >= maxIncludes {
		e.stop(at)
		return
	}
	if Placeholder(reference) != "" {
		e.Diagnostics = append(e.Diagnostics, model.Warn(model.ReadUnresolved, at, "cannot include %s: a variable in it has no value", reference))
		return
	}
	file, err := e.repository.Resolve(path.Dir(at.File), reference)
	for _, folder := range []string{e.folder, "."} {
		if err == nil {
			break
		}
		if other, otherErr := e.repository.Resolve(folder, reference); otherErr == nil {
			file, err = other, nil
		}
	}
	var text *Script
	if err == nil {
		text, err = Load(e.repository, file, func(string) model.Dialect { return e.dialect })
	}
	switch {
	case err != nil:
		e.Diagnostics = append(e.Diagnostics, model.Warn(model.ReadIO, at, "cannot include %s: %v", reference, err))
	case slices.Contains(e.open, file):
		e.Diagnostics = append(e.Diagnostics, model.Warn(model.ReadSyntax, at, "%s includes itself", file))
	case !e.repository.IsExcluded(file):
		e.Included = append(e.Included, file)
		e.expand(text)
		e.text.WriteByte('\n')
	}
}

func (e *expander) substitute(text string) string {
	if len(e.variables) == 0 || !strings.Contains(text, "$") {
		return text
	}
	var filled strings.Builder
	for at := strings.IndexByte(text, '$'); at >= 0 && !e.overLimit; at = strings.IndexByte(text, '$') {
		end := at + 1
		if length := placeholderLength(text[at:]); length > 0 {
			if value, known := e.variables[strings.ToLower(strings.Trim(text[at:at+length], "$(){}"))]; known {
				filled.WriteString(text[:at])
				filled.WriteString(strings.ReplaceAll(value, "\n", " "))
				text, end = text[at+length:], 0
			}
		}
		filled.WriteString(text[:end])
		text, e.overLimit = text[end:], filled.Len() > 2*repo.MaxTextSize
	}
	return filled.String() + text
}

// placeholderLength is the length of the $(name), ${name} or $name$ that starts a text, or 0.
func placeholderLength(text string) int {
	end, closer := 1, byte('$')
	if strings.HasPrefix(text, "$(") {
		end, closer = 2, ')'
	} else if strings.HasPrefix(text, "${") {
		end, closer = 2, '}'
	}
	for start := end; end < len(text); end++ {
		if c := text[end]; c == closer && end > start {
			return end + 1
		} else if c == '$' || !isWordByte(c) && (closer == '$' || c != '-' && c != '.' && c != ':') {
			break
		}
	}
	return 0
}

// Placeholder returns the first variable in a text that was not filled in, or "". SQL Server takes a name such
// as Cost$Centre$2, so $name$ counts only at the start.
func Placeholder(text string) string {
	for at := range len(text) {
		if text[at] != '$' {
			continue
		}
		if found := text[at : at+placeholderLength(text[at:])]; found != "" && (at == 0 || !strings.HasSuffix(found, "$")) {
			return found
		}
	}
	return ""
}

func cutWord(text string) (word, rest string) {
	if end := strings.IndexAny(text, " \t\""); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

// directiveValue reads an argument that may be quoted in whole or in part, and followed by a comment.
func directiveValue(argument string) string {
	if comment := strings.LastIndex(argument, " --"); comment >= 0 && strings.Count(argument[:comment], `"`)%2 == 0 {
		argument = strings.TrimSpace(argument[:comment])
	}
	if strings.HasPrefix(argument, "'") {
		return strings.Trim(argument, "'")
	}
	parts := strings.Split(strings.TrimSuffix(strings.TrimPrefix(argument, `"`), `"`), `""`)
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(part, `"`, "")
	}
	return strings.Join(parts, `"`)
}
