package orm

import (
	"encoding/json"
	"maps"
	"path"
	"strconv"
	"strings"

	"erkb/extractors/source"
)

// Nearest returns the files of one of the names in a folder and in each folder above it, nearest first.
func Nearest(job *source.Job, folder string, names ...string) []string {
	var found []string
	for ; ; folder = path.Dir(folder) {
		for _, name := range names {
			if file := path.Join(folder, name); job.Repo.Has(file) {
				found = append(found, file)
			}
		}
		if folder == "." {
			return found
		}
	}
}

// Content is the text of a file that only gives hints, or "" if it cannot be read.
func Content(job *source.Job, file string) string {
	text, err := job.Repo.Text(file)
	if err != nil {
		return ""
	}
	return text.Content
}

type packageKey string

// Dependencies maps the packages that one package.json depends on to their versions.
func Dependencies(job *source.Job, manifest string) map[string]string {
	return source.Shared(job, packageKey(manifest), func() map[string]string {
		var read struct{ Dependencies, DevDependencies, PeerDependencies, OptionalDependencies map[string]string }
		if json.Unmarshal([]byte(Content(job, manifest)), &read) != nil {
			return nil
		}
		all := map[string]string{}
		for _, group := range []map[string]string{read.OptionalDependencies, read.PeerDependencies, read.DevDependencies, read.Dependencies} {
			maps.Copy(all, group)
		}
		return all
	})
}

// MajorVersion is that of the first of the packages that the nearest package.json pins, or 0.
func MajorVersion(job *source.Job, folder string, packages ...string) int {
	for _, manifest := range Nearest(job, folder, "package.json") {
		for _, name := range packages {
			major, _, _ := strings.Cut(strings.TrimLeft(Dependencies(job, manifest)[name], "^~=v "), ".")
			if number, err := strconv.Atoi(major); err == nil {
				return number
			}
		}
	}
	return 0
}

// CommonFolder is the deepest folder that holds all the files.
func CommonFolder(files []string) string {
	if len(files) == 0 {
		return "."
	}
	folder := path.Dir(files[0])
	for _, file := range files {
		for !Holds(folder, file) {
			folder = path.Dir(folder)
		}
	}
	return folder
}

// Holds reports whether a file lies in a folder or below it.
func Holds(folder, file string) bool {
	return folder == "." || len(file) > len(folder) && file[len(folder)] == '/' && strings.HasPrefix(file, folder)
}
