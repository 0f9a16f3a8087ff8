package sqlscript

import "strings"

// skipDumpedRows passes the INSERT lines that dump tools write, by counting quotes, which is several times as
// fast as scanning them. It stops at any line of another shape, and reports whether that is because the chunk
// ends in the middle of one.
func (c *condenser) skipDumpedRows() (isCut bool) {
	s := &c.splitter
	for !c.afterKept && !s.inRows && s.delimiter == ";" {
		start := s.Offset
		for start < len(s.Text) && s.Text[start] <= ' ' {
			start++
		}
		if !hasWordPrefix(s.Text[start:], "insert") {
			return false
		}
		end := lineEnd(s.Text, start)
		if end == len(s.Text) {
			return end-start < len(s.Text)/2
		}
		line := s.Text[start:trimEnd(s.Text, start, end)]
		row, isTerminated := strings.CutSuffix(line, ";")
		if !strings.HasSuffix(row, ")") || !s.isOneStatement(row) {
			return false
		}
		switch next := s.Text[end+1:]; {
		case s.tsql && !c.inBatch && (strings.HasPrefix(next, "GO\n") || strings.HasPrefix(next, "GO\r\n")):
			end += len("\nGO")
		case !isTerminated && (!s.tsql || !hasWordPrefix(next, "insert")):
			return false
		}
		s.Offset = end
	}
	return false
}

// isOneStatement reports whether a line closes every string that it opens, and has semicolons only inside them.
func (l *Lexer) isOneStatement(line string) bool {
	if l.postgres && (strings.Contains(line, "$") || strings.Contains(line, `\`)) {
		return false
	}
	quotes := 0
	for piece := range strings.SplitSeq(line, ";") {
		quotes += strings.Count(piece, "'")
		if l.mysql {
			quotes -= escapedQuotes(piece)
		}
		if line = line[min(len(piece)+1, len(line)):]; line != "" && quotes%2 == 0 {
			return false
		}
	}
	return quotes%2 == 0
}

func escapedQuotes(text string) int {
	count := 0
	for at := strings.IndexByte(text, '\\'); at >= 0 && at+1 < len(text); at = strings.IndexByte(text, '\\') {
		if text[at+1] == '\'' {
			count++
		}
		text = text[at+2:]
	}
	return count
}
