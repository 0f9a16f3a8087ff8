package survey

import (
	"bytes"
	"slices"
	"strings"

	"erkb/extractors/tokens"
)

// longMember is the length in bytes from which a member that mixes an ORM's queries with other work is not read whole.
const longMember = 300

// shortBlock is the length of a block that is not worth blanking, such as { get; set; }.
const shortBlock = 48

// Plumbing lists the methods that only move data about, and leave a member pure data access.
var Plumbing = []string{
	"ToList", "ToArray", "AsList", "ToDictionary", "First", "FirstOrDefault", "Single", "SingleOrDefault", "Any", "Add",
	"Dispose", "DisposeAsync", "Commit", "CommitAsync", "Rollback", "RollbackAsync", "Complete", "IsNullOrEmpty", "IsNullOrWhiteSpace",
	"IsDBNull", "IsNothing", "ToString", "Parse", "Read", "ReadAsync", "WriteToServer", "WriteToServerAsync",
}

// Range is the bytes from Start up to End.
type Range struct{ Start, End int }

// Whole is the file's code, for a parse.
func (v *View) Whole() string { return v.parsed }

// Pruned is a file's code without the parts that can give no finding. Every offset and line is as it was.
type Pruned struct {
	Code    string
	Removed []Range
	// Methods counts those that are gone whole. Every other declaration keeps its head.
	Methods int
	// Mixed holds the starts of the members that have lost statements which do other work than data access.
	Mixed map[int]bool
}

// Prune blanks what no finding needs. Parsing costs many times what tokens do, so this is most of the speed.
func (s *Sighting) Prune() Pruned {
	v := s.view
	p := pruner{List: v.Tokens, needs: s.needs, buildsText: slices.Contains(s.needs, wholeMember), mixed: map[int]bool{}}
	if v.IsBasic || v.parsed == "" || !p.pair() {
		return Pruned{Code: v.parsed}
	}
	p.declarations(0, len(p.Tokens), false)
	pruned := []byte(v.parsed)
	for _, part := range p.removed {
		erase(pruned[part.Start:part.End])
		asComment(pruned[part.Start:part.End])
	}
	return Pruned{string(pruned), p.removed, p.methods, p.mixed}
}

// asComment makes one comment of blank text, which the parser passes over several times faster.
func asComment(blank []byte) {
	if first, last := bytes.Index(blank, []byte("  ")), bytes.LastIndex(blank, []byte("  ")); last-first > shortBlock {
		copy(blank[first:], "/*")
		copy(blank[last:], "*/")
	}
}

type pruner struct {
	*tokens.List
	needs []need
	// closers holds, for each token that opens a bracket or a string, the position of the one that closes it.
	closers []int32
	removed []Range
	methods int
	mixed   map[int]bool
	// buildsText is set where any method may be asked for the text that it returns.
	buildsText bool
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
			isType = isType || !hasValue && (startsType(p.List, i) && !p.IsMark(i-1, ':') && !p.IsMark(i-1, ',') || i == start && p.IsWord(i, "extension"))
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
		} else if p.isPlainUsing(start, i) {
			p.remove(int(p.Tokens[start].Start), int(p.Tokens[i].End))
		}
		i = p.skip(i)
		start = i + 1
	}
}

func (p *pruner) member(from, to int) {
	level := p.most(from, to)
	switch {
	case level == nothing && !p.buildsText && p.isPublicMethod(from, to) && p.remove(int(p.Tokens[from-1].End), int(p.Tokens[to-1].End)):
		p.methods++
	case level == nothing && !p.buildsText && p.removeValue(from, to):
	case level == nothing:
		p.thin(from, to, false)
	case level < wholeMember && p.Tokens[to-1].End-p.Tokens[from].Start >= longMember && p.doesOtherWork(from, to):
		p.mixed[int(p.Tokens[from].Start)] = true
		p.thin(from, to, false)
	}
}

// doesOtherWork reports whether a member has a statement that calls other code or sets a field, and has no sign of the database.
func (p *pruner) doesOtherWork(from, to int) bool {
	for from < to && !p.IsMark(from, '{') && !p.IsMark(from, '=') {
		from = p.skip(from) + 1
	}
	works, hasNeed := false, false
	for i := from; i < to; i++ {
		hasNeed = hasNeed || p.needs[i] > nothing
		switch {
		case p.IsMark(i, '(') && p.IsName(i-1) && !p.IsWord(i-1, "if", "using", "foreach", "nameof") && !isCreated(p.List, i-1):
			works = works || !slices.Contains(Plumbing, p.Text(i-1))
			hasNeed, i = hasNeed || p.most(i, p.skip(i)) > nothing, p.skip(i)
		case p.IsMark(i, '=') && p.IsMark(i-2, ';') && p.Text(i - 1)[0] == '_':
			works = true
		case p.IsMark(i, ';') && works && !hasNeed:
			return true
		case p.IsMark(i, ';'):
			works, hasNeed = false, false
		}
	}
	return false
}

// removeValue takes away a field's initial value, or a method's expression body.
func (p *pruner) removeValue(from, to int) bool {
	for i := from; i < to && !p.IsMark(i, '{'); i = p.skip(i) + 1 {
		if p.IsMark(i, '=') {
			hasNoBody := p.IsMark(i+1, '>') && p.IsMark(i-1, ')') || !p.IsMark(i+1, '>') && !p.IsMark(i+1, '=') && p.IsName(i-1) && !p.hasComma(i, to)
			return hasNoBody && p.remove(int(p.Tokens[i].Start), int(p.Tokens[to-1].Start))
		}
	}
	return false
}

func (p *pruner) hasComma(from, to int) bool {
	for i := from; i < to; i = p.skip(i) + 1 {
		if p.IsMark(i, ',') {
			return true
		}
	}
	return false
}

// isPlainUsing holds for a using directive that the tokens have told all about.
func (p *pruner) isPlainUsing(from, last int) bool {
	first := from + 1
	if p.IsWord(first, "static") {
		first++
	}
	for i := first; i < last; i += 2 {
		if !p.IsName(i) || !p.IsMark(i+1, '.') && !p.IsMark(i+1, ';') && (i != first || !p.IsMark(i+1, '=')) {
			return false
		}
	}
	return p.IsWord(from, "using") && p.IsMark(last, ';')
}

func (p *pruner) isPublicMethod(from, to int) bool {
	isPublic := false
	for i := from; i < to && !p.IsMark(i, '{') && !p.IsMark(i, '=') && !p.IsWord(i, "delegate", "class", "record", "struct"); i = p.skip(i) + 1 {
		if isPublic = isPublic || p.IsWord(i, "public"); p.IsMark(i, '(') && !p.IsName(p.skip(i)+1) {
			return isPublic
		}
	}
	return false
}

// thin empties each block that has no need and, in a body, each such list of arguments. It goes into the others.
func (p *pruner) thin(from, to int, inBody bool) {
	for i := from; i < to; i++ {
		closer, isBlock := p.skip(i), p.IsMark(i, '{')
		isArguments := (inBody || p.IsMark(i-2, '[')) && p.IsMark(i, '(') && p.IsName(i-1) && (p.IsMark(i-2, '.') || p.IsWord(i-2, "new") || p.Text(i - 1)[0] < 'a')
		switch {
		case p.Kind(i) == tokens.Open:
		case !isBlock && !isArguments:
			inBody = inBody || p.IsMark(i, '=') && p.IsMark(i+1, '>')
			continue
		case p.most(i, closer) <= head:
			if (inBody || isArguments) && closer > i+1 || p.Tokens[closer].Start-p.Tokens[i].End > shortBlock {
				p.remove(int(p.Tokens[i].End), int(p.Tokens[closer].Start))
			}
		case isBlock:
			p.statements(i+1, closer)
		default:
			continue
		}
		i = closer
	}
}

func (p *pruner) statements(from, to int) {
	start, standsAlone := from, true
	for i := from; i < to; i = p.skip(i) + 1 {
		standsAlone = standsAlone && !p.IsWord(i, "case", "default", "do", "get", "set", "init") && (i > start || !p.IsWord(i, "while"))
		last := p.skip(i)
		endsBlock := p.IsMark(i, '{') && (p.IsMark(i-1, ')') || p.IsWord(i-1, "else", "finally", "catch")) &&
			(p.IsName(last+1) || last+1 == to) && p.startsCompound(start)
		if !p.IsMark(i, ';') && !endsBlock || p.IsWord(last+1, "else", "catch", "finally") {
			continue
		}
		spare := head
		if endsBlock && (p.IsWord(start, "using") && p.IsWord(start+2, "var") || p.IsWord(start+1, "using") && p.IsWord(start+3, "var")) {
			spare = binding // its variable ends with it
		}
		if !standsAlone || p.most(start, last) > spare || !p.remove(int(p.Tokens[start-1].End), int(p.Tokens[last].End)) {
			p.thin(start, last+1, true)
		}
		start, standsAlone = last+1, true
	}
	p.thin(start, to, true)
}

// startsCompound reports whether a statement ends with its block, and needs no semicolon.
func (p *pruner) startsCompound(i int) bool {
	if p.IsWord(i, "await") {
		i++
	}
	return p.IsWord(i, "try") || p.IsWord(i, "if", "foreach", "for", "using", "lock", "switch") && p.IsMark(i+1, '(')
}

// remove refuses a part that holds half of a pair of directives.
func (p *pruner) remove(start, end int) bool {
	if text := p.Content[start:end]; strings.Contains(text, "#") &&
		(strings.Contains(text, "#if") || strings.Contains(text, "#el") || strings.Contains(text, "#endif")) {
		return false
	}
	if last := len(p.removed) - 1; last >= 0 && strings.TrimSpace(p.Content[p.removed[last].End:start]) == "" {
		start, p.removed = p.removed[last].Start, p.removed[:last]
	}
	p.removed = append(p.removed, Range{start, end})
	return true
}
