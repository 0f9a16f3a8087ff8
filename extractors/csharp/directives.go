package csharp

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/tokens"
)

// Symbols says which branches of #if are read. The zero value defines no symbol.
type Symbols struct{ list string }

// AllBranches reads inactive code too.
var AllBranches = Symbols{"*"}

// Define makes the symbols of a project.
func Define(names ...string) Symbols {
	return Symbols{strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), " ")}
}

// usedBy drops the symbols that no directive names, so that projects share the files that they read alike.
func (s Symbols) usedBy(directives []directive) Symbols {
	if !slices.ContainsFunc(directives, directive.isConditional) {
		return Symbols{}
	}
	if s == AllBranches {
		return s
	}
	return Define(slices.DeleteFunc(strings.Fields(s.list), func(name string) bool {
		return !slices.ContainsFunc(directives, func(d directive) bool { return strings.Contains(d.argument, name) })
	})...)
}

// directive is a line that starts with "#".
type directive struct {
	start, end     int
	name, argument string
}

func (d directive) isConditional() bool {
	return d.name == "if" || d.name == "elif" || d.name == "else"
}

func findDirectives(text string) []directive {
	if !strings.Contains(text, "#") {
		return nil
	}
	var directives []directive
	lexer := tokens.Lexer{Text: text}
	for t := lexer.Next(); t.Text != ""; t = lexer.Next() {
		if t.Text[0] == '#' {
			line, _, _ := strings.Cut(t.Text[1:], "//")
			name := (&tokens.Lexer{Text: line}).Next()
			directives = append(directives, directive{t.Start, t.End(), name.Text, strings.TrimSpace(line[name.End():])})
		}
	}
	return directives
}

// choose returns, for each directive, whether the text after it is kept. It asks take of each branch that
// could still be taken.
func choose(directives []directive, take func(i int) bool, visit func(directive)) []bool {
	type group struct{ outerActive, taken bool }
	var open []group
	keep, active := make([]bool, len(directives)), true
	for i, d := range directives {
		if d.name == "if" {
			open = append(open, group{outerActive: active})
		}
		switch last := len(open) - 1; {
		case last >= 0 && d.isConditional():
			active = open[last].outerActive && !open[last].taken && take(i)
			open[last].taken = open[last].taken || active
		case last >= 0 && d.name == "endif":
			active, open = open[last].outerActive, open[:last]
		case active && visit != nil:
			visit(d)
		}
		keep[i] = active
	}
	return keep
}

func (s Symbols) evaluate(directives []directive) []bool {
	defined := map[string]bool{"true": true}
	for name := range strings.FieldsSeq(s.list) {
		defined[name] = true
	}
	holds := func(i int) bool {
		c := &condition{rest: directives[i].argument, defined: defined}
		return directives[i].name == "else" || c.either(0)
	}
	return choose(directives, holds, func(d directive) {
		if d.name == "define" || d.name == "undef" {
			defined[d.argument] = d.name == "define"
		}
	})
}

// coveringChoices returns ways to take one branch of each #if that between them take every branch.
func coveringChoices(directives []directive) [][]bool {
	const mostReadings = 16
	// ends holds, for each branch, the directive that closes it.
	ends := make([]int, len(directives))
	var open []int
	for i, d := range directives {
		ends[i] = i + 1
		if last := len(open) - 1; last >= 0 && (d.name == "elif" || d.name == "else" || d.name == "endif") {
			ends[open[last]], open = i, open[:last]
		}
		if d.isConditional() {
			open = append(open, i)
		}
	}
	seen := make([]bool, len(directives))
	take := func(i int) bool {
		isLast := ends[i] == len(directives) || directives[ends[i]].name == "endif"
		return isLast || slices.Contains(seen[i:ends[i]], false)
	}
	var choices [][]bool
	for len(choices) == 0 || slices.Contains(seen, false) && len(choices) < mostReadings {
		keep := choose(directives, take, nil)
		for i, kept := range keep {
			seen[i] = seen[i] || kept
		}
		choices = append(choices, keep)
	}
	return choices
}

// blank replaces directives, and the text that is not kept, with spaces. A nil keep keeps all the text.
func blank(text string, directives []directive, keep []bool) string {
	if len(directives) == 0 {
		return text
	}
	out := []byte(text)
	for i, d := range directives {
		end := d.end
		if keep != nil && !keep[i] {
			if end = len(text); i+1 < len(directives) {
				end = directives[i+1].start
			}
		}
		code.Blank(out[d.start:end])
	}
	return string(out)
}

func nullableRegions(directives []directive, keep []bool) []code.NullableRegion {
	var regions []code.NullableRegion
	for i, d := range directives {
		if words := strings.Fields(d.argument); d.name == "nullable" && (keep == nil || keep[i]) &&
			len(words) > 0 && !slices.Contains(words, "warnings") {
			regions = append(regions, code.NullableRegion{Start: d.start, Setting: words[0]})
		}
	}
	return regions
}

// condition evaluates the expression of an #if.
type condition struct {
	rest    string
	defined map[string]bool
}

func (c *condition) accept(mark string) (found bool) {
	c.rest, found = strings.CutPrefix(strings.TrimLeft(c.rest, " \t"), mark)
	return found
}

func (c *condition) either(depth int) bool {
	value := c.both(depth)
	for c.accept("||") {
		value = c.both(depth) || value
	}
	return value
}

func (c *condition) both(depth int) bool {
	value := c.equality(depth)
	for c.accept("&&") {
		value = c.equality(depth) && value
	}
	return value
}

func (c *condition) equality(depth int) bool {
	value := c.operand(depth)
	for {
		switch {
		case c.accept("=="):
			value = value == c.operand(depth)
		case c.accept("!="):
			value = value != c.operand(depth)
		default:
			return value
		}
	}
}

func (c *condition) operand(depth int) bool {
	switch {
	case depth > code.MaxDepth:
		return false
	case c.accept("!"):
		return !c.operand(depth + 1)
	case c.accept("("):
		defer c.accept(")")
		return c.either(depth + 1)
	}
	name := (&tokens.Lexer{Text: c.rest}).Next()
	c.rest = c.rest[name.End():]
	return c.defined[name.Text]
}
