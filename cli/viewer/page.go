package viewer

import (
	"path"
	"strings"

	"erkb/model"
)

// page is the explorer's data; web/src/data.ts declares the same shapes.
type page struct {
	Title    string        `json:"title"`
	IsDiff   bool          `json:"isDiff"`
	Tables   []*table      `json:"tables"`
	Links    []*link       `json:"links"`
	Enums    []*model.Enum `json:"enums,omitempty"`
	Findings []finding     `json:"findings"`

	// numbers gives each entity's place in Tables.
	numbers map[*model.Entity]int
}

type table struct {
	*model.Entity
	Dialect  model.Dialect           `json:"dialect,omitempty"`
	Rules    []*model.ValidationRule `json:"rules,omitempty"`
	Machines []*model.StateMachine   `json:"machines,omitempty"`
	Usages   []model.Usage           `json:"usages,omitempty"`
	// Tone is set where the whole table came or went.
	Tone tone `json:"tone,omitempty"`
}

// link is a relationship from the table that holds the foreign key.
type link struct {
	Name        string            `json:"name,omitempty"`
	Description string            `json:"description,omitempty"`
	Type        model.Cardinality `json:"type"`
	Child       int               `json:"child"`
	Parent      int               `json:"parent"`
	From        []string          `json:"from,omitempty"`
	To          []string          `json:"to,omitempty"`
	OnDelete    model.Action      `json:"onDelete,omitempty"`
	IsLogical   bool              `json:"isLogical,omitempty"`
	Sources     []model.Origin    `json:"sources,omitempty"`
	Tone        tone              `json:"tone,omitempty"`
}

// tone is how a finding is drawn.
type tone string

const (
	drift   tone = "drift"
	problem tone = "problem"
	note    tone = "note"
	added   tone = "added"
	removed tone = "removed"
	changed tone = "changed"
)

// finding is a diagnostic, or a change in a diff.
type finding struct {
	Tone    tone   `json:"tone"`
	Rule    string `json:"rule"`
	Message string `json:"message"`
	// Warning says what a change may break.
	Warning string `json:"warning,omitempty"`
	Table   *int   `json:"table,omitempty"`
	Column  string `json:"column,omitempty"`
	// Sides are the values that differ: the winner's or the old one first.
	Sides []side `json:"sides,omitempty"`
	model.Location
}

type side struct {
	Label string `json:"label"`
	Value string `json:"value"`
	model.Location
}

func newPage(kb *model.KnowledgeBase, title string) *page {
	p := &page{Title: title, Tables: []*table{}, Links: []*link{}, Findings: []finding{}, Enums: kb.Enums, numbers: map[*model.Entity]int{}}
	for _, entity := range kb.Entities {
		p.addTable(entity, kb)
	}
	return p
}

func (p *page) addTable(entity *model.Entity, kb *model.KnowledgeBase) *table {
	own := *entity
	own.Columns = append([]*model.Column{}, entity.Columns...)
	p.numbers[entity] = len(p.Tables)
	p.Tables = append(p.Tables, &table{Entity: &own, Dialect: kb.Dialect(entity.Database)})
	return p.Tables[len(p.Tables)-1]
}

// addLink returns nil for a relationship that dangles.
func (p *page) addLink(relationship *model.Relationship, lookup *model.Lookup) *link {
	child, parent := lookup.Ends(relationship)
	childNumber, hasChild := p.numbers[child]
	parentNumber, hasParent := p.numbers[parent]
	if !hasChild || !hasParent {
		return nil
	}
	from, to := relationship.Ends()
	l := &link{
		Name: relationship.Name, Description: relationship.Description, Type: relationship.Type, Child: childNumber, Parent: parentNumber,
		From: from.Columns, To: to.Columns, OnDelete: relationship.OnDelete, IsLogical: relationship.IsLogical, Sources: relationship.Sources,
	}
	if l.Type == model.OneToMany {
		l.Type = model.ManyToOne
	}
	p.Links = append(p.Links, l)
	return l
}

func schemaPage(kb *model.KnowledgeBase, usages []model.Usage, title string) *page {
	p := newPage(kb, title)
	lookup := model.NewLookup(&model.Schema{Entities: kb.Entities})
	for _, relationship := range kb.Relationships {
		p.addLink(relationship, lookup)
	}
	find := func(database, schema, name string) *model.Entity {
		if namesakes := lookup.Named(name); len(namesakes) == 1 && (database == "" || database == namesakes[0].Database) && schema == "" {
			return namesakes[0]
		}
		return lookup.Entity(database, schema, name)
	}
	// What belongs to no table, such as the use of a procedure, goes to a table that is not shown.
	owner := func(database, schema, name string) *table {
		if number, found := p.numbers[find(database, schema, name)]; found {
			return p.Tables[number]
		}
		return &table{}
	}
	for _, rule := range kb.ValidationRules {
		t := owner(rule.Database, rule.Schema, rule.Entity)
		t.Rules = append(t.Rules, rule)
	}
	for _, machine := range kb.StateMachines {
		t := owner(machine.Database, machine.Schema, machine.Entity)
		t.Machines = append(t.Machines, machine)
	}
	for _, usage := range usages {
		t := owner(usage.Database, usage.Schema, usage.Entity)
		t.Usages = append(t.Usages, usage)
	}
	for _, diagnostic := range kb.Diagnostics {
		p.addFinding(findingOf(diagnostic), find(diagnostic.Database, diagnostic.Schema, diagnostic.Entity))
	}
	return p
}

func (p *page) addFinding(f finding, entity *model.Entity) {
	if number, found := p.numbers[entity]; found {
		f.Table = &number
	}
	p.Findings = append(p.Findings, f)
}

func findingOf(d model.Diagnostic) finding {
	f := finding{Tone: problem, Rule: d.Rule, Message: d.Message, Column: d.Column, Location: d.Location}
	if strings.HasPrefix(d.Rule, "drift/") {
		f.Tone = drift
		if d.Related != nil {
			f.Sides = []side{{path.Base(d.Related.File), d.Expected, *d.Related}, {path.Base(d.File), d.Actual, d.Location}}
		}
	}
	if d.Severity == model.Note {
		f.Tone = note
	}
	return f
}
