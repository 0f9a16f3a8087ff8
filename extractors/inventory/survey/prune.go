package survey

import (
	"slices"
	"strings"

	"erkb/extractors/tokens"
)

// LongMember is the length in bytes from which a member that only uses an ORM is not read whole.
const LongMember = 800

// shortBlock is the length of a block that is not worth blanking, such as { get; set; }.
const shortBlock = 48

// Range is the bytes from Start up to End.
type Range struct{ Start, End int }

// Whole is the file's code, for a parse.
func (v *View) Whole() string { return v.parsed }

// Pruned is the file's code with the parts that can give no finding turned into spaces, and those parts in order.
// Every declaration keeps its head. Parsing costs a hundred times what tokens do, so this is most of the speed.
func (s *Sighting) Pruned() (string, []Range) {
	v := s.view
	if v.IsBasic || v.parsed == "" {
		return v.parsed, nil
	}
	p := pruner{List: v.Tokens, needs: s.needs}
	if !p.pair() {
		return v.parsed, nil
	}
	p.declarations(0, len(p.Tokens), false)
	if len(p.removed) == 0 {
		return v.parsed, nil
	}
	pruned := []byte(v.parsed)
	for _, part := range p.removed {
		erase(pruned[part.Start:part.End])
	}
	return string(pruned), p.removed
}

type pruner struct {
	*tokens.List
	needs []need
	// closers holds, for each token that opens a bracket or a string, the position of the one that closes it.
	closers []int32
	removed []Range
}

// pair matches brackets. It fails where they do not balance, as when each branch of an #if opens its own.
func (p *pruner) pair() bool {
	p.closers = make([]int32, len(p.Tokens))
	var open []int
	for i, token := range p.Tokens {
		switch c := p.Content[min(int(token.Start), len(p.Content)-1)]; {
		case token.Kind == tokens.Open, token.Kind == tokens.Mark && (c == '{' || c == '(' || c == '['):
			if open = append(open, i); len(open) > reach {
				return false
			}
		case token.Kind == tokens.Close, token.Kind == tokens.Mark && (c == '}' || c == ')' || c == ']'):
			if len(open) == 0 {
				return false
			}
			p.closers[open[len(open)-1]], open = int32(i), open[:len(open)-1]
		}
	}
	return len(open) == 0
}

// skip is the last token of what starts at a token: its closer, or itself.
func (p *pruner) skip(i int) int { return max(i, int(p.closers[i])) }

func (p *pruner) most(from, to int) need {
	if from >= to {
		return nothing
	}
	return slices.Max(p.needs[from:to])
}

// declarations goes through a file, a namespace or a type. Top-level statements are left whole.
func (p *pruner) declarations(from, to int, inType bool) {
	for start, i := from, from; i < to; i++ {
		isType := false
		for hasValue := false; i < to && !p.IsMark(i, ';'); i = p.skip(i) + 1 {
			isType = isType || !hasValue && startsType(p.List, i) && !p.IsMark(i-1, ':') && !p.IsMark(i-1, ',')
			hasValue = hasValue || p.IsMark(i, '=')
			if p.IsMark(i, '{') && !hasValue && !p.IsMark(p.skip(i)+1, '=') {
				break
			}
		}
		if i >= to {
			return
		}
		if isType && p.IsMark(i, '{') {
			p.declarations(i+1, p.skip(i), true)
		} else if inType {
			p.member(start, p.skip(i)+1)
		}
		i = p.skip(i)
		start = i + 1
	}
}

func (p *pruner) member(from, to int) {
	level := p.most(from, to)
	if level == nothing || level == statement && p.Tokens[to-1].End-p.Tokens[from].Start >= LongMember {
		p.blocksIn(from, to)
	}
}

// blocksIn empties each block that has no need, and thins out the others.
func (p *pruner) blocksIn(from, to int) {
	for i := from; i < to; i++ {
		switch closer := p.skip(i); {
		case p.Kind(i) == tokens.Open:
			i = closer
		case !p.IsMark(i, '{'):
		case p.most(i, closer) != nothing:
			p.statements(i+1, closer)
			i = closer
		default:
			if p.Tokens[closer].Start-p.Tokens[i].End > shortBlock {
				p.remove(int(p.Tokens[i].End), int(p.Tokens[closer].Start))
			}
			i = closer
		}
	}
}

func (p *pruner) statements(from, to int) {
	start, standsAlone := from, true
	for i := from; i < to; i = p.skip(i) + 1 {
		standsAlone = standsAlone && !p.IsWord(i, "case", "default", "else", "do", "while", "for", "get", "set", "init")
		if !p.IsMark(i, ';') {
			continue
		}
		if standsAlone && p.most(start, i) == nothing && !p.IsWord(i+1, "else") && p.Kind(start) != tokens.Text {
			p.remove(int(p.Tokens[start-1].End), int(p.Tokens[i].End))
		} else {
			p.blocksIn(start, i)
		}
		start, standsAlone = i+1, true
	}
	p.blocksIn(start, to)
}

func (p *pruner) remove(start, end int) {
	if text := p.Content[start:end]; !strings.Contains(text, "#if") && !strings.Contains(text, "#e") && !strings.Contains(text, "#region") {
		p.removed = append(p.removed, Range{start, end})
	}
}
