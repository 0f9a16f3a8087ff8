package sqlddl

import (
	"maps"
	"slices"
	"strings"

	"erkb/extractors/sqlscript"
	"erkb/model"
)

// planTransaction plans a statement that starts, ends or marks a transaction. MySQL commits at each DDL statement.
func (p *planner) planTransaction(span sqlscript.Span, verb string) []*step {
	var kind stepKind
	switch {
	case p.Dialect == model.MySQL:
		return nil
	case verb == "begin", verb == "start":
		kind = begin
	case verb == "commit", verb == "end" && p.Dialect != model.SQLServer && p.depth == 0:
		kind = commit
	case verb == "save", verb == "savepoint":
		kind = savepoint
	case verb == "rollback", verb == "abort":
		kind, p.mayUndo = rollback, true
	default:
		return nil
	}
	lexer := p.lexer(span)
	for lexer.Accept("tran", "transaction", "work", "to", "savepoint") {
	}
	return one(kind, span, strings.ToLower(sqlscript.Unquote(lexer.Next().Text, p.Dialect)))
}

func (p *planner) planDropDatabase(span sqlscript.Span) []*step {
	lexer := p.lexer(span)
	for lexer.Next(); lexer.Accept("if", "exists"); {
	}
	p.mayUndo = true
	return one(dropDatabase, span, sqlscript.Unquote(lexer.Next().Text, p.Dialect))
}

// undoer takes out of a plan the steps that the script itself takes back, which spares the catalog a log of changes.
type undoer struct {
	*planner
	// open holds the steps of the transaction, depth how often it was begun, and marks the length of open at each savepoint.
	open  []*step
	depth int
	marks map[string]int
	// ranIn holds the steps that ran in each database, and dropped the DROP DATABASE that has ended them.
	ranIn    map[string][]*step
	dropped  map[string]*step
	database string
}

func (p *planner) undo() {
	u := undoer{planner: p, marks: map[string]int{}, ranIn: map[string][]*step{}, dropped: map[string]*step{}}
	u.walk(p.steps, false)
	for _, name := range slices.Sorted(maps.Keys(u.dropped)) {
		at := p.script.At(u.dropped[name].Start, u.dropped[name].End)
		p.Diagnostics = append(p.Diagnostics, model.Warn(model.ReadUnsupported, at,
			"this drops the database that the script has built; it is taken for a clean-up, and the schema is kept"))
	}
}

// walk takes a ROLLBACK under a condition or after a label for the handler of an error that does not happen.
func (u *undoer) walk(steps []*step, isGuarded bool) {
	for _, s := range steps {
		switch s.kind {
		case define, selectInto, dynamic:
			u.ranIn[u.database] = append(u.ranIn[u.database], s)
			if u.depth > 0 {
				u.open = append(u.open, s)
			}
		case begin:
			if u.depth == 0 || u.Dialect == model.SQLServer {
				u.depth++
			}
		case commit:
			if u.depth--; u.depth <= 0 {
				u.close()
			}
		case label:
			u.close()
		case savepoint:
			u.marks[s.text] = len(u.open)
		case rollback:
			if !isGuarded {
				u.rollBack(s.text)
			}
		case use:
			u.use(strings.ToLower(s.text))
		case dropDatabase:
			if name := strings.ToLower(s.text); len(u.ranIn[name]) > 0 {
				u.dropped[name] = s
			}
		default:
			u.walk(s.then, isGuarded || s.kind == branch)
			u.walk(s.otherwise, true)
		}
	}
}

func (u *undoer) close() {
	u.open, u.depth = nil, 0
	clear(u.marks)
}

func (u *undoer) rollBack(savepoint string) {
	kept, isMarked := u.marks[savepoint]
	kept = min(kept, len(u.open))
	cancel(u.open[kept:])
	if u.open = u.open[:kept]; !isMarked {
		u.close()
	}
}

// use starts afresh in a database that was dropped and made again.
func (u *undoer) use(database string) {
	if u.database = database; u.dropped[database] != nil {
		cancel(u.ranIn[database])
		delete(u.ranIn, database)
		delete(u.dropped, database)
	}
}

func cancel(steps []*step) {
	for _, s := range steps {
		s.kind = cancelled
	}
}
