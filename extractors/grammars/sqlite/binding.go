// Package sqlite is the grammar of SQLite's DDL. ../generate.sh makes parser.c from grammar.js.
package sqlite

// const void *tree_sitter_erkb_sqlite(void);
import "C"

import sitter "github.com/smacker/go-tree-sitter"

// Grammar returns the generated parser.
func Grammar() *sitter.Language { return sitter.NewLanguage(C.tree_sitter_erkb_sqlite()) }
