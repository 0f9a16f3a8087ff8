#!/bin/sh
# Regenerates the parser of each named grammar folder, or of every one that has a Go binding.
# The binding loads ABI 14 only, and Go's build cache sees parser.c only in the package's own folder.
set -eu
cd "$(dirname "$0")"
[ $# -gt 0 ] || set -- $(for grammar in */grammar.js; do dirname "$grammar"; done)
for name; do
  ls "$name"/*.go >/dev/null 2>&1 || continue
  work=$(mktemp -d)
  (cd "$name" && tree-sitter generate --abi 14 --output "$work" grammar.js)
  mkdir -p "$name/tree_sitter"
  # Tree-sitter turns optimisation off for a large lexer, to save a few seconds of compiling.
  sed '/^#ifdef _MSC_VER$/,/^$/d' "$work/parser.c" >"$name/parser.c"
  cp "$work/tree_sitter/parser.h" "$name/tree_sitter/"
  rm -r "$work"
done
