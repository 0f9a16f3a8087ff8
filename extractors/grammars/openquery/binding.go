// Package openquery is the grammar of the queries of PostgreSQL, MySQL and SQLite.
package openquery

// const void *tree_sitter_openquery(void);
import "C"

import sitter "github.com/smacker/go-tree-sitter"

// Language returns the grammar.
func Language() *sitter.Language { return sitter.NewLanguage(C.tree_sitter_openquery()) }
