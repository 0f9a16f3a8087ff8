// Package queries embeds the tree-sitter queries that decide what erkb extracts.
package queries

import "embed"

// Files holds FOLDER/NAME.scm, with one folder for each language.
//
//go:embed */*.scm
var Files embed.FS
