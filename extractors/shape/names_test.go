package shape

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"erkb/model"
)

func TestNames(t *testing.T) {
	assert.Equal(t, []string{"http", "order", "id", "2"}, Words("HTTPOrderID_2"))
	assert.Equal(t, []string{"createorderrequest", "orderrequest", "createorder", "order"}, Stems("CreateOrderRequest"))
	assert.Equal(t, "OrderItem", OfRoute("/api/v2/order-items/:id/edit"))
	assert.Equal(t, "User", Stem("createUserRules"))
	assert.Empty(t, OfFile("src/index.js"))
}

func TestConceal(t *testing.T) {
	assert.Equal(t, `data["password"] != "…"`, Conceal(`data["password"] != 'hunter2'`))
	assert.Equal(t, `name != "admin"`, Conceal(`name != "admin"`))
}

func TestNamesakesAndLinks(t *testing.T) {
	set := &Set{Kind: "typescript", Confidence: model.Medium}
	add := func(name, file string, fields ...*Field) *Shape {
		return set.Add(&Shape{Name: name, Location: model.Location{File: file}, Fields: fields})
	}
	tag, post := add("Tag", "a.ts", &Field{Name: "id"}), add("Post", "a.ts", &Field{Name: "id"})
	tag.Put(&Field{Name: "posts", Target: post, IsList: true})
	post.Put(&Field{Name: "tags", Target: tag, IsList: true})
	add("Note", "a.ts", &Field{Name: "postId"})
	add("Note", "b.ts", &Field{Name: "postId"})
	add("Note", "c.ts", &Field{Name: "text"})

	source := set.Source()
	var names, links []string
	for _, entity := range source.Entities {
		names = append(names, entity.QualifiedName())
	}
	for _, r := range source.Relationships {
		links = append(links, r.From.Entity+" "+string(r.Type)+" "+r.To.Entity+" "+string(r.Confidence))
	}
	assert.Equal(t, []string{"Tag", "Post", "a.Note", "c.Note"}, names)
	assert.Equal(t, []string{"Tag many-to-many Post medium", "Note many-to-one Post low"}, links)
}
