package code

import (
	"sync"

	"erkb/extractors/syntax"
)

// isPlainData reports whether a file has only types without bodies and with short initial values, as most
// entity classes are. Its tree takes several times the memory of all that is left to lower.
func isPlainData(file *File) bool {
	const longestMember = 400
	for _, declared := range file.Types {
		for _, member := range declared.Members {
			if member.Body != nil || member.Value != nil && member.End-member.Start > longestMember {
				return false
			}
			for _, accessor := range member.Accessors {
				if accessor.Body != nil {
					return false
				}
			}
		}
	}
	return true
}

// releaseTree lets a C# file's tree go once its members' bodies have been lowered, and that of plain data at
// once. Only a user's query can still ask for a node, and for that the text is parsed again.
func releaseTree(l *Lowerer, parsed string) {
	isPlain := isPlainData(l.File)
	l.File.Body.Get()
	for _, declared := range l.File.Types {
		declared.Body.Get()
		for _, member := range declared.Members {
			if isPlain {
				member.Value = Ready(member.Value.Get())
			}
		}
	}
	again := sync.OnceValue(func() *syntax.Tree {
		tree, err := l.reader.Syntax.Parse(parsed)
		if err != nil {
			return nil
		}
		defer tree.Close()
		tree.Root()
		return tree
	})
	l.File.lowerAt = func(capture syntax.Capture) *Expr {
		if tree := again(); tree != nil {
			return l.Expr(tree.Node(capture))
		}
		return nil
	}
}
