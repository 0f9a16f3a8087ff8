package sqlfiles

import (
	"path"
	"slices"
	"strings"

	"erkb/extractors/source"
	"erkb/extractors/sqlscript"
	"erkb/model"
)

// judgePatches deals with scripts that change tables which something else defines, most often an ORM. They report
// each such table once, or none if they define no table at all, and they do not outrank the ORM's model.
func judgePatches(read *model.Source) {
	tables := 0
	for _, entity := range read.Entities {
		if entity.Kind == model.KindTable {
			tables++
		}
	}
	absent := map[string]bool{}
	lookup := model.NewLookup(&model.Schema{Entities: read.Entities})
	read.Diagnostics = slices.DeleteFunc(read.Diagnostics, func(d model.Diagnostic) bool {
		if d.Rule != model.DanglingReference || lookup.Entity("", d.Schema, d.Entity) != nil {
			return tables == 0 && d.Rule == model.ReadUnresolved
		}
		name := strings.ToLower(d.Schema + "." + d.Entity)
		isRepeat := absent[name]
		absent[name] = true
		return isRepeat || tables == 0
	})
	if tables > 0 && len(absent) > 1 && 4*len(absent) > tables {
		read.Role = model.RoleMigrations
	}
}

// recordedBy finds the snapshot of the EF Core migrations that a folder of steps lies beside and helps. The steps
// add nothing to it if it has all of their tables, and they define nothing else.
func (s *set) recordedBy(job *source.Job, read *model.Source) (snapshot string) {
	if !s.isHistory || s.home == "." || len(read.Entities) == 0 || len(read.Routines) > 0 {
		return ""
	}
	isDangling := func(d model.Diagnostic) bool { return d.Rule == model.DanglingReference }
	if needs, references := s.wants(); len(needs)+len(references) == 0 && !slices.ContainsFunc(read.Diagnostics, isDangling) {
		return ""
	}
	for _, file := range job.Repo.Under(path.Join(path.Dir(s.home), "Migrations")) {
		if !strings.HasSuffix(file, "ModelSnapshot.cs") {
			continue
		}
		// Whoever reads the snapshot reports it if it cannot be read.
		_ = job.Repo.Scan(file, func(content string) {
			isNew := func(entity *model.Entity) bool { return !sqlscript.ContainsFold(content, `ToTable("`+entity.Name+`"`) }
			if !slices.ContainsFunc(read.Entities, isNew) {
				snapshot = file
			}
		})
	}
	return snapshot
}
