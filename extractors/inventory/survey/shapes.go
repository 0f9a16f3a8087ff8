package survey

import (
	"strings"

	"erkb/extractors/tokens"
)

// reach bounds how many tokens are looked at around one.
const reach = 200

// startsType reports whether a token is the keyword that declares a type or a namespace.
func startsType(l *tokens.List, i int) bool {
	if l.IgnoresCase {
		return l.IsWord(i, "Class", "Module", "Structure", "Interface", "Enum") && !l.IsWord(i-1, "End")
	}
	return l.IsWord(i, "class", "struct", "interface", "record", "enum", "namespace") && l.IsName(i+1) &&
		!l.IsWord(i+1, "class", "struct", "where", "in", "is", "as", "with", "switch")
}

// basesAfter lists the simple names of a type's bases, given the token after its name.
func basesAfter(l *tokens.List, i int) []string {
	var bases []string
	depth, inList := 0, false
	for end := i + 10*reach; i < min(end, len(l.Tokens)); i++ {
		switch {
		case l.IsMark(i, '<') || l.IsMark(i, '('):
			depth++
		case l.IsMark(i, '>') || l.IsMark(i, ')'):
			depth--
		case depth > 0:
		case l.IsMark(i, ':') || l.IsWord(i, "Inherits", "Implements") && l.IgnoresCase:
			inList = true
		case l.IsMark(i, '{') || l.IsMark(i, ';') || l.IsWord(i, "where"), l.Kind(i) == tokens.Newline && !l.IsWord(i+1, "Inherits", "Implements"):
			return bases
		case inList && l.IsName(i) && !l.IsMark(i+1, '.'):
			bases = append(bases, strings.Clone(l.Text(i)))
		}
	}
	return bases
}

// firstTypeArgument is the simple name of T in Set<A.T> or Set(Of A.T).
func firstTypeArgument(l *tokens.List, i int) string {
	if i += 2; l.IsWord(i, "Of") {
		i++
	}
	for l.IsMark(i+1, '.') || l.IsMark(i+1, ':') || l.IsMark(i, ':') {
		i++
		if !l.IsName(i) && l.IsName(i+1) {
			i++
		}
	}
	return l.Text(i)
}

// declaredName finds the name that is declared to have the type at a token, or gives -1. In C# the type may
// also be the last argument of another, as in Task<T> Name().
func declaredName(l *tokens.List, i int) int {
	if l.IgnoresCase {
		return basicDeclaredName(l, i)
	}
	i++
	if l.IsMark(i, '<') {
		for depth, end := 1, i+reach; depth > 0 && i < end; {
			if i++; l.IsMark(i, '<') {
				depth++
			} else if l.IsMark(i, '>') {
				depth--
			}
		}
		i++
	}
	for l.IsMark(i, '?') && touches(l, i) || l.IsMark(i, '>') && touches(l, i) || l.IsMark(i, '[') && l.IsMark(i+1, ']') || l.IsMark(i, ']') && l.IsMark(i-1, '[') {
		i++
	}
	if !l.IsName(i) || l.IsWord(i, "where", "is", "as", "in", "and", "or", "when", "select") {
		return -1
	}
	return i
}

// memberName finds the name in the declaration that starts at a token.
func memberName(l *tokens.List, i int) int {
	name := i
	for depth, end := 0, i+reach; i < end && !l.IsWord(i, "As"); i++ {
		switch {
		case l.IsMark(i, '<'):
			depth++
		case l.IsMark(i, '>'):
			depth--
		case depth > 0 || l.IsMark(i, '.') || l.IsMark(i, '?') || l.IsMark(i, '[') || l.IsMark(i, ']'):
		case l.IsName(i):
			name = i
		default:
			return name
		}
	}
	return name
}

// touches reports whether a token follows the one before it with no space.
func touches(l *tokens.List, i int) bool { return i > 0 && l.Tokens[i].Start == l.Tokens[i-1].End }

func basicDeclaredName(l *tokens.List, i int) int {
	for l.IsMark(i-1, '.') {
		i -= 2
	}
	if l.IsWord(i-1, "New") {
		i--
	}
	if !l.IsWord(i-1, "As") {
		return -1
	}
	for i -= 2; l.IsMark(i, ')'); {
		i = opener(l, i) - 1
	}
	if !l.IsName(i) {
		return -1
	}
	return i
}

// opener finds the parenthesis that the one at a token closes, or gives -1.
func opener(l *tokens.List, i int) int {
	for depth, end := 0, i-reach; i > end; i-- {
		if l.IsMark(i, ')') {
			depth++
		} else if l.IsMark(i, '(') {
			depth--
		}
		if depth <= 0 {
			return i
		}
	}
	return -1
}

// endsUsingHead reports whether plain arguments open at a token, and a block follows them and one more parenthesis.
func endsUsingHead(l *tokens.List, i int) bool {
	if !l.IsMark(i, '(') {
		return false
	}
	for i++; l.IsName(i) || l.IsMark(i, ',') || l.IsMark(i, '.'); {
		i++
	}
	return l.IsMark(i, ')') && l.IsMark(i+1, ')') && (l.IsMark(i+2, '{') || l.IsWord(i+2, "using", "await"))
}

// argumentCount counts the arguments in the parentheses at a token, where that is sure: a comma after a < may
// belong to a type.
func argumentCount(l *tokens.List, i int) (count int, isSure bool) {
	if !l.IsMark(i, '(') || l.IsWord(i+1, "Of") {
		return 0, false
	}
	for at, depth := i, 0; at < i+reach; at++ {
		switch {
		case l.Kind(at) != tokens.Mark:
		case strings.Contains("([{", l.Text(at)):
			depth++
		case strings.Contains(")]}", l.Text(at)):
			if depth--; depth == 0 {
				return count + min(at-i-1, 1), true
			}
		case depth == 1 && l.IsMark(at, '<'):
			return 0, false
		case depth == 1 && l.IsMark(at, ','):
			count++
		}
	}
	return 0, false
}

// assignedName finds the name that takes the value of the expression around a token, or gives -1.
func assignedName(l *tokens.List, i int) int {
	for end := i - reach; i > max(end, 0); i-- {
		switch {
		case l.IsMark(i, '=') && l.IsName(i-1) && !l.IsMark(i+1, '=') && !l.IsMark(i+1, '>'), l.IsWord(i, "in") && l.IsName(i-1):
			return i - 1
		case l.IsMark(i, '('), l.IsMark(i, ','):
			if !l.IsWord(i+1, "Of", "await") && !l.IsMark(i+1, ')') && !l.IsMark(i-1, '=') && l.IsName(i-1) {
				return -1 // an argument
			}
		case l.IsMark(i, ';'), l.IsMark(i, '{'), l.IsMark(i, '}'), l.Kind(i) == tokens.Newline:
			return -1
		}
	}
	return -1
}

// isShared reports whether the declaration around a token is of a member that other files can use.
func isShared(l *tokens.List, i int, inPartial bool) bool {
	for end := i - reach; i > end && i >= 0; i-- {
		switch {
		case l.IsWord(i, "public", "protected", "internal", "Friend"), inPartial && l.IsWord(i, "private"):
			return true
		case !l.IsName(i) && !l.IsMark(i, '.') && !l.IsMark(i, '<'):
			return false
		}
	}
	return false
}

// IsDeclaration reports whether the name at a token is being declared rather than used.
func IsDeclaration(l *tokens.List, i int) bool {
	if l.IgnoresCase {
		return l.IsWord(i-1, "Function", "Sub", "Property", "Dim", "Const", "Class") || l.IsWord(i+1, "As") || l.IsWord(i-3, "Implements")
	}
	if l.IsName(i - 1) {
		return !l.IsWord(i-1, "return", "await", "new", "else", "in", "is", "as", "case", "throw", "out", "ref", "when", "and", "or",
			"not", "select", "where", "by", "orderby", "on", "equals", "group", "do")
	}
	return (l.IsMark(i-1, '>') && !l.IsMark(i-2, '=') || l.IsMark(i-1, '?') && !l.IsMark(i-2, '?') || l.IsMark(i-1, ']')) && touches(l, i-1)
}

// isCalled reports whether the name at a token is a method's.
func isCalled(l *tokens.List, i int) bool {
	return l.IsMark(i+1, '(') || l.IsMark(i+1, '<') && touches(l, i+1) || l.IgnoresCase && l.IsMark(i-1, '.')
}

// isCreated reports whether the type at a token follows "new".
func isCreated(l *tokens.List, i int) bool {
	for l.IsMark(i-1, '.') || l.IsMark(i-1, ':') && l.IsMark(i-2, ':') {
		if i -= 2; l.IsMark(i, ':') {
			i--
		}
	}
	return l.IsWord(i-1, "new")
}

// receiver is the position of the token before the dot that precedes a name, or -1.
func receiver(l *tokens.List, i int) int {
	if !l.IsMark(i-1, '.') {
		return -1
	}
	if l.IsMark(i-2, '?') || l.IsMark(i-2, '!') {
		return i - 3
	}
	return i - 2
}

// isAdvanced reports whether the name at a token is told to Read(), as a data reader is.
func isAdvanced(l *tokens.List, i int) bool {
	return l.IsMark(i+1, '.') && l.IsWord(i+2, "Read", "ReadAsync") && (l.IsMark(i+4, ')') || l.IgnoresCase)
}

// isTypeParameter goes by the custom of names such as T and TEntity.
func isTypeParameter(name string) bool {
	return name == "T" || len(name) > 1 && name[0] == 'T' && name[1] < 'a'
}
