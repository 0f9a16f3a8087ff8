package survey

import (
	"bytes"
	"strings"

	"erkb/extractors/repo"
)

// PageExtensions are those of ASP.NET's pages, controls and handlers, and RazorExtensions those of Razor's.
var (
	PageExtensions  = []string{".aspx", ".ascx", ".master", ".asax", ".ashx", ".asmx"}
	RazorExtensions = []string{".cshtml", ".vbhtml", ".razor"}
)

// sourceCode is the code of a file, at the offsets that it has there.
type sourceCode struct {
	// all is what is split into tokens, and parsed the part of it that a grammar can read.
	all, parsed string
	isBasic     bool
}

func codeOf(path, content string) sourceCode {
	switch extension := repo.Ext(path); extension {
	case ".cs", ".vb":
		return sourceCode{content, content, extension == ".vb"}
	case ".cshtml", ".vbhtml", ".razor":
		return sourceCode{all: content, isBasic: extension == ".vbhtml"}
	default:
		return codeOfPage(content, extension == ".ashx" || extension == ".asmx")
	}
}

func codeOfPage(content string, isHandler bool) sourceCode {
	lower := asciiLower(content)
	source := sourceCode{isBasic: !strings.Contains(lower, `language="c#"`) && !strings.Contains(lower, `.cs"`)}
	all, parsed, hasScript := blanked(content), blanked(content), false
	for at := 0; ; {
		found := strings.IndexByte(lower[at:], '<')
		if found < 0 {
			break
		}
		start := at + found
		rest := lower[start:]
		switch at = start + 1; {
		case strings.HasPrefix(rest, "<%--"):
			at = indexAfter(lower, start, "--%>")
		case strings.HasPrefix(rest, "<%@") && isHandler: // all that follows is code
			at = indexAfter(lower, start, "%>")
			copy(all[at:], content[at:])
			return sourceCode{string(all), string(all), source.isBasic}
		case strings.HasPrefix(rest, "<%") && !strings.HasPrefix(rest, "<%@") && !strings.HasPrefix(rest, "<%$"):
			at = indexAfter(lower, start+len("<%"), "%>")
			inside := strings.TrimLeft(strings.TrimSuffix(content[start+len("<%"):at], "%>"), "#=:")
			copy(all[max(at-len("%>")-len(inside), start):], inside)
		case strings.HasPrefix(rest, "<script"):
			opened := indexAfter(lower, start, ">")
			if at = opened; strings.Contains(lower[start:opened], "runat") && !strings.HasSuffix(lower[:opened], "/>") {
				at = indexAfter(lower, opened, "</script>")
				asClass(parsed[start:at], content[start:at], opened-start, source.isBasic)
				copy(all[start:at], parsed[start:at])
				hasScript = true
			}
		}
	}
	if source.all = string(all); hasScript {
		source.parsed = string(parsed)
	}
	return source
}

// asClass writes a server script, whose opening tag has a length, as a class. The words fit in the tags' room.
func asClass(to []byte, script string, tagLength int, isBasic bool) {
	opener, closer := "class Page{", "}"
	if isBasic {
		opener, closer = "Class Page:", "End Class"
	}
	if end := len(script) - len("</script>"); end >= tagLength && !strings.Contains(script[:len(opener)], "\n") {
		copy(to, opener)
		copy(to[tagLength:], script[tagLength:end])
		copy(to[end:], closer)
	}
}

func indexAfter(text string, from int, closer string) int {
	if found := strings.Index(text[from:], closer); found >= 0 {
		return from + found + len(closer)
	}
	return len(text)
}

// asciiLower keeps every offset, which strings.ToLower does not.
func asciiLower(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if c-'A' < 26 {
			lower[i] = c | 0x20
		}
	}
	return string(lower)
}

func blanked(text string) []byte {
	blank := []byte(text)
	erase(blank)
	return blank
}

// erase turns all but line ends into spaces.
func erase(text []byte) {
	for line := range bytes.SplitSeq(text, []byte("\n")) {
		for i := range line {
			line[i] = ' '
		}
	}
}
