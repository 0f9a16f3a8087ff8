// Package ddltest helps the tests of the SQL readers: it makes jobs over files in memory, and prints schemas tersely.
package ddltest

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/extractors/syntax"
	"erkb/model"
)

// Job opens a repository of files by path.
func Job(t testing.TB, files map[string]string) *source.Job {
	store := fstest.MapFS{}
	for name, text := range files {
		store[name] = &fstest.MapFile{Data: []byte(text)}
	}
	repository, err := repo.OpenFS(store, "", nil)
	require.NoError(t, err)
	library, err := syntax.NewLibrary(nil, nil)
	require.NoError(t, err)
	return &source.Job{Repo: repository, Queries: library}
}

// Print gives one line for each table, foreign key, enum and diagnostic. A column is "name type", with "!" for
// NOT NULL, "*" for the primary key, "+" for an identity and "=" before a default.
func Print(schema model.Schema, diagnostics []model.Diagnostic) []string {
	var lines []string
	for _, entity := range schema.Entities {
		var parts []string
		for _, column := range entity.Columns {
			parts = append(parts, printColumn(column))
		}
		for _, index := range entity.Indexes {
			parts = append(parts, strings.TrimSpace(fmt.Sprintf("index %s%v %s", index.Name, index.Columns, index.Filter)))
		}
		for _, constraint := range entity.Constraints {
			parts = append(parts, fmt.Sprintf("%s %s[%s%s]", constraint.Type, constraint.Name, strings.Join(constraint.Columns, " "), constraint.Expression))
		}
		lines = append(lines, fmt.Sprintf("%s(%s)", entity.QualifiedName(), strings.Join(parts, ", ")))
	}
	for _, key := range schema.Relationships {
		lines = append(lines, fmt.Sprintf("%s%v -> %s%v", key.From.Entity, key.From.Columns, key.To.Entity, key.To.Columns))
	}
	for _, enum := range schema.Enums {
		lines = append(lines, fmt.Sprintf("enum %s%v", enum.Name, enum.Values))
	}
	for _, diagnostic := range model.SortDiagnostics(diagnostics) {
		lines = append(lines, fmt.Sprintf("%s %s:%d", diagnostic.Rule, diagnostic.File, diagnostic.Line))
	}
	return lines
}

func printColumn(column *model.Column) string {
	text := strings.TrimSpace(column.Name + " " + column.Type)
	for i, holds := range []bool{column.IsRequired() && !column.IsPrimaryKey, column.IsPrimaryKey, column.IsIdentity} {
		if holds {
			text += "!*+"[i : i+1]
		}
	}
	if column.Default != "" {
		text += "=" + column.Default
	}
	return text
}
