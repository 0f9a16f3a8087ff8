package sqlddl

import (
	"strings"

	"erkb/extractors/sqlscript"
	"erkb/model"
)

// plain rewrites a statement to the ASCII that the grammars take, keeping every offset: nested comments become
// spaces, placeholders and other alphabets become plain words, and strings lose their escapes.
func plain(text string, dialect model.Dialect) string {
	if isPlain(text, dialect) {
		return text
	}
	out := []byte(strings.Repeat(" ", len(text)))
	lexer := sqlscript.NewLexer(text, dialect)
	for token := lexer.Next(); token.Kind != sqlscript.End; token = lexer.Next() {
		written := out[token.Start:token.End()]
		copy(written, token.Text)
		switch {
		case token.Kind == sqlscript.String && len(written) > 1:
			blankInside(written, '\'', '\'')
		case token.Kind == sqlscript.Quoted && len(written) > 1:
			blankInside(written, written[0], written[len(written)-1])
		case token.Kind != sqlscript.Symbol:
			plainWord(written)
		case token.Is("{", "}"), token.Text == ":" && dialect == model.Postgres && isVariableMark(text, token.Start):
			written[0] = '_'
		}
	}
	return string(out)
}

func isPlain(text string, dialect model.Dialect) bool {
	for i := range len(text) {
		if c := text[i]; c >= '{' || c == '$' || c == '\\' || c == '*' || c == ':' || c == 0 || c == '#' && dialect == model.MySQL {
			return false
		}
	}
	return true
}

// isVariableMark tells psql's :name from the colons of a cast.
func isVariableMark(text string, at int) bool {
	return at > 0 && text[at-1] != ':' && !strings.HasPrefix(text[at:], "::")
}

func blankInside(quoted []byte, opener, closer byte) {
	for i := range quoted {
		quoted[i] = ' '
	}
	quoted[0], quoted[len(quoted)-1] = opener, closer
}

func plainWord(word []byte) {
	if len(word) > 1 && word[0] == '$' && word[1]-'0' < 10 {
		word[0] = '0' // an amount of money
	}
	hasPlaceholder := false
	for i, c := range word {
		if hasPlaceholder = hasPlaceholder || c == '$'; c >= 0x80 || hasPlaceholder {
			word[i] = '_'
		}
	}
}

// plainFile keeps the statements of a script that are parsed, parted by semicolons, and blanks the rest.
func plainFile(text string, dialect model.Dialect) string {
	out := []byte(strings.Repeat(" ", len(text)))
	for statement := range sqlscript.Statements(text, dialect) {
		written := text[statement.Start:statement.End]
		head := sqlscript.HeadOf(written, dialect)
		if statement.Kind != sqlscript.SQL || !isDefinition(head, written, dialect) && calledProcedure(head, written, dialect) == "" {
			continue
		}
		written = written[:headerEnd(head, written, dialect)]
		if end := statement.Start + copy(out[statement.Start:], plain(written, dialect)); end < len(out) {
			out[end] = ';'
		}
	}
	return string(out)
}
