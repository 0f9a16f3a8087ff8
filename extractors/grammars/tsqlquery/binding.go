// Package tsqlquery is the grammar of T-SQL queries and the bodies of routines.
package tsqlquery

// const void *tree_sitter_tsqlquery(void);
import "C"

import sitter "github.com/smacker/go-tree-sitter"

// Language returns the grammar.
func Language() *sitter.Language { return sitter.NewLanguage(C.tree_sitter_tsqlquery()) }
