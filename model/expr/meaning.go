package expr

import (
	"slices"
	"strings"

	"erkb/model"
	"erkb/model/sqltype"
)

// Meaning is Canonical for texts that different people or tools wrote. It also disregards the order of
// conditions and of a comparison's sides and, in PostgreSQL, which prints the casts that it inferred, every cast.
func Meaning(text string, dialect model.Dialect) string {
	tree, err := Parse(text, dialect)
	if err != nil {
		return canonicalTokens(text, dialect)
	}
	if dialect == model.Postgres {
		tree.Walk(uncast)
	}
	tree = bare(normalise(tree, dialect))
	order(tree)
	return tree.String()
}

func uncast(n *Node) {
	for n.Kind == Cast {
		isNumeric := sqltype.Parse(n.Text, model.Postgres).IsNumeric()
		if *n = *n.Args[0]; isNumeric && n.Kind == String && isNumber(n.Text) {
			n.Kind = Number
		}
	}
}

func order(n *Node) {
	for _, arg := range n.Args {
		order(arg)
	}
	switch mirrored, _ := comparisonTwins(n.Text); {
	case n.Kind == And || n.Kind == Or:
		texts := make(map[*Node]string, len(n.Args))
		for _, arg := range n.Args {
			texts[arg] = arg.String()
		}
		slices.SortFunc(n.Args, func(a, b *Node) int { return strings.Compare(texts[a], texts[b]) })
	case n.Kind == Binary && mirrored != "" && !n.Args[1].IsLiteral() && n.Args[0].String() > n.Args[1].String():
		n.Text, n.Args = mirrored, []*Node{n.Args[1], n.Args[0]}
	}
}
