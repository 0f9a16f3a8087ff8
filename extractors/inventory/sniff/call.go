package sniff

import (
	"strings"

	"erkb/model/inventory"
)

// Argument is what EXEC gives to one parameter.
type Argument struct {
	inventory.Parameter
	// Value is the variable that is passed, or "".
	Value string
}

// ParseCall reads "EXEC dbo.P @a = @b OUTPUT" or "CALL p(@a)". The procedure is "" for any other text,
// dynamic SQL included. An argument with no name is named after its variable, or left out.
func ParseCall(text string) (procedure string, arguments []Argument) {
	s := scanner{text: text}
	// The first statement of a batch may leave out EXEC.
	if verb := s.verb(); verb.kind == name && !strings.ContainsAny(verb.text[:1], "@{") && strings.HasPrefix(s.peek().text, "@") {
		s.at = verb.start
	} else if !verb.is("exec", "execute", "call") {
		return "", nil
	}
	called := s.word()
	if s.accept("=") {
		arguments = append(arguments, Argument{inventory.Parameter{Name: called.text, Direction: "ReturnValue"}, called.text})
		called = s.word()
	}
	procedure = Unquote(called.text)
	if !called.isName() || called.is("as") || strings.HasSuffix(strings.ToLower(procedure), "sp_executesql") {
		return "", nil
	}
	s.accept("(")
	for more := true; more; more = s.accept(",") {
		first := s.word()
		value := first
		if s.accept("=") {
			value = s.word()
		}
		if value.is("n", "-") {
			s.word()
		}
		argument := Argument{inventory.Parameter{Name: first.text, Direction: "Input"}, value.text}
		if s.accept("output", "out") {
			argument.Direction = "Output"
		}
		if !strings.HasPrefix(value.text, "@") {
			argument.Value = ""
		}
		if strings.HasPrefix(first.text, "@") {
			arguments = append(arguments, argument)
		}
	}
	return procedure, arguments
}
