// Package check holds the rules, runs those that need only the merged model, and applies the user's word on
// all findings: settings, ignore comments and a baseline.
package check

import (
	"encoding/json"
	"slices"

	"erkb/model"
	"erkb/model/sqltype"
)

// Config connects the rules to a repository.
type Config struct {
	// Settings is the value of "rules" in erkb's settings.
	Settings json.RawMessage
	// Match reports whether a user's glob takes in a path.
	Match func(glob, file string) bool
	// Scan shows a file's text to look. It is called from several goroutines.
	Scan func(file string, look func(content string)) error
	// Named holds the optional rules that the user asked for by name.
	Named []string
	// SkipLint makes Run only filter the findings that are already there.
	SkipLint bool
}

// Checker runs and filters rules under one repository's settings.
type Checker struct {
	config   Config
	rules    []Rule
	settings []setting
}

// New fails if the settings are not valid.
func New(config Config) (*Checker, error) {
	c := &Checker{config: config, rules: Rules()}
	return c, c.readSettings()
}

// Run adds the findings of the model's rules to kb.Diagnostics, then applies the settings and the ignore
// comments to all that is there.
func Run(kb *model.KnowledgeBase, sources []*model.Source, config Config) error {
	c, err := New(config)
	if err != nil {
		return err
	}
	if !config.SkipLint {
		kb.Diagnostics = append(kb.Diagnostics, Lint(kb, sources, c.Enabled())...)
	}
	kb.Diagnostics = c.Filter(kb, kb.Diagnostics)
	return nil
}

// Enabled lists the rules that are on.
func (c *Checker) Enabled() []Rule {
	return slices.DeleteFunc(slices.Clone(c.rules), func(rule Rule) bool { return !c.isOn(rule) })
}

// Filter drops what the settings or a comment leave out, and gives the rest the severity that the settings ask for.
func (c *Checker) Filter(kb *model.KnowledgeBase, diagnostics []model.Diagnostic) []model.Diagnostic {
	return c.dropIgnored(kb, c.applySettings(diagnostics))
}

// Lint runs those of the rules that need only the merged model.
func Lint(kb *model.KnowledgeBase, sources []*model.Source, rules []Rule) []model.Diagnostic {
	p := &pass{KnowledgeBase: kb, Lookup: model.NewLookup(&kb.Schema), roles: map[model.SourceKind]model.Role{}, dialects: map[string]model.Dialect{}}
	for _, source := range sources {
		if p.roles[source.Kind] = source.Role; source.IsPartial {
			p.partialFiles = append(p.partialFiles, source.Files...)
		}
	}
	slices.Sort(p.partialFiles)
	for _, database := range kb.Metadata.Databases {
		p.dialects[database.Name] = database.Dialect
	}
	for _, entity := range kb.Entities {
		if entity.Kind == model.KindTable && len(entity.Columns) > 0 && !entity.Incomplete && !isManaged(entity) {
			if p.tables = append(p.tables, entity); !p.isSketch(entity.Origin()) {
				p.built = append(p.built, entity)
			}
		}
	}
	for _, r := range kb.Relationships {
		child, parent := p.Ends(r)
		from, to := r.Ends()
		if child != nil && parent != nil && r.Type != model.ManyToMany && len(from.Columns) > 0 && !r.IsLogical && !p.isSketch(r.Origin()) {
			p.keys = append(p.keys, foreignKey{r, child, parent, from.Columns, to.Columns})
		}
	}
	for _, p.rule = range rules {
		if p.rule.run != nil {
			p.rule.run(p)
		}
	}
	return p.found
}

// isManaged reports whether the server or an extension, and not the author, decides the table's keys.
func isManaged(entity *model.Entity) bool {
	return slices.ContainsFunc(entity.Traits, func(trait model.Trait) bool {
		return trait == model.TraitHistory || trait == model.TraitExternal || trait == model.TraitVirtual
	})
}

// pass is what a rule sees.
type pass struct {
	*model.KnowledgeBase
	*model.Lookup
	// tables are those whose columns are all known; built are those of them that do not come from a diagram,
	// where what is not drawn may still exist.
	tables, built []*model.Entity
	// keys are the foreign keys that the database enforces, between tables that exist.
	keys     []foreignKey
	roles    map[model.SourceKind]model.Role
	dialects map[string]model.Dialect
	// partialFiles are, in order, those of the sources that have more objects than could be read.
	partialFiles []string
	// withSQLServerTypes holds, once asked for, the databases that have a type which only SQL Server knows.
	withSQLServerTypes map[string]bool
	types              sqltype.Cache
	rule               Rule
	found              []model.Diagnostic
}

type foreignKey struct {
	*model.Relationship
	child, parent    *model.Entity
	columns, targets []string
}

func (p *pass) isSketch(origin model.Origin) bool {
	return p.roles[origin.Kind] == model.RoleDiagram || p.roles[origin.Kind] == model.RoleTypes
}

func (p *pass) dialectOf(entity *model.Entity) model.Dialect { return p.dialects[entity.Database] }

func (p *pass) typeOf(entity *model.Entity, column *model.Column) sqltype.Type {
	return p.types.Parse(column.StoreType(), p.dialectOf(entity))
}

// report adds a finding on an entity, and returns it for the caller to add to at once. Without a line of its
// own, the finding is at the entity's first.
func (p *pass) report(entity *model.Entity, column string, at model.Location, message string) *model.Diagnostic {
	if at.Line == 0 || at.File == "" {
		at = model.Location{File: entity.Origin().File, Line: entity.Origin().Line}
	}
	p.found = append(p.found, model.Diagnostic{
		Rule: p.rule.Name, Severity: p.rule.Severity, Message: message, Location: at,
		Database: entity.Database, Schema: entity.Schema, Entity: entity.Name, Column: column,
	})
	return &p.found[len(p.found)-1]
}

func (p *pass) reportKey(key foreignKey, message string) *model.Diagnostic {
	return p.report(key.child, key.columns[0], key.Origin().Location, message)
}

// reject makes a finding an error where one of the engines that refuse such a definition would surely be given it.
// A model's is not sure to be, since its migrations may have been edited.
func (p *pass) reject(finding *model.Diagnostic, origin model.Origin, refusers ...model.Dialect) {
	dialect, role := p.dialects[finding.Database], p.roles[origin.Kind]
	// Portable SQL is read as SQL Server's for want of a sign, and may be meant for any engine.
	isSure := role == model.RoleProject || role == model.RoleScript && (dialect != model.SQLServer || p.usesSQLServerTypes(finding.Database))
	if isSure && slices.Contains(refusers, dialect) {
		finding.Severity = model.Error
	}
}

func (p *pass) usesSQLServerTypes(database string) bool {
	if p.withSQLServerTypes == nil {
		p.withSQLServerTypes = map[string]bool{}
		own := []string{"nvarchar", "nchar", "ntext", "datetime2", "datetimeoffset", "smalldatetime", "uniqueidentifier", "rowversion", "smallmoney"}
		eachColumn(p.built, func(table *model.Entity, column *model.Column) {
			if t := p.typeOf(table, column); t.Max || column.IsIdentity || slices.Contains(own, t.Name) {
				p.withSQLServerTypes[table.Database] = true
			}
		})
	}
	return p.withSQLServerTypes[database]
}
