package diff

import (
	"cmp"

	"erkb/model"
)

// Picture is the schema to draw beside the changes: each changed table as it is now, or as it was if it is
// gone, and, without their columns, up to limit of the tables that are related to one.
func (d *Diff) Picture(limit int) *model.KnowledgeBase {
	picture := &model.KnowledgeBase{Metadata: model.Metadata{Databases: d.New.Metadata.Databases}}
	before, after := model.NewLookup(&d.Old.Schema), model.NewLookup(&d.New.Schema)
	shown, drawn := map[*model.Entity]bool{}, map[*model.Relationship]bool{}
	var links []*model.Relationship
	for _, change := range d.Changes {
		entity := cmp.Or(change.After, change.Before)
		if entity == nil || shown[entity] || entity.Kind == model.KindView {
			continue
		}
		shown[entity] = true
		picture.Entities = append(picture.Entities, entity)
		links = append(append(links, after.Outgoing(entity)...), after.Incoming(entity)...)
	}
	for _, change := range d.Changes {
		if change.After == nil && change.Object == Table {
			links = append(append(links, before.Outgoing(change.Before)...), before.Incoming(change.Before)...)
		}
	}
	for _, link := range links {
		child, parent := after.Ends(link)
		for _, neighbour := range []*model.Entity{child, parent} {
			if neighbour != nil && !shown[neighbour] && limit > 0 {
				shown[neighbour], limit = true, limit-1
				picture.Entities = append(picture.Entities, &model.Entity{Object: neighbour.Object, Kind: neighbour.Kind})
			}
		}
		if !drawn[link] {
			drawn[link], picture.Relationships = true, append(picture.Relationships, link)
		}
	}
	return picture
}
