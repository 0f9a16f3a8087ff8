// Package syntax is the only caller of tree-sitter's API. It parses text, runs .scm queries with
// predicates that are checked and compiled once, and hands trees over as plain Go memory.
package syntax

// #include "bridge.h"
import "C"

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
)

// ErrLimit marks text that takes too long to parse or to match.
var ErrLimit = errors.New("past the parser's limit")

// Real code parses at megabytes a second; only error recovery on junk comes near this allowance.
const (
	parseTimeFloor   = 5 * time.Second
	parseTimePerByte = 2 * time.Microsecond
)

// Language is a grammar with the queries that are written for it. Declare one as a package variable:
// it costs nothing until it first parses. It is safe for concurrent use.
type Language struct {
	Name string
	// Extensions are the endings (".cs") of the files that `erkb queries tree` parses with it.
	Extensions []string
	Grammar    func() *sitter.Language
	// Folders are those under queries/ whose files make up the language's one query.
	Folders []string
	// Captures is the vocabulary that queries may use, besides names that start with "_".
	Captures []string
	// Rewrite, if set, turns forms that the grammar lacks into accepted ones of the same length.
	// Nodes still give the original text.
	Rewrite func(text string) string

	once    sync.Once
	raw     *C.TSLanguage
	symbols []string
	fields  []string
	parsers chan *C.TSParser
}

func (l *Language) load() {
	l.once.Do(func() {
		grammar := l.Grammar()
		// The binding's Language is one unexported pointer.
		l.raw = *(**C.TSLanguage)(unsafe.Pointer(grammar))
		l.symbols = make([]string, grammar.SymbolCount())
		for i := range l.symbols {
			l.symbols[i] = grammar.SymbolName(sitter.Symbol(i))
		}
		l.fields = make([]string, C.ts_language_field_count(l.raw)+1)
		for i := 1; i < len(l.fields); i++ {
			l.fields[i] = grammar.FieldName(i)
		}
		l.parsers = make(chan *C.TSParser, runtime.GOMAXPROCS(0))
	})
}

// Parse returns the tree of a text, which the caller must Close. Syntax errors are nodes in the tree.
func (l *Language) Parse(text string) (*Tree, error) {
	l.load()
	parser, err := l.takeParser()
	if err != nil {
		return nil, err
	}
	defer l.returnParser(parser)

	parsed := text
	if l.Rewrite != nil {
		parsed = l.Rewrite(text)
	}
	allowance := parseTimeFloor + time.Duration(len(parsed))*parseTimePerByte
	result := C.erkb_parse(parser, cString(parsed), C.uint32_t(len(parsed)), C.uint64_t(allowance.Microseconds()))
	if result.tree == nil {
		return nil, fmt.Errorf("%w: not parsed as %s within %s", ErrLimit, l.Name, allowance.Round(time.Second))
	}
	return &Tree{Text: text, language: l, raw: result.tree, hasError: bool(result.has_error)}, nil
}

func (l *Language) takeParser() (*C.TSParser, error) {
	select {
	case parser := <-l.parsers:
		return parser, nil
	default:
	}
	parser := C.ts_parser_new()
	if !C.ts_parser_set_language(parser, l.raw) {
		C.ts_parser_delete(parser)
		return nil, fmt.Errorf("the %s grammar was not generated with --abi 14", l.Name)
	}
	return parser, nil
}

func (l *Language) returnParser(parser *C.TSParser) {
	select {
	case l.parsers <- parser:
	default:
		C.ts_parser_delete(parser)
	}
}

// cString lends a string's bytes to C for the length of one call.
func cString(text string) *C.char {
	if text == "" {
		text = " "
	}
	return (*C.char)(unsafe.Pointer(unsafe.StringData(text)))
}
