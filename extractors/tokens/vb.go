package tokens

import "strings"

// VisualBasic fills the list with the tokens of a VB.NET text, reusing its memory. A line that ends in " _"
// has no Newline.
func (l *List) VisualBasic(content string) {
	l.Content, l.Tokens, l.IgnoresCase = content, l.Tokens[:0], true
	scanner := basicScanner{List: l}
	scanner.scan(0, 0)
}

// maxNesting bounds interpolated strings inside interpolated strings. Deeper ones are read as plain strings.
const maxNesting = 32

type basicScanner struct {
	*List
	// lastClosers holds the offset of the last end tag of each name, once a < needs it.
	lastClosers map[string]int
}

func (l *basicScanner) scan(at, nesting int) int {
	content, depth := l.Content, 0
	for at < len(content) {
		start, previous := at, len(l.Tokens)-1
		switch c := content[at]; {
		case c == '\n':
			if at++; l.Kind(previous) != Newline {
				l.add(Newline, start, at)
			}
		case c <= ' ':
			at++
		case isHardSpace(l.Content, at):
			at += len(hardSpace)
		case isLetter(c):
			at = l.scanWord(at)
		case isDigit(c):
			at = l.numberEnd(at)
			l.add(Number, start, at)
		case c == '\'', c == '#' && (l.Kind(previous) == Newline || l.Kind(previous) == End) && isLetter(l.byteAt(at+1)):
			at = lineEnd(l.Content, at)
		case c == '"':
			at = l.scanString(at+1, false, nesting)
			if l.byteAt(at)|0x20 == 'c' && wordEnd(l.Content, at) == at+1 {
				at++
			}
		case c == '$' && l.byteAt(at+1) == '"' && nesting < maxNesting:
			l.add(Open, start, at+2)
			at = l.scanString(at+2, true, nesting)
		case nesting > 0 && l.endsHole(at, &depth):
			return at
		default:
			at = l.scanMark(at)
		}
	}
	return len(content)
}

// scanString reads from just after the opening quote, and returns the offset after the closing one.
func (l *basicScanner) scanString(at int, hasHoles bool, nesting int) int {
	piece := at
	for at < len(l.Content) && (l.Content[at] != '"' || l.byteAt(at+1) == '"') {
		switch c := l.Content[at]; {
		case c == '"', c == '{' && l.byteAt(at+1) == '{':
			at += 2
		case c == '{' && hasHoles:
			l.add(Text, piece, at)
			l.add(Mark, at, at+1)
			code := l.scan(at+1, nesting+1)
			if at = after(l.Content, code, "}"); at > code && l.Content[at-1] == '}' { // a format may come between
				l.add(Mark, at-1, at)
			}
			piece = at
		default:
			at++
		}
	}
	if l.add(Text, piece, at); hasHoles {
		l.add(Close, at, at+1)
	}
	return min(at+1, len(l.Content))
}

// endsHole tracks the depth of brackets in a hole, and reports whether the mark at an offset ends its code.
func (l *basicScanner) endsHole(at int, depth *int) bool {
	switch c := l.Content[at]; {
	case c == '(' || c == '{':
		*depth++
	case *depth == 0:
		return c == '}' || c == ':'
	case c == ')' || c == '}':
		*depth--
	}
	return false
}

func (l *basicScanner) numberEnd(at int) int {
	for at = wordEnd(l.Content, at); l.byteAt(at) == '.' && isDigit(l.byteAt(at+1)); {
		at = wordEnd(l.Content, at+1)
	}
	return at
}

func (l *basicScanner) byteAt(at int) byte {
	if at < len(l.Content) {
		return l.Content[at]
	}
	return 0
}

func (l *basicScanner) scanWord(start int) int {
	end := wordEnd(l.Content, start)
	switch word := l.Content[start:end]; {
	case word == "_":
		line := l.Content[end:lineEnd(l.Content, end)]
		if rest := strings.TrimSpace(line); rest == "" || rest[0] == '\'' {
			return end + len(line) + 1
		}
	case len(word) == len("rem") && strings.EqualFold(word, "rem") && !l.IsMark(len(l.Tokens)-1, '.'):
		return lineEnd(l.Content, end)
	}
	l.add(Word, start, end)
	if suffix := l.byteAt(end); (suffix == '$' || suffix == '%') && l.byteAt(end+1) != '"' {
		end++ // a type character, as in Left$
	}
	return end
}

// scanMark also reads what starts like a mark: [name], #date#, &HFF and XML.
func (l *basicScanner) scanMark(at int) int {
	switch l.Content[at] {
	case '[':
		if end := wordEnd(l.Content, at+1); l.byteAt(end) == ']' {
			l.add(Escaped, at+1, end)
			return end + 1
		}
	case '#':
		const longestDate = 32
		if length := strings.IndexAny(l.Content[at+1:min(at+longestDate, len(l.Content))], "#\n"); length > 0 && l.Content[at+1+length] == '#' {
			l.add(Number, at, at+length+2)
			return at + length + 2
		}
	case '&':
		if end := wordEnd(l.Content, at+1); end > at+2 && l.Content[at+1]|0x20 == 'h' && strings.Trim(l.Content[at+2:end], "0123456789abcdefABCDEFULIS_") == "" {
			l.add(Number, at, end)
			return end
		}
	case '<':
		if end := l.xmlEnd(at); end > at {
			l.add(XML, at, end)
			return end
		}
	}
	l.add(Mark, at, at+1)
	return at + 1
}

// xmlEnd is the end of an XML literal that starts at an offset, or that offset for a comparison or an attribute.
func (l *basicScanner) xmlEnd(at int) int {
	previous := len(l.Tokens) - 1
	if l.Kind(previous) == Newline {
		previous--
	}
	if !l.IsWord(previous, "Return", "Select") && (l.Kind(previous) != Mark || !strings.Contains("=(,&+{", l.Text(previous))) {
		return at
	}
	if strings.HasPrefix(l.Content[at:], "<![CDATA[") {
		return after(l.Content, at, "]]>")
	}
	name := l.Content[at+1 : wordEnd(l.Content, at+1)]
	if name == "" || l.lastCloser(name) < at {
		return at
	}
	return after(l.Content, after(l.Content, at, "</"+name), ">")
}

func (l *basicScanner) lastCloser(name string) int {
	if l.lastClosers == nil {
		l.lastClosers = map[string]int{}
		for at := after(l.Content, 0, "</"); at < len(l.Content); at = after(l.Content, at, "</") {
			l.lastClosers[l.Content[at:wordEnd(l.Content, at)]] = at
		}
	}
	return l.lastClosers[name]
}
