package eval

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"regexp/syntax"
	"strings"

	"erkb/model"
	"erkb/model/expr"
)

// Pattern is a LIKE, GLOB, SIMILAR TO or regular expression pattern.
type Pattern struct {
	compiled *regexp.Regexp
	tree     *syntax.Regexp
}

// Pattern compiles the pattern of an operator of kind expr.Like, once.
func (r *Row) Pattern(operator, text, escape string) (*Pattern, error) {
	key := [3]string{operator, text, escape}
	if pattern := r.patterns[key]; pattern != nil {
		return pattern, nil
	}
	source := RegexpOf(operator, text, escape, r.Dialect)
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil, fmt.Errorf("erkb cannot read the pattern %q", text)
	}
	if operator == "ILIKE" || operator == "IREGEXP" || operator == "LIKE" && r.Dialect != model.Postgres || r.foldsCase() {
		source = "(?i)" + source
	}
	compiled, err := regexp.Compile("(?s)" + source)
	const kept = 64 // a pattern that comes from a column differs in every row
	if r.patterns == nil || len(r.patterns) > kept {
		r.patterns = map[[3]string]*Pattern{}
	}
	if err == nil {
		r.patterns[key] = &Pattern{compiled, tree}
	}
	return r.patterns[key], err
}

func (r *Row) like(n *expr.Node, args []Value) (Value, error) {
	pattern, err := r.Pattern(n.Text, args[1].String(), argument(args, 2).Text)
	if err != nil {
		return Value{}, err
	}
	return OfBool(pattern.Matches(args[0].String()) != n.Negated), nil
}

// RegexpOf spells the pattern of an operator of kind expr.Like as a regular expression.
func RegexpOf(operator, text, escape string, dialect model.Dialect) string {
	if strings.HasSuffix(operator, "REGEXP") {
		return text
	}
	many, one := '%', '_'
	if operator == "GLOB" {
		many, one = '*', '?'
	} else if escape == "" && (dialect == model.Postgres || dialect == model.MySQL) {
		escape = `\`
	}
	isSimilar := operator == "SIMILAR TO"
	hasClasses := isSimilar || operator == "GLOB" || dialect == model.SQLServer
	var source strings.Builder
	inClass, isEscaped := false, false
	for _, r := range text {
		switch {
		case isEscaped && isSimilar:
			source.WriteString(`\` + string(r))
		case isEscaped:
			source.WriteString(regexp.QuoteMeta(string(r)))
		case inClass && (r == '\\' || r == '[') && !isSimilar:
			source.WriteString(`\` + string(r))
		case inClass || r == '[' && hasClasses:
			source.WriteRune(r)
			inClass = r != ']'
		case string(r) == escape:
			isEscaped = true
			continue
		case r == many:
			source.WriteString(".*")
		case r == one:
			source.WriteString(".")
		case isSimilar && r != '.':
			source.WriteRune(r)
		default:
			source.WriteString(regexp.QuoteMeta(string(r)))
		}
		isEscaped = false
	}
	return "^(?:" + source.String() + ")$"
}

// Matches reports whether the text fits the pattern.
func (p *Pattern) Matches(text string) bool { return p.compiled.MatchString(text) }

// Sample makes a short text that is likely to fit the pattern.
func (p *Pattern) Sample(random *rand.Rand) string {
	var text strings.Builder
	sample(&text, p.tree, random)
	return text.String()
}

func sample(text *strings.Builder, part *syntax.Regexp, random *rand.Rand) {
	const spread = 6
	times := 1
	switch part.Op {
	case syntax.OpLiteral:
		text.WriteString(string(part.Rune))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		text.WriteByte(byte('a' + random.IntN(26)))
	case syntax.OpCharClass:
		text.WriteRune(pick(part.Rune, random))
	case syntax.OpAlternate:
		sample(text, part.Sub[random.IntN(len(part.Sub))], random)
		return
	case syntax.OpQuest:
		times = random.IntN(2)
	case syntax.OpStar:
		times = random.IntN(spread)
	case syntax.OpPlus:
		times = 1 + random.IntN(spread)
	case syntax.OpRepeat:
		if times = part.Min + random.IntN(spread); part.Max >= 0 {
			times = min(times, part.Max)
		}
	}
	for range times {
		for _, sub := range part.Sub {
			sample(text, sub, random)
		}
	}
}

// pick prefers a letter or a digit from a class, given as pairs of first and last character.
func pick(ranges []rune, random *rand.Rand) rune {
	var plain []rune
	for i := 0; i < len(ranges); i += 2 {
		for r := max(ranges[i], '0'); r <= min(ranges[i+1], 'z'); r++ {
			if r <= '9' || r >= 'A' && r <= 'Z' || r >= 'a' {
				plain = append(plain, r)
			}
		}
	}
	switch {
	case len(plain) > 0:
		return plain[random.IntN(len(plain))]
	case len(ranges) > 0:
		return max(ranges[len(ranges)-2], ' ')
	default:
		return ' '
	}
}
