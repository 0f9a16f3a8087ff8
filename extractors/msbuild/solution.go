package msbuild

import (
	"path"
	"strings"

	"erkb/extractors/repo"
	"erkb/model"
)

// Solution is a .sln or .slnx file.
type Solution struct {
	Path string
	// Projects are its project files, with Err set for one that is gone or outside the repository.
	Projects    []Item
	Diagnostics []model.Diagnostic
}

// Solutions reads every solution, in order of path.
func (w *Workspace) Solutions() []Solution {
	var solutions []Solution
	for _, file := range w.repo.WithExt(".sln", ".slnx") {
		solutions = append(solutions, w.readSolution(file))
	}
	return solutions
}

func (w *Workspace) readSolution(file string) Solution {
	solution := Solution{Path: file}
	add := func(reference string, at model.Location) {
		if strings.HasSuffix(repo.Ext(reference), "proj") { // not a solution folder or a web site
			item := Item{Include: reference, At: at}
			item.File, item.Err = w.repo.Resolve(path.Dir(file), reference)
			solution.Projects = append(solution.Projects, item)
		}
	}
	if repo.Ext(file) == ".slnx" {
		document := w.document(file)
		solution.Diagnostics = document.diagnostics
		for element := range document.root.Find("Project") {
			add(element.Attr("Path"), element.Location)
		}
		return solution
	}
	text, err := w.repo.Text(file)
	if err != nil {
		solution.Diagnostics = []model.Diagnostic{repo.Failure(file, err)}
		return solution
	}
	for i, line := range strings.Split(text.Content, "\n") {
		// Project("{type}") = "name", "path", "{id}"
		const pathField = 5
		if fields := strings.Split(line, `"`); len(fields) > pathField && strings.TrimSpace(fields[0]) == "Project(" {
			add(fields[pathField], model.Location{File: file, Line: i + 1})
		}
	}
	return solution
}
