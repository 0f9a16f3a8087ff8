// Package diagramtest runs one reader on files in memory, for tests.
package diagramtest

import (
	"fmt"
	"strings"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/model"
)

// Read returns what the extractor finds in the files. If named is set, that file is the argument.
func Read(t require.TestingT, extractor source.Extractor, files map[string]string, named string) (sources []*model.Source) {
	store := fstest.MapFS{}
	for name, content := range files {
		store[name] = &fstest.MapFile{Data: []byte(content)}
	}
	repository, err := repo.OpenFS(store, named, nil)
	require.NoError(t, err)
	for _, candidate := range extractor.Find(&source.Job{Repo: repository}) {
		if candidate.Unused == "" {
			sources = append(sources, candidate.Read()...)
		}
	}
	for _, read := range sources {
		read.Complete()
	}
	return sources
}

// Outline gives one line to each entity, relationship, enum and diagnostic of the sources.
func Outline(sources []*model.Source) (lines []string) {
	for _, read := range sources {
		for _, entity := range read.Entities {
			columns := make([]string, len(entity.Columns))
			for i, column := range entity.Columns {
				columns[i] = Column(column)
			}
			lines = append(lines, fmt.Sprintf("%s@%d(%s)", entity.QualifiedName(), entity.Origin().Line, strings.Join(columns, "; ")))
		}
		for _, r := range read.Relationships {
			lines = append(lines, fmt.Sprintf("%s%v %s %s%v", r.From.QualifiedName(), r.From.Columns, r.Type, r.To.QualifiedName(), r.To.Columns))
		}
		for _, enum := range read.Enums {
			lines = append(lines, fmt.Sprintf("enum %s%v", enum.QualifiedName(), enum.Values))
		}
		for _, d := range read.Diagnostics {
			lines = append(lines, fmt.Sprintf("%s %s:%d", d.Rule, d.File, d.Line))
		}
	}
	return lines
}

// Column spells out what is stated of a column, as in "id:int pk not-null".
func Column(c *model.Column) string {
	text := strings.TrimSuffix(c.Name+":"+c.Type, ":")
	for _, fact := range []struct {
		holds bool
		word  string
	}{
		{c.IsPrimaryKey, "pk"}, {c.IsIdentity, "identity"}, {c.IsRequired(), "not-null"},
		{c.Nullable != nil && *c.Nullable && !c.NullableImplied, "null"}, {c.Default != "", "=" + c.Default}, {c.Description != "", "'" + c.Description + "'"},
	} {
		if fact.holds {
			text += " " + fact.word
		}
	}
	return text
}
