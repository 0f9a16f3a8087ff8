package conventions

import (
	"slices"

	"erkb/extractors/efcore/metadata"
)

// addIndexes resolves the configured indexes, and indexes each foreign key that none of them, and no key, covers.
func (r *run) addIndexes() {
	for _, root := range r.Entities {
		if root.Base != nil {
			continue
		}
		for _, e := range root.Family() {
			if r.IsClassic {
				annotateClassicIndexes(e)
			}
			for _, index := range e.Indexes {
				r.addConfiguredIndex(e, index)
			}
			if r.applies("ForeignKeyIndexConvention") {
				r.indexForeignKeys(e)
			}
			for _, index := range e.AllIndexes {
				for _, p := range index.Properties {
					p.InIndex = true
				}
			}
		}
	}
}

func (r *run) addConfiguredIndex(e *metadata.Entity, index *metadata.Index) {
	if index.Properties = r.resolve(e, index.Names); index.Properties == nil {
		if !slices.ContainsFunc(index.Names, func(name string) bool { return isIgnored(e, name) }) {
			r.fault(e, index.At, false, "an index on %s names a property that is not in sight", e.ShortName())
		}
		return
	}
	if index.ModelName == "" && slices.ContainsFunc(e.OnceUnique, func(names []string) bool { return slices.Equal(names, index.Names) }) {
		index.IsUnique.Set(true, metadata.Convention)
	}
	isSame := func(other *metadata.Index) bool {
		return other.ModelName == index.ModelName && slices.Equal(other.Properties, index.Properties)
	}
	if !slices.ContainsFunc(inheritedIndexes(e), isSame) {
		e.AllIndexes = append(e.AllIndexes, index)
	}
}

func inheritedIndexes(e *metadata.Entity) []*metadata.Index {
	if e.Base == nil {
		return e.AllIndexes
	}
	return slices.Concat(inheritedIndexes(e.Base), e.AllIndexes)
}

func (r *run) indexForeignKeys(e *metadata.Entity) {
	// The longest go first, since an index also covers a foreign key that is a prefix of it.
	for _, fk := range slices.Backward(e.ForeignKeys) {
		isUnique := fk.IsUnique && !r.IsClassic
		if fk.IsUnindexed || r.isCovered(e, fk.Properties, isUnique) {
			continue
		}
		at := slices.IndexFunc(e.AllIndexes, func(index *metadata.Index) bool {
			return index.ModelName == "" && slices.Equal(index.Properties, fk.Properties)
		})
		if at >= 0 {
			e.AllIndexes[at].IsUnique.Set(isUnique, metadata.Convention)
			continue
		}
		if names := metadata.Names(fk.Properties); fk.Index == nil || !slices.Equal(fk.Index.Names, names) {
			fk.Index = &metadata.Index{Names: names}
		}
		fk.Index.Properties, fk.Index.At = fk.Properties, fk.At
		fk.Index.IsUnique.Set(isUnique, metadata.Convention)
		e.AllIndexes = append(e.AllIndexes, fk.Index)
	}
}

func (r *run) isCovered(e *metadata.Entity, properties []*metadata.Property, isUnique bool) bool {
	covers := func(covering []*metadata.Property, coveringIsUnique bool) bool {
		if isUnique {
			return coveringIsUnique && slices.Equal(covering, properties)
		}
		return len(covering) >= len(properties) && slices.Equal(covering[:len(properties)], properties)
	}
	if r.IsClassic {
		// For EF6 no key will do, but any index that has the columns will, wherever in it they are.
		return slices.ContainsFunc(inheritedIndexes(e), func(index *metadata.Index) bool { return containsAll(index.Properties, properties) })
	}
	return slices.ContainsFunc(e.Root().Keys, func(key *metadata.Key) bool { return covers(key.Properties, true) }) ||
		slices.ContainsFunc(inheritedIndexes(e), func(index *metadata.Index) bool { return covers(index.Properties, index.IsUnique.Value) })
}
