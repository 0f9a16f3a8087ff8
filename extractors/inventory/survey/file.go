// Package survey knows a repository's C# and Visual Basic by their tokens alone: which file declares and mentions
// what, which few parts are worth a parse, and where a member is called.
package survey

import (
	"hash/maphash"
	"io"
	"slices"
	"strings"
	"sync"

	"erkb/extractors/inventory/detect"
	"erkb/extractors/repo"
	"erkb/extractors/tokens"
)

// File is what one pass over a file's tokens keeps.
type File struct {
	Path string
	// Err is why the file could not be read.
	Err       error
	IsBasic   bool
	IsPartial bool
	Types     []Type
	// ModelLine is set for EF Core's generated copy of a model, to the line that names its context.
	ModelLine int

	// MayLead is set when a parameter's name or a shared constant suggests that other files get SQL from this one,
	// or send it through it.
	MayLead bool

	// words holds the hash of each distinct name, in order.
	words []uint64
	// hasDetector is set when a detector may match, and hasText when a literal may be SQL or a connection string.
	hasDetector, hasText, hasHeldType bool
	// globalUsings are the namespaces that the file imports for its whole project.
	globalUsings []string
	sets         []entitySet
	// contexts are the types that it uses and that are named like a context, which a package may declare.
	contexts []string
	// privates holds the hashes of the names that it declares as private, in order.
	privates []uint64
	// sharedTypes holds the hashes of the types of its C# members that are not private.
	sharedTypes []uint64
}

// Type is the head of a type's declaration.
type Type struct {
	Name                  string
	Bases                 []string
	IsModule, IsInterface bool
	// ListsSets is set for an interface that has entity sets as properties, and so stands for a context.
	ListsSets bool
}

type entitySet struct{ name, entity string }

var seed = maphash.MakeSeed()

// hash is that of a name as a language compares it. The two languages' hashes never meet.
func hash(name string, ignoresCase bool) uint64 {
	if !ignoresCase {
		return maphash.String(seed, name)
	}
	var buffer [64]byte
	folded := append(buffer[:0], name...)
	for i, c := range folded {
		if c-'A' < 26 {
			folded[i] = c | 0x20
		}
	}
	return ^maphash.Bytes(seed, folded)
}

// Mentions reports whether the file's code has a name.
func (f *File) Mentions(name string) bool {
	_, found := slices.BinarySearch(f.words, hash(name, f.IsBasic))
	return found
}

// HasPrivate reports whether the file declares a member of a name with the word "private".
func (f *File) HasPrivate(name string) bool {
	_, found := slices.BinarySearch(f.privates, hash(name, f.IsBasic))
	return found
}

// scratch is memory that one goroutine reuses from file to file.
type scratch struct {
	tokens.List
	seen map[uint64]struct{}
}

var scratches = sync.Pool{New: func() any { return &scratch{seen: map[uint64]struct{}{}} }}

// withTokens lends a file's tokens, and their text, for the length of a call. Splitting a file again costs no more
// than the memory to keep its tokens would.
func withTokens(r *repo.Repo, path string, use func(*tokens.List)) error {
	return r.Scan(path, func(content string) { lend(path, content, func(s *scratch) { use(&s.List) }) })
}

func lend(path, content string, use func(*scratch)) {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	if source := codeOf(path, content); source.isBasic {
		s.VisualBasic(source.all)
	} else {
		s.CSharp(source.all)
	}
	use(s)
	s.Content = ""
}

func read(r *repo.Repo, path string, detectors *detect.Set) *File {
	f := &File{Path: path, ModelLine: generatedModelLine(r, path)}
	if f.IsPartial = f.ModelLine > 0; !f.IsPartial {
		f.Err = r.Scan(path, func(content string) { lend(path, content, func(s *scratch) { f.take(s, detectors) }) })
	}
	return f
}

// generatedModelLine recognises a migration's designer file and a model snapshot, which repeat the whole model
// and can be most of a repository's bytes.
func generatedModelLine(r *repo.Repo, path string) int {
	if lower := strings.ToLower(path); !strings.HasSuffix(lower, ".designer.cs") && !strings.HasSuffix(lower, "snapshot.cs") {
		return 0
	}
	stream, err := r.Stream(path)
	if err != nil {
		return 0 // reading it whole reports why
	}
	defer func() { _ = stream.Close() }()
	buffer := make([]byte, 4096)
	length, _ := io.ReadFull(stream, buffer)
	head := string(buffer[:length])
	at := strings.Index(head, "[DbContext(typeof(")
	if at < 0 || !strings.Contains(head, "void BuildTargetModel(") && !strings.Contains(head, "void BuildModel(") {
		return 0
	}
	return strings.Count(head[:at], "\n") + 1
}

func (f *File) take(s *scratch, detectors *detect.Set) {
	f.IsBasic = s.IgnoresCase
	clear(s.seen)
	texts := textFinder{List: &s.List}
	for i, token := range s.Tokens {
		switch token.Kind {
		case tokens.Text, tokens.XML:
			if isConstant := s.IsMark(i-1, '=') && isShared(&s.List, i-2, false); !f.hasText || isConstant && !f.MayLead {
				isSpecial := texts.classify(i) != plainText
				f.hasText, f.MayLead = f.hasText || isSpecial, f.MayLead || isSpecial && isConstant
			}
		case tokens.Word, tokens.Escaped:
			name := s.Content[token.Start:token.End]
			word, count := hash(name, f.IsBasic), len(s.seen)
			if s.seen[word] = struct{}{}; len(s.seen) > count {
				named := detectors.Named(name, f.IsBasic)
				f.hasHeldType = f.hasHeldType || slices.ContainsFunc(named, isHeldType)
				f.hasDetector = f.hasDetector || slices.ContainsFunc(named, isTrigger) ||
					detectors.Guess(name) == detect.Reader || strings.EqualFold(name, storedProcedure)
			}
			f.hasDetector = f.hasDetector || isAdvanced(&s.List, i)
			if strings.HasSuffix(name, "DbContext") && name != "DbContext" && !slices.Contains(f.contexts, name) && declaredName(&s.List, i) >= 0 {
				f.contexts = append(f.contexts, strings.Clone(name))
			}
			f.takeDeclaration(&s.List, i, detectors)
		}
	}
	f.words = make([]uint64, 0, len(s.seen))
	for word := range s.seen {
		f.words = append(f.words, word)
	}
	slices.Sort(f.words)
	slices.Sort(f.privates)
}

// isTrigger holds for the detectors that need no other in the same file.
func isTrigger(d *detect.Detector) bool {
	switch d.Role {
	case detect.Variable, detect.Package, detect.ReadCall:
		return false
	case detect.SQLProperty, detect.ServerOnlyProperty:
		return d.On == ""
	default:
		return true
	}
}

func (f *File) takeDeclaration(l *tokens.List, i int, detectors *detect.Set) {
	switch {
	case l.IsName(i + 1):
		if startsType(l, i) && !l.IsWord(i, "namespace") {
			f.Types = append(f.Types, Type{
				Name: strings.Clone(l.Text(i + 1)), Bases: basesAfter(l, i+2), IsModule: l.IsWord(i, "Module"), IsInterface: l.IsWord(i, "interface"),
			})
			f.IsPartial = f.IsPartial || l.IsWord(i-1, "partial") || l.IsWord(i-2, "partial") || l.IsWord(i-3, "partial") && l.IgnoresCase
		} else if l.IsWord(i, "string") && (l.IsMark(i+2, ',') || l.IsMark(i+2, ')')) {
			f.MayLead = f.MayLead || SuggestsSQL(l.Text(i+1))
		} else if !f.IsBasic && l.IsWord(i, "public", "protected", "internal") {
			f.takeSharedType(l, memberName(l, i)-1)
		} else if l.IsWord(i, "private") {
			f.privates = append(f.privates, hash(l.Text(memberName(l, i)), f.IsBasic))
		} else if l.IsWord(i, "global") && l.IsWord(i+1, "using") {
			end := i + 2
			for l.IsName(end) || l.IsMark(end, '.') {
				end++
			}
			f.globalUsings = append(f.globalUsings, strings.Clone(l.Content[l.Tokens[i+1].End:l.Tokens[end-1].End]))
		}
	case l.IsMark(i+1, '<') || l.IsWord(i+2, "Of"):
		if slices.ContainsFunc(detectors.Named(l.Text(i), f.IsBasic), func(d *detect.Detector) bool { return d.Is == detect.EntitySet }) {
			if name := declaredName(l, i); name >= 0 {
				f.sets = append(f.sets, entitySet{strings.Clone(l.Text(name)), strings.Clone(firstTypeArgument(l, i))})
				if last := len(f.Types) - 1; last >= 0 && f.Types[last].IsInterface && (l.IsMark(name+1, '{') || l.IgnoresCase) {
					f.Types[last].ListsSets = !isTypeParameter(firstTypeArgument(l, i))
				}
			}
		}
	}
}

// takeSharedType notes the last name in the type that ends at a token.
func (f *File) takeSharedType(l *tokens.List, last int) {
	for last > 0 && l.Kind(last) == tokens.Mark {
		last--
	}
	f.sharedTypes = append(f.sharedTypes, hash(l.Text(last), false))
}

// SuggestsSQL reports whether a parameter is named like one that takes SQL.
func SuggestsSQL(parameter string) bool {
	lower := strings.ToLower(parameter)
	return slices.ContainsFunc([]string{"sql", "query", "command", "cmd", "proc", "statement", "spname"}, func(word string) bool { return strings.Contains(lower, word) })
}

// AllNames lists every distinct name in the files, for detectors that match by a regular expression.
func AllNames(r *repo.Repo, paths []string) []string {
	seen := map[string]bool{}
	var names []string
	for _, path := range paths {
		_ = withTokens(r, path, func(s *tokens.List) { // the survey reports a file that cannot be read
			for i := range s.Tokens {
				if name := s.Text(i); s.IsName(i) && !seen[name] {
					names = append(names, strings.Clone(name))
					seen[names[len(names)-1]] = true
				}
			}
		})
	}
	return names
}
