// Package tsql is the grammar of SQL Server's DDL. ../generate.sh makes parser.c from grammar.js.
package tsql

// const void *tree_sitter_erkb_tsql(void);
import "C"

import sitter "github.com/smacker/go-tree-sitter"

// Grammar returns the generated parser.
func Grammar() *sitter.Language { return sitter.NewLanguage(C.tree_sitter_erkb_tsql()) }
