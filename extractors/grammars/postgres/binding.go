// Package postgres is the grammar of PostgreSQL's DDL. ../generate.sh makes parser.c from grammar.js.
package postgres

// const void *tree_sitter_erkb_postgres(void);
import "C"

import sitter "github.com/smacker/go-tree-sitter"

// Grammar returns the generated parser.
func Grammar() *sitter.Language { return sitter.NewLanguage(C.tree_sitter_erkb_postgres()) }
