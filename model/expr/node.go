// Package expr parses the expressions of checks, defaults, computed columns and index filters, in any
// dialect, and compares them by meaning.
package expr

import "strings"

// Kind says what a node is, and so what its Text and Args hold.
type Kind uint8

// The kinds of node. Parentheses leave no node.
const (
	Null     Kind = iota
	Bool          // Text is "TRUE" or "FALSE"
	Number        // Text is as written, with its sign
	String        // Text is the value, without quotes or escapes
	Bytes         // Text holds hexadecimal digits
	Column        // Text is the name, without quotes or qualifier
	Word          // Text is an upper-case word that is no column: the "DAY" of DATEADD, or "*"
	And           // two or more Args
	Or            // two or more Args
	Not           // one Arg
	Unary         // Text is "-" or "~"; one Arg
	Binary        // Text is an upper-case operator: "=", "<>", "<", "+", "||", "->>", "IS DISTINCT FROM", "AT TIME ZONE", …
	In            // Args[0] is among Args[1:]; also stands for "= ANY (ARRAY[…])" and "<> ALL (ARRAY[…])"
	Between       // Args are the value, the low end and the high end
	Like          // Text is LIKE, ILIKE, GLOB, SIMILAR TO, REGEXP ("~") or IREGEXP ("~*"); Args are value, pattern and perhaps escape
	IsNull        // one Arg
	Case          // Args are pairs of condition and result, then the ELSE result; "CASE x WHEN 1" has the condition "x = 1"
	Call          // Text is the upper-case name; CURRENT_TIMESTAMP is a call without Args, NEXT VALUE FOR s is NEXTVAL('s')
	Cast          // Text is the type as written; Args[0] is the value, and Args[1] a style of CONVERT
	Array         // Args are the elements
	Row           // Args are the fields
	Interval      // Args[0] is the amount; Text is the upper-case unit, or empty where the amount holds it
	Collate       // Text is the collation; one Arg
)

// Node is one part of an expression.
type Node struct {
	Kind Kind
	Text string
	Args []*Node
	// Negated turns In, Between, Like and IsNull into their opposites.
	Negated bool
}

// IsLiteral reports whether the node is a constant.
func (n *Node) IsLiteral() bool { return n.Kind <= Bytes }

// Walk calls visit for the node and all below it, parents first.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, arg := range n.Args {
		arg.Walk(visit)
	}
}

// Columns lists the columns that the expression names, each once, in order of appearance.
func (n *Node) Columns() []string {
	var names []string
	seen := map[string]bool{}
	n.Walk(func(part *Node) {
		if part.Kind != Column {
			return
		}
		if key := strings.ToLower(part.Text); !seen[key] {
			seen[key], names = true, append(names, part.Text)
		}
	})
	return names
}

func node(kind Kind, text string, args ...*Node) *Node {
	return &Node{Kind: kind, Text: text, Args: args}
}
