package check

import (
	"fmt"
	"math/big"

	"erkb/model"
)

func cycleRules() []Rule {
	return []Rule{
		{Name: "lint/cascade-paths", Severity: model.Warning, run: cascadePaths,
			Summary: "A delete or update would cascade to one table by two paths, or in a circle.",
			Doc: "SQL Server refuses the foreign key with error 1785. Change one of the keys to `NO ACTION`. `SET NULL` and `SET DEFAULT` " +
				"count as steps of a path. Other engines allow it and are not reported."},
		{Name: "lint/required-cycle", Severity: model.Note, run: requiredCycles,
			Summary: "Tables require each other in a circle of NOT NULL foreign keys.",
			Doc:     "No first row can be inserted unless a key is deferred or disabled. Let one of the columns be NULL."},
	}
}

// graph leads from each table to the foreign keys that point at it.
type graph struct {
	roots []*model.Entity
	into  map[*model.Entity][]foreignKey
}

func (p *pass) graphOf(keeps func(foreignKey) bool) graph {
	g := graph{into: map[*model.Entity][]foreignKey{}}
	for _, key := range p.keys {
		if keeps(key) {
			g.roots, g.into[key.parent] = append(g.roots, key.parent), append(g.into[key.parent], key)
		}
	}
	return g
}

// walk visits each table after those that it leads to. It does not follow a key that closes a circle, but reports it.
func (g graph) walk(follows func(foreignKey) bool, closes func(foreignKey), leave func(*model.Entity)) {
	isOpen := map[*model.Entity]bool{}
	var visit func(*model.Entity)
	visit = func(table *model.Entity) {
		if _, seen := isOpen[table]; seen {
			return
		}
		isOpen[table] = true
		for _, key := range g.into[table] {
			if isOpen[key.child] && (follows(key) || key.child == table) {
				closes(key)
			} else if follows(key) {
				visit(key.child)
			}
		}
		isOpen[table] = false
		leave(table)
	}
	for _, root := range g.roots {
		visit(root)
	}
}

func cascadePaths(p *pass) {
	reported := map[*model.Relationship]bool{}
	p.findCascades("deleting", func(key foreignKey) model.Action { return key.OnDelete }, reported)
	p.findCascades("updating", func(key foreignKey) model.Action { return key.OnUpdate }, reported)
}

// findCascades keeps for each table the set of meeting points that a change reaches from it. A meeting point
// is a table that several keys lead to; it is reached twice where the sets of two of a table's keys overlap.
func (p *pass) findCascades(event string, action func(foreignKey) model.Action, reported map[*model.Relationship]bool) {
	g := p.graphOf(func(key foreignKey) bool {
		does := action(key)
		return (does == model.Cascade || does == model.SetNull || does == model.SetDefault) && p.dialectOf(key.child) == model.SQLServer
	})
	var meetings []foreignKey
	arrivals, bit := map[*model.Entity]int{}, map[*model.Entity]int{}
	for _, key := range p.keys {
		if does := action(key); does == "" || does == model.NoAction || does == model.Restrict || key.child == key.parent {
			continue
		}
		if arrivals[key.child]++; arrivals[key.child] == 2 {
			bit[key.child], meetings = len(meetings), append(meetings, key)
		}
	}
	report := func(key foreignKey, message string) {
		if !reported[key.Relationship] {
			reported[key.Relationship] = true
			p.reject(p.reportKey(key, message+", which SQL Server refuses"), key.Origin(), model.SQLServer)
		}
	}
	follows := func(key foreignKey) bool { return action(key) == model.Cascade }
	reach := map[*model.Entity]*big.Int{}
	var known big.Int
	g.walk(follows, func(key foreignKey) {
		report(key, fmt.Sprintf("%s a row of %s cascades back to that table through %s", event, nameOf(key.child), key.from()))
	}, func(table *model.Entity) {
		all := new(big.Int)
		for _, key := range g.into[table] {
			var through, twice big.Int
			if below := reach[key.child]; below != nil && follows(key) {
				through.Set(below)
			}
			if at, meets := bit[key.child]; meets && key.child != table {
				through.SetBit(&through, at, 1)
			}
			for twice.AndNot(twice.And(all, &through), &known); twice.Sign() != 0; {
				at := int(twice.TrailingZeroBits())
				report(meetings[at], fmt.Sprintf("%s a row of %s cascades to %s by more than one path", event, nameOf(table), nameOf(meetings[at].child)))
				twice.SetBit(&twice, at, 0)
				known.SetBit(&known, at, 1)
			}
			all.Or(all, &through)
		}
		reach[table] = all
	})
}

func requiredCycles(p *pass) {
	g := p.graphOf(func(key foreignKey) bool {
		return key.child != key.parent && len(required(key.child, key.columns)) == len(key.columns)
	})
	g.walk(func(foreignKey) bool { return true }, func(key foreignKey) {
		p.reportKey(key, fmt.Sprintf("%s requires a row of %s, which in turn requires one of %s", key.from(), nameOf(key.parent), nameOf(key.child)))
	}, func(*model.Entity) {})
}
