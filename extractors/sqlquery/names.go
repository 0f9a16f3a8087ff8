package sqlquery

import (
	"strings"
	"unsafe"

	"erkb/model"
	"erkb/model/statement"
)

// longestHole keeps the search for the end of a hole from making the lexer quadratic.
const longestHole = 400

// asString takes over the bytes.
func asString(bytes []byte) string { return unsafe.String(unsafe.SliceData(bytes), len(bytes)) }

// holeEnd finds the end of {?}, $(Variable), ${placeholder}, {{ template }} or the like. It is at itself
// where none starts there.
func (l *lexer) holeEnd(at int) int {
	opener := at
	if c := l.byteAt(at); c == '$' || c == '#' {
		opener++
	}
	closer := "}"
	switch c := l.byteAt(opener); {
	case c == '(' && l.text[at] == '$':
		closer = ")"
	case c != '{':
		return at
	case l.byteAt(opener+1) == '{':
		closer = "}}"
	}
	if found := strings.Index(l.text[opener:min(opener+longestHole, len(l.text))], closer); found >= 0 {
		return opener + found + len(closer)
	}
	return at
}

// fencedHoleEnd finds the end of %fragment%, PostgreSQL's @extschema@ or DbUp's $schema$, or gives at itself.
func (l *lexer) fencedHoleEnd(at int) int {
	fence := l.text[at]
	if fence != '%' && fence != '$' && (fence != '@' || l.dialect != model.Postgres) || !isLetter(l.byteAt(at+1)) {
		return at
	}
	end := l.span(at+1, isWordByte)
	if after := l.byteAt(end + 1); l.byteAt(end) != fence || isWordByte(after) || fence == '$' && after != '.' || fence == '%' && l.afterValue && l.text[at-1] > ' ' {
		return at
	}
	return end + 1
}

// bareEnd finds the end of an unquoted part of a name, holes included.
func (l *lexer) bareEnd(at int) int {
	for at < len(l.text) {
		switch c := l.text[at]; {
		case l.delimiter != "" && l.has(at, l.delimiter):
			return at
		case isWordByte(c):
			at++
		case (c == '{' || c == '$' || c == '#') && l.holeEnd(at) > at:
			at = l.holeEnd(at)
		case c == '$' || (c == '#' || c == '@') && l.dialect == model.SQLServer:
			at++
		default:
			return at
		}
	}
	return at
}

// opensName reports whether a quoted name starts with the byte.
func (l *lexer) opensName(c byte) bool {
	switch c {
	case '[':
		return l.dialect == model.SQLServer || l.dialect == model.SQLite
	case '`':
		return l.dialect == model.MySQL || l.dialect == model.SQLite
	}
	return c == '"' && l.dialect != model.MySQL
}

// partEnd finds the end of one part of a name: at itself where there is none, and -1 where it is never closed.
func (l *lexer) partEnd(at int) int {
	if l.opensName(l.byteAt(at)) {
		return l.quotedEnd(at)
	}
	return l.bareEnd(at)
}

// nextPart steps from the end of a part over the dots to the start of the next. Dots is 0 where the name ends.
func (l *lexer) nextPart(at int) (start, dots int) {
	for ; at < len(l.text); at++ {
		switch c := l.text[at]; {
		case c == '.' && l.byteAt(at+1) != '*' && (dots > 0 || l.text[at-1] > ' ' || !isDigit(l.byteAt(at+1))):
			dots++
		case c == ':' && l.dialect == model.SQLServer && l.byteAt(at+1) == ':':
			dots, at = dots+1, at+1 // a static method of a type
		case c > ' ':
			return at, dots
		}
	}
	return at, dots
}

// nameEnd goes on from the end of a name's first part to the end of its last.
func (l *lexer) nameEnd(end int) int {
	for end >= 0 {
		start, dots := l.nextPart(end)
		if dots == 0 {
			break
		}
		partEnd := l.partEnd(start)
		if partEnd == start {
			break
		}
		end = partEnd
	}
	return end
}

// splitName reads the name that is the given span of a text.
func splitName(source string, span statement.Span, dialect model.Dialect, parts []string) statement.Name {
	l := lexer{text: source[:span.End], dialect: dialect}
	found := statement.Name{Span: span, Parts: parts}
	if strings.HasSuffix(l.text[span.Start:], "'") { // a string can be an alias
		found.Parts, found.IsQuoted = append(parts, unquote(l.text[span.Start:])), true
		found.IsDynamic = isDynamic(found.Last())
		return found
	}
	for at := span.Start; at < span.End; {
		end := l.partEnd(at)
		if end <= at {
			end = span.End
		}
		part := source[at:end]
		if found.IsQuoted = l.opensName(part[0]) || part[0] == '"'; found.IsQuoted {
			part = unquote(part)
		}
		found.IsDynamic = found.IsDynamic || isDynamic(part) || isPlaceholder(part, found.IsQuoted)
		found.Parts = append(found.Parts, part)
		var dots int
		if at, dots = l.nextPart(end); dots == 0 {
			break
		}
		for range dots - 1 {
			found.Parts = append(found.Parts, "")
		}
	}
	return found
}

func isDynamic(text string) bool {
	return strings.IndexByte(text, '{') >= 0 || strings.Contains(text, "$(")
}

// isPlaceholder reports whether a driver or a tool puts something in place of a part of a name.
func isPlaceholder(part string, isQuoted bool) bool {
	if part == "" {
		return false
	}
	switch part[0] {
	case '%', ':', '?':
		return !isQuoted
	case '$', '@':
		return len(part) > len("$$") && strings.IndexByte(part[2:], part[0]) >= 0
	}
	return false
}

// unquote gives the value of a quoted name or a string, with any prefix dropped.
func unquote(quoted string) string {
	open := strings.IndexAny(quoted, "'\"[`")
	if open < 0 || open+2 > len(quoted) {
		return quoted
	}
	closer := quoted[len(quoted)-1:]
	inner := quoted[open+1 : len(quoted)-1]
	if !strings.Contains(inner, closer) {
		return inner
	}
	return strings.ReplaceAll(inner, closer+closer, closer)
}
