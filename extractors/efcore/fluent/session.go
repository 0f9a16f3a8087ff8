// Package fluent is Entity Framework's API as the evaluator sees it: the builders that OnModelCreating is
// handed, and the metadata that it can loop over. Each call changes a metadata.Model.
package fluent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"erkb/extractors/efcore/clr"
	"erkb/extractors/efcore/conventions"
	"erkb/extractors/efcore/eval"
	"erkb/extractors/efcore/metadata"
	"erkb/extractors/efcore/symbols"
	"erkb/model"
)

// Session builds one model.
type Session struct {
	Model   *metadata.Model
	Machine *eval.Machine
	// Faults holds what could not be evaluated.
	Faults []metadata.Fault
	// IdentityKeyLength and IdentityHasPasskeys are the application's options for ASP.NET Core Identity.
	IdentityKeyLength   int64
	IdentityHasPasskeys bool

	// Plugins are those that the context's options run before OnModelCreating.
	Plugins []Plugin

	// source is Explicit, except while a custom convention runs.
	source metadata.Source
	// deferred holds what must wait until OnModelCreating is done: custom conventions.
	deferred []func()
	// owned finds an owned type by the names that a snapshot gives it.
	owned       map[string]*metadata.Entity
	annotations map[annotationKey]eval.Value
	// attributed holds the entities whose [EntityTypeConfiguration] has been applied.
	attributed map[*metadata.Entity]bool
	reported   map[metadata.Fault]bool
	// revisited counts the entities that the conventions have gone over for the sake of single look-ups.
	revisited int
}

// Plugin is a call of a package's method that adds to the model, such as UseOpenIddict.
type Plugin struct {
	Method   string
	TypeArgs []*clr.Type
}

// New starts a model. The origin is the context, or whatever stands for it.
func New(table *symbols.Table, options metadata.Options, origin model.Location) *Session {
	options.Library = func(name string) *clr.Type { return table.Library(name) }
	s := &Session{
		Model: metadata.New(options), source: metadata.Explicit,
		annotations: map[annotationKey]eval.Value{},
		owned:       map[string]*metadata.Entity{}, reported: map[metadata.Fault]bool{}, attributed: map[*metadata.Entity]bool{},
	}
	s.Machine = eval.New(table, s)
	s.Machine.Home, s.Machine.Origin = table.AssemblyOf(origin.File), model.Location{File: origin.File, Line: origin.Line}
	s.Model.Subtypes = s.subtypes
	return s
}

// BuildContext adds a context's sets and runs its configuration.
func (s *Session) BuildContext(context *clr.Type) {
	self := s.Machine.InstantiateContext(context)
	if base := context.UnknownBase(); base != nil && base.Name != "DbContext" {
		s.Unresolved(nil, s.Machine.Origin, fmt.Sprintf(
			"%s, the base class of %s, is declared outside the repository, so the tables that it adds are unknown", base.Name, context.Name))
	}
	s.Machine.InvokeDeclared(self, "ConfigureConventions", configurationBuilder{on{s}})
	s.addSets(context)
	for _, plugin := range s.Plugins {
		s.Machine.InvokeBuiltIn(plugin.Method, plugin.TypeArgs, modelBuilder{on{s}})
	}
	s.Machine.InvokeDeclared(self, "OnModelCreating", modelBuilder{on{s}})
	for i := 0; i < len(s.deferred); i++ {
		s.deferred[i]()
	}
}

// BuildSnapshot runs a ModelSnapshot.
func (s *Session) BuildSnapshot(snapshot *clr.Type) {
	s.Machine.InvokeDeclared(s.Machine.Instantiate(snapshot), "BuildModel", modelBuilder{on{s}})
}

// BuildConfigurations applies every configuration class of the origin's assembly.
func (s *Session) BuildConfigurations() {
	s.applyAssembly(s.Machine.HomeAssembly(), nil)
}

// Finish applies the conventions for the last time. An entity that only a navigation leads to may name a
// configuration, which may lead to more.
func (s *Session) Finish() {
	for isDone := false; !isDone; isDone = !s.Model.IsStale {
		s.Model.IsStale = true
		s.settle()
		for _, e := range s.Model.Entities {
			if e.Owner == nil {
				s.applyAttributed(e)
			}
		}
	}
	s.addMappedEnums()
}

func (s *Session) addSets(context *clr.Type) {
	seen := map[*clr.Type]int{}
	for _, member := range context.Members() {
		if member.IsField || member.Written != "DbSet" && member.Written != "IDbSet" && member.Written != "DbQuery" {
			continue
		}
		set := member.Type()
		if len(set.Args) != 1 {
			continue
		}
		t := set.Args[0]
		if t.Name == "Dictionary" || t.Kind == clr.Interface {
			continue // It is the set of a shared-type entity.
		}
		if seen[t]++; seen[t] == 1 {
			s.Model.Sets[t] = member.Name
		} else {
			delete(s.Model.Sets, t)
		}
		e := s.Model.Entity(t, metadata.Explicit, cmp.Or(member.At, s.Machine.Origin))
		s.applyAttributed(e)
		if set.Name == "DbQuery" {
			e.IsKeyless.Set(true, metadata.Explicit)
			e.View = member.Name
		}
	}
}

// subtypes lists the classes in a class's own assembly that derive directly from it.
func (s *Session) subtypes(t *clr.Type) []*clr.Type {
	table := s.Machine.Symbols
	if t.At.File == "" {
		return nil
	}
	var found []*clr.Type
	for _, d := range table.Deriving(func(path string) bool { return table.AssemblyOf(path) == table.AssemblyOf(t.At.File) }, t.Name) {
		if subtype := table.Instance(d); !subtype.IsOpen && subtype != t && subtype.Is(t) {
			found = append(found, subtype)
		}
	}
	return found
}

// settle brings the conventions up to date for code that reads the whole model.
func (s *Session) settle() {
	if s.Model.IsStale {
		s.Machine.Spend(20 * len(s.Model.All))
		conventions.Apply(s.Model)
	}
}

// maxRevisited keeps code that asks about one entity after each change from taking quadratic time. Past it,
// such code sees only the properties that it has itself configured since the conventions last ran.
const maxRevisited = 40_000

// refresh is settle for code that reads one entity.
func (s *Session) refresh() {
	if s.Model.IsStale && s.revisited < maxRevisited {
		s.revisited += len(s.Model.All)
		conventions.Apply(s.Model)
	}
}

// on is what every builder has.
type on struct{ *Session }

// IsBuilder implements eval.Builder.
func (on) IsBuilder() {}

// subject is a builder that concerns one entity.
type subject interface{ concerns() *metadata.Entity }

// Unresolved implements eval.Environment.
func (s *Session) Unresolved(host eval.Host, at model.Location, message string) {
	fault := metadata.Fault{At: cmp.Or(at, s.Machine.Origin), Message: message}
	if builder, isSubject := host.(subject); isSubject {
		fault.Entity = builder.concerns()
	}
	switch host := host.(type) {
	case propertyBuilder:
		fault.Property = host.property
	case propertyView:
		fault.Property = host.property
	}
	if strings.Contains(message, "ColumnName") {
		fault.Property = nil // The column may be any other of the table's.
	}
	if !s.reported[fault] {
		s.reported[fault] = true
		s.Faults = append(s.Faults, fault)
	}
}

// Skips implements eval.Environment.
func (s *Session) Skips(method string) bool {
	switch method {
	case "HasData", "HasQueryFilter", "SetQueryFilter", "HasValueGenerator", "HasValueGeneratorFactory", "SetValueComparer",
		"SetKeyValueComparer", "HasSentinel":
		return true
	}
	return false
}

// Static implements eval.Environment.
func (s *Session) Static(typeName string, c *eval.Call) (eval.Value, bool) {
	switch {
	case typeName == "StoreObjectIdentifier":
		return storeObjectOf(c), true
	case typeName == "BuiltIn" && c.Name == "Version":
		return int64(s.Model.Version), true
	case typeName == "BuiltIn" && c.Name == "Package":
		prefix, _ := c.Text(0)
		return int64(c.Symbols.PackageVersion(c.Home, prefix)), true
	case typeName == "BuiltIn" && c.Name == "KeyLength":
		return s.IdentityKeyLength, true
	case typeName == "BuiltIn" && c.Name == "HasPasskeys":
		return s.IdentityHasPasskeys, true
	}
	return nil, false
}

// Inherited implements eval.Environment.
func (s *Session) Inherited(self *eval.Object, c *eval.Call) (eval.Value, bool) {
	if self.Type == nil {
		return nil, false
	}
	switch c.Name {
	case "Database":
		return database{s}, true
	case "OnModelCreating", "ConfigureConventions", "BuildModel":
		return nil, true
	}
	if self.Native == nil && c.Form == eval.Method {
		self.Native = s.classicConfiguration(self.Type, c)
	}
	return nil, false
}

// Tuned implements eval.Environment.
func (s *Session) Tuned(receiver eval.Host, values map[string]eval.Value, c *eval.Call) {
	apply := func(method string, captures ...string) {
		call := c.With(method)
		for _, capture := range captures {
			if value, isCaptured := values[capture]; isCaptured {
				call.Args = append(call.Args, value)
			}
		}
		if len(call.Args) == 0 {
			return
		}
		if _, isFound := receiver.Invoke(call); !isFound || call.IsUnresolved || slices.ContainsFunc(call.Args, eval.IsUnknown) {
			s.Unresolved(receiver, c.Location(), fmt.Sprintf("a query takes %s for %s, which cannot be applied here", c.Name, method))
		}
	}
	apply("ToTable", symbols.TunedTable, symbols.TunedSchema)
	apply("HasColumnName", symbols.TunedColumn)
	apply("HasColumnType", symbols.TunedType)
	apply("HasMaxLength", symbols.TunedLength)
	apply("HasPrecision", symbols.TunedPrecision, symbols.TunedScale)
	apply("IsRequired", symbols.TunedRequired)
}
