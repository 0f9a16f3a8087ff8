package erd

import (
	"encoding/xml"
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/model"
)

func tangle(tables int) *model.KnowledgeBase {
	random := rand.New(rand.NewPCG(1, 2))
	kb := &model.KnowledgeBase{}
	end := func(table, column int) model.End {
		return model.End{Entity: fmt.Sprint("T", table), Columns: []string{fmt.Sprint("c", column)}}
	}
	for i := range tables {
		entity := &model.Entity{Object: model.Object{Name: fmt.Sprint("T", i)}}
		for j := range 3 + random.IntN(9) {
			entity.Columns = append(entity.Columns, &model.Column{Name: fmt.Sprint("c", j), Type: strings.Repeat("t", 1+random.IntN(20))})
		}
		kb.Entities = append(kb.Entities, entity)
		for j := range 2 {
			kb.Relationships = append(kb.Relationships, &model.Relationship{Type: model.ManyToOne, From: end(i, 1+j), To: end(random.IntN(tables), 0)})
		}
	}
	kb.Complete()
	return kb
}

func TestConnectorsPassBehindNoTable(t *testing.T) {
	type position struct {
		X int `xml:"x,attr"`
		Y int `xml:"y,attr"`
	}
	var file struct {
		Cells []struct {
			ID       string `xml:"id,attr"`
			Parent   string `xml:"parent,attr"`
			Source   string `xml:"source,attr"`
			Target   string `xml:"target,attr"`
			Geometry struct {
				position
				Width   int        `xml:"width,attr"`
				Height  int        `xml:"height,attr"`
				Corners []position `xml:"Array>mxPoint"`
			} `xml:"mxGeometry"`
		} `xml:"diagram>mxGraphModel>root>mxCell"`
	}
	var text strings.Builder
	require.NoError(t, DrawIO(&text, tangle(150), nil))
	require.NoError(t, xml.Unmarshal([]byte(text.String()), &file))

	areas := map[string]image.Rectangle{}
	var tables []image.Rectangle
	for _, c := range file.Cells {
		g := c.Geometry
		if areas[c.ID] = image.Rect(g.X, g.Y, g.X+g.Width, g.Y+g.Height).Add(areas[c.Parent].Min); c.Parent == "1" && g.Width > 0 {
			tables = append(tables, areas[c.ID])
		}
	}
	require.Len(t, tables, 150)
	middle := func(id string) position {
		return position{(areas[id].Min.X + areas[id].Max.X) / 2, (areas[id].Min.Y + areas[id].Max.Y) / 2}
	}
	for _, c := range file.Cells {
		if c.Source == "" {
			continue
		}
		path := append(append([]position{middle(c.Source)}, c.Geometry.Corners...), middle(c.Target))
		for i, to := range path[1:] {
			from := path[i]
			require.True(t, from.X == to.X || from.Y == to.Y, "%s slants", c.ID)
			for _, table := range tables {
				isOwn := i == 0 && areas[c.Source].In(table) || i == len(path)-2 && areas[c.Target].In(table)
				assert.False(t, !isOwn && image.Rect(from.X, from.Y, to.X, to.Y).Inset(-1).Overlaps(table), "%s passes behind %v", c.ID, table)
			}
		}
	}
}
