package survey

import (
	"slices"
	"strings"
	"unicode"

	"erkb/extractors/source"
	"erkb/extractors/tokens"
	"erkb/model"
	"erkb/model/inventory"
)

// Callee is a member whose call sites are wanted.
type Callee struct {
	*inventory.Unit
	File     string
	IsGlobal bool
	// Fewest and Most bound the number of its arguments, which tells overloads apart.
	Fewest, Most int
}

type site struct {
	callee *Callee
	at     model.Location
}

// FindCallSites fills in each unit's CallSites. It goes by names: a use counts unless the type before the dot is
// known to be another, or the file has no way to reach the member's type.
func (x *Index) FindCallSites(callees []*Callee) {
	wanted := map[uint64][]*Callee{}
	for _, callee := range callees {
		name := callee.Name
		if callee.Kind == "constructor" {
			name = callee.ContainingType
		}
		for _, word := range []uint64{hash(name, false), hash(name, true)} {
			wanted[word] = append(wanted[word], callee)
		}
	}
	found := source.Map(x.Files, func(file *File) []site {
		finder := siteFinder{Index: x, file: file, wanted: map[uint64][]*Callee{}}
		for _, word := range file.words {
			for _, callee := range wanted[word] {
				if finder.canReach(callee, len(wanted[word]) == 1) {
					finder.wanted[word] = append(finder.wanted[word], callee)
				}
			}
		}
		if len(finder.wanted) > 0 {
			_ = withTokens(x.Job.Repo, file.Path, finder.find) // the survey has read it once
		}
		return finder.sites
	})
	for _, site := range slices.Concat(found...) {
		if sites := site.callee.CallSites; len(sites) == 0 || sites[len(sites)-1] != site.at {
			site.callee.CallSites = append(sites, site.at)
		}
	}
}

type siteFinder struct {
	*Index
	file   *File
	wanted map[uint64][]*Callee
	// types holds the types with which each variable of the file is declared.
	types map[uint64][]string
	sites []site
}

func (f *siteFinder) canReach(callee *Callee, isOnlyOne bool) bool {
	if callee.Accessibility == "private" {
		return f.file.Path == callee.File || f.file.IsPartial && f.declares([]string{callee.ContainingType})
	}
	const telling = 3 // words in a name that no library is likely to share
	words := len(strings.FieldsFunc(strings.TrimSuffix(callee.Name, "Async")+"x", unicode.IsLower))
	return callee.IsGlobal || isOnlyOne && words >= telling || slices.ContainsFunc(f.Family(callee.ContainingType), f.file.Mentions)
}

func (f *siteFinder) declares(names []string) bool {
	return slices.ContainsFunc(f.file.Types, func(t Type) bool { return model.ContainsName(names, t.Name) })
}

func (f *siteFinder) find(l *tokens.List) {
	line, counted := 1, 0
	for i, token := range l.Tokens {
		if !l.IsName(i) {
			continue
		}
		callees := f.wanted[hash(l.Text(i), l.IgnoresCase)]
		if len(callees) == 0 || IsDeclaration(l, i) {
			continue
		}
		line, counted = line+strings.Count(l.Content[counted:token.Start], "\n"), int(token.Start)
		arguments, isCounted := argumentCount(l, i+1)
		for _, callee := range callees {
			isOwnName := f.file.Path == callee.File && callee.Line <= line && line <= callee.EndLine &&
				(!l.IsMark(i+1, '(') || l.IsMark(i-1, '.') && !l.IsWord(i-2, "this", "Me"))
			fits := !isCounted || callee.Kind == "property" || callee.Kind == "field" || callee.Fewest <= arguments && arguments <= callee.Most
			if !isOwnName && fits && f.refersTo(l, i, callee) {
				f.sites = append(f.sites, site{callee, model.Location{File: f.file.Path, Line: line}})
			}
		}
	}
}

func (f *siteFinder) refersTo(l *tokens.List, i int, callee *Callee) bool {
	if isCreated(l, i) || callee.Kind == "constructor" {
		return isCreated(l, i) && callee.Kind == "constructor"
	}
	if callee.Kind == "method" && (l.IsMark(i+1, '=') || l.IsMark(i+1, '.') && !l.IgnoresCase || l.IsMark(i+1, ':')) {
		return false
	}
	family, before := f.Family(callee.ContainingType), receiver(l, i)
	switch {
	case before < 0 || l.IsWord(before, "this", "base", "Me", "MyBase"):
		return f.declares(family) || before < 0 && (callee.IsGlobal && l.IgnoresCase || importsStatically(l, callee.ContainingType))
	case callee.IsGlobal || model.ContainsName(family, l.Text(before)):
		return true
	case !l.IsName(before):
		created := opener(l, before) - 1
		return isCalled(l, i) && (!l.IsName(created) || !isCreated(l, created) || model.ContainsName(family, l.Text(created)))
	}
	if types := f.typesOf(l, before); len(types) > 0 {
		return slices.ContainsFunc(types, func(name string) bool { return model.ContainsName(family, name) })
	}
	isStaticCall := !l.IsMark(before-1, '.') && unicode.IsUpper(rune(l.Text(before)[0])) && len(f.Declaring(l.Text(before))) > 0
	if callee.Kind != "method" { // many classes have a property of the same name
		return f.Detectors.Guess(l.Text(before)) != ""
	}
	return !isStaticCall
}

func importsStatically(l *tokens.List, typeName string) bool {
	for i := 0; i < len(l.Tokens) && !l.IsMark(i, '{') && !l.IsWord(i, "class"); i++ {
		if l.IsWord(i, typeName) && (l.IsMark(i+1, ';') || l.Kind(i+1) == tokens.Newline) {
			return true
		}
	}
	return false
}

// typesOf lists the types that the file declares a variable's name with. It is empty where any is left unwritten.
func (f *siteFinder) typesOf(l *tokens.List, variable int) []string {
	if f.types == nil {
		f.types = map[uint64][]string{}
		for i := range l.Tokens {
			if !l.IsName(i) || !l.IsWord(i, "var") && !l.IgnoresCase && !unicode.IsUpper(rune(l.Text(i)[0])) || l.IsMark(i+1, '.') || l.IsWord(i, "New") {
				continue
			}
			if name := declaredName(l, i); name >= 0 {
				typeName := l.Text(i)
				if typeName == "var" && l.IsWord(name+2, "new") && l.IsName(name+3) && !l.IsMark(name+4, '.') {
					typeName = l.Text(name + 3)
				}
				key := hash(l.Text(name), l.IgnoresCase)
				if !slices.Contains(f.types[key], typeName) {
					f.types[key] = append(f.types[key], typeName)
				}
			}
		}
	}
	if types := f.types[hash(l.Text(variable), l.IgnoresCase)]; !slices.Contains(types, "var") {
		return types
	}
	return nil
}
