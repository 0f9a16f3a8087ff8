// Package sniff judges loose text without parsing it: whether it is SQL or a connection string, which
// procedure it calls, and which parts of it are secret.
package sniff

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode"

	"erkb/model/inventory"
)

type wordKind uint8

const (
	end     wordKind = iota
	bare             // a keyword, a number or a plain name
	name             // a name that prose would not have: dotted, quoted, @x, #x, or with a hole in it
	quoted           // 'text'
	mark             // one character
	comment          // yielded only by next
)

type word struct {
	kind  wordKind
	text  string
	start int
}

func (w word) is(keywords ...string) bool {
	for _, keyword := range keywords {
		if len(keyword) == len(w.text) && strings.EqualFold(keyword, w.text) {
			return true
		}
	}
	return false
}

func (w word) isName() bool { return w.kind == bare || w.kind == name }

// scanner is a place in a text. A copy looks ahead.
type scanner struct {
	text string
	at   int
}

// word takes the next word that is not a comment.
func (s *scanner) word() word {
	for {
		if w := s.next(); w.kind != comment {
			return w
		}
	}
}

func (s scanner) peek() word { return s.word() }

func (s *scanner) accept(keywords ...string) bool {
	ahead := *s
	found := ahead.word().is(keywords...)
	if found {
		*s = ahead
	}
	return found
}

func (s *scanner) next() word {
	for s.at < len(s.text) && s.text[s.at] <= ' ' {
		s.at++
	}
	w, rest := word{start: s.at}, s.text[s.at:]
	switch {
	case rest == "":
	case strings.HasPrefix(rest, "--"):
		w.kind = comment
		s.skipPast("\n")
	case strings.HasPrefix(rest, "/*"):
		w.kind = comment
		s.skipPast("*/")
	case rest[0] == '\'':
		for w.kind = quoted; s.at < len(s.text) && s.text[s.at] == '\''; {
			s.skipPast("'")
		}
	default:
		if w.kind = s.skipName(); s.at == w.start {
			w.kind = mark
			s.at++
		}
	}
	w.text = s.text[w.start:s.at]
	return w
}

// skipPast passes over one character and then over the text up to the end of a closer.
func (s *scanner) skipPast(closer string) {
	_, rest, _ := strings.Cut(s.text[s.at+1:], closer)
	s.at = len(s.text) - len(rest)
}

func (s *scanner) skipName() wordKind {
	kind := bare
	for start := s.at; s.at < len(s.text); {
		switch c := s.text[s.at]; {
		case isAlphanumeric(c):
			s.at++
			continue
		case c == '_' || c == '@' || c == '#' || c == '$':
			s.at++
		case c == '.' && s.at > start && s.at+1 < len(s.text) && s.text[s.at+1] > ' ' && s.text[s.at+1] != '.':
			s.at++
		case c == '[':
			s.skipPast("]")
		case c == '"' || c == '`':
			s.skipPast(string(c))
		case strings.HasPrefix(s.text[s.at:], inventory.Hole):
			s.at += len(inventory.Hole)
		case c == '{' && s.at+2 < len(s.text) && s.text[s.at+1]-'0' < 10:
			s.skipPast("}")
		default:
			return kind
		}
		kind = name
	}
	return kind
}

func isAlphanumeric(c byte) bool { return c|0x20-'a' < 26 || c-'0' < 10 || c >= 0x80 }

// Fingerprint is the same for texts that differ only in white space, comments, a last semicolon, and case
// outside quotes.
func Fingerprint(text string) string {
	hash, s := sha256.New(), scanner{text: strings.TrimRight(text, "; \t\r\n")}
	var normal []byte
	for w := s.word(); w.kind != end; w = s.word() {
		if w.kind != quoted {
			w.text = strings.ToLower(w.text)
		}
		normal = append(append(normal, w.text...), ' ')
	}
	hash.Write(normal)
	const length = 8
	return hex.EncodeToString(hash.Sum(nil)[:length])
}

// IsName reports whether a text is one name, such as that of a procedure, and no statement.
func IsName(text string) bool {
	s := scanner{text: text}
	first := s.word()
	s.accept(";")
	return first.isName() && s.word().kind == end && !first.is("commit", "rollback", "begin", "checkpoint", "vacuum", "analyze", "reconfigure", "go")
}

// Unquote takes the brackets and quotes off each part of a name.
func Unquote(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("[]\"`;", r) {
			return -1
		}
		return r
	}, strings.TrimSpace(name))
}

// IsPlainName reports whether a text has only letters and the marks that join names, which few passwords do.
func IsPlainName(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune("._[]", r) })
}
