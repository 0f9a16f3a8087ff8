// Package names is the grammar that reads any text as a list of names.
package names

// const void *tree_sitter_names(void);
import "C"

import sitter "github.com/smacker/go-tree-sitter"

// Language returns the grammar.
func Language() *sitter.Language { return sitter.NewLanguage(C.tree_sitter_names()) }
