package syntax

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// pattern holds what tree-sitter leaves to its caller: a pattern's predicates and properties.
type pattern struct {
	predicates []predicate
	properties map[string]string
}

// predicate holds when test gives want for every node captured under the name.
type predicate struct {
	capture string
	test    func(text string, match Match) bool
	want    bool
}

type argument struct {
	text      string
	isCapture bool
}

func (p *pattern) accepts(match Match) bool {
	for _, predicate := range p.predicates {
		for _, capture := range match.Captures {
			if capture.Name == predicate.capture && predicate.test(capture.Text, match) != predicate.want {
				return false
			}
		}
	}
	return true
}

func (p *pattern) add(call []argument) error {
	name, arguments := call[0].text, call[1:]
	if name == "set!" {
		return p.setProperty(arguments)
	}
	operator, negated := strings.CutPrefix(name, "not-")
	if !slices.Contains([]string{"eq?", "match?", "any-of?", "any-word?"}, operator) {
		return fmt.Errorf("unknown predicate #%s; there are #set!, and #eq?, #match?, #any-of? and #any-word? with their #not- forms", name)
	}
	if len(arguments) < 2 || !arguments[0].isCapture {
		return fmt.Errorf("#%s takes a capture and then what to compare it with", name)
	}
	test, err := compileTest(operator, arguments[1:])
	if err != nil {
		return fmt.Errorf("#%s: %w", name, err)
	}
	p.predicates = append(p.predicates, predicate{arguments[0].text, test, !negated})
	return nil
}

func (p *pattern) setProperty(arguments []argument) error {
	if len(arguments) != 2 || arguments[0].isCapture || arguments[1].isCapture {
		return errors.New("#set! takes a key and a value")
	}
	if p.properties == nil {
		p.properties = map[string]string{}
	}
	p.properties[arguments[0].text] = arguments[1].text
	return nil
}

func compileTest(operator string, operands []argument) (func(string, Match) bool, error) {
	if len(operands) > 1 && !strings.HasPrefix(operator, "any-") {
		return nil, errors.New("takes two arguments")
	}
	if other := operands[0]; other.isCapture && operator == "eq?" {
		return func(text string, match Match) bool { return text == match.Text(other.text) }, nil
	}
	words := make([]string, len(operands))
	for i, operand := range operands {
		if operand.isCapture {
			return nil, errors.New("compares with strings, not with a capture")
		}
		words[i] = operand.text
	}
	switch operator {
	case "match?":
		expression, err := regexp.Compile(words[0])
		return func(text string, _ Match) bool { return expression.MatchString(text) }, err
	case "any-word?":
		return func(text string, _ Match) bool {
			return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, text) })
		}, nil
	default:
		return func(text string, _ Match) bool { return slices.Contains(words, text) }, nil
	}
}
