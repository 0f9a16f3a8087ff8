// Package evidence makes findings that are safe to print, and keeps with them what a check against the schema needs.
package evidence

import (
	"bytes"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"erkb/extractors/inventory/sniff"
	"erkb/extractors/repo"
	"erkb/model"
	"erkb/model/inventory"
)

// Finding is an inventory.Finding while it is being worked on.
type Finding struct {
	inventory.Finding
	// Start and End are its bytes, in code.
	Start, End int
	// SQL is set where there is a text to check.
	SQL *SQL
	// Selects are the members that an ORM query names.
	Selects []Name
	// IsWrite is set for an ORM query that adds, changes or removes rows.
	IsWrite bool
}

// Name is a name at its line.
type Name struct {
	Text string
	Line int
}

// OtherDialect is that of SQL which erkb does not check.
const OtherDialect = "other"

// SQL is a statement with a map back to the code that builds it.
type SQL struct {
	// Text has its credentials blanked.
	Text string
	// Dialect is a model.Dialect, OtherDialect, or "" where the code does not tell.
	Dialect string
	// IsSent is set when the text is seen to reach a database, and IsExact when a run sends just this, holes aside.
	IsSent, IsExact bool
	// IsHistory is set for a past migration, which speaks of an older schema.
	IsHistory bool
	Origins   []Origin
}

// Origin says that the text from Offset on is written between two bytes of a file.
type Origin struct {
	Offset     int
	File       *repo.Text
	Start, End int
}

// New makes a finding of high confidence.
func New(kind inventory.Kind, at model.Location, symbol string) *Finding {
	return &Finding{Finding: inventory.Finding{Kind: kind, Location: at, Symbol: symbol, Confidence: model.High}}
}

// Statement makes the finding for SQL text: a StoredProcedureCall if it is shaped like one, else InlineSql.
func Statement(text string, at model.Location) *Finding {
	f := New(inventory.InlineSQL, at, "")
	f.SQL = &SQL{Text: sniff.Blank(text)}
	f.Template = strings.Clone(strings.TrimSpace(sniff.Redact(text)))
	f.Fingerprint = sniff.Fingerprint(f.Template)
	if procedure, arguments := sniff.ParseCall(f.Template); procedure != "" {
		f.Kind, f.Procedure = inventory.StoredProcedureCall, procedure
		for _, argument := range arguments {
			f.Parameters = append(f.Parameters, argument.Parameter)
		}
	}
	return f
}

// Call makes the finding for a procedure that is called by its name alone.
func Call(procedure string, parameters []inventory.Parameter, at model.Location) *Finding {
	f := New(inventory.StoredProcedureCall, at, "")
	written := strings.TrimSpace(sniff.Redact(procedure))
	f.Procedure, f.Parameters = strings.Clone(sniff.Unquote(written)), parameters
	if strings.Contains(procedure, inventory.Hole) || !sniff.IsName(written) {
		return f
	}
	var arguments []string
	for _, parameter := range parameters {
		if parameter.Direction != "ReturnValue" && sniff.IsName(parameter.Name) && !strings.Contains(parameter.Name, inventory.Hole) {
			arguments = append(arguments, "@"+strings.TrimLeft(parameter.Name, "@:?")+" = @value")
		}
	}
	f.SQL = &SQL{Text: "EXEC " + strings.TrimSuffix(written, ";") + " " + strings.Join(arguments, ", "), IsSent: true}
	return f
}

// ConnectionString makes the finding for a connection string. A name or provider that could be a value is left out.
func ConnectionString(name, provider string, at model.Location) *Finding {
	f := New(inventory.ConnectionString, at, "")
	provider, _, _ = strings.Cut(provider, ",") // drops the assembly of a type's name
	f.Name, f.Provider = Label(name), Label(provider)
	return f
}

// Label is a copy of a name from a file, or "" for text that is more than a name and so may be a secret.
func Label(name string) string {
	const longest = 200
	if len(name) > longest || strings.ContainsAny(name, "=;\n") || strings.Contains(name, "://") {
		return ""
	}
	return strings.Clone(strings.TrimSpace(name))
}

// Locate finds bytes of a finding's SQL in the file where they are written. The column counts characters
// from 1, and is 0 where only the line is known.
func (f *Finding) Locate(start, end int) (at model.Location, column int) {
	sql := f.SQL
	last := sort.Search(len(sql.Origins), func(i int) bool { return sql.Origins[i].Offset > start }) - 1
	if last < 0 {
		line := f.Line + strings.Count(sql.Text[:min(start, len(sql.Text))], "\n")
		return model.Location{File: f.File, Line: min(line, max(f.EndLine, f.Line))}, 0
	}
	origin := sql.Origins[last]
	sought := sql.Text[min(start, len(sql.Text)):min(max(end, start), len(sql.Text))]
	sought = sought[:strings.IndexAny(sought+" ", " \t\n\"{")]
	// Escapes and indents move offsets, but the nth occurrence of a word stays the nth.
	skipped := 0
	for i, other := range slices.Backward(sql.Origins[:last+1]) {
		if other.File == origin.File && other.Start == origin.Start {
			upTo := start
			if i < last {
				upTo = sql.Origins[i+1].Offset
			}
			skipped += strings.Count(sql.Text[other.Offset:min(upTo, len(sql.Text))], sought)
		}
	}
	parts := strings.SplitAfterN(origin.File.Content[origin.Start:origin.End], sought, skipped+2)
	if sought == "" || len(parts) < skipped+2 {
		return origin.File.At(origin.Start, origin.End), 0
	}
	offset := origin.End - len(parts[skipped+1]) - len(sought)
	lineStart := strings.LastIndexByte(origin.File.Content[:offset], '\n') + 1
	return origin.File.At(offset, offset+1), utf8.RuneCountInString(origin.File.Content[lineStart:offset]) + 1
}

// Checkable is the text with each placeholder that a library fills in made a variable of the same length:
// EF's {0} and Dapper's {=name}.
func (s *SQL) Checkable() string {
	text := []byte(s.Text)
	for i := 0; i+2 < len(text); i++ {
		if text[i] != '{' || text[i+1] != '=' && text[i+1]-'0' > 9 {
			continue
		}
		const longest = 64
		if length := bytes.IndexByte(text[i:min(i+longest, len(text))], '}'); length > 0 {
			copy(text[i:], "@"+strings.Repeat("p", length))
		}
	}
	return string(text)
}
