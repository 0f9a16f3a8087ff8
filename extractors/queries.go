package extractors

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"erkb/extractors/repo"
	"erkb/extractors/syntax"
)

// LoadQueries lays the repository's .erkb/queries, and then the files of a folder if one is given, over
// the built-in queries.
func LoadQueries(repository *repo.Repo, folder string) (*syntax.Library, error) {
	own := map[string]syntax.QueryFile{}
	err := addQueries(own, repository, repo.QueriesFolder, "")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if folder != "" {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("--queries: %s is not a folder", folder)
		}
		outside, err := repo.Locate(folder)
		if err != nil {
			return nil, err
		}
		defer outside.Close()
		if err := addQueries(own, outside, ".", folder); err != nil {
			return nil, err
		}
		repository.DependOn(outside)
	}
	return syntax.NewLibrary(own, Languages)
}

func addQueries(own map[string]syntax.QueryFile, repository *repo.Repo, folder, shownRoot string) error {
	return repository.WalkAll(folder, func(file string) error {
		if repo.Ext(file) != ".scm" {
			return nil
		}
		shown := path.Join(shownRoot, file)
		text, err := repository.Text(file)
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", shown, err)
		}
		name, err := queryName(strings.TrimPrefix(file, folder+"/"))
		if err != nil {
			return fmt.Errorf("%s:1:1: %w", shown, err)
		}
		own[name] = syntax.QueryFile{Path: shown, Text: text.Content}
		return nil
	})
}

// queryName is the name under queries/ that a user's file replaces or adds.
func queryName(file string) (string, error) {
	var folders []string
	for _, language := range Languages {
		folders = append(folders, language.Folders...)
	}
	if name := strings.ToLower(file); slices.Contains(folders, path.Dir(name)) {
		return name, nil
	}
	namesakes := slices.DeleteFunc(slices.Clone(syntax.BuiltInNames()), func(name string) bool { return path.Base(name) != file })
	if len(namesakes) == 1 {
		return namesakes[0], nil
	}
	slices.Sort(folders)
	return "", fmt.Errorf("a query belongs in the folder of its language: %s", strings.Join(slices.Compact(folders), ", "))
}
