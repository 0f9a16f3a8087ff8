// Package ssdt reads SQL Server database projects: the item lists of .sqlproj files, and the globs of
// Microsoft.Build.Sql and MSBuild.Sdk.SqlProj.
package ssdt

import (
	"path"
	"slices"
	"strings"

	"erkb/extractors/msbuild"
	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/extractors/sqlscript"
	"erkb/model"
)

// Kind is that of a database project.
const Kind model.SourceKind = "ssdt"

// Extractor yields one source for each database project.
var Extractor = source.Extractor{Kinds: []model.SourceKind{Kind}, LooksFor: "*.sqlproj", Find: find}

// projects are the database projects of a repository.
type projects struct {
	all []*msbuild.Project
	// folders holds each project's folder.
	folders map[string]bool
}

type projectsKey struct{}

func projectsOf(job *source.Job) *projects {
	return source.Shared(job, projectsKey{}, func() *projects {
		found := &projects{folders: map[string]bool{}}
		files := job.Repo.WithExt(".sqlproj")
		if len(job.Repo.WithExt(".sql")) > 0 {
			files = job.Repo.WithExt(".sqlproj", ".csproj")
		}
		for _, project := range source.Map(files, func(file string) *msbuild.Project { return loadDatabase(job, file) }) {
			if project != nil {
				found.all, found.folders[project.Dir] = append(found.all, project), true
			}
		}
		return found
	})
}

func loadDatabase(job *source.Job, file string) *msbuild.Project {
	mayBe := repo.Ext(file) == ".sqlproj"
	if !mayBe {
		// Whoever reads the project's code reports it if it cannot be read.
		_ = job.Repo.Scan(file, func(content string) {
			mayBe = sqlscript.ContainsFold(content, "Sdk.SqlProj") || sqlscript.ContainsFold(content, "Build.Sql")
		})
	}
	if mayBe && msbuild.Of(job).Load(file).IsDatabase() {
		return msbuild.Of(job).Load(file)
	}
	return nil
}

// folderOf is the folder of the nearest project around a file, or "".
func (p *projects) folderOf(file string) string {
	for folder := file; folder != "." && len(p.folders) > 0; {
		if folder = path.Dir(folder); p.folders[folder] {
			return folder
		}
	}
	return ""
}

type linkedKey struct{}

// Claims reports whether a file is a project's to build or to leave out, and so no source of its own.
func Claims(job *source.Job, file string) bool {
	found := projectsOf(job)
	if found.folderOf(file) != "" || len(found.all) == 0 {
		return len(found.all) > 0
	}
	return source.Shared(job, linkedKey{}, func() map[string]bool {
		linked := map[string]bool{}
		for _, project := range found.all {
			for _, item := range slices.Concat(builtItems(project), unbuiltItems(project)) {
				linked[item.File] = true
			}
		}
		return linked
	})[file]
}

func find(job *source.Job) []source.Candidate {
	all := projectsOf(job).all
	builtInto := map[*msbuild.Project]*msbuild.Project{}
	for _, project := range all {
		if !repo.InTestFolder(project.Path) && builtInto[project] == nil {
			for _, part := range withParts(job, project)[1:] {
				builtInto[part] = project
			}
		}
	}
	var candidates []source.Candidate
	for _, project := range all {
		candidate := source.Candidate{Kind: Kind, Path: project.Path, Read: func() []*model.Source { return read(job, project) }}
		if named := job.Repo.Named; named != "" && named != project.Path {
			continue
		} else if whole := builtInto[project]; whole != nil && named == "" {
			candidate.Unused = "it is read as a part of " + whole.Path
		}
		candidates = append(candidates, candidate)
	}
	return candidates
}

// withParts lists a project and then those that it references as parts of the same database.
func withParts(job *source.Job, project *msbuild.Project) []*msbuild.Project {
	parts := []*msbuild.Project{project}
	for i := 0; i < len(parts); i++ {
		for _, reference := range parts[i].Files("ProjectReference") {
			if reference.Err != nil || !isSameDatabase(reference) {
				continue
			}
			if part := msbuild.Of(job).Load(reference.File); part.IsDatabase() && !slices.Contains(parts, part) {
				parts = append(parts, part)
			}
		}
	}
	return parts
}

func usesContent(project *msbuild.Project) bool {
	return strings.EqualFold(project.Sdk, "MSBuild.Sdk.SqlProj")
}

// builtItems lists the scripts that define a project's objects, each once.
func builtItems(project *msbuild.Project) []msbuild.Item {
	items := slices.Clone(project.Files("Build"))
	if usesContent(project) {
		items = append(items, project.Files("Content")...)
	}
	unbuilt, seen := map[string]bool{}, make(map[string]bool, len(items))
	for _, item := range unbuiltItems(project) {
		unbuilt[item.File] = !item.FromGlob || project.Sdk == "" || !strings.HasPrefix(item.Include, "**")
	}
	return slices.DeleteFunc(items, func(item msbuild.Item) bool {
		folder := strings.ToLower(strings.TrimPrefix(item.File, project.Dir+"/"))
		if usesContent(project) && item.FromGlob && (strings.HasPrefix(folder, "pre-deployment/") || strings.HasPrefix(folder, "post-deployment/")) {
			return true
		}
		isRepeat := seen[item.File] && item.File != ""
		seen[item.File] = true
		return isRepeat || repo.Ext(item.Include) != ".sql" && repo.Ext(item.File) != ".sql" || item.FromGlob && unbuilt[item.File]
	})
}

// unbuiltItems lists the files that a project knows and keeps out of its model.
func unbuiltItems(project *msbuild.Project) []msbuild.Item {
	return slices.Concat(project.Files("PreDeploy"), project.Files("PostDeploy"), project.Files("None"), project.Files("NotInBuild"))
}
