package document

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"erkb/model"
)

func table(name string, key []string, columns ...string) *model.Entity {
	entity := &model.Entity{Object: model.Object{Name: name}, Kind: model.KindTable, PrimaryKey: &model.PrimaryKey{Columns: key}}
	for _, column := range columns {
		entity.Columns = append(entity.Columns, &model.Column{Name: column, Type: "int", PortableType: model.TypeInteger, IsPrimaryKey: model.ContainsName(key, column)})
	}
	return entity
}

func link(kind model.Cardinality, child, column, parent string) *model.Relationship {
	return &model.Relationship{Type: kind, From: model.End{Entity: child, Columns: []string{column}}, To: model.End{Entity: parent}}
}

// sectionOf is the part of a document under one entity's heading.
func sectionOf(document, name string) string {
	_, after, _ := strings.Cut(document, " "+name+"\n")
	section, _, _ := strings.Cut(after, "\n### ")
	return section
}

func TestRelationships(t *testing.T) {
	id := []string{"Id"}
	kb := &model.KnowledgeBase{Schema: model.Schema{
		Entities: []*model.Entity{
			table("User", id, "Id", "BossId"), table("Team", id, "Id"), table("Profile", id, "Id", "UserId"),
			table("Member", []string{"UserId", "TeamId"}, "UserId", "TeamId", "AddedBy"), table("Follow", id, "Id", "FromId", "ToId"),
			table("Post", id, "Id", "UserId", "TeamId", "Likes"),
		},
		Relationships: []*model.Relationship{
			link(model.ManyToOne, "User", "BossId", "User"), link(model.OneToOne, "Profile", "UserId", "User"),
			link(model.ManyToOne, "Member", "UserId", "User"), link(model.ManyToOne, "Member", "TeamId", "Team"),
			link(model.ManyToOne, "Follow", "FromId", "User"), link(model.ManyToOne, "Follow", "ToId", "User"),
			link(model.ManyToOne, "Post", "UserId", "User"), link(model.ManyToOne, "Post", "TeamId", "Team"),
			link(model.ManyToOne, "Member", "AddedBy", "User"),
		},
	}}
	var rows []string
	for line := range strings.Lines(sectionOf(render(kb, "7"), "User")) {
		if row, isRelationship := strings.CutSuffix(line, " |  | [INFERRED: HIGH] |\n"); isRelationship {
			rows = append(rows, row)
		}
	}
	assert.Equal(t, []string{
		"| User (self reference) | N:1 | User.BossId", "| Profile | 1:1 | Profile.UserId", "| Member | 1:N | Member.UserId",
		"| Team | N:M | join table Member", "| User (self reference) | N:M | join table Follow", "| Post | 1:N | Post.UserId",
		"| Member | 1:N | Member.AddedBy",
	}, rows)
}

func TestTextStaysText(t *testing.T) {
	for _, text := range []string{"a|b", `a\|b`, "<script>x</script>", "[a](b)", "![a](b)", "# h\n## 8. Next", "```", "**b** _i_ ~~s~~", "&amp;", "1. x", "- x", "---", "> q"} {
		entity := table(text, nil, text)
		entity.Description, entity.Columns[0].Description, entity.Columns[0].Default = text, text, text
		kb := &model.KnowledgeBase{Schema: model.Schema{Entities: []*model.Entity{entity}}}
		var html bytes.Buffer
		require.NoError(t, goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(render(kb, "7")), &html))
		shown := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\n", " ").Replace(text)
		assert.Equal(t, 5, strings.Count(html.String(), shown), "%q in %s", text, html.String())
		assert.Equal(t, 6, strings.Count(html.String(), "<td>"), text)
	}
}

func TestStateDiagram(t *testing.T) {
	machine := &model.StateMachine{States: []string{"New", "on hold", "note", "Idle"}, Initial: "New", Transitions: []*model.Transition{
		{From: "New", To: "on hold", Trigger: "a;b"}, {From: model.AnyState, To: "note"},
	}}
	assert.Equal(t, `stateDiagram-v2
    state "on hold" as s__1
    state "any state" as s__2
    state "note" as s__3
    [*] --> New
    New --> s__1: a#59;b
    s__2 --> s__3
    Idle
`, stateDiagram(machine))
}

func TestEmbed(t *testing.T) {
	const ours = "## 7. Data Model\n\nNo entities were found.\n"
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	for before, after := range map[string]string{
		"":        ours,
		"# Title": "# Title\n\n" + ours,
		"\uFEFF## 7. Data Model\nold\n### 7.1 A\n# End\xff":                "\uFEFF" + ours + "\n# End\xff",
		crlf("a\n\n## 7. data model\n```\n## 8. x\n```\n## 8. B\n") + "\n": crlf("a\n\n"+ours+"\n## 8. B\n") + "\n",
		"## 2. A\n## 10. B\n":                   "## 2. A\n\n" + ours + "\n## 10. B\n",
		"## 3. Data Model\nold\n\nNext\n----\n": strings.Replace(ours, "7", "3", 1) + "\nNext\n----\n",
		"<!--\n## 7. Data Model\n-->\n":         "<!--\n## 7. Data Model\n-->\n\n" + ours,
	} {
		embedded, err := Embed([]byte(before), &model.KnowledgeBase{}, "")
		require.NoError(t, err)
		assert.Equal(t, after, string(embedded))
		again, err := Embed(embedded, &model.KnowledgeBase{}, "")
		require.NoError(t, err)
		assert.Equal(t, after, string(again))
	}
	for _, refused := range []string{"## 7. Security\n", "```\nopen", "\xff\xfea\x00", "## 1. Data Model\n## 2. Data Model\n"} {
		_, err := Embed([]byte(refused), &model.KnowledgeBase{}, "")
		assert.Error(t, err, refused)
	}
}
