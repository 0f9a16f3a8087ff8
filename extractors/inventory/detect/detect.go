// Package detect reads the inventory's detectors from queries/inventory: which names of types, methods and
// properties touch a database, and how. The queries run once, over a list of names, and their answers then serve
// C#, Visual Basic and the pre-filter alike.
package detect

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"erkb/extractors/grammars/names"
	"erkb/extractors/syntax"
)

// Role is a capture's name: where a name must stand, and what it then means.
type Role string

// The roles.
const (
	ProviderType        Role = "type.provider"
	OrmType             Role = "type.orm"
	ContextType         Role = "type.context"
	ServerOnlyType      Role = "type.server-only"
	CarrierType         Role = "type.carrier"
	OrmAttribute        Role = "attribute.orm"
	ServerOnlyAttribute Role = "attribute.server-only"
	SQLConstructor      Role = "new.sql"
	SQLCall             Role = "call.sql"
	RunCall             Role = "call.run"
	ReadCall            Role = "call.read"
	GivingCall          Role = "call.gives"
	OrmCall             Role = "call.orm"
	ConnectionCall      Role = "call.connection"
	ServerOnlyCall      Role = "call.server-only"
	SQLProperty         Role = "property.sql"
	TableProperty       Role = "property.table"
	ConnectionProperty  Role = "property.connection"
	ServerOnlyProperty  Role = "property.server-only"
	Variable            Role = "variable"
	Package             Role = "package"
)

// IsType reports whether the role is that of a type's name.
func (r Role) IsType() bool { return strings.HasPrefix(string(r), "type.") }

// Language is that of the detectors' queries.
var Language = &syntax.Language{
	Name:       "inventory",
	Extensions: []string{".vb"},
	Grammar:    names.Language,
	Folders:    []string{"inventory"},
	Captures: []string{
		string(ProviderType), string(OrmType), string(ContextType), string(ServerOnlyType), string(CarrierType),
		string(OrmAttribute), string(ServerOnlyAttribute), string(SQLConstructor), string(SQLCall), string(RunCall),
		string(ReadCall), string(GivingCall), string(OrmCall), string(ConnectionCall), string(ServerOnlyCall),
		string(SQLProperty), string(TableProperty), string(ConnectionProperty), string(ServerOnlyProperty),
		string(Variable), string(Package),
	},
}

// Kind is what a value is to the analysis.
type Kind string

// The kinds. A Reader is any row that is read by name or position, and a Cell is a value from one.
const (
	Connection Kind = "connection"
	Command    Kind = "command"
	Parameter  Kind = "parameter"
	Parameters Kind = "parameters"
	Reader     Kind = "reader"
	Table      Kind = "table"
	Cell       Kind = "cell"
	Context    Kind = "context"
	EntitySet  Kind = "set"
	Query      Kind = "query"
)

// AnyArgument is the Argument of a method whose overloads take their SQL in different places.
const AnyArgument = -1

// Detector is what one pattern says of one name.
type Detector struct {
	Name    string
	Role    Role
	Library string
	// Needs lists words or namespaces, of which the file must have one.
	Needs []string
	// Is is the kind of the type, or of what the call returns. On is the kind that must stand before the dot.
	Is, On Kind
	// Argument is the position of the SQL.
	Argument int
	// Dialect is a model.Dialect, "other" for one that erkb does not check, or "".
	Dialect string
	// Text is "procedure" or "import" where the text is a name, and "history" where it is a past migration's.
	Text string
	// BindsHoles is set where the holes of an interpolated string become parameters.
	BindsHoles bool
}

// Set is the detectors by name. It is safe for concurrent use.
type Set struct{ exact, folded map[string][]*Detector }

// NeedsAllNames reports whether a query has a regular expression, and so can match names that it does not spell.
func NeedsAllNames(library *syntax.Library) bool {
	return library.IsCustomised(Language) &&
		slices.ContainsFunc(library.Files(Language), func(file syntax.QueryFile) bool { return strings.Contains(file.Text, "#match?") })
}

// Load runs the queries over the names that they spell, and any others.
func Load(library *syntax.Library, others []string) (*Set, error) {
	candidates := slices.Clone(others)
	for _, file := range library.Files(Language) {
		for i, quoted := range strings.Split(withoutComments(file.Text), `"`) {
			if i%2 == 1 && !strings.Contains(quoted, " ") {
				candidates = append(candidates, quoted)
			}
		}
	}
	slices.Sort(candidates)
	set := &Set{exact: map[string][]*Detector{}, folded: map[string][]*Detector{}}
	const batch = 2000 // bounds the matches that are held at once
	for some := range slices.Chunk(slices.Compact(candidates), batch) {
		if err := set.addMatches(library, strings.Join(some, " ")); err != nil {
			return nil, err
		}
	}
	return set, nil
}

func withoutComments(query string) string {
	lines := strings.Split(query, "\n")
	for i, line := range lines {
		lines[i], _, _ = strings.Cut(line, ";")
	}
	return strings.Join(lines, "\n")
}

func (s *Set) addMatches(library *syntax.Library, text string) error {
	tree, err := Language.Parse(text)
	if err != nil {
		return err
	}
	defer tree.Close()
	matches, err := tree.Matches(library.Query(Language))
	for _, match := range matches {
		for _, capture := range match.Captures {
			if !strings.HasPrefix(capture.Name, "_") {
				detector, lower := newDetector(capture, match), strings.ToLower(capture.Text)
				s.exact[capture.Text] = append(s.exact[capture.Text], detector)
				s.folded[lower] = append(s.folded[lower], detector)
			}
		}
	}
	return err
}

func newDetector(capture syntax.Capture, match syntax.Match) *Detector {
	d := &Detector{
		Name: capture.Text, Role: Role(capture.Name), Library: match.Property("library"), Needs: strings.Fields(match.Property("needs")),
		Is: Kind(match.Property("is")), On: Kind(match.Property("on")), Dialect: match.Property("dialect"), Text: match.Property("text"),
		BindsHoles: match.Property("holes") == "parameters",
	}
	if position := match.Property("argument"); position != "" {
		var err error
		if d.Argument, err = strconv.Atoi(position); err != nil || d.Argument < 0 {
			d.Argument = AnyArgument
		}
	}
	if d.Role == ContextType {
		d.Is = Context
	}
	return d
}

// Named returns the detectors of a name, in the order of the queries.
func (s *Set) Named(name string, ignoresCase bool) []*Detector {
	if ignoresCase {
		return s.folded[strings.ToLower(name)]
	}
	return s.exact[name]
}

// Guess is the kind that a variable's name suggests by its last word, or "".
func (s *Set) Guess(variable string) Kind {
	variable = strings.TrimRight(variable, "0123456789_")
	start := max(strings.LastIndexFunc(variable, unicode.IsUpper), strings.LastIndexByte(variable, '_')+1)
	var buffer [16]byte
	if len(variable)-start > len(buffer) {
		return ""
	}
	word := append(buffer[:0], variable[start:]...)
	if len(word) > 0 {
		word[0] |= 0x20
	}
	for _, detector := range s.folded[string(word)] {
		if detector.Role == Variable {
			return detector.Is
		}
	}
	return ""
}
