package sniff

import (
	"iter"
	"slices"
	"strings"

	"erkb/model/inventory"
)

// Mask stands for a secret.
const Mask = "***"

// NamesSecret reports whether a name, or any text, has a word such as "password" in it.
func NamesSecret(text string) bool {
	lower := strings.ToLower(text)
	return containsAny(lower, secretWords) || strings.HasSuffix(lower, "pass") || strings.HasSuffix(lower, "pw")
}

var (
	secretWords = []string{"passw", "pwd", "passphrase", "passcode", "secret", "credential", "token", "apikey", "api_key", "accountkey", "accesskey", "connectionstring", "connstr"}
	// secretRoutines take a password or a connection string by position.
	secretRoutines = []string{"openrowset", "opendatasource", "dblink", "sp_addlinked", "sp_addlogin", "sp_password", "approle", "xp_cmdshell", "passphrase", "pwdcompare", "hashbytes"}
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
				masked[i] = '0' // which leaves a number a number
			}
		}
		return string(masked)
	})
}

// hide masks each part of a text that may be secret. Holes stay, since they are not known.
func hide(text string, mask func(string) string) string {
	if strings.ContainsAny(text, "= :") && MayConnect(text) && !Opens(text) && !IsClause(text) {
		return mask(text)
	}
	var kept strings.Builder
	copied := 0
	for from, to := range secretsIn(text) {
		pieces := strings.Split(text[from:to], inventory.Hole)
		for i, piece := range pieces {
			if strings.Trim(piece, "%") != "" {
				pieces[i] = mask(piece)
			}
		}
		kept.WriteString(text[copied:from] + strings.Join(pieces, inventory.Hole))
		copied = to
	}
	return kept.String() + text[copied:]
}

// secretsIn yields, in order, the bytes inside the literals, comments and quoted names of SQL that may be secret.
func secretsIn(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		if !strings.ContainsAny(text, `'"-/[$`) && !containsAny(strings.ToLower(text), []string{"pass", "pwd", "secret", "identified"}) {
			return
		}
		f := secretFinder{scanner: scanner{text: text}, sinceName: -1}
		f.hidesAll = strings.ContainsAny(text, `'$`) && passesSecretByPosition(text)
		for w := f.next(); w.kind != end; w = f.next() {
			from, to, isSecret := f.secretAt(w)
			if f.previous = w; !isSecret {
				f.sinceName = afterSecretName(w, f.sinceName)
			} else if from < to && !yield(from, to) {
				return
			}
		}
	}
}

type secretFinder struct {
	scanner
	// sinceName counts the words since one that names a secret, until the clause ends. It is -1 outside one.
	sinceName int
	hidesAll  bool
	previous  word
}

func (f *secretFinder) secretAt(w word) (from, to int, isSecret bool) {
	inClause := f.sinceName >= 0
	inside := func(marks string) (int, int, bool) {
		return w.start + len(w.text) - len(strings.TrimLeft(w.text, marks)), w.start + len(strings.TrimRight(w.text, marks)), true
	}
	switch {
	case w.kind == comment:
		return w.start + len("--"), w.start + len(strings.TrimRight(w.text, "*/\n")), holdsSecret(strings.TrimLeft(w.text, "-/* "))
	case w.kind == quoted && (inClause || f.hidesAll) && strings.HasSuffix(w.text, `\'`):
		// Whether the backslash escapes the quote depends on the database, so the literal may go on to the last one.
		f.at = strings.LastIndexByte(f.text, '\'') + 1
		return w.start + 1, f.at - 1, true
	case w.kind == quoted && (inClause || f.hidesAll || holdsSecret(strings.Trim(w.text, "'")) || f.isComparedWithSecret()):
		return inside(`'`)
	case w.text[0] == '$' && strings.Count(w.text, "$") > 1 && (inClause || f.hidesAll): // PostgreSQL's $tag$text$tag$
		tag := w.text[:strings.IndexByte(w.text[1:], '$')+2]
		value, rest, _ := strings.Cut(f.text[w.start+len(tag):], tag)
		f.at = len(f.text) - len(rest)
		return w.start + len(tag), w.start + len(tag) + len(value), true
	case w.kind == name && strings.Contains(w.text, "=") && (MayConnect(strings.Trim(w.text, `["]`)) || NamesSecret(w.text)), // Access's [ODBC;PWD=…].T
		inClause && f.previous.is("=", "by") && (w.text[0] == '"' && !strings.Contains(w.text, `".`) || w.kind == bare && w.text[0] <= '9' && len(w.text) > 3):
		return inside(`"[]`)
	case f.sinceName == 1 && f.previous.is("by") && w.isName() && !w.is("password"): // IDENTIFIED BY value
		length := strings.IndexAny(f.text[w.start:], " \n\t;,)")
		if f.at = w.start + length; length < 0 {
			f.at = len(f.text)
		}
		return w.start, f.at, true
	}
	return 0, 0, false
}

// isComparedWithSecret holds just after the value in 'value' = Password.
func (s scanner) isComparedWithSecret() bool {
	return s.accept("=") && NamesSecret(Unquote(s.word().text))
}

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

func holdsSecret(text string) bool {
	return MayConnect(text) || NamesSecret(text) && strings.ContainsAny(text, "=:' ")
}

// passesSecretByPosition holds where any literal may be the secret: in an INSERT that has a password column, or in
// a change to a row such as that of the setting 'SmtpPassword'.
func passesSecretByPosition(text string) bool {
	if containsAny(strings.ToLower(text), secretRoutines) {
		return true
	}
	s := scanner{text: text}
	var inserts, updates, hasSecretName, hasSecretKey bool
	for w := s.word(); w.kind != end; w = s.word() {
		switch {
		case w.kind == quoted:
			hasSecretKey = hasSecretKey || NamesSecret(strings.Trim(w.text, "'"))
		case w.is("attach") || w.is("pragma") && s.peek().is("key", "rekey", "hexkey"):
			return true
		case w.is("insert", "merge", "exec", "execute", "call"):
			ahead := s
			ahead.accept("into")
			holdsAccounts := containsAny(strings.ToLower(ahead.word().text), []string{"login", "user", "account"})
			listsColumns := ahead.accept("(") && w.is("insert")
			inserts, hasSecretName = true, hasSecretName || holdsAccounts && !listsColumns
		case w.isName():
			updates, hasSecretName = updates || w.is("update"), hasSecretName || NamesSecret(Unquote(w.text))
		}
	}
	return inserts && hasSecretName || (inserts || updates) && hasSecretKey
}
