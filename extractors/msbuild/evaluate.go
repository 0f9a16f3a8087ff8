package msbuild

import (
	"path"
	"strings"

	"erkb/extractors/repo"
	"erkb/extractors/xmltree"
	"erkb/model"
)

// root stands for the repository's folder in properties that hold full paths.
const root = "/__repository__"

// maxImportDepth is the longest chain of imports that is followed.
const maxImportDepth = 64

// evaluation is a project's state after MSBuild's first pass: final properties, and items yet to be applied.
type evaluation struct {
	workspace *Workspace
	project   string
	// framework, if set, is a global TargetFramework that the project cannot change.
	framework   string
	sdk         string
	properties  map[string]string
	groups      []itemGroup
	imported    map[string]bool
	depth       int
	diagnostics []model.Diagnostic
}

// itemGroup is an <ItemGroup>. One with no element marks where the SDK adds its default items.
type itemGroup struct{ element *xmltree.Element }

func evaluate(w *Workspace, project, framework string) *evaluation {
	e := &evaluation{workspace: w, project: project, framework: framework, imported: map[string]bool{project: true}}
	folder := path.Dir(project)
	e.properties = map[string]string{"configuration": "Debug", "platform": "AnyCPU", "os": "Windows_NT", "targetframework": framework}
	document := w.document(project)
	e.diagnostics = append(e.diagnostics, document.diagnostics...)
	if document.root != nil && !document.root.Is("Project") {
		e.diagnostics = append(e.diagnostics, model.Warn(model.ReadSyntax, document.root.Location, "the root element is not <Project>"))
		return e
	}
	e.sdk = sdkOf(document.root)
	e.include(w.above(folder, "Directory.Build.props"))
	e.include(w.above(folder, "Directory.Packages.props"))
	e.groups = append(e.groups, itemGroup{})
	e.run(document.root)
	e.include(w.above(folder, "Directory.Build.targets"))
	return e
}

// sdkOf reads the three ways to name an SDK, and drops versions.
func sdkOf(project *xmltree.Element) string {
	names := strings.Split(project.Attr("Sdk"), ";")
	names = append(names, project.Child("Sdk").Attr("Name"))
	for element := range project.Find("Import") {
		names = append(names, element.Attr("Sdk"))
	}
	for _, name := range names {
		if name, _, _ = strings.Cut(strings.TrimSpace(name), "/"); name != "" {
			return name
		}
	}
	return ""
}

func (e *evaluation) include(file string) {
	if file == "" || e.imported[file] {
		return
	}
	if e.depth >= maxImportDepth {
		at := model.Location{File: file, Line: 1}
		e.diagnostics = append(e.diagnostics, model.Warn(model.ReadLimit, at, "imports nest deeper than the limit of %d", maxImportDepth))
		return
	}
	e.imported[file] = true
	document := e.workspace.document(file)
	e.diagnostics = append(e.diagnostics, document.diagnostics...)
	e.depth++
	e.run(document.root)
	e.depth--
}

func (e *evaluation) run(parent *xmltree.Element) {
	if parent == nil {
		return
	}
	for _, element := range parent.Children {
		switch strings.ToLower(element.Name) {
		case "itemgroup": // its condition sees the final properties
			e.groups = append(e.groups, itemGroup{element})
		case "propertygroup":
			e.setProperties(element)
		case "importgroup":
			if e.holds(element) {
				e.run(element)
			}
		case "import":
			e.runImport(element)
		case "choose":
			e.choose(element)
		}
	}
}

func (e *evaluation) setProperties(group *xmltree.Element) {
	if !e.holds(group) {
		return
	}
	for _, property := range group.Children {
		name := strings.ToLower(property.Name)
		if !e.holds(property) || name == "targetframework" && e.framework != "" {
			continue
		}
		value := e.expand(strings.TrimSpace(property.Text), property.File)
		if len(value) > maxValueLength {
			e.diagnostics = append(e.diagnostics,
				model.Warn(model.ReadLimit, property.Location, "the property is longer than the limit of %d bytes", maxValueLength))
			continue
		}
		e.properties[name] = value
	}
}

func (e *evaluation) choose(element *xmltree.Element) {
	for _, branch := range element.Children {
		if e.holds(branch) {
			e.run(branch)
			return
		}
	}
}

// runImport passes over imports that are not in the repository: they belong to an SDK or a package.
func (e *evaluation) runImport(element *xmltree.Element) {
	if element.Attr("Sdk") != "" || !e.holds(element) {
		return
	}
	for _, reference := range splitList(e.expand(element.Attr("Project"), element.File)) {
		for _, item := range e.locate(path.Dir(element.File), reference) {
			if item.Err == nil {
				e.include(item.File)
			}
		}
	}
}

// join is repo.Join for a reference that may be a full path.
func join(folder, reference string) (string, error) {
	reference = strings.ReplaceAll(reference, `\`, "/")
	if rest, isFull := strings.CutPrefix(reference, root); isFull {
		return repo.Join(".", strings.TrimLeft(rest, "/"))
	}
	return repo.Join(folder, reference)
}

func splitList(list string) []string {
	var parts []string
	for part := range strings.SplitSeq(list, ";") {
		if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}
