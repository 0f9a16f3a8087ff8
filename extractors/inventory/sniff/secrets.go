package sniff

import (
	"slices"
	"strings"

	"erkb/model/inventory"
)

// Mask stands for a secret.
const Mask = "***"

// IsConnectionString reports whether a text is a connection string, or a piece of one.
func IsConnectionString(text string) bool {
	text = strings.TrimLeft(text, "; \t\n")
	if scheme, _, isURL := strings.Cut(text, "://"); isURL {
		databases := []string{"postgres", "postgresql", "mysql", "sqlserver", "mssql", "jdbc:sqlserver", "jdbc:postgresql", "jdbc:mysql"}
		if slices.Contains(databases, scheme) {
			return true
		}
	}
	weight := 0
	for part := range strings.SplitSeq(text, ";") {
		if key, _, isPair := strings.Cut(part, "="); isPair {
			weight += keyWeight(key)
		}
	}
	return weight >= decisive || weight > 0 && strings.HasPrefix(strings.ToLower(text), "server=")
}

// decisive is the weight of a key that only connection strings have.
const decisive = 2

func keyWeight(key string) int {
	const longestKey = 32
	if key = strings.TrimSpace(key); len(key) > longestKey {
		return 0
	}
	switch strings.ToLower(key) {
	case "data source", "initial catalog", "integrated security", "trusted_connection", "attachdbfilename", "provider connection string",
		"multipleactiveresultsets", "trustservercertificate":
		return decisive
	case "server", "host", "database", "user id", "userid", "user", "username", "uid", "password", "pwd", "driver", "provider", "dsn", "dbq",
		"port", "address", "addr", "datasource", "filename", "mode", "cache", "encrypt", "pooling", "authentication", "metadata":
		return 1
	}
	return 0
}

// NamesSecret reports whether a name, or any text, has a word such as "password" in it.
func NamesSecret(text string) bool {
	lower := strings.ToLower(text)
	return containsAny(lower, secretWords) || strings.HasSuffix(lower, "pass")
}

var (
	secretWords = []string{"passw", "pwd", "passphrase", "passcode", "secret", "credential", "token", "apikey", "api_key", "accountkey", "accesskey", "connectionstring", "connstr"}
	// secretRoutines take a password or a connection string by position.
	secretRoutines = []string{"openrowset", "opendatasource", "dblink", "sp_addlinked", "sp_addlogin", "sp_password", "approle", "xp_cmdshell", "passphrase", "pwdcompare"}
)

func containsAny(text string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// Redact replaces each credential in SQL with Mask.
func Redact(text string) string { return hide(text, func(string) string { return Mask }) }

// Blank is Redact that keeps every offset and line.
func Blank(text string) string {
	return hide(text, func(secret string) string {
		masked := []byte(secret)
		for i, c := range masked {
			if c != '\n' {
				masked[i] = 'x'
			}
		}
		return string(masked)
	})
}

// hide masks the inside of a literal or a comment that may be secret. Holes stay, since they are not known.
func hide(text string, mask func(string) string) string {
	if IsConnectionString(text) && !IsStatement(text) {
		return mask(text)
	}
	if !strings.ContainsAny(text, `'"-/`) && !containsAny(strings.ToLower(text), []string{"pass", "pwd", "secret", "identified"}) {
		return text
	}
	positional := passesSecretByPosition(text)
	var kept strings.Builder
	s, copied, sinceSecret := scanner{text: text}, 0, -1
	for w := s.next(); w.kind != end; w = s.next() {
		isValue := w.kind == quoted || sinceSecret > 0 && (w.text[0] == '"' || w.kind == bare && w.text[0] <= '9' && len(w.text) > 3)
		var from, to int
		switch {
		case w.kind == comment && holdsSecret(w.text):
			from, to = w.start+len("--"), w.start+len(strings.TrimRight(w.text, "*/\n"))
		case isValue && (sinceSecret >= 0 || positional || holdsSecret(strings.Trim(w.text, "'"))):
			from, to = w.start+len(w.text)-len(strings.TrimLeft(w.text, `'"`)), w.start+len(strings.TrimRight(w.text, `'"`))
		case sinceSecret > 0 && isUnquotedPassword(text, w):
			s.at = w.start + strings.IndexAny(text[w.start:]+" ", " \n\t;,)")
			from, to = w.start, s.at
		default:
			sinceSecret = afterSecretName(w, sinceSecret)
			continue
		}
		if from < to {
			pieces := strings.Split(text[from:to], inventory.Hole)
			for i, piece := range pieces {
				if strings.Trim(piece, "%") != "" {
					pieces[i] = mask(piece)
				}
			}
			kept.WriteString(text[copied:from] + strings.Join(pieces, inventory.Hole))
			copied = to
		}
	}
	return kept.String() + text[copied:]
}

// afterSecretName counts the words since one that names a secret, until the clause ends; it is -1 outside one.
func afterSecretName(w word, since int) int {
	switch {
	case w.isName() && NamesSecret(Unquote(w.text)), w.is("identified"):
		return 0
	case since < 0, w.is("and", "or", "where", "from", "order", "group", "join", ";"):
		return -1
	case w.is(",") && since == 0:
		return -1
	default:
		return since + 1
	}
}

// isUnquotedPassword finds the value in IDENTIFIED BY value, and in PASSWORD = 0x….
func isUnquotedPassword(text string, w word) bool {
	const reach = 24
	before := strings.Fields(strings.ToLower(text[max(w.start-reach, 0):w.start]))
	return w.kind == bare && !w.is("password") && len(before) > 1 && before[len(before)-2] == "identified" && before[len(before)-1] == "by"
}

func holdsSecret(text string) bool {
	return IsConnectionString(strings.TrimLeft(text, "-/* ")) || NamesSecret(text) && strings.ContainsAny(text, "=:' ") ||
		strings.Contains(text, "://") && strings.Contains(text, "@") || strings.Contains(strings.ToLower(text), "data source=")
}

// passesSecretByPosition holds where any literal may be the secret, as in an INSERT that has a password column.
func passesSecretByPosition(text string) bool {
	if containsAny(strings.ToLower(text), secretRoutines) {
		return true
	}
	s, inserts, namesSecret, listsColumns := scanner{text: text}, false, false, false
	for w := s.word(); w.kind != end; w = s.word() {
		if !w.isName() {
			continue
		}
		if w.is("insert", "merge", "exec", "execute", "call") {
			ahead := s
			ahead.accept("into")
			target := strings.ToLower(ahead.word().text)
			inserts, listsColumns = true, ahead.accept("(") && w.is("insert")
			holdsAccounts := strings.Contains(target, "login") || strings.Contains(target, "user") || strings.Contains(target, "account")
			namesSecret = namesSecret || holdsAccounts && !listsColumns
		}
		namesSecret = namesSecret || NamesSecret(Unquote(w.text))
	}
	return inserts && namesSecret
}
