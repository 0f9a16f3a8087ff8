package tokens

import "strings"

// CSharp fills the list with the tokens of a C# text, reusing its memory.
func (l *List) CSharp(content string) {
	l.Content, l.Tokens, l.IgnoresCase = content, l.Tokens[:0], false
	lexer := Lexer{Text: content}
	for t := lexer.Next(); t.Text != ""; t = lexer.Next() {
		switch c := t.Text[0]; {
		case isLetter(c):
			l.add(Word, t.Start, t.End())
		case lexer.IsPiece(t):
			l.addPiece(t, lexer.Piece)
		case isDigit(c), c == '\'':
			l.add(Number, t.Start, t.End())
		case c == '@' && len(t.Text) > 1:
			l.add(Escaped, t.Start+1, t.End())
		case c != '#':
			l.add(Mark, t.Start, t.Start+1)
		}
	}
}

// addPiece adds the text of a string and, if it is interpolated, the quotes or braces around that.
func (l *List) addPiece(t Lexeme, p Piece) {
	if p.Dollars == 0 {
		l.add(Text, p.Start, p.End)
		return
	}
	if p.IsFirst {
		l.add(Open, t.Start, p.Start)
	} else if brace := strings.IndexByte(l.Content[t.Start:p.Start], '}'); brace >= 0 {
		l.add(Mark, t.Start+brace, t.Start+brace+1)
	}
	if l.add(Text, p.Start, p.End); p.IsLast {
		l.add(Close, p.End, t.End())
	} else {
		l.add(Mark, t.End()-1, t.End())
	}
}
