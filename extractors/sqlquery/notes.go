package sqlquery

import (
	"slices"
	"strings"

	"erkb/model/statement"
)

// notes is the state of the search for objects that a text makes, changes or tests for. It sees every
// token, so it also learns from commands that no grammar reads.
type notes struct {
	// probing counts down the tokens within which a string names an object.
	probing int
	// readsCatalogue is set once the piece has named a system view.
	readsCatalogue bool
}

func (r *rewriter) note() {
	r.probing--
	switch r.tok.kind {
	case text:
		r.noteString()
	case word, name:
		r.noteName(r.text[r.tok.start:r.tok.end])
	}
}

func (r *rewriter) noteName(upper string) {
	const callLength = 12
	switch upper {
	case "OBJECT_ID", "COL_LENGTH", "COLUMNPROPERTY", "TO_REGCLASS":
		if r.peek.word == "(" {
			r.probing = len("(',')")
		}
		return
	}
	switch trimmed := strings.TrimSuffix(strings.TrimPrefix(upper, "["), "]"); {
	case strings.HasSuffix(trimmed, "SP_RENAME"):
		r.probing = callLength
	case (r.prev.word == "FROM" || r.prev.word == "JOIN") && isCatalogue(trimmed):
		r.readsCatalogue = true
	case r.readsCatalogue && r.peek.word == "=" && strings.HasSuffix(trimmed, "NAME"):
		r.probing = len("='") + 1
	}
}

func isCatalogue(upper string) bool {
	return slices.ContainsFunc([]string{"SYS.", "SYS].", "SYSOBJECTS", "SYSCOLUMNS", "INFORMATION_SCHEMA", "PG_", "SQLITE_", "PRAGMA_"},
		func(mark string) bool { return strings.Contains(upper, mark) })
}

func (r *rewriter) noteString() {
	upper := r.text[r.tok.start:r.tok.end]
	if r.probing > 0 {
		inner := unquote(upper)
		for _, part := range splitName(inner, statement.Span{End: len(inner)}, r.dialect, nil).Parts {
			r.script.Probed.Add(part)
		}
		return
	}
	const shortestDDL = len("'ALTER TABLE t'")
	if len(upper) < shortestDDL || !strings.Contains(upper, "CREATE ") && !strings.Contains(upper, "ALTER TABLE") {
		return
	}
	// Dynamic SQL may make or change anything that it names.
	inner := lexer{text: unquote(upper), dialect: r.dialect}
	var verb, kind string
	for t := inner.next(); t.kind != endOfText; t = inner.next() {
		if t.word == "IF" || t.word == "NOT" || t.word == "EXISTS" {
			continue
		}
		if isObjectKind(kind) && t.isName() {
			object := splitName(inner.text, statement.Span{Start: t.start, End: t.end}, r.dialect, nil)
			if verb != "ALTER" || kind != "TABLE" {
				r.script.Created.Add(object.Last())
			} else if !keepsColumns(inner) {
				r.script.Altered.Add(object.Last())
			}
		}
		verb, kind = kind, t.word
	}
}

// keepsColumns reports whether what follows the name in a dynamic ALTER TABLE surely changes no column.
func keepsColumns(rest lexer) bool {
	switch rest.next().word {
	case "SET", "WITH", "CHECK", "NOCHECK", "ENABLE", "DISABLE", "SWITCH", "REBUILD":
		return true
	}
	second := rest.next().word
	return second == "CONSTRAINT" || second == "PERIOD"
}

func isObjectKind(word string) bool {
	switch word {
	case "TABLE", "VIEW", "PROC", "PROCEDURE", "FUNCTION", "SYNONYM", "SEQUENCE", "QUEUE", "AGGREGATE":
		return true
	}
	return false
}

func (r *rewriter) lastPart(t token) string {
	found := splitName(r.source, statement.Span{Start: t.start, End: t.end}, r.dialect, nil)
	return found.Last()
}

// command is what is known so far of a statement that no grammar reads.
type command struct {
	verb, kind, object string
	// isNaming is set until the names that follow the kind of object are over.
	isNaming bool
}

// skipCommandToken passes over one token of a command, and notes what the command does to which object.
func (r *rewriter) skipCommandToken(c *command) {
	word := r.tok.word
	switch {
	case c.kind == "":
		if isObjectKind(word) {
			c.kind, c.isNaming = word, true
		}
	case word == "IF" || word == "NOT" || word == "EXISTS" || word == "ONLY" || c.isNaming && word == ",":
	case c.isNaming && r.tok.isName():
		c.object, c.isNaming = r.lastPart(r.tok), r.peek.word == "," || r.peek.word == "TO" || c.verb == "RENAME"
		switch c.verb {
		case "CREATE":
			r.script.Created.Add(c.object)
		case "DROP", "RENAME":
			r.script.Probed.Add(c.object)
		}
	case c.verb == "ALTER" && c.kind == "TABLE" && r.changesColumns():
		r.script.Altered.Add(c.object)
		r.script.Probed.Add(c.object)
	case c.verb == "ALTER" && r.prev.word == "TO" && r.tok.isName():
		r.script.Probed.Add(r.lastPart(r.tok))
	}
	r.skip()
}

// changesColumns reports whether the token starts a part of ALTER TABLE that is about more than keys and checks.
func (r *rewriter) changesColumns() bool {
	switch r.tok.word {
	case "ADD", "DROP":
		switch r.peek.word {
		case "CONSTRAINT", "PRIMARY", "FOREIGN", "UNIQUE", "CHECK", "INDEX", "KEY":
			return false
		}
		return true
	case "ALTER", "COLUMN", "RENAME", "CHANGE", "MODIFY", "DEFAULT":
		return true
	}
	return false
}
