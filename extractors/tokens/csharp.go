package tokens

// CSharp fills the list with the tokens of a C# text, reusing its memory.
func (l *List) CSharp(content string) {
	l.Content, l.Tokens, l.IgnoresCase = content, l.Tokens[:0], false
	l.scanCSharp(0, 0)
}

// scanCSharp reads to the end of the text or, with nesting above 0, of a hole.
func (l *List) scanCSharp(at, nesting int) int {
	content, depth := l.Content, 0
	for at < len(content) {
		start := at
		switch c := content[at]; {
		case c <= ' ':
			for at++; at < len(content) && content[at] == ' '; {
				at++
			}
		case l.isHardSpace(at):
			at += len(hardSpace)
		case isLetter(c):
			at = l.wordEnd(at)
			l.add(Word, start, at)
		case isDigit(c):
			at = l.numberEnd(at)
			l.add(Number, start, at)
		case c == '#', c == '/' && l.byteAt(at+1) == '/':
			at = l.lineEnd(at)
		case c == '/' && l.byteAt(at+1) == '*':
			at = l.after(at+2, "*/")
		case c == '@' && isLetter(l.byteAt(at+1)):
			at = l.wordEnd(at + 1)
			l.add(Escaped, start+1, at)
		case c == '"' || c == '$' || c == '@':
			at = l.scanCSharpString(at, nesting)
		case c == '\'':
			at = l.characterEnd(at)
			l.add(Number, start, at)
		case nesting > 0 && l.endsHole(at, &depth):
			return at
		default:
			at++
			l.add(Mark, start, at)
		}
	}
	return len(content)
}

func (l *List) scanCSharpString(start, nesting int) int {
	q, at := quoting{quotes: 1}, start
	for ; l.byteAt(at) == '$' || l.byteAt(at) == '@'; at++ {
		if l.Content[at] == '@' {
			q.isVerbatim = true
		} else if nesting < maxNesting {
			q.braces++
		}
	}
	if l.byteAt(at) != '"' {
		return at
	}
	const fewestRawQuotes = 3
	if !q.isVerbatim {
		if count := l.run(at, '"'); count >= fewestRawQuotes {
			q.quotes = count
		}
	}
	if q.quotes == 1 {
		q.braces = min(q.braces, 1)
	}
	return l.scanString(start, at+q.quotes, q, func(at int) int { return l.scanCSharp(at, nesting+1) })
}

// characterEnd passes over only the quote where it opens no character, as in prose under #if false.
func (l *List) characterEnd(at int) int {
	const longest = len(`'\U00000000'`)
	for end := at + 1; end < at+longest; end++ {
		if c := l.byteAt(end); c == '\\' {
			end++
		} else if c == '\'' {
			return end + 1
		}
	}
	return at + 1
}
