package relational

import (
	"cmp"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/metadata"
	"erkb/model"
)

// mostRepeats is how often one line is reported, table by table, before it is reported once for all.
const mostRepeats = 5

// report turns the faults into diagnostics.
func (r *mapper) report() []model.Diagnostic {
	type cause struct {
		at      model.Location
		message string
	}
	var causes []cause
	found := map[cause][]model.Diagnostic{}
	for _, fault := range r.faults {
		if diagnostic, matters := r.diagnose(fault); matters {
			key := cause{fault.At, fault.Message}
			if found[key] == nil {
				causes = append(causes, key)
			}
			found[key] = append(found[key], diagnostic)
		}
	}
	var diagnostics []model.Diagnostic
	for _, key := range causes {
		if repeats := found[key]; len(repeats) > mostRepeats {
			diagnostics = append(diagnostics, model.Warn(repeats[0].Rule, key.at, "%s (in %d places of the model)", key.message, len(repeats)))
		} else {
			diagnostics = append(diagnostics, repeats...)
		}
	}
	return diagnostics
}

// diagnose also lowers the confidence of the fault's table. A fault that shows in no table does not matter.
func (r *mapper) diagnose(fault metadata.Fault) (diagnostic model.Diagnostic, matters bool) {
	if fault.IsLimit {
		return model.Warn(model.ReadLimit, fault.At, "%s", fault.Message), true
	}
	diagnostic = model.Warn(model.ReadUnresolved, fault.At, "%s", fault.Message)
	if fault.Entity == nil {
		return diagnostic, true
	}
	t := cmp.Or(r.table(TableOf(fault.Entity)), r.table(ViewOf(fault.Entity)))
	if t == nil || fault.HidesColumns && IsInJSON(fault.Entity) {
		return diagnostic, false
	}
	if !fault.HidesColumns && isOutOfSight(fault) {
		return diagnostic, false
	}
	diagnostic.Schema, diagnostic.Entity = t.Entity.Schema, t.Entity.Name
	if c := t.columns[fault.Property]; c != nil {
		diagnostic.Column = c.Name
	}
	if fault.HidesColumns {
		t.Confidence, t.Incomplete = model.Low, true
	} else if t.Confidence == model.High {
		t.Confidence = model.Medium
	}
	return diagnostic, true
}

// isOutOfSight reports whether a fault only follows from a class of a package, which has a fault of its own.
func isOutOfSight(fault metadata.Fault) bool {
	class := fault.Entity.Type
	return class != nil && (class.Kind == clr.External || class.UnknownBase() != nil && fault.Property != nil && fault.Property.Member == nil)
}
