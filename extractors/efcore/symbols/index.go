package symbols

import (
	"path"
	"strings"

	"erkb/extractors/csharp"
)

// DerivingNames follows base lists downwards from the names, with no parsing. Since it goes by simple names,
// it may list types that do not derive from them.
func DerivingNames(index *csharp.Index, names ...string) []*csharp.Declared {
	var found []*csharp.Declared
	seen := map[*csharp.Declared]bool{}
	asked := map[string]bool{}
	for queue := names[:len(names):len(names)]; len(queue) > 0; queue = queue[1:] {
		if asked[queue[0]] {
			continue
		}
		asked[queue[0]] = true
		for _, declared := range index.Deriving(queue[0]) {
			if !seen[declared] {
				seen[declared] = true
				found, queue = append(found, declared), append(queue, declared.Name)
			}
		}
	}
	return found
}

// IsMigration goes by the names that EF's tools give to migrations and snapshots.
func IsMigration(file string) bool {
	name := path.Base(file)
	stamp, _, _ := strings.Cut(name, "_")
	return strings.HasSuffix(name, "ModelSnapshot.cs") || len(stamp) >= 14 && strings.Trim(stamp, "0123456789") == ""
}
