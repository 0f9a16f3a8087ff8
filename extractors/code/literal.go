package code

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"erkb/extractors/syntax"
)

// Join makes a String or an Interpolation of the pieces of a string, joining text that adjoins.
func (l *Lowerer) Join(n syntax.Node, pieces []*Expr) *Expr {
	var joined []*Expr
	for i := 0; i < len(pieces); {
		piece := pieces[i]
		if i++; piece.Is(String) {
			var text strings.Builder
			for text.WriteString(piece.Value); i < len(pieces) && pieces[i].Is(String); i++ {
				text.WriteString(pieces[i].Value)
				piece.End = pieces[i].End
			}
			piece.Value = text.String()
		}
		joined = append(joined, piece)
	}
	if len(joined) == 0 || len(joined) == 1 && joined[0].Is(String) {
		return l.Literal(String, n, (&Expr{Args: joined}).Arg(0).Str())
	}
	return &Expr{Span: l.Span(n), Kind: Interpolation, Args: joined}
}

// Number makes a Number in decimal digits, without separators or a suffix.
func (l *Lowerer) Number(n syntax.Node) *Expr {
	text := strings.ToLower(strings.ReplaceAll(n.Text(), "_", ""))
	if len(text) > 2 && text[0] == '0' && strings.Contains("xbo", text[1:2]) {
		if value, err := strconv.ParseUint(strings.TrimRight(text, "uln"), 0, 64); err == nil {
			text = strconv.FormatUint(value, 10)
		}
	} else if text = strings.TrimRight(text, "ulfdmnr"); text == "" || text[0] == '.' {
		text = "0" + text
	}
	return l.Literal(Number, n, text)
}

// Unescape decodes the backslash escapes that these languages share. Of an escape that it does not know,
// it keeps the backslash if asked to.
func Unescape(text string, keepUnknown bool) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out strings.Builder
	for {
		before, escape, found := strings.Cut(text, `\`)
		if out.WriteString(before); !found || escape == "" {
			return out.String()
		}
		text = escape[1:]
		if at := strings.IndexByte(`abefnrtv0\'"`, escape[0]); at >= 0 {
			out.WriteByte("\a\b\x1b\f\n\r\t\v\x00\\'\""[at])
		} else if char, rest, ok := codePoint(escape); ok {
			out.WriteRune(char)
			text = rest
		} else if escape[0] != '\n' {
			if text = escape; keepUnknown {
				out.WriteByte('\\')
			}
		}
	}
}

// codePoint reads "xHH", "uHHHH", "UHHHHHHHH" or "u{H...}", and the second half of a surrogate pair.
func codePoint(escape string) (char rune, rest string, ok bool) {
	const longestBraced = len("u{10FFFF}")
	size := 2 << max(strings.IndexByte("xuU", escape[0]), 0)
	if !strings.Contains("xuU", escape[:1]) || len(escape) < 3 {
		return 0, "", false
	}
	digits, rest := escape[1:min(1+size, len(escape))], escape[min(1+size, len(escape)):]
	if end := strings.IndexByte(escape[:min(longestBraced, len(escape))], '}'); escape[1] == '{' && end > 0 {
		digits, rest = escape[2:end], escape[end+1:]
	}
	value, err := strconv.ParseUint(digits, 16, 31)
	if char = rune(value); utf16.IsSurrogate(char) && len(rest) >= 6 && strings.HasPrefix(rest, `\u`) {
		if low, err := strconv.ParseUint(rest[2:6], 16, 31); err == nil {
			char, rest = utf16.DecodeRune(char, rune(low)), rest[6:]
		}
	}
	return char, rest, err == nil
}

// Pieces cuts the text from start to end at the holes that are children of n, for Join.
func (l *Lowerer) Pieces(n syntax.Node, start, end int, hole string, decode func(string) string) []*Expr {
	var pieces []*Expr
	addText := func(upTo int) {
		if upTo = min(upTo, len(l.File.Content)); start < upTo {
			pieces = append(pieces, &Expr{Span: l.File.Span(start, upTo), Kind: String, Value: decode(l.File.Content[start:upTo])})
		}
	}
	for child := range n.NamedChildren() {
		if child.Type() == hole {
			addText(child.Start())
			pieces, start = l.Append(pieces, child), child.End()
		}
	}
	addText(end)
	return pieces
}
