package syntax

// #include "bridge.h"
import "C"

import (
	"fmt"
	"iter"
	"sort"
	"strings"
)

// Tree is a parsed text. Use it from one goroutine until it is closed. Nodes are Go memory: once Root or
// Node has been called they stay valid after Close, and can then be shared.
type Tree struct {
	Text     string
	language *Language
	raw      *C.TSTree
	hasError bool
	nodes    []C.ErkbNode
}

// Close frees the tree's C memory.
func (t *Tree) Close() {
	C.ts_tree_delete(t.raw)
	t.raw = nil
	const large = 512 << 10 // A tree takes about a hundred times the size of its text.
	if len(t.Text) > large {
		C.erkb_trim()
	}
}

// HasError reports whether any part of the text failed to parse. It is free.
func (t *Tree) HasError() bool { return t.hasError }

// Root returns the top node. The first call copies the whole tree out of C, which queries alone never need.
func (t *Tree) Root() Node {
	if t.nodes == nil {
		// The runtime's count can fall short in a tree with errors.
		for room := C.erkb_node_count(t.raw); t.nodes == nil; room *= 2 {
			nodes := make([]C.ErkbNode, room)
			if count := C.erkb_flatten(t.raw, &nodes[0], room); count <= room {
				t.nodes = nodes[:count]
			}
		}
	}
	return Node{tree: t}
}

// Node returns the node that a query captured.
func (t *Tree) Node(c Capture) Node {
	t.Root()
	i := sort.Search(len(t.nodes), func(i int) bool { return int(t.nodes[i].start) >= c.Start })
	for ; i < len(t.nodes) && int(t.nodes[i].start) == c.Start; i++ {
		if int(t.nodes[i].end) == c.End && uint16(t.nodes[i].symbol) == c.symbol {
			return Node{t, uint32(i)}
		}
	}
	return Node{}
}

// Errors returns the outermost nodes that are errors, and tokens that the parser had to assume.
func (t *Tree) Errors() []Node {
	if !t.hasError {
		return nil
	}
	t.Root()
	var found []Node
	for i := uint32(0); int(i) < len(t.nodes); {
		node := Node{t, i}
		// A missing token that the grammar hides shows only as a leaf with the error flag.
		isFault := node.IsError() || node.IsMissing() || node.HasError() && !node.hasChildWithError()
		if isFault {
			found = append(found, node)
		}
		if i++; isFault || !node.HasError() {
			i = uint32(node.raw().after)
		}
	}
	return found
}

// Node is a place in a tree. The zero Node stands for "none": its methods return zero values.
type Node struct {
	tree  *Tree
	index uint32
}

var noNode C.ErkbNode

func (n Node) raw() *C.ErkbNode {
	if n.tree == nil {
		return &noNode
	}
	return &n.tree.nodes[n.index]
}

// Exists reports whether n is a node.
func (n Node) Exists() bool { return n.tree != nil }

// Start is the byte offset at which the node starts.
func (n Node) Start() int { return int(n.raw().start) }

// End is the byte offset just past the node.
func (n Node) End() int { return int(n.raw().end) }

// Text is the node's part of the original text.
func (n Node) Text() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.Text[n.Start():n.End()]
}

// Type is the node's name in the grammar.
func (n Node) Type() string {
	if n.tree == nil {
		return ""
	}
	if n.IsError() {
		return "ERROR"
	}
	return n.tree.language.symbols[n.raw().symbol]
}

// FieldName is the field under which the node's parent holds it.
func (n Node) FieldName() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.language.fields[n.raw().field]
}

// IsNamed is false for punctuation and keywords.
func (n Node) IsNamed() bool { return n.raw().flags&C.ERKB_NAMED != 0 }

// IsError reports whether the node is text that the parser skipped.
func (n Node) IsError() bool {
	return n.tree != nil && int(n.raw().symbol) >= len(n.tree.language.symbols)
}

// IsMissing reports whether the node is a token that the parser had to assume.
func (n Node) IsMissing() bool { return n.raw().flags&C.ERKB_MISSING != 0 }

// IsExtra reports whether the node may stand anywhere, as a comment does.
func (n Node) IsExtra() bool { return n.raw().flags&C.ERKB_EXTRA != 0 }

// HasError reports whether the node is or holds an error.
func (n Node) HasError() bool { return n.raw().flags&C.ERKB_HAS_ERROR != 0 }

func (n Node) hasChildWithError() bool {
	for child := range n.Children() {
		if child.HasError() || child.IsError() {
			return true
		}
	}
	return false
}

// Parent returns the node that holds n.
func (n Node) Parent() Node {
	if n.index == 0 {
		return Node{}
	}
	return Node{n.tree, uint32(n.raw().parent)}
}

// Children yields every child, tokens and comments included.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i := n.index + 1; i < uint32(n.raw().after); i = uint32(n.tree.nodes[i].after) {
			if !yield(Node{n.tree, i}) {
				return
			}
		}
	}
}

// NamedChildren yields the children that are neither tokens nor extras.
func (n Node) NamedChildren() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for child := range n.Children() {
			if child.IsNamed() && !child.IsExtra() && !yield(child) {
				return
			}
		}
	}
}

// FirstNamed returns the first of NamedChildren.
func (n Node) FirstNamed() Node {
	for child := range n.NamedChildren() {
		return child
	}
	return Node{}
}

// Field returns the first child that is held under a field.
func (n Node) Field(name string) Node {
	for child := range n.Children() {
		if child.FieldName() == name {
			return child
		}
	}
	return Node{}
}

// Child returns the first child of a type, which may be a token such as "static".
func (n Node) Child(nodeType string) Node {
	for child := range n.Children() {
		if child.Type() == nodeType {
			return child
		}
	}
	return Node{}
}

// String prints the named nodes as an indented S-expression, in the form that queries take.
func (n Node) String() string {
	var out strings.Builder
	n.print(&out, 0)
	return out.String()
}

func (n Node) print(out *strings.Builder, depth int) {
	const deepestIndent = 60
	out.WriteString(strings.Repeat("  ", min(depth, deepestIndent)))
	if field := n.FieldName(); field != "" {
		out.WriteString(field + ": ")
	}
	out.WriteString("(")
	if n.IsMissing() {
		out.WriteString("MISSING ")
	}
	out.WriteString(n.Type())
	isLeaf := true
	for child := range n.Children() {
		if child.IsNamed() || child.IsMissing() {
			isLeaf = false
			out.WriteString("\n")
			child.print(out, depth+1)
		}
	}
	if isLeaf {
		fmt.Fprintf(out, " %q", n.Text())
	}
	out.WriteString(")")
}
