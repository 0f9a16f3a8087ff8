package symbols

import (
	"strconv"

	"erkb/extractors/code"
	"erkb/extractors/syntax"
)

// The captures with which a query says what an attribute or a call sets.
const (
	TunedTable     = "efcore.table"
	TunedSchema    = "efcore.schema"
	TunedColumn    = "efcore.column"
	TunedType      = "efcore.type"
	TunedLength    = "efcore.length"
	TunedPrecision = "efcore.precision"
	TunedScale     = "efcore.scale"
	TunedRequired  = "efcore.required"
	TunedKey       = "efcore.key"
	TunedIgnored   = "efcore.ignored"
)

// Tuning holds, by capture name, the values that a user's query found in an attribute or a call.
type Tuning map[string]*code.Expr

type fileTuning struct {
	// annotations holds the end of each attribute that is read under its own name.
	annotations map[int]bool
	// tuned is keyed by the end of the node, which no two calls of a chain share.
	tuned          map[int]Tuning
	startsNullable *bool
}

// Tuning returns what queries say of an attribute or a call, or nil.
func (t *Table) Tuning(e *code.Expr) Tuning { return t.tuningOf(e.File).tuned[e.End] }

func (t *Table) isAnnotation(e *code.Expr) bool { return t.tuningOf(e.File).annotations[e.End] }

func (t *Table) tuningOf(file *code.File) *fileTuning {
	if known := t.tunings[file]; known != nil {
		return known
	}
	found := &fileTuning{}
	t.tunings[file] = found
	if file == nil {
		return found
	}
	for _, match := range file.Matches("efcore.") {
		if found.tuned == nil {
			found.tuned, found.annotations = map[int]Tuning{}, map[int]bool{}
		}
		for _, capture := range match.Captures {
			switch capture.Name {
			case "efcore.annotation":
				found.annotations[capture.End] = true
			case "efcore.attribute", "efcore.call":
				if found.tuned[capture.End] == nil {
					found.tuned[capture.End] = Tuning{}
				}
				found.tuned[capture.End].add(file, match)
			}
		}
	}
	return found
}

// add takes each value from a capture or else from a #set! property of the same name.
func (tuning Tuning) add(file *code.File, match syntax.Match) {
	for _, name := range []string{TunedTable, TunedSchema, TunedColumn, TunedType, TunedLength, TunedPrecision, TunedScale} {
		if capture, isCaptured := match.Capture(name); isCaptured {
			tuning[name] = file.Lower(capture)
		} else if text := match.Property(name); text != "" {
			tuning[name] = &code.Expr{Kind: code.String, Value: text}
			if _, err := strconv.Atoi(text); err == nil {
				tuning[name].Kind = code.Number
			}
		}
	}
	for _, name := range []string{TunedRequired, TunedKey, TunedIgnored} {
		if _, isCaptured := match.Capture(name); isCaptured {
			tuning[name] = &code.Expr{Kind: code.Bool, Value: "true"}
		}
	}
}
