package conventions

import "cmp"

// addPeriods adds the two shadow properties that bound the rows of a temporal table.
func (r *run) addPeriods() {
	for _, e := range r.Entities {
		if e.Temporal == nil || e.Owner != nil && !e.Table.IsSet() {
			continue
		}
		for _, name := range []string{cmp.Or(e.Temporal.End, "PeriodEnd"), cmp.Or(e.Temporal.Start, "PeriodStart")} {
			if p := e.Find(name); p == nil {
				r.addShadow(e, name, r.Library("DateTime"))
			} else if p.Type == nil {
				p.Type = r.Library("DateTime")
			}
		}
	}
}
