package sqlddl

import (
	"cmp"
	"strings"

	"erkb/extractors/catalog"
	"erkb/model"
)

// Outline says which tables a script touches, without running it. It is how scripts are sorted into sources.
// A table is "schema.name" in lower case.
type Outline struct {
	// Creates lists the tables that the script leaves behind.
	Creates []string
	// Assumes lists those of Creates whose CREATE would fail if the table were already there.
	Assumes []string
	// Needs lists the tables that it changes and does not create, and References those that its keys point at.
	Needs, References []string
	// Removes lists the tables that it drops or renames and does not create again.
	Removes []string
	// Databases lists those in which it creates tables, as USE or a three-part name gives them.
	Databases []string
	// OnlyDrops is set for a script that does nothing but drop.
	OnlyDrops bool
	// OnlyCopies is set for one that does nothing but SELECT … INTO, as a report or a backup does.
	OnlyCopies bool
}

type outliner struct {
	Outline
	dialect         model.Dialect
	schema, current string
	// exists holds the last known state of each table; order lists its keys.
	exists                map[string]bool
	order                 []string
	drops, builds, copies bool
}

// Outline walks every branch of the program.
func (p *Program) Outline() Outline {
	o := outliner{dialect: p.Dialect, schema: p.Dialect.DefaultSchema()}
	o.walk(p.steps, false)
	for _, table := range o.order {
		if o.exists[table] {
			o.Creates = append(o.Creates, table)
		} else {
			o.Removes = append(o.Removes, table)
		}
	}
	o.OnlyDrops, o.OnlyCopies = o.drops && !o.builds, o.copies && !o.drops && !o.builds
	return o.Outline
}

func (o *outliner) walk(steps []*step, isGuarded bool) {
	for _, s := range steps {
		switch s.kind {
		case use:
			o.current = s.text
		case searchPath:
			first, _, _ := strings.Cut(s.text, ",")
			o.schema = strings.Trim(first, `"' `)
		case define:
			o.note(s.definition, isGuarded)
		case selectInto:
			o.copies = true
		default:
			o.walk(s.then, isGuarded || s.kind == branch)
			o.walk(s.otherwise, true)
		}
	}
}

func (o *outliner) key(name catalog.Name) string {
	return strings.ToLower(cmp.Or(name.Schema, o.schema) + "." + name.Name)
}

func (o *outliner) set(table string, exists bool) (wasKnown bool) {
	if o.exists == nil {
		o.exists = map[string]bool{}
	}
	if _, wasKnown = o.exists[table]; !wasKnown {
		o.order = append(o.order, table)
	}
	o.exists[table] = exists
	return wasKnown
}

func (o *outliner) note(d *definition, isGuarded bool) {
	if table := o.key(d.table); d.creates {
		if wasKnown := o.set(table, true); !wasKnown && !isGuarded && !d.ifNotExists && !d.replaces {
			o.Assumes = append(o.Assumes, table)
		}
		if database := cmp.Or(d.database, o.current); database != "" && !model.ContainsName(o.Databases, database) {
			o.Databases = append(o.Databases, database)
		}
	} else if _, isKnown := o.exists[table]; !isKnown && d.table.Name != "" && len(d.changes) > 0 && !isRemoval(d.changes[0].operation) {
		o.Needs = append(o.Needs, table)
	}
	if d.call != nil {
		if o.builds = true; d.call.capture == "call.rename" && d.call.arguments[2] == "" {
			o.noteRename(d.call)
		}
	}
	for _, c := range d.changes {
		o.drops, o.builds = o.drops || isRemoval(c.operation), o.builds || !isRemoval(c.operation)
		switch op := c.operation.(type) {
		case catalog.Drop:
			if op.Kind == catalog.TableObject && !op.IsView {
				o.set(o.key(op.Name), false)
			}
		case catalog.Rename:
			if op.Name == d.table {
				o.set(o.key(op.Name), false)
				o.set(o.key(catalog.Name{Schema: cmp.Or(op.To.Schema, op.Name.Schema), Name: cmp.Or(op.To.Name, op.Name.Name)}), true)
			}
		case addColumn:
			o.note(&definition{changes: op.then}, isGuarded)
		case catalog.AddForeignKey:
			o.References = append(o.References, o.key(op.Key.References))
		}
	}
}

func (o *outliner) noteRename(c *call) {
	unquote := strings.NewReplacer("N'", "", "'", "", "[", "", "]", "")
	from, _ := splitName(strings.Split(unquote.Replace(c.arguments[0]), "."), o.dialect)
	if wasCreated := o.exists[o.key(from)]; wasCreated {
		o.set(o.key(catalog.Name{Schema: from.Schema, Name: unquote.Replace(c.arguments[1])}), true)
	}
	o.set(o.key(from), false)
}

func isRemoval(operation catalog.Operation) bool {
	switch operation.(type) {
	case catalog.Drop, catalog.DropSchema, catalog.DropIndex, catalog.DropConstraint, catalog.DropForeignKey, catalog.DropPrimaryKey:
		return true
	}
	return false
}
