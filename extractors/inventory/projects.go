package inventory

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"erkb/extractors/inventory/detect"
	"erkb/extractors/inventory/evidence"
	"erkb/extractors/msbuild"
	"erkb/extractors/repo"
	"erkb/model"
	"erkb/model/inventory"
)

// addSolutions lists the solutions, and returns them as files.
func (s *scan) addSolutions(to *inventory.Inventory) []*scanned {
	var files []*scanned
	for _, solution := range msbuild.Of(s.job).Solutions() {
		listed := inventory.Solution{Path: solution.Path, Projects: []string{}}
		for _, project := range solution.Projects {
			switch {
			case project.Err == nil:
				listed.Projects = append(listed.Projects, project.File)
			case errors.Is(project.Err, fs.ErrNotExist):
				to.Errors = append(to.Errors, model.Warn(model.ReadIO, project.At, "the solution lists %s, which is not there", project.File))
			default:
				to.Errors = append(to.Errors, model.Warn(model.ReadIO, project.At, "the solution lists a project outside the repository, which is not read"))
			}
		}
		to.Solutions = append(to.Solutions, listed)
		files = append(files, &scanned{File: inventory.File{Path: solution.Path, Reason: "it only lists projects"}, diagnostics: solution.Diagnostics})
	}
	return files
}

// addProjects lists the projects, and returns them as files. It also settles each packages.config among the others.
func (s *scan) addProjects(to *inventory.Inventory, others []*scanned) []*scanned {
	findings, byPath := map[string]int{}, map[string]*scanned{}
	for _, other := range others {
		findings[other.Project], byPath[other.Path] = findings[other.Project]+len(other.findings), other
	}
	var files []*scanned
	for _, project := range msbuild.Of(s.job).All() {
		listed := s.describe(project)
		listed.Findings = findings[project.Path]
		to.Projects = append(to.Projects, listed)

		file := &scanned{File: inventory.File{Path: project.Path, Project: project.Path, InTest: listed.Kind == "test"}}
		file.judgeByPackages(listed)
		for _, diagnostic := range project.Diagnostics {
			if diagnostic.File == project.Path {
				file.diagnostics = append(file.diagnostics, diagnostic)
			} else {
				to.Errors = append(to.Errors, diagnostic)
			}
		}
		if repo.Ext(project.Path) == ".fsproj" {
			file.diagnostics = append(file.diagnostics, model.Warn(model.ReadUnsupported, model.Location{File: project.Path, Line: 1}, "F# code is not read"))
		}
		if config := byPath[project.PackagesConfig()]; config != nil {
			config.judgeByPackages(listed)
		}
		files = append(files, file)
	}
	return files
}

func (f *scanned) judgeByPackages(project inventory.Project) {
	var names []string
	for _, used := range project.Packages {
		if used.IsDatabase && !slices.Contains(names, used.Name) {
			names = append(names, used.Name)
		}
	}
	switch {
	case project.Kind == "database":
		f.Classification, f.Reason = inventory.Affected, "it builds a database"
	case len(names) > 0:
		f.Classification, f.Reason = inventory.Affected, "it references "+strings.Join(names, ", ")
	default:
		f.Reason = "no database package"
	}
}

func (s *scan) describe(project *msbuild.Project) inventory.Project {
	listed := inventory.Project{
		Path: project.Path, Kind: s.kindOf(project), SdkStyle: project.Sdk != "",
		TargetFrameworks: []string{}, Packages: []inventory.Package{},
	}
	for _, framework := range project.TargetFrameworks {
		if evidence.Label(framework) != "" {
			listed.TargetFrameworks = append(listed.TargetFrameworks, framework)
		}
	}
	for _, used := range project.Packages() {
		isDatabase := slices.ContainsFunc(strings.FieldsFunc(used.Name, func(r rune) bool { return r == '.' || r == '-' }), func(part string) bool {
			return slices.ContainsFunc(s.detectors.Named(part, true), func(d *detect.Detector) bool { return d.Role == detect.Package })
		})
		listed.Packages = append(listed.Packages, inventory.Package{Name: evidence.Label(used.Name), Version: evidence.Label(used.Version), IsDatabase: isDatabase})
	}
	for _, reference := range project.References() {
		listed.References = append(listed.References, reference.Path)
	}
	return listed
}

func (s *scan) kindOf(project *msbuild.Project) string {
	const webApplication, mvc = "349C5851-65DF-11DA-9384-00065B846F21", "E3E379DF-F4C6-4180-9B81-6769533ABE47"
	types, sdk := strings.ToUpper(project.Property("ProjectTypeGuids")), strings.ToLower(project.Sdk)
	output := strings.ToLower(project.Property("OutputType"))
	_, err := s.job.Repo.Resolve(".", path.Join(project.Dir, "Web.config"))
	switch {
	case project.IsDatabase():
		return "database"
	case project.IsTest():
		return "test"
	case strings.HasSuffix(sdk, ".web") || strings.HasSuffix(sdk, "systemweb") || strings.HasSuffix(sdk, "blazorwebassembly"),
		strings.Contains(types, webApplication) || strings.Contains(types, mvc), err == nil && !strings.HasSuffix(output, "exe"):
		return "web"
	case strings.HasSuffix(output, "exe") || strings.HasSuffix(sdk, ".worker") && output == "":
		return "executable"
	default:
		return "library"
	}
}
