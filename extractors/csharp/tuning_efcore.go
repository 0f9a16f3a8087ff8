package csharp

import (
	"cmp"
	"maps"
	"slices"
)

// efcoreCaptures are those of queries/csharp/efcore.scm.
var efcoreCaptures = []string{
	"efcore.annotation", "efcore.attribute", "efcore.call",
	"efcore.table", "efcore.schema", "efcore.column", "efcore.type", "efcore.length", "efcore.precision", "efcore.scale",
	"efcore.required", "efcore.key", "efcore.ignored",
}

// efcoreWords are the words whose files Index.Mentioning lists. Each costs one pass over all the C#.
var efcoreWords = []string{"OnModelCreating", "UseSql", "UseNpgsql", "UseMyS", "NamingConvention", "Identity<", "Stores.", "Npgsql.Enable"}

// All returns every declaration, in order of path and name, for code that asks an assembly for its types.
func (x *Index) All() []*Declared {
	all := slices.Concat(slices.Collect(maps.Values(x.declared))...)
	slices.SortStableFunc(all, func(a, b *Declared) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Name, b.Name)) })
	return all
}
