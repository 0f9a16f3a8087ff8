package viewer

import (
	"cmp"
	"strings"

	"erkb/model"
	"erkb/model/diff"
)

func diffPage(d *diff.Diff, title string) *page {
	p := newPage(d.New, title)
	p.IsDiff = true
	for _, change := range d.Changes {
		p.addChange(change, d.Old)
	}
	oldTables, newTables := model.NewLookup(&model.Schema{Entities: d.Old.Entities}), model.NewLookup(&model.Schema{Entities: d.New.Entities})
	for _, entity := range d.Old.Entities {
		if _, placed := p.numbers[entity]; !placed {
			if number, kept := p.numbers[newTables.Entity(entity.Database, entity.Schema, entity.Name)]; kept {
				p.numbers[entity] = number
			}
		}
	}
	tones := map[*model.Relationship]tone{}
	for _, change := range d.Changes {
		tones[change.Link] = toneOf(change.Action)
	}
	for _, relationship := range d.New.Relationships {
		if l := p.addLink(relationship, newTables); l != nil {
			l.Tone = cmp.Or(tones[relationship], p.Tables[l.Child].Tone)
		}
	}
	for _, relationship := range d.Old.Relationships {
		child, _ := oldTables.Ends(relationship)
		if number, placed := p.numbers[child]; tones[relationship] == removed || placed && p.Tables[number].Tone == removed {
			if l := p.addLink(relationship, oldTables); l != nil {
				l.Tone = removed
			}
		}
	}
	return p
}

func toneOf(action diff.Action) tone {
	switch action {
	case diff.Added:
		return added
	case diff.Removed:
		return removed
	default:
		return changed
	}
}

// addChange also puts back a table or column that was dropped, so that it can be drawn.
func (p *page) addChange(change diff.Change, old *model.KnowledgeBase) {
	f := finding{
		Tone: toneOf(change.Action), Message: change.Message, Warning: change.Reason,
		Rule: strings.TrimSpace(string(change.Object) + " " + change.Field),
	}
	if f.Tone == changed {
		f.Sides = []side{{Label: "before", Value: change.Old}, {Label: "after", Value: change.New}}
	}
	if change.Object == diff.Column {
		f.Column = change.Name
	}
	_, placed := p.numbers[change.Before]
	switch {
	case change.After == nil && change.Before != nil && !placed:
		p.addTable(change.Before, old).Tone = removed
	case change.After != nil && change.Before == nil:
		p.Tables[p.numbers[change.After]].Tone = added
	case change.After != nil:
		t := p.Tables[p.numbers[change.After]]
		p.numbers[change.Before] = p.numbers[change.After]
		if dropped := change.Before.Column(f.Column); dropped != nil && f.Tone == removed {
			t.Columns = append(t.Columns, dropped)
		}
	}
	p.addFinding(f, cmp.Or(change.After, change.Before))
}
