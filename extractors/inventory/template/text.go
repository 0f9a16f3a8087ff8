// Package template holds a string as the program builds it: literals, values that only a run knows, and choices.
// A Text never changes and shares what it was made from, so each step of a long builder costs the same.
package template

import (
	"slices"
	"strings"

	"erkb/extractors/code"
	"erkb/extractors/inventory/sniff"
)

// Text is one part and the text before it. The nil Text is empty.
type Text struct {
	part
	before *Text
	depth  int
	// opens is set when the text starts like SQL, and isBlank when nothing in it could tell yet.
	opens, isBlank bool
	// hasComment is set when it starts with a comment, which may go on in later parts.
	hasComment bool
	// hasClause is set when one of its literals is a later part of a statement, such as a WHERE.
	hasClause bool
}

type form uint8

const (
	literal form = iota
	hole
	group
)

type part struct {
	form form
	// at is where the part is written.
	at    code.Span
	value string
	// parameter is the one that a hole stands for.
	parameter *code.Parameter
	// options are a group's alternatives, each without base, with which they all start.
	options []*Text
	base    *Text
	// resolve, if set, gives a group's only option. Where it gives nil, the group is a hole.
	resolve func(*Expander) *Text
	// isInserted marks a hole of an interpolated string; in a group that binds, it becomes a parameter.
	isInserted, binds bool
	// isApproximate marks text that some runs do not have, or that is then changed in a way that is not followed.
	isApproximate bool
}

// Literal is text that is written at a span.
func Literal(value string, at code.Span) *Text {
	isBlank := sniff.IsBlank(value)
	return &Text{
		part: part{at: at, value: value}, opens: sniff.Opens(value), hasClause: sniff.IsClause(value),
		isBlank: isBlank, hasComment: isBlank && strings.Contains(value, "/*"),
	}
}

// Hole is a value that only a run knows. The parameter may be nil.
func Hole(at code.Span, parameter *code.Parameter) *Text {
	return &Text{part: part{form: hole, at: at, parameter: parameter}}
}

// Deferred is a value that is worked out only if the text turns out to be SQL.
func Deferred(at code.Span, opens bool, resolve func(*Expander) *Text) *Text {
	return &Text{part: part{form: group, at: at, resolve: resolve}, opens: opens}
}

// Named is a text as it is referred to at a span. A hole alone takes its name from there.
func Named(t *Text, at code.Span) *Text {
	return &Text{
		part: part{form: group, at: at, options: []*Text{t}}, opens: t.Opens(), hasClause: t.HasClause(),
		isBlank: t == nil || t.isBlank, hasComment: t != nil && t.hasComment,
	}
}

// Inserted is Named for a hole of an interpolated string.
func Inserted(t *Text, at code.Span) *Text {
	inserted := Named(t, at)
	inserted.isInserted = true
	return inserted
}

// Bound is a text whose Inserted parts reach the database as parameters.
func Bound(t *Text) *Text {
	bound := Named(t, code.Span{})
	bound.binds = true
	return bound
}

// Opens reports whether the text may be a statement, going by its first word.
func (t *Text) Opens() bool { return t != nil && t.opens }

// HasClause reports whether one of the text's literals is a later part of a statement.
func (t *Text) HasClause() bool { return t != nil && t.hasClause }

// Append joins two texts.
func (t *Text) Append(next *Text) *Text {
	if t == nil {
		return next
	}
	if next == nil {
		return t
	}
	// "a = a + b" must go on from the text of a, as "a += b" does, for Choice to see what the two share.
	if t.before == nil && len(t.options) == 1 && t.options[0] != nil && t.options[0].isSpelledOut() && !t.isInserted && !t.binds {
		t = t.options[0]
	}
	return t.add(Named(next, code.Span{}))
}

// isSpelledOut is false for a lone hole or deferred value, which must keep the name that refers to it.
func (t *Text) isSpelledOut() bool { return t.before != nil || t.form == literal || len(t.options) > 1 }

func (t *Text) add(last *Text) *Text {
	if t == nil {
		return last
	}
	return &Text{
		part: last.part, before: t, depth: t.depth + 1, opens: t.opens || (t.isBlank || t.hasComment) && last.opens,
		isBlank: t.isBlank && last.isBlank, hasComment: t.hasComment || t.isBlank && last.hasComment, hasClause: t.hasClause || last.hasClause,
	}
}

// Approximate marks a text as not exactly what any run sends.
func (t *Text) Approximate() *Text {
	return t.add(&Text{part: part{isApproximate: true}, isBlank: true})
}

// Choice is a text that is one of several. Where an option only adds to another, the longer one stands for both.
func Choice(options ...*Text) *Text {
	if len(options) == 0 {
		return nil
	}
	base := options[0]
	for _, option := range options[1:] {
		base = commonStart(base, option)
	}
	choice := &Text{part: part{form: group, base: base}}
	for _, option := range options {
		if option == base || option.before == nil && option.form == literal && option.value == "" {
			choice.isApproximate = true
		} else if !slices.Contains(choice.options, option) {
			choice.options, choice.opens = append(choice.options, option), choice.opens || option.opens
			choice.hasClause = choice.hasClause || option.hasClause
		}
	}
	switch {
	case len(choice.options) == 0:
		return options[0]
	case len(choice.options) == 1 && choice.isApproximate:
		return choice.options[0].Approximate()
	default:
		return base.add(choice)
	}
}

func commonStart(a, b *Text) *Text {
	for a != b && a != nil && b != nil {
		if a.depth >= b.depth {
			a = a.before
		} else {
			b = b.before
		}
	}
	if a != b {
		return nil
	}
	return a
}

// Referent is the text that a chain of names stands for.
func (t *Text) Referent() *Text {
	for t != nil && t.before == nil && len(t.options) == 1 && t.options[0] != nil {
		t = t.options[0]
	}
	return t
}
