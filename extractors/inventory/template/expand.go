package template

import (
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/code"
	"erkb/model/inventory"
)

// The limits on the texts of one member.
const (
	MaxSteps    = 600_000
	maxVariants = 256
	maxDepth    = 2000
	// bytesPerStep makes a long literal count for more.
	bytesPerStep = 64
)

// Piece is a literal or a hole.
type Piece struct {
	// Value is inventory.Hole for a hole.
	Value  string
	IsHole bool
	// Source is where a literal is written, which may be in another file, or the expression that a hole stands for.
	Source code.Span
	// Anchor is where it is written, or referred to, in the member that is being read.
	Anchor    code.Span
	Parameter *code.Parameter
}

// Variant is one string that a Text can be.
type Variant struct {
	Pieces        []Piece
	IsApproximate bool
}

func (v Variant) String() string {
	var joined strings.Builder
	for _, piece := range v.Pieces {
		joined.WriteString(piece.Value)
	}
	return joined.String()
}

// SoleHole returns the hole of a variant that has nothing else.
func (v Variant) SoleHole() (Piece, bool) {
	var found Piece
	for _, piece := range v.Pieces {
		if found.IsHole && piece.IsHole || !piece.IsHole && strings.TrimSpace(piece.Value) != "" {
			return Piece{}, false
		}
		if piece.IsHole {
			found = piece
		}
	}
	return found, found.IsHole
}

// Expander turns the texts of one member into strings.
type Expander struct {
	// Member is the span in which pieces are anchored.
	Member code.Span
	// Steps counts the work so far. Past MaxSteps, what is left becomes holes.
	Steps int
	// IsCut is set once a limit has been reached.
	IsCut bool

	depth, parameters int
	binds             bool
	visited           []*Text
}

// Spend counts work, and reports whether it is still within the limit.
func (x *Expander) Spend(steps int) bool {
	x.Steps += steps
	x.IsCut = x.IsCut || x.Steps > MaxSteps
	return x.Steps <= MaxSteps
}

// Expand gives enough variants for each option of each choice to be in one, though not every mix of them.
// It also lists the texts that went into them.
func (x *Expander) Expand(t *Text) (variants []Variant, parts []*Text) {
	x.visited, x.parameters = nil, 0
	return x.Variants(t), x.visited
}

// Variants is Expand for use while a Deferred text is being resolved.
func (x *Expander) Variants(t *Text) []Variant { return x.chain(t, nil) }

func (x *Expander) chain(t, base *Text) []Variant {
	first := len(x.visited)
	for ; t != base && t != nil && x.Spend(1); t = t.before {
		x.visited = append(x.visited, t)
	}
	variants := []Variant{{}}
	for _, link := range slices.Backward(x.visited[first:]) {
		next := x.part(link.part)
		for len(variants) < len(next) {
			variants = append(variants, Variant{slices.Clone(variants[0].Pieces), variants[0].IsApproximate})
		}
		for i := range variants {
			chosen := next[min(i, len(next)-1)]
			if x.Spend(len(chosen.Pieces)) {
				variants[i].Pieces = append(variants[i].Pieces, chosen.Pieces...)
			}
			// Choices that a run makes together may be mixed here.
			variants[i].IsApproximate = variants[i].IsApproximate || chosen.IsApproximate || link.isApproximate || len(variants) > 1 && len(next) > 1 && link.before != nil
		}
	}
	return variants
}

func (x *Expander) part(p part) []Variant {
	switch {
	case p.form == literal && p.value == "" && p.at.File == nil:
		return []Variant{{}}
	case p.isInserted && x.binds:
		x.parameters++
		return x.single(Piece{Value: "@p" + strconv.Itoa(x.parameters-1), Source: p.at})
	case p.form == literal && x.Spend(len(p.value)/bytesPerStep):
		return x.single(Piece{Value: p.value, Source: p.at})
	case p.form == group && x.depth < maxDepth && x.Spend(1):
		if variants := x.group(p); variants != nil {
			return variants
		}
	case p.form == group:
		x.IsCut = true
	}
	return x.single(Piece{Value: inventory.Hole, IsHole: true, Source: p.at, Parameter: p.parameter})
}

func (x *Expander) single(piece Piece) []Variant {
	if x.isInMember(piece.Source) {
		piece.Anchor = piece.Source
	}
	return []Variant{{Pieces: []Piece{piece}}}
}

func (x *Expander) isInMember(at code.Span) bool {
	return at.File == x.Member.File && x.Member.Contains(at)
}

func (x *Expander) group(p part) []Variant {
	defer func(binds bool) { x.depth, x.binds = x.depth-1, binds }(x.binds)
	x.depth, x.binds = x.depth+1, x.binds || p.binds
	if p.resolve != nil {
		resolved := p.resolve(x)
		if resolved == nil {
			return nil
		}
		p.options = []*Text{resolved}
	}
	var variants []Variant
	for _, option := range p.options {
		variants = append(variants, x.chain(option, p.base)...)
	}
	if len(variants) > maxVariants {
		variants, x.IsCut = variants[:maxVariants], true
	}
	for _, variant := range variants {
		_, isSole := variant.SoleHole()
		for i := range variant.Pieces {
			piece := &variant.Pieces[i]
			if isSole && piece.IsHole && p.at.File != nil && (x.isInMember(p.at) || !x.isInMember(piece.Source)) {
				piece.Source, piece.Anchor = p.at, code.Span{}
			}
			if piece.Anchor.File == nil && x.isInMember(p.at) {
				piece.Anchor = p.at
			}
		}
	}
	return variants
}

// Rewrite is a text with each literal put through a function, as string.Format and Replace do. The function
// finds the first place to change and what goes there; it gives a start below 0 where there is none.
func Rewrite(t *Text, at code.Span, find func(x *Expander, literal string) (start, end int, with *Text)) *Text {
	rewritten := Deferred(at, t.Opens(), func(x *Expander) *Text {
		return rebuild(x.Variants(t), func(piece Piece) *Text { return rewritePiece(x, piece, find) })
	})
	rewritten.hasClause = t.HasClause()
	return rewritten
}

// Settled is a text of variants, which expands to them again with nothing left to resolve.
func Settled(variants []Variant) *Text {
	return Named(rebuild(variants, func(piece Piece) *Text { return Literal(piece.Value, piece.Source) }), code.Span{})
}

func rebuild(variants []Variant, literal func(Piece) *Text) *Text {
	options := make([]*Text, len(variants))
	for i, variant := range variants {
		for _, piece := range variant.Pieces {
			if piece.IsHole {
				options[i] = options[i].Append(Hole(piece.Source, piece.Parameter))
			} else {
				options[i] = options[i].Append(literal(piece))
			}
		}
		if variant.IsApproximate {
			options[i] = options[i].Approximate()
		}
	}
	return Choice(options...)
}

func rewritePiece(x *Expander, piece Piece, find func(*Expander, string) (int, int, *Text)) *Text {
	var rewritten *Text
	for rest := piece.Value; ; {
		start, end, with := find(x, rest)
		if start < 0 || !x.Spend(1) {
			return rewritten.Append(Literal(rest, piece.Source))
		}
		rewritten, rest = rewritten.Append(Literal(rest[:start], piece.Source)).Append(with), rest[end:]
	}
}

// Format fills {0}, {1,5} and {2:x} as string.Format does.
func Format(format *Text, at code.Span, values []*Text) *Text {
	return Rewrite(format, at, func(_ *Expander, text string) (int, int, *Text) {
		for from := 0; ; {
			found := strings.IndexAny(text[from:], "{}")
			if found < 0 {
				return -1, 0, nil
			}
			start := from + found
			if start+1 < len(text) && text[start+1] == text[start] {
				return start + 1, start + 2, nil
			}
			const longestItem = 64
			inside, _, isClosed := strings.Cut(text[start+1:min(start+longestItem, len(text))], "}")
			number := inside[:strings.IndexAny(inside+",", ",:")]
			if position, err := strconv.Atoi(strings.TrimSpace(number)); text[start] == '{' && isClosed && err == nil && position >= 0 {
				with := Hole(at, nil)
				if position < len(values) {
					with = values[position]
				}
				return start, start + len(inside) + len("{}"), with
			}
			from = start + 1
		}
	})
}

// Replace is string.Replace. It changes nothing where the old text is not known.
func Replace(t *Text, at code.Span, old, replacement *Text) *Text {
	return Rewrite(t, at, func(x *Expander, text string) (int, int, *Text) {
		sought := x.Variants(old)[0].String()
		if start := strings.Index(text, sought); sought != "" && start >= 0 {
			return start, start + len(sought), replacement
		}
		return -1, 0, nil
	})
}
