package sqlscript

import (
	"strings"

	"erkb/model"
)

// Head is how a statement starts, in lower case.
type Head struct {
	// Verb is the first word.
	Verb string
	// Object is the kind of thing that CREATE, ALTER or DROP acts on ("table", "index", "procedure"),
	// whatever modifiers precede it.
	Object string
}

// IsRoutine reports whether the statement defines a procedure, function, trigger or event.
func (h Head) IsRoutine() bool {
	return h.Verb != "drop" && (h.Object == "procedure" || h.Object == "function" || h.Object == "trigger" || h.Object == "event")
}

// HeadOf reads the first words of a statement.
func HeadOf(statement string, dialect model.Dialect) Head {
	lexer := NewLexer(statement, dialect)
	return lexer.head()
}

func (l *Lexer) head() Head {
	ahead := *l
	head := Head{Verb: keyword(ahead.Next())}
	if head.Verb != "create" && head.Verb != "alter" && head.Verb != "drop" {
		return head
	}
	for {
		word := keyword(ahead.Next())
		switch word {
		case "or", "alter", "replace", "unique", "clustered", "nonclustered", "columnstore", "primary", "xml", "selective",
			"spatial", "fulltext", "json", "vector", "external", "global", "local", "temp", "temporary", "unlogged", "foreign",
			"virtual", "materialized", "recursive", "constraint", "ignore", "online", "sql", "security", "invoker":
		case "algorithm", "definer":
			ahead.skipSetting()
		case "proc":
			word = "procedure"
			fallthrough
		default:
			head.Object = word
			return head
		}
	}
}

// skipSetting passes "= value" in MySQL's CREATE ALGORITHM = MERGE DEFINER = `root`@`%` VIEW.
func (l *Lexer) skipSetting() {
	if !l.Accept("=") {
		return
	}
	for l.Next(); l.byteAt(l.Offset) > ' ' && l.byteAt(l.Offset) != '*'; {
		l.Next()
	}
}

// keyword gives a word in lower case. The commonest cost no allocation.
func keyword(token Token) string {
	if token.Kind != Word {
		return ""
	}
	for _, common := range [...]string{"insert", "create", "alter", "table", "exec", "execute", "set", "if", "begin", "end", "drop", "procedure", "index"} {
		if token.Is(common) {
			return common
		}
	}
	return strings.ToLower(token.Text)
}
