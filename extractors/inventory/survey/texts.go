package survey

import (
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/inventory/sniff"
	"erkb/extractors/tokens"
)

// storedProcedure is the value of CommandType that makes a command's text a name.
const storedProcedure = "StoredProcedure"

type textClass uint8

const (
	plainText      textClass = iota
	statementText            // SQL as it stands
	openingText              // may be SQL once more is joined to it
	clauseText               // a later part of a statement
	procedureText            // a name such as usp_CloseDay
	keyText                  // the key under which configuration holds a connection string
	connectionText           // a connection string, or the name of one in configuration
)

// textFinder classifies the literals of one file.
type textFinder struct {
	*tokens.List
	// lastWith holds, for a keyword, the last literal that has it.
	lastWith map[string]int
}

// connectionsSection starts the configuration key of a connection string.
const connectionsSection = "ConnectionStrings:"

func (t *textFinder) classify(i int) textClass {
	text := t.value(i)
	switch {
	case sniff.Opens(text):
	case strings.HasPrefix(text, connectionsSection) || sniff.IsConnectionString(text):
		return connectionText
	case sniff.IsClause(text):
		return clauseText
	case sniff.NamesProcedure(text) && (t.IsMark(i-1, '(') || t.IsMark(i-1, ',') || strings.ToLower(text) != text):
		return procedureText
	case t.isLookedUp(i) && !strings.Contains(text, " ") && sniff.IsConnectionKey(strings.TrimSuffix(text, "s")):
		return keyText
	default:
		return plainText
	}
	if sniff.IsStatement(text) {
		return statementText
	}
	if keyword, can := sniff.CanContinue(text); can && (keyword == "" || t.last(keyword) >= i) {
		return openingText
	}
	return plainText
}

// isLookedUp holds for the key in settings["key"] and in GetEnvironmentVariable("key").
func (t *textFinder) isLookedUp(i int) bool {
	if t.IsMark(i-1, '[') {
		return t.IsName(i - 2)
	}
	return t.IsMark(i-1, '(') && (t.IsWord(i-2, "AppSettings") || strings.HasPrefix(t.Text(i-2), "Get") || t.IsMark(i-2, '>') && t.IsWord(i-5, "GetValue"))
}

func (t *textFinder) last(keyword string) int {
	if t.lastWith == nil {
		t.lastWith = map[string]int{}
	}
	last, isKnown := t.lastWith[keyword]
	if !isKnown {
		for last = len(t.Tokens) - 1; last >= 0; last-- {
			if kind := t.Kind(last); (kind == tokens.Text || kind == tokens.XML) && sniff.HasKeyword(t.Text(last), keyword) {
				break
			}
		}
		t.lastWith[keyword] = last
	}
	return last
}

// value decodes a literal well enough to judge it.
func (t *textFinder) value(i int) string {
	text := t.Text(i)
	if t.Kind(i) == tokens.XML {
		for strings.HasPrefix(text, "<") && !strings.HasPrefix(text, "<![CDATA[") {
			_, text, _ = strings.Cut(text, ">")
			text = strings.TrimSpace(text)
		}
		return strings.TrimPrefix(text, "<![CDATA[")
	}
	if before := t.Content[:t.Tokens[i].Start]; t.IgnoresCase || strings.HasSuffix(before, `@"`) || strings.HasSuffix(before, `@$"`) {
		return strings.ReplaceAll(text, `""`, `"`)
	}
	if strings.Contains(text, `\`) {
		return code.Unescape(text, true)
	}
	return text
}
