package sniff

import "strings"

// IsClause reports whether a text is a later part of a statement, such as " AND Town = '" or " ORDER BY Name".
func IsClause(text string) bool {
	s := scanner{text: text}
	first := s.word()
	switch {
	case first.is("where", "and", "or", "having"):
		return s.startsCondition(isUpper(first) || first.is("where"))
	case first.is("order", "group"):
		by := s.word()
		return by.is("by") && isUpper(first) && isUpper(by) && (s.peek().kind != end || strings.HasSuffix(text, " "))
	case first.is("inner", "left", "right", "full", "cross"):
		s.accept("outer")
		return s.accept("join", "apply") && (isUpper(first) || HasKeyword(text, "on") && strings.Contains(text, "="))
	case first.is("from", "join"):
		return isUpper(first) && s.peek().isName() && (s.peek().kind == name || HasKeyword(text, "where") || HasKeyword(text, "on"))
	}
	return false
}

// startsCondition reads a name and a comparison. Unless isCode, what follows must show that it is SQL, since the
// filter languages of other libraries have "and a = b" too.
func (s *scanner) startsCondition(isCode bool) bool {
	for s.accept("(", "not") {
	}
	if s.accept("exists") {
		return s.accept("(")
	}
	if !s.word().isName() {
		return false
	}
	s.accept("not")
	switch operator := s.word(); {
	case operator.is("is"):
		s.accept("not")
		return isCode && s.accept("null")
	case operator.is("in"):
		return isCode && s.accept("(")
	case operator.is("like", "between"):
		return isCode && isUpper(operator) || s.startsValue()
	case operator.is("=", "<", ">", "!"):
		s.accept("=", ">")
		return isCode || s.startsValue()
	}
	return false
}

func (s *scanner) startsValue() bool {
	value := s.word()
	return value.kind == quoted || strings.HasPrefix(value.text, "@")
}

// NamesProcedure reports whether a text is a procedure's name by the usual prefixes, as dbo.usp_CloseDay is, with
// or without a list of variables after it.
func NamesProcedure(text string) bool {
	s := scanner{text: text}
	first := s.word()
	if first.kind != name || !strings.Contains(first.text, "_") {
		return false
	}
	parts := strings.Split(Unquote(first.text), ".")
	prefix, rest, _ := strings.Cut(parts[len(parts)-1], "_")
	const mostParts = 3
	following := s.word()
	return (prefix == "usp" || prefix == "sp" || prefix == "sproc") && rest != "" && len(parts) <= mostParts &&
		(following.kind == end || following.kind == quoted || strings.HasPrefix(following.text, "@"))
}
