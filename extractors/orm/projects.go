package orm

import (
	"slices"

	"erkb/model"
)

// OwnPart takes out of a source of models the tables that imports brought in from another project, which
// that project's own source has. The relationships that lead to them stay, and join the two in one database.
func (p Project) OwnPart(read *model.Source) *model.Source {
	type name struct{ schema, table string }
	isOwnFile := func(file string) bool { return p.owners[file] == "" || p.owners[file] == p.Root }
	isBorrowed, isJoinTable := map[name]bool{}, map[name]bool{}
	for _, table := range read.Entities {
		if !isOwnFile(table.Origin().File) && !slices.ContainsFunc(table.Classes, func(class model.Class) bool { return isOwnFile(class.File) }) {
			isBorrowed[name{table.Schema, table.Name}], isJoinTable[name{table.Schema, table.Name}] = true, len(table.Classes) == 0
		}
	}
	// A join table may be written in another project's base, and belongs with the class that inherits it.
	for _, key := range read.Relationships {
		if from := (name{key.From.Schema, key.From.Entity}); isJoinTable[from] && !isBorrowed[name{key.To.Schema, key.To.Entity}] {
			delete(isBorrowed, from)
		}
	}
	read.Entities = slices.DeleteFunc(read.Entities, func(table *model.Entity) bool { return isBorrowed[name{table.Schema, table.Name}] })
	read.Relationships = slices.DeleteFunc(read.Relationships, func(key *model.Relationship) bool { return isBorrowed[name{key.From.Schema, key.From.Entity}] })
	read.Diagnostics = slices.DeleteFunc(read.Diagnostics, func(fault model.Diagnostic) bool { return isBorrowed[name{fault.Schema, fault.Entity}] })
	return read
}
