// Package plantuml reads entity diagrams in PlantUML, and passes over its other kinds of diagram.
package plantuml

import (
	"path"
	"slices"
	"strings"

	"erkb/extractors/diagram"
	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/model"
)

// Kind is the kind of this package's sources.
const Kind model.SourceKind = "plantuml"

// Extractor finds and reads PlantUML files.
var Extractor = source.Extractor{Kinds: []model.SourceKind{Kind}, LooksFor: "*.puml, *.plantuml, *.pu", Find: find}

// find leaves out a fragment that another file includes, since it may need that file's macros.
func find(job *source.Job) []source.Candidate {
	candidates := diagram.Format{
		Kind:       Kind,
		Files:      func(r *repo.Repo) []string { return r.WithExt(".puml", ".plantuml", ".pu", ".wsd") },
		Recognises: func(content string) bool { return strings.Contains("\n"+content, "\n@startuml") },
		Read:       read,
	}.Find(job)
	isFragment, isIncluded := map[string]bool{}, map[string]bool{}
	for _, candidate := range candidates {
		_ = job.Repo.Scan(candidate.Path, func(content string) {
			isFragment[candidate.Path] = !strings.Contains(content, "@start")
			for _, after := range strings.Split(content, "!include")[1:] {
				statement, _, _ := strings.Cut(after, "\n")
				_, target, _ := strings.Cut(statement, " ")
				name, _ := splitTarget(target)
				if file, err := repo.Join(path.Dir(candidate.Path), name); err == nil && file != candidate.Path {
					isIncluded[strings.Clone(strings.ToLower(file))] = true
				}
			}
		})
	}
	return slices.DeleteFunc(candidates, func(c source.Candidate) bool { return isFragment[c.Path] && isIncluded[strings.ToLower(c.Path)] })
}

// hidingFaults returns those of a diagram without tables that may be why it has none. A library of macros
// for other diagrams, such as C4, computes more than erkb can follow, and its faults are noise.
func hidingFaults(expanded *preprocessor, drawn *drawing) []model.Diagnostic {
	isBlank := len(drawn.boxes)+len(drawn.links)+len(drawn.faults) == 0
	return slices.DeleteFunc(expanded.faults, func(fault model.Diagnostic) bool {
		return drawn.isOtherKind || expanded.guessed || fault.Rule != model.ReadLimit && (fault.Rule != model.ReadIO || !isBlank)
	})
}

func read(job *source.Job, text *repo.Text) []*model.Source {
	builder := diagram.NewBuilder(Kind)
	files := []string{text.Path}
	remaining := &budget{steps: maxSteps, bytes: maxExpansion}
	for _, part := range sections(splitLines(text), "@start", "@end") {
		if strings.HasPrefix(part.header, "chen") && len(part.lines) > 0 {
			builder.Warn(model.ReadUnsupported, part.lines[0].at, "a diagram in Chen notation is not read")
		}
		if part.header != "" && !strings.HasPrefix(part.header, "uml") {
			continue
		}
		expanded := preprocess(job.Repo, part.lines, remaining)
		drawn := parse(expanded.output)
		faults := slices.Concat(expanded.faults, drawn.faults)
		if drawn.build(builder) {
			files = append(files, expanded.files...)
		} else {
			faults = hidingFaults(expanded, drawn)
		}
		for _, fault := range faults {
			builder.Warn(fault.Rule, fault.Location, "%s", fault.Message)
		}
	}
	sources := builder.Sources()
	for _, result := range sources {
		result.Files = slices.Compact(slices.Sorted(slices.Values(files)))
	}
	return sources
}
