package model

import (
	"cmp"
	"fmt"
	"slices"
)

// Severity is how much a diagnostic matters.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// AtLeast reports whether s is as severe as level, or more so.
func (s Severity) AtLeast(level Severity) bool {
	order := []Severity{Note, Warning, Error}
	return slices.Index(order, s) >= slices.Index(order, level)
}

// The rules that readers report.
const (
	ReadSyntax      = "read/syntax"      // malformed
	ReadUnresolved  = "read/unresolved"  // understood, but its value is known only at run time
	ReadUnsupported = "read/unsupported" // perhaps valid, but erkb cannot read it
	ReadLimit       = "read/limit"       // past a stated limit
	ReadIO          = "read/io"          // the file could not be opened or decoded

	DanglingReference   = "model/dangling-reference"
	DuplicateDefinition = "model/duplicate-definition"

	MissingTableFile = "ssdt/missing-table-file"
	FileNotInProject = "ssdt/file-not-in-project"
)

// Diagnostic is one finding. Its location spans the name or expression at fault.
type Diagnostic struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	Location
	// Offset counts characters from 1 to the fault's start on Line; it is 0 where that is not known.
	Offset   int    `json:"offset,omitempty"`
	Database string `json:"database,omitempty"`
	Schema   string `json:"schema,omitempty"`
	Entity   string `json:"entity,omitempty"`
	Column   string `json:"column,omitempty"`
	// Related is the other side: the winner of a drift, or the first of two definitions.
	Related *Location `json:"related,omitempty"`
	// Expected and Actual are the winner's and the loser's value in a drift.
	Expected string `json:"expected,omitempty"`
	Actual   string `json:"actual,omitempty"`
}

// Warn makes a diagnostic of severity Warning, which is what readers report.
func Warn(rule string, at Location, format string, args ...any) Diagnostic {
	return Diagnostic{Rule: rule, Severity: Warning, Message: fmt.Sprintf(format, args...), Location: at}
}

// SortDiagnostics orders diagnostics by place and drops repeats.
func SortDiagnostics(diagnostics []Diagnostic) []Diagnostic {
	compare := func(a, b Diagnostic) int {
		if byPlace := cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)); byPlace != 0 {
			return byPlace
		}
		return cmp.Or(cmp.Compare(a.Offset, b.Offset), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	}
	slices.SortStableFunc(diagnostics, compare)
	return slices.CompactFunc(diagnostics, func(a, b Diagnostic) bool { return compare(a, b) == 0 })
}
