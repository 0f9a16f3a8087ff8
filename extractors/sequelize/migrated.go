package sequelize

import (
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/extractors/source"
	"erkb/model"
)

const syncCall = "equelize.sync("

// onlyMigrates reports whether a project has a tool for migrations and never makes tables from its models.
// Such models say only what the application needs, so what they leave out is taken from the migrations.
func onlyMigrates(job *source.Job, project orm.Project) bool {
	hasTool := slices.ContainsFunc(orm.Nearest(job, project.Root, "package.json"), func(manifest string) bool {
		return orm.Mentions(orm.Content(job, manifest), "sequelize-cli", "@sequelize/cli", "umzug")
	})
	return hasTool && !slices.ContainsFunc(project.Settings, func(file string) bool {
		// A forced sync empties the database, and so is only for development.
		content := strings.ReplaceAll(orm.Content(job, file), syncCall+"{ force: true })", "")
		return orm.Mentions(content, syncCall, "synchronize: true")
	})
}

// migrated is what the migrations made. Its methods do nothing on nil.
type migrated struct {
	tables map[catalog.Name]*model.Entity
	keys   map[catalog.Name][]*model.Relationship
}

func newMigrated(history *model.Source) *migrated {
	m := &migrated{map[catalog.Name]*model.Entity{}, map[catalog.Name][]*model.Relationship{}}
	for _, table := range history.Entities {
		m.tables[nameOf(table)] = table
	}
	for _, key := range history.Relationships {
		from := catalog.Name{Schema: key.From.Schema, Name: key.From.Entity}
		m.keys[from] = append(m.keys[from], key)
	}
	return m
}

func nameOf(table *model.Entity) catalog.Name {
	return catalog.Name{Schema: table.Schema, Name: table.Name}
}

// isWritten tells what the project's code says from what Sequelize supplies.
func isWritten(v *eval.Value) bool { return v != nil && v.At.File != nil }

// complete gives a model's table what its attributes, which are listed by column, leave unsaid.
func (m *migrated) complete(r *resolver, table *model.Entity, attributes *eval.Entries, keys []*model.Relationship) {
	if m == nil || m.tables[nameOf(table)] == nil {
		return
	}
	made := m.tables[nameOf(table)]
	for _, column := range table.Columns {
		attribute, stored := attributes.Get(column.Name), made.Column(column.Name)
		if stored == nil {
			continue
		}
		if !isWritten(attribute.Get("allowNull")) && !column.IsPrimaryKey {
			column.Nullable = stored.Nullable
		}
		if leavesTypeOpen(attribute.Get("type"), stored) {
			orm.CopyType(column, stored)
		}
		if unique := attribute.Get("unique"); unique.IsTrue() && !isWritten(unique) {
			table.Constraints = slices.DeleteFunc(table.Constraints, func(key *model.Constraint) bool { return key.Name == unique.Str() })
		}
	}
	addMissingIndexes(table, made)
	for _, key := range keys {
		m.completeKey(key, attributes.Get(key.From.Columns[0]), made)
	}
	for _, stored := range m.keys[nameOf(made)] {
		if hasColumns(table, stored.From.Columns) && keyOn(keys, stored.From.Columns) == nil {
			added := r.AddForeignKey(table, stored.From.Columns, stored.To, stored.Sources[0].Location)
			added.Name, added.OnDelete, added.OnUpdate = stored.Name, stored.OnDelete, stored.OnUpdate
		}
	}
}

// leavesTypeOpen holds for a type that is only inferred, and for STRING with no length where a text is stored.
func leavesTypeOpen(given *eval.Value, stored *model.Column) bool {
	isText := orm.Mentions(strings.ToLower(stored.Type), "char", "text")
	return stored.Enum == "" && (!isWritten(given) || given.Is(eval.Symbol, "STRING") && isText)
}

func (m *migrated) completeKey(key *model.Relationship, attribute *eval.Value, made *model.Entity) {
	stored := keyOn(m.keys[nameOf(made)], key.From.Columns)
	if stored == nil {
		if hasColumns(made, key.From.Columns) && !isWritten(attribute.Get("references")) {
			key.IsLogical, key.OnDelete, key.OnUpdate = true, "", ""
		}
		return
	}
	if key.Name = stored.Name; !isWritten(attribute.Get("onDelete")) {
		key.OnDelete = stored.OnDelete
	}
	if !isWritten(attribute.Get("onUpdate")) {
		key.OnUpdate = stored.OnUpdate
	}
}

func keyOn(keys []*model.Relationship, columns []string) *model.Relationship {
	if i := slices.IndexFunc(keys, func(key *model.Relationship) bool { return slices.Equal(key.From.Columns, columns) }); i >= 0 {
		return keys[i]
	}
	return nil
}

func hasColumns(table *model.Entity, names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return table.Column(name) == nil })
}

// addMissingIndexes copies the indexes and constraints on columns for which the model declares none.
func addMissingIndexes(table, made *model.Entity) {
	var declared [][]string
	for _, index := range table.Indexes {
		declared = append(declared, index.Columns)
	}
	for _, constraint := range table.Constraints {
		declared = append(declared, constraint.Columns)
	}
	isMissing := func(columns []string) bool {
		isUnmapped := slices.ContainsFunc(columns, func(name string) bool { return made.Column(name) != nil && table.Column(name) == nil })
		return !isUnmapped && !slices.ContainsFunc(declared, func(other []string) bool { return slices.Equal(other, columns) })
	}
	for _, index := range made.Indexes {
		if isMissing(index.Columns) {
			table.Indexes = append(table.Indexes, new(*index))
		}
	}
	for _, constraint := range made.Constraints {
		if isMissing(constraint.Columns) {
			table.Constraints = append(table.Constraints, new(*constraint))
		}
	}
}
