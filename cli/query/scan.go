package query

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
)

var errOnlySelect = errors.New("only one read-only SELECT can be run, in SQLite's dialect")

var tokens = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?s)--[^\\n]*|/\\*.*?\\*/|'(?:[^']|'')*'|\"(?:[^\"]|\"\")*\"|`(?:[^`]|``)*`|\\[[^]]*]|[\\w\\x{80}-\\x{10FFFF}]+|\\s+|.")
})

// scan returns the one statement of a text, and the names in it in lower case. It refuses what SQLite would run
// with another meaning than a writer of T-SQL intends.
func scan(text string) (statement string, names map[string]bool, err error) {
	var out strings.Builder
	names = map[string]bool{}
	previous, isOver := "", false
	for _, token := range tokens().FindAllString(strings.TrimPrefix(text, "\uFEFF"), -1) {
		switch {
		case strings.TrimSpace(token) == "" || strings.HasPrefix(token, "--") || strings.HasPrefix(token, "/*"):
			out.WriteByte(' ')
			continue
		case token == ";":
			isOver = previous != ""
			continue
		case isOver || previous == "" && !slices.Contains([]string{"select", "with", "values"}, strings.ToLower(token)):
			return "", nil, errOnlySelect
		case token == "+" && isWords(previous) || previous == "+" && isWords(token):
			return "", nil, errors.New("queries are in SQLite's dialect, in which + would add text as numbers; join text with ||")
		case strings.EqualFold(previous, "N") && token[0] == '\'':
			return "", nil, errors.New("queries are in SQLite's dialect, which has no N'…'; leave out the N")
		case token[0] == '"' && len(token) > 1:
			// SQLite takes an unknown name in double quotes for a string; in backticks it is an error.
			token = "`" + strings.NewReplacer(`""`, `"`, "`", "``").Replace(token[1:len(token)-1]) + "`"
		}
		name := token
		if len(token) > 1 && (token[0] == '`' || token[0] == '[') {
			name = strings.ReplaceAll(token[1:len(token)-1], "``", "`")
		}
		names[strings.ToLower(name)], previous = true, token
		out.WriteString(token)
	}
	if previous == "" {
		return "", nil, errOnlySelect
	}
	return strings.TrimSpace(out.String()), names, nil
}

// isWords reports whether a token is a string that is no number.
func isWords(token string) bool {
	return len(token) > 2 && token[0] == '\'' && strings.Trim(token, "'0123456789.") != ""
}
