package plantuml

import (
	"strconv"
	"strings"
)

func isTrue(value string) bool { return value != "" && value != "0" }

func truth(holds bool) string {
	if holds {
		return "1"
	}
	return "0"
}

// evaluate works out the expressions that macros for tables use: texts, names, calls, "+", comparisons and logic.
func (p *preprocessor) evaluate(text string) string {
	p.nesting++
	defer func() { p.nesting-- }()
	if !p.spend(len(text)) {
		return ""
	}
	for _, operator := range []string{"||", "&&", "==", "!=", "+"} {
		if operands := splitAt(text, operator); len(operands) > 1 {
			value := p.evaluate(operands[0])
			for _, operand := range operands[1:] {
				if value = apply(operator, value, p.evaluate(operand)); !p.spend(len(value)) {
					return ""
				}
			}
			return value
		}
	}
	return p.operand(strings.TrimSpace(text))
}

func apply(operator, left, right string) string {
	switch operator {
	case "||":
		return truth(isTrue(left) || isTrue(right))
	case "&&":
		return truth(isTrue(left) && isTrue(right))
	case "==", "!=":
		return truth((left == right) == (operator == "=="))
	}
	a, leftFault := strconv.Atoi(left)
	b, rightFault := strconv.Atoi(right)
	if leftFault == nil && rightFault == nil {
		return strconv.Itoa(a + b)
	}
	return left + right
}

func (p *preprocessor) operand(text string) string {
	if last := len(text) - 1; last > 0 && (text[0] == '"' || text[0] == '\'') && text[last] == text[0] {
		return text[1:last]
	}
	name, rest := cutName(strings.TrimPrefix(text, "%"))
	arguments, rest, isCall := cutArguments(rest)
	if !isCall || rest != "" || name != "" && text[0] != '%' {
		return p.expand(text)
	}
	argument := p.evaluate(strings.Join(arguments, ","))
	switch name {
	case "true", "false":
		return truth(name == "true")
	case "not":
		return truth(!isTrue(argument))
	case "variable_exists", "function_exists":
		return truth(p.condition("ifdef", argument))
	case "upper":
		return strings.ToUpper(argument)
	case "lower":
		return strings.ToLower(argument)
	case "newline":
		return `\n`
	}
	p.guessed = p.guessed || name != ""
	return argument
}

// splitAt splits at an operator where it lies outside quotes and parentheses.
func splitAt(text, operator string) (parts []string) {
	depth, start, quoted := 0, 0, false
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '(':
			depth++
		case c == ')':
			depth--
		case depth == 0 && strings.HasPrefix(text[at:], operator):
			parts, start = append(parts, text[start:at]), at+len(operator)
			at = start - 1
		}
	}
	return append(parts, text[start:])
}
