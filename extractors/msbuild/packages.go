package msbuild

import (
	"cmp"
	"slices"
	"strings"

	"erkb/model"
)

// Package is a NuGet package or an assembly that a project uses. Version is empty where no file states it.
type Package struct {
	Name    string
	Version string
	At      model.Location
}

// Packages lists what the project itself uses, for any of its frameworks: PackageReference items with their
// own or central versions, and packages.config.
func (p *Project) Packages() []Package { return p.packages() }

// Package finds one of Packages by name.
func (p *Project) Package(name string) (Package, bool) {
	for _, used := range p.Packages() {
		if strings.EqualFold(used.Name, name) {
			return used, true
		}
	}
	return Package{}, false
}

func (p *Project) findPackages() []Package {
	packages := p.evaluation.packages()
	const maxFrameworks = 32
	for _, framework := range p.TargetFrameworks[:min(len(p.TargetFrameworks), maxFrameworks)] {
		if p.evaluation.framework != "" && framework != p.evaluation.framework {
			packages = append(packages, evaluate(p.evaluation.workspace, p.Path, framework).packages()...)
		}
	}
	if file := p.PackagesConfig(); file != "" {
		for element := range p.evaluation.workspace.document(file).root.Find("package") {
			packages = append(packages, Package{element.Attr("id"), element.Attr("version"), element.Location})
		}
	}
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(packages, func(used Package) bool {
		identity := [2]string{strings.ToLower(used.Name), used.Version}
		defer func() { seen[identity] = true }()
		return seen[identity]
	})
}

// PackagesConfig is the path of the project's packages.config, or "".
func (p *Project) PackagesConfig() string {
	if p.Sdk == "" {
		for _, name := range []string{"packages." + p.Name + ".config", "packages.config"} {
			if file, err := p.evaluation.workspace.repo.Resolve(p.Dir, name); err == nil {
				return file
			}
		}
	}
	return ""
}

func (e *evaluation) packages() []Package {
	central := map[string]string{}
	for _, item := range e.items("PackageVersion", false) {
		central[key(item)] = item.Metadata("Version")
	}
	var packages []Package
	for _, item := range slices.Concat(e.items("PackageReference", false), e.items("GlobalPackageReference", false)) {
		version := cmp.Or(item.Metadata("VersionOverride"), item.Metadata("Version"), central[key(item)])
		packages = append(packages, Package{item.Include, version, item.At})
	}
	return packages
}

// Assemblies lists the project's Reference items, such as System.Data.
func (p *Project) Assemblies() []Package {
	var assemblies []Package
	for _, item := range p.Items("Reference") {
		name, details, _ := strings.Cut(item.Include, ",")
		_, version, _ := strings.Cut(details, "Version=")
		version, _, _ = strings.Cut(version, ",")
		assemblies = append(assemblies, Package{strings.TrimSpace(name), strings.TrimSpace(version), item.At})
	}
	return assemblies
}
