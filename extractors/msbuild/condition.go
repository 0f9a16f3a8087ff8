package msbuild

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/xmltree"
)

// truth orders the outcomes so that "and" is min, "or" is max and "not" is negation.
type truth int8

const (
	no truth = iota - 1
	perhaps
	yes
)

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

// holds evaluates an element's Condition. One that cannot be decided holds, so that nothing is lost.
func (e *evaluation) holds(element *xmltree.Element) bool {
	text := element.Attr("Condition")
	if text == "" {
		return true
	}
	c := condition{evaluation: e, file: element.File, rest: text}
	return c.or() != no
}

type condition struct {
	evaluation *evaluation
	file       string
	rest       string
	depth      int
}

func (c *condition) accept(token string) bool {
	c.rest = strings.TrimSpace(c.rest)
	if len(c.rest) < len(token) || !strings.EqualFold(c.rest[:len(token)], token) {
		return false
	}
	c.rest = c.rest[len(token):]
	return true
}

func (c *condition) or() truth {
	result := c.and()
	for c.accept("or") {
		result = max(result, c.and())
	}
	return result
}

func (c *condition) and() truth {
	result := c.factor()
	for c.accept("and") {
		result = min(result, c.factor())
	}
	return result
}

func (c *condition) factor() truth {
	c.depth++
	defer func() { c.depth-- }()
	switch {
	case c.depth > maxNesting:
		c.rest = ""
		return perhaps
	case c.accept("!"):
		return -c.factor()
	case c.accept("("):
		defer c.accept(")")
		return c.or()
	case c.accept("exists"):
		return c.exists(c.argument())
	case c.accept("hastrailingslash"):
		argument := c.argument()
		return truthOf(strings.HasSuffix(argument, "/") || strings.HasSuffix(argument, `\`))
	}
	left := c.operand()
	for _, operator := range []string{"==", "!=", "<=", ">=", "<", ">"} {
		if c.accept(operator) {
			return compare(left, operator, c.operand())
		}
	}
	return compare(left, "==", "true")
}

func (c *condition) argument() string {
	c.accept("(")
	defer c.accept(")")
	return c.operand()
}

func (c *condition) exists(reference string) truth {
	if strings.Contains(reference, unknown) {
		return perhaps
	}
	e := c.evaluation
	if reference == "" {
		return no
	}
	// An import's condition is relative to its own file, and any other to the project.
	return truthOf(slices.ContainsFunc([]string{e.project, c.file}, func(base string) bool {
		return e.resolve(path.Dir(base), reference).Err == nil
	}))
}

func (c *condition) operand() string {
	stops := " \t\n=!<>()"
	quoted := c.accept("'")
	if quoted {
		stops = "'"
		defer c.accept("'")
	}
	end := 0
	for ; end < len(c.rest) && strings.IndexByte(stops, c.rest[end]) < 0; end++ {
		if strings.HasPrefix(c.rest[end:], "$(") {
			if end = closing(c.rest, end+1); end < 0 {
				c.rest = ""
				return unknown
			}
		}
	}
	text := c.rest[:end]
	c.rest = c.rest[end:]
	if strings.Contains(text, "@(") || strings.Contains(text, "%(") {
		return unknown
	}
	return unescape(c.evaluation.expand(text, c.file))
}

func compare(left, operator, right string) truth {
	if strings.Contains(left, unknown) || strings.Contains(right, unknown) {
		return perhaps
	}
	if operator == "==" || operator == "!=" {
		return truthOf(strings.EqualFold(left, right) == (operator == "=="))
	}
	a, b := version(left), version(right)
	if a == nil || b == nil {
		return perhaps
	}
	order := slices.Compare(a, b)
	return truthOf(order == 0 && len(operator) == 2 || order < 0 && operator[0] == '<' || order > 0 && operator[0] == '>')
}

// version reads "4.7.2" as four numbers, or gives nil.
func version(text string) []int {
	numbers := make([]int, 4)
	for i, part := range strings.SplitN(strings.TrimPrefix(text, "v"), ".", len(numbers)) {
		var err error
		if numbers[i], err = strconv.Atoi(part); err != nil {
			return nil
		}
	}
	return numbers
}
