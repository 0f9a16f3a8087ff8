package survey

import (
	"slices"
	"strings"
	"sync"

	"erkb/extractors/inventory/detect"
	"erkb/extractors/msbuild"
	"erkb/extractors/source"
	"erkb/extractors/tokens"
)

// Index is what the files' tokens tell about one another. Only Learn changes it.
type Index struct {
	Files     []*File
	Detectors *detect.Set
	Job       *source.Job
	// OnlySQL leaves out what only an ORM's queries need.
	OnlySQL bool

	// types is keyed by name in lower case, and entries by both of a name's hashes.
	types    map[string]*declaredType
	entries  map[uint64]*entry
	known    map[Lead]bool
	usings   map[*msbuild.Project]string
	modules  []*File
	families sync.Map
}

// declaredType joins every declaration of one simple name.
type declaredType struct {
	name           string
	files          []*File
	bases, derived []string
}

// entry is what the repository's own code makes of a name.
type entry struct {
	context *Context
	// entity is the class of an entity set of that name.
	entity string
	leads  []*Lead
}

// Context is a type through which code reaches the database: a DbContext, a session or a table adapter.
type Context struct{ Name, Library string }

// LeadKind is why a member leads to the database.
type LeadKind uint8

// The kinds of lead.
const (
	Helper  LeadKind = iota // it sends one of its parameters as SQL
	SQLText                 // it holds or returns SQL
	Holder                  // it holds or returns a context, a query or a connection
)

// Lead is a member of the repository that makes the code that uses it touch the database.
type Lead struct {
	Kind        LeadKind
	Name, Owner string
	// IsGlobal is set where it can be used without naming its owner: an extension method, or a module's member.
	IsGlobal bool
	// Value is the type that a Holder gives, the SQL of a resource, or what a Helper puts before a procedure's name.
	Value string
	// Argument and Label are the position and the name of a Helper's SQL parameter, among Count.
	Argument, Count int
	Label           string
	// Text, Dialect and BindsHoles are as in a detect.Detector.
	Text, Dialect string
	BindsHoles    bool
}

// NewIndex surveys the files. Contexts are those that the code does not declare, such as a typed DataSet's adapters.
func NewIndex(job *source.Job, paths []string, detectors *detect.Set, contexts []Context, onlySQL bool) *Index {
	x := &Index{
		Job: job, Detectors: detectors, OnlySQL: onlySQL,
		types: map[string]*declaredType{}, entries: map[uint64]*entry{}, known: map[Lead]bool{}, usings: map[*msbuild.Project]string{},
	}
	x.Files = source.Map(paths, func(path string) *File { return read(job.Repo, path, detectors) })
	for _, file := range x.Files {
		x.add(file)
	}
	for _, file := range x.Files {
		contexts = append(contexts, x.contextsIn(file)...)
	}
	for _, context := range contexts {
		if known := x.entry(context.Name, false); known != nil && known.context != nil {
			continue
		}
		for _, name := range x.relatives(context.Name, func(t *declaredType) []string { return t.derived }) {
			x.entry(name, true).context = &Context{name, context.Library}
		}
	}
	if !onlySQL {
		x.Learn(slices.Concat(source.Map(x.Files, x.holdersIn)...))
	}
	return x
}

func (x *Index) add(file *File) {
	for _, declared := range file.Types {
		t := x.declared(declared.Name)
		if len(t.files) == 0 || t.files[len(t.files)-1] != file {
			t.files = append(t.files, file)
		}
		t.bases = append(t.bases, declared.Bases...)
		for _, base := range declared.Bases {
			x.declared(base).derived = append(x.declared(base).derived, declared.Name)
		}
		if declared.IsModule {
			x.modules = append(x.modules, file)
		}
	}
	for _, set := range file.sets {
		x.entry(set.name, true).entity = set.entity
	}
	if len(file.globalUsings) > 0 {
		x.usings[msbuild.Of(x.Job).Owner(file.Path)] += strings.Join(file.globalUsings, " ") + " "
	}
}

func (x *Index) declared(name string) *declaredType {
	key := strings.ToLower(name)
	if x.types[key] == nil {
		x.types[key] = &declaredType{name: name}
	}
	return x.types[key]
}

// entry finds a name's entry, and makes it if asked to.
func (x *Index) entry(name string, create bool) *entry {
	found := x.entries[hash(name, false)]
	if found == nil && create {
		// Names that differ only in case share an entry, as they must for Visual Basic.
		if found = x.entries[hash(name, true)]; found == nil {
			found = &entry{}
		}
		x.entries[hash(name, false)], x.entries[hash(name, true)] = found, found
	}
	return found
}

const entityFramework = "Entity Framework"

// contextsIn lists the file's types that derive from a library's context or that have entity sets, and the contexts
// that it uses from outside the repository.
func (x *Index) contextsIn(file *File) []Context {
	var contexts []Context
	for _, name := range file.contexts {
		if len(x.Declaring(name)) == 0 {
			contexts = append(contexts, Context{name, entityFramework})
		}
	}
	for _, declared := range file.Types {
		library := ""
		for _, base := range declared.Bases {
			for _, d := range x.Detectors.Named(base, file.IsBasic) {
				if d.Role == detect.ContextType && (len(d.Needs) == 0 || slices.ContainsFunc(d.Needs, file.mentionsAll)) {
					library = d.Library
				}
			}
		}
		if library == "" && len(file.sets) > 0 && len(file.Types) == 1 && strings.Contains(declared.Name, "Context") || library == "" && declared.ListsSets {
			library = entityFramework
		}
		if library != "" {
			contexts = append(contexts, Context{declared.Name, library})
		}
	}
	return contexts
}

func (f *File) mentionsAll(dotted string) bool {
	return !slices.ContainsFunc(strings.Split(dotted, "."), func(name string) bool { return !f.Mentions(name) })
}

// holdersIn finds the members that hand a context, a query or a connection to other files.
func (x *Index) holdersIn(file *File) []*Lead {
	words := file.sharedTypes
	if file.IsBasic || file.IsPartial || slices.ContainsFunc(file.Types, func(t Type) bool { return t.IsInterface }) {
		words = file.words
	}
	if !file.hasHeldType && !slices.ContainsFunc(words, func(word uint64) bool { return x.entries[word] != nil && x.entries[word].context != nil }) {
		return nil
	}
	var holders []*Lead
	_ = withTokens(x.Job.Repo, file.Path, func(s *tokens.List) { // the analysis reports a file that can no longer be read
		var owner Type
		for i, next := 0, 0; i < len(s.Tokens); i++ {
			if !s.IsName(i) {
				continue
			}
			if next < len(file.Types) && s.Text(i) == file.Types[next].Name && startsType(s, i-1) {
				owner, next = file.Types[next], next+1
			} else if held := x.heldType(s.Text(i), file); held != "" {
				if name := declaredName(s, i); name >= 0 && isMember(s, min(i, name), name, owner, file) {
					isGlobal := owner.IsModule || s.IsWord(name+2, "this")
					holders = append(holders, &Lead{Kind: Holder, Name: strings.Clone(s.Text(name)), Owner: owner.Name, IsGlobal: isGlobal, Value: held})
				}
			}
		}
	})
	return holders
}

// isMember reports whether a declaration, which starts near a token, is one that other files can use.
func isMember(l *tokens.List, first, name int, owner Type, in *File) bool {
	isParameter := l.IsMark(name+1, ',') || l.IsMark(name+1, ')')
	return owner.IsInterface && !isParameter || isShared(l, first, in.IsPartial)
}

// heldType is the true spelling of a type that is a context, a query or a connection, or "".
func (x *Index) heldType(name string, in *File) string {
	if found := x.entries[hash(name, in.IsBasic)]; found != nil && found.context != nil {
		return found.context.Name
	}
	if in.hasHeldType {
		if at := slices.IndexFunc(x.Detectors.Named(name, in.IsBasic), isHeldType); at >= 0 {
			return x.Detectors.Named(name, in.IsBasic)[at].Name
		}
	}
	return ""
}

func isHeldType(d *detect.Detector) bool {
	return d.Role.IsType() && (d.Is == detect.Connection || d.Is == detect.Query)
}

// Learn adds leads, and returns those that were not yet known.
func (x *Index) Learn(leads []*Lead) []*Lead {
	var fresh []*Lead
	for _, lead := range leads {
		if !x.known[*lead] {
			found := x.entry(lead.Name, true)
			x.known[*lead], found.leads, fresh = true, append(found.leads, lead), append(fresh, lead)
		}
	}
	return fresh
}

// Using lists the files that may use one of the leads.
func (x *Index) Using(leads []*Lead) []*File {
	if len(leads) == 0 {
		return nil
	}
	byWord := map[uint64][]*Lead{}
	for _, lead := range leads {
		for _, word := range []uint64{hash(lead.Name, false), hash(lead.Name, true)} {
			byWord[word] = append(byWord[word], lead)
		}
	}
	return x.Select(func(file *File) bool {
		return slices.ContainsFunc(file.words, func(word uint64) bool {
			return slices.ContainsFunc(byWord[word], func(lead *Lead) bool { return x.reaches(file, lead) })
		})
	})
}

// Select lists the files that pass a test, which runs on every core.
func (x *Index) Select(test func(*File) bool) []*File {
	var files []*File
	for i, passes := range source.Map(x.Files, test) {
		if passes {
			files = append(files, x.Files[i])
		}
	}
	return files
}

// reaches reports whether a file names a type through which it could use a lead.
func (x *Index) reaches(file *File, lead *Lead) bool {
	return lead.IsGlobal || slices.ContainsFunc(x.Family(lead.Owner), file.Mentions)
}

// MayMatter reports whether a file has a name or a text that could give a finding.
func (x *Index) MayMatter(file *File) bool {
	return file.hasDetector || file.hasText || slices.ContainsFunc(file.words, func(word uint64) bool {
		found := x.entries[word]
		return found != nil && (!x.OnlySQL && (found.context != nil || found.entity != "") ||
			slices.ContainsFunc(found.leads, func(lead *Lead) bool { return x.reaches(file, lead) }))
	})
}

// Declaring lists the files that declare a type of a simple name, in any case.
func (x *Index) Declaring(name string) []*File {
	if t := x.types[strings.ToLower(name)]; t != nil {
		return t.files
	}
	return nil
}

// Modules lists the Visual Basic files that declare a module and mention a name.
func (x *Index) Modules(name string) []*File {
	return slices.DeleteFunc(slices.Clone(x.modules), func(file *File) bool { return !file.Mentions(name) })
}

// Ancestors lists a type and then those of its bases that the repository declares, nearest first.
func (x *Index) Ancestors(name string) []string {
	return x.relatives(name, func(t *declaredType) []string { return t.bases })
}

// Family lists a type with its ancestors and its descendants: the types through which a member of it is reached.
func (x *Index) Family(name string) []string {
	if known, isKnown := x.families.Load(name); isKnown {
		return known.([]string)
	}
	family := slices.Concat(x.Ancestors(name), x.relatives(name, func(t *declaredType) []string { return t.derived })[1:])
	x.families.Store(name, family)
	return family
}

func (x *Index) relatives(name string, next func(*declaredType) []string) []string {
	found, seen := []string{name}, map[string]bool{name: true}
	for i := 0; i < len(found); i++ {
		if t := x.types[strings.ToLower(found[i])]; t != nil {
			for _, relative := range next(t) {
				if !seen[relative] && len(x.Declaring(relative)) > 0 {
					found, seen[relative] = append(found, relative), true
				}
			}
		}
	}
	return found
}
