package drawio

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"fmt"
	"html"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors/diagram/diagramtest"
)

type files = map[string]string

func outline(t *testing.T, repository files) []string {
	return diagramtest.Outline(diagramtest.Read(t, Extractor, repository, ""))
}

const list = "swimlane;childLayout=stackLayout;"

func shape(id, parent, label, style string, x int) string {
	return fmt.Sprintf(`<mxCell id=%q parent=%q value="%s" style=%q vertex="1"><mxGeometry x="%d" width="100" height="60"/></mxCell>`,
		id, parent, html.EscapeString(label), style, x)
}

func graph(cells ...string) string {
	return "<mxGraphModel><root>\n" + strings.Join(cells, "\n") + "\n</root></mxGraphModel>"
}

func TestPages(t *testing.T) {
	tables := shape("a", "", "A", list, 0) + shape("a1", "a", "PK id", "text", 0) + "\n" + shape("b", "", "B", list, 300) + shape("b1", "b", "a_id", "text", 0)
	both := []string{"A@2(id pk)", "B@3(a_id)"}
	for name, test := range map[string]struct {
		text string
		want []string
	}{
		"an end that touches a row is attached to it": {
			graph(tables, `<mxCell edge="1" source="a1" style="endArrow=ERmany"><mxGeometry><mxPoint x="298" y="20" as="targetPoint"/></mxGeometry></mxCell>`),
			append(both[:2:2], "B[a_id] many-to-one A[id]"),
		},
		"an end in the void is reported": {
			graph(tables, `<mxCell edge="1" source="a" style="endArrow=ERmany"><mxGeometry><mxPoint x="200" y="20" as="targetPoint"/></mxGeometry></mxCell>`),
			append(both[:2:2], "read/unresolved a.drawio:4"),
		},
		"counts in labels": {
			graph(tables, `<mxCell id="e" edge="1" source="a" target="b" style="endArrow=none"/>`, shape("l", "e", "0..*", "edgeLabel", -1), shape("m", "e", "N", "edgeLabel", 1)),
			append(both[:2:2], "A[] many-to-many B[]"),
		},
		"rectangles that ER connectors join": {
			graph(shape("a", "", "<b>A</b><hr>id : int<br>name", "html=1", 0), shape("b", "", "B", "rounded=1", 0), shape("c", "", "Title", "", 0),
				`<mxCell edge="1" source="a" target="b" style="startArrow=ERone;endArrow=ERmany"/>`),
			[]string{"A@2(id:int; name)", "B@3()", "B[] many-to-one A[]"},
		},
		"the classes of a program": {graph(shape("a", "", "Order", list, 0), shape("a1", "a", "+ id: int\n+ save(): void", "text", 0)), nil},
		"parents in a ring":        {graph(shape("a", "b", "A", list, 0), shape("b", "a", "B", list, 0)), nil},
		"a damaged page":           {"<mxfile>\n<diagram>not base64!</diagram><diagram>" + graph(tables) + "</diagram></mxfile>", []string{"A@3(id pk)", "B@4(a_id)", "read/syntax a.drawio:2"}},
	} {
		assert.Equal(t, test.want, outline(t, files{"a.drawio": test.text}), name)
	}
}

func TestDecompressionIsBounded(t *testing.T) {
	var packed bytes.Buffer
	writer, err := flate.NewWriter(&packed, flate.BestSpeed)
	require.NoError(t, err)
	_, err = writer.Write(make([]byte, maxInflated+1))
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	file := "<mxfile><diagram>" + base64.StdEncoding.EncodeToString(packed.Bytes()) + "</diagram></mxfile>"
	assert.Equal(t, []string{"read/limit a.drawio:1"}, outline(t, files{"a.drawio": file}))
}

func FuzzRead(f *testing.F) {
	f.Add(graph(shape("a", "", "«view» A", "shape=table;html=1", 0), shape("r", "a", "", "", 0), shape("k", "r", "PK", "", 0), shape("n", "r", "id int", "", 1),
		`<mxCell edge="1" source="r" style="endArrow=ERmany"><mxGeometry><mxPoint x="1" y="2" as="targetPoint"/></mxGeometry></mxCell>`))
	f.Add(`<svg content="%3Cmxfile%3E%3Cdiagram%3EAwA=%3C/diagram%3E%3C/mxfile%3E"/>`)
	f.Fuzz(func(t *testing.T, text string) { outline(t, files{"a.drawio": text}) })
}
