// Package mysql is the grammar of MySQL's DDL. ../generate.sh makes parser.c from grammar.js.
package mysql

// const void *tree_sitter_erkb_mysql(void);
import "C"

import sitter "github.com/smacker/go-tree-sitter"

// Grammar returns the generated parser.
func Grammar() *sitter.Language { return sitter.NewLanguage(C.tree_sitter_erkb_mysql()) }
