package msbuild

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"erkb/extractors/repo"
	"erkb/extractors/xmltree"
	"erkb/model"
)

// ErrUnresolved marks an item whose path depends on something that only a build knows.
var ErrUnresolved = errors.New("the path depends on a value that only a build knows")

// Item is one entry of an item list.
type Item struct {
	// Include is the entry as written, with properties and escapes replaced; for a glob, the glob.
	Include string
	// File is the path in the repository, in its true case. Project.Files sets it and Project.Items does not.
	File string
	// Err is fs.ErrNotExist (File is then the path that was looked for), repo.ErrOutside or ErrUnresolved.
	Err error
	// FromGlob is set when a wildcard, or the SDK's default, found the file.
	FromGlob bool
	// At is the element that added the item, or the project's first line for an SDK's default.
	At model.Location

	metadata map[string]string
}

// Metadata is the value of an attribute or child element, named in any case, or "".
func (i Item) Metadata(name string) string { return i.metadata[strings.ToLower(name)] }

// itemList applies the Include, Remove and Update elements of one item type in order.
type itemList struct {
	*evaluation
	areFiles bool
	items    []Item
	// positions finds items by key. A removed item leaves the map, and stays in items until the end.
	positions map[string]int
}

func (e *evaluation) items(itemType string, areFiles bool) []Item {
	list := itemList{evaluation: e, areFiles: areFiles, positions: map[string]int{}}
	for _, group := range e.groups {
		if group.element == nil {
			list.addDefaults(itemType)
			continue
		}
		isWanted := func(element *xmltree.Element) bool { return element.Is(itemType) }
		if !slices.ContainsFunc(group.element.Children, isWanted) || !e.holds(group.element) {
			continue
		}
		for _, element := range group.element.Children {
			if isWanted(element) && e.holds(element) {
				list.apply(element)
			}
		}
	}
	kept := make([]Item, 0, len(list.positions))
	for _, position := range slices.Sorted(maps.Values(list.positions)) {
		kept = append(kept, list.items[position])
	}
	return kept
}

func (l *itemList) addDefaults(itemType string) {
	glob, switchName := l.defaultGlob(itemType)
	if !l.areFiles || glob == "" || l.isFalse("enabledefaultitems") || l.isFalse(switchName) {
		return
	}
	excluded := l.patterns(l.properties["defaultitemexcludes"] + ";" + l.properties["defaultexcludesinprojectfolder"])
	folder := path.Dir(l.project)
	for _, item := range l.locate(folder, glob) {
		inHiddenFolder := strings.Contains("/"+path.Dir(strings.TrimPrefix(item.File, folder+"/"))+"/", "/.") && path.Dir(item.File) != folder
		if item.At = (model.Location{File: l.project, Line: 1}); !inHiddenFolder && !matchesAny(excluded, key(item)) {
			l.add(item)
		}
	}
}

// defaultGlob is what the SDK includes by itself, and the property that switches that off.
func (e *evaluation) defaultGlob(itemType string) (glob, switchName string) {
	switch itemType = strings.ToLower(itemType); {
	case e.sdk == "":
	case e.isDatabase():
		if strings.EqualFold(itemType, e.sourceItemType()) {
			return "**/*.sql", "enabledefaultsqlitems"
		}
	case itemType == "compile" && repo.Ext(e.project) != ".fsproj":
		return "**/*" + strings.TrimSuffix(repo.Ext(e.project), "proj"), "enabledefaultcompileitems"
	case itemType == "embeddedresource":
		return "**/*.resx", "enabledefaultembeddedresourceitems"
	}
	return "", ""
}

// sourceItemType is that of the files that the project compiles.
func (e *evaluation) sourceItemType() string {
	switch {
	case strings.EqualFold(e.sdk, "MSBuild.Sdk.SqlProj"):
		return "Content"
	case e.isDatabase():
		return "Build"
	default:
		return "Compile"
	}
}

func (e *evaluation) isDatabase() bool {
	return repo.Ext(e.project) == ".sqlproj" || model.ContainsName([]string{"Microsoft.Build.Sql", "MSBuild.Sdk.SqlProj"}, e.sdk)
}

func (e *evaluation) isFalse(property string) bool {
	return strings.EqualFold(e.properties[property], "false")
}

func (l *itemList) apply(element *xmltree.Element) {
	attribute := func(name string) string { return l.expand(element.Attr(name), element.File) }
	metadata := l.metadataOf(element)
	excluded := l.patterns(attribute("Exclude"))
	for _, include := range splitList(attribute("Include")) {
		found := []Item{{Include: unescape(include)}}
		if l.areFiles {
			found = l.locate(path.Dir(l.project), include)
		}
		for _, item := range found {
			if item.At, item.metadata = element.Location, metadata; !matchesAny(excluded, key(item)) {
				l.add(item)
			}
		}
	}
	for _, found := range l.matching(attribute("Remove")) {
		delete(l.positions, found)
	}
	for _, found := range l.matching(attribute("Update")) {
		l.items[l.positions[found]].update(metadata)
	}
}

// add keeps one item for each key: a repeat only adds its metadata.
func (l *itemList) add(item Item) {
	if position, isRepeat := l.positions[key(item)]; isRepeat {
		l.items[position].update(item.metadata)
		return
	}
	l.positions[key(item)] = len(l.items)
	l.items = append(l.items, item)
}

func (i *Item) update(metadata map[string]string) {
	merged := map[string]string{}
	maps.Copy(merged, i.metadata)
	maps.Copy(merged, metadata)
	i.metadata = merged
}

func key(item Item) string {
	if item.File == "" {
		return strings.ToLower(item.Include)
	}
	return strings.ToLower(item.File)
}

func (l *itemList) metadataOf(element *xmltree.Element) map[string]string {
	if len(element.Attributes) <= 1 && len(element.Children) == 0 {
		return nil
	}
	metadata := map[string]string{}
	for _, attribute := range element.Attributes {
		metadata[strings.ToLower(attribute.Name.Local)] = unescape(l.expand(attribute.Value, element.File))
	}
	for _, child := range element.Children {
		if l.holds(child) {
			metadata[strings.ToLower(child.Name)] = unescape(l.expand(strings.TrimSpace(child.Text), child.File))
		}
	}
	return metadata
}

// matching lists the keys of the items that a list of names and globs takes in.
func (l *itemList) matching(list string) []string {
	var keys []string
	for _, pattern := range l.patterns(list) {
		if !isGlob(pattern) {
			if _, found := l.positions[pattern]; found {
				keys = append(keys, pattern)
			}
			continue
		}
		for key := range l.positions {
			if matches(pattern, key) {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// patterns turns a list of names and globs into the form that keys have.
func (l *itemList) patterns(list string) []string {
	var patterns []string
	for _, pattern := range splitList(list) {
		pattern = unescape(pattern)
		if file, err := join(path.Dir(l.project), pattern); l.areFiles && err == nil {
			pattern = file
		}
		patterns = append(patterns, strings.ToLower(pattern))
	}
	return patterns
}

func isGlob(pattern string) bool { return strings.ContainsAny(pattern, "*?") }

func matchesAny(patterns []string, key string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, key) })
}

func matches(pattern, key string) bool {
	if !isGlob(pattern) {
		return pattern == key
	}
	// Brackets and braces are plain characters to MSBuild, and *.* matches a name without a dot too.
	for _, special := range []string{"[", "]", "{", "}"} {
		pattern = strings.ReplaceAll(pattern, special, `\`+special)
	}
	return doublestar.MatchUnvalidated(strings.ReplaceAll(pattern, "*.*", "*"), key)
}

// locate finds the files that one entry names.
func (e *evaluation) locate(folder, reference string) []Item {
	if !isGlob(reference) || strings.Contains(reference, unknown) {
		return []Item{e.resolve(folder, unescape(reference))}
	}
	reference = unescape(reference)
	glob, err := join(folder, reference)
	if err != nil {
		return []Item{{Include: reference, Err: err, FromGlob: true}}
	}
	if !isGlob(glob) { // ".." took the wildcard away
		return nil
	}
	base, _ := e.workspace.repo.Resolve(".", path.Dir(glob[:strings.IndexAny(glob, "*?")]+"_"))
	glob = strings.ToLower(glob)
	ending := strings.TrimLeft(glob[strings.LastIndexAny(glob, "*?")+1:], "/")
	var items []Item
	for _, file := range e.workspace.repo.Under(base) {
		if len(file) >= len(ending) && strings.EqualFold(file[len(file)-len(ending):], ending) && matches(glob, strings.ToLower(file)) {
			items = append(items, Item{Include: reference, File: file, FromGlob: true})
		}
	}
	return items
}

func (e *evaluation) resolve(folder, reference string) Item {
	item := Item{Include: strings.TrimPrefix(reference, root+"/")}
	if strings.Contains(reference, "$(") || strings.Contains(reference, "@(") {
		item.Err = ErrUnresolved
	} else if item.File, item.Err = join(folder, reference); item.Err == nil {
		item.File, item.Err = e.workspace.repo.Resolve(".", item.File)
	}
	return item
}
