package extractors

import (
	"slices"
	"sync"

	"erkb/extractors/source"
	"erkb/model"
)

type usagesKey struct{}

// Usages lists what every view, routine, query file, mapping and SQL string in code uses. The first call
// parses them all.
func (r *Result) Usages() []model.Usage {
	return source.Shared(r.Job, usagesKey{}, func() []model.Usage {
		var inCode []model.Usage
		var reading sync.WaitGroup
		reading.Go(func() { _, inCode = r.CodeFindings() })
		_, inSQL := r.SQLFindings()
		reading.Wait()
		return slices.Concat(inSQL, inCode)
	})
}
