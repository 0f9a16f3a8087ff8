package diff_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"erkb/model"
	"erkb/model/diff"
)

func TestChanges(t *testing.T) {
	type edit = func(kb *model.KnowledgeBase, orders *model.Entity)
	add := func(column *model.Column) edit {
		return func(_ *model.KnowledgeBase, orders *model.Entity) { orders.Columns = append(orders.Columns, column) }
	}
	link := func(kb *model.KnowledgeBase, column string) {
		r := *kb.Relationships[0]
		r.Name, r.From.Columns = "", []string{column}
		kb.Relationships = append(kb.Relationships, &r)
	}
	for name, c := range map[string]struct {
		edit edit
		// A message that starts with "!" is of a breaking change.
		want []string
	}{
		"respelled": {func(_ *model.KnowledgeBase, o *model.Entity) {
			o.Columns[0].Type, o.Columns[5].Default, o.Constraints[1].Expression, o.Indexes[0].Columns[0] = "NUMERIC (9, 2)", "((0))", "([total]>(0))", "customerid"
		}, nil},
		"widened": {func(_ *model.KnowledgeBase, o *model.Entity) { o.Columns[0].Type = "decimal(12,2)" },
			[]string{"column Shop.Orders.Total: type widened from decimal(9,2) to decimal(12,2)"}},
		"narrowed": {func(_ *model.KnowledgeBase, o *model.Entity) { o.Columns[0].Type = "decimal(9,0)" },
			[]string{"!column Shop.Orders.Total: type narrowed from decimal(9,2) to decimal(9,0)"}},
		"required column": {add(&model.Column{Name: "Due", Type: "date", Nullable: new(false)}), []string{"!added column Shop.Orders.Due: date NOT NULL"}},
		"required column with a default": {add(&model.Column{Name: "N", Type: "int", Nullable: new(false), Default: "1"}),
			[]string{"added column Shop.Orders.N: int NOT NULL DEFAULT 1"}},
		"newly required": {func(_ *model.KnowledgeBase, o *model.Entity) { o.Columns[5].Nullable = new(false) },
			[]string{"!column Shop.Orders.Status is now required (NOT NULL)"}},
		"a rename is one change": {func(_ *model.KnowledgeBase, o *model.Entity) {
			o.Columns[0].Name, o.Columns[4].Computed, o.Indexes[0].Includes[0] = "Amount", "Amount * 2", "Amount"
			o.Constraints[0].Columns[0], o.Constraints[1].Expression = "Amount", "Amount > 0"
		}, []string{"!likely renamed column Shop.Orders.Total to Amount"}},
		"renamed and widened": {func(_ *model.KnowledgeBase, o *model.Entity) {
			o.Columns[5].Name, o.Columns[5].Type = "StatusId", "bigint"
		},
			[]string{"!likely renamed column Shop.Orders.Status to StatusId", "column Shop.Orders.StatusId: type widened from int to bigint"}},
		"another type is no rename": {func(_ *model.KnowledgeBase, o *model.Entity) {
			o.Columns[5] = &model.Column{Name: "Note", Type: "text"}
		},
			[]string{"!removed column Shop.Orders.Status: int DEFAULT 0", "added column Shop.Orders.Note: text"}},
		"renamed table": {func(kb *model.KnowledgeBase, _ *model.Entity) {
			kb.Entities[1].Name, kb.Relationships[0].To.Entity = "Clients", "Clients"
		},
			[]string{"!likely renamed table Customers to Clients"}},
		"dropped table": {func(kb *model.KnowledgeBase, _ *model.Entity) {
			kb.Entities, kb.Relationships = slices.Delete(kb.Entities, 1, 2), nil
		},
			[]string{"!removed table Shop.Customers: (Id, Name)", "removed relationship FK of Shop.Orders: Orders(CustomerId) -> Customers(Id)"}},
		"unique on existing data": {func(_ *model.KnowledgeBase, o *model.Entity) { o.Indexes[0].IsUnique = true }, []string{"!index IX of Shop.Orders is now unique"}},
		"unique that a key implies": {func(_ *model.KnowledgeBase, o *model.Entity) {
			o.Indexes = append(o.Indexes, &model.Index{Name: "UX", Columns: []string{"Status", "Id"}, IsUnique: true})
		}, []string{"added index UX of Shop.Orders: UNIQUE (Status, Id)"}},
		"foreign key on existing data": {func(kb *model.KnowledgeBase, _ *model.Entity) { link(kb, "Status") },
			[]string{"!added relationship of Shop.Orders: Orders(Status) -> Customers(Id)"}},
		"foreign key on a new column": {func(kb *model.KnowledgeBase, o *model.Entity) {
			add(&model.Column{Name: "PayerId", Type: "int", Nullable: new(true)})(kb, o)
			link(kb, "PayerId")
		}, []string{"added column Shop.Orders.PayerId: int NULL", "added relationship of Shop.Orders: Orders(PayerId) -> Customers(Id)"}},
		"reordered": {func(kb *model.KnowledgeBase, _ *model.Entity) { slices.Reverse(kb.Entities[1].Columns) },
			[]string{"table Shop.Customers: column order changed from (Id, Name) to (Name, Id)"}},
		"enum": {func(kb *model.KnowledgeBase, _ *model.Entity) {
			kb.Enums[0].Values[1], kb.Enums[0].Numbers[1] = "Sent", 6
		},
			[]string{"!removed value Paid of Shop.Status: 5", "added value Sent of Shop.Status: 6"}},
		"reformatted view": {func(kb *model.KnowledgeBase, _ *model.Entity) {
			kb.Entities[2].Definition.Text = "create or alter view [V] -- all\n as select 1 as N;"
		}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			kb := fixture()
			c.edit(kb, kb.Entities[0])
			assert.Equal(t, c.want, messages(changes(fixture(), kb)))
		})
	}
}

func TestAuditColumnsAloneMakeNoRename(t *testing.T) {
	withTable := func(name, column string) *model.KnowledgeBase {
		kb := fixture()
		kb.Entities = append(kb.Entities, &model.Entity{
			Object: model.Object{Name: name, Database: "Shop"}, Kind: model.KindTable,
			Columns: []*model.Column{{Name: "Id"}, {Name: column}, {Name: "CreatedAt"}, {Name: "UpdatedAt"}},
		})
		return kb
	}
	assert.Equal(t, []string{"!removed table Shop.Tags: (Id, Label, CreatedAt, UpdatedAt)", "added table Shop.Carts: (Id, Owner, CreatedAt, UpdatedAt)"},
		slices.Sorted(slices.Values(messages(changes(withTable("Tags", "Label"), withTable("Carts", "Owner"))))))
}

func TestAParameterBeforeOthersBreaksCallsByPosition(t *testing.T) {
	kb := fixture()
	routine := kb.Routines[0]
	routine.Parameters = slices.Concat([]*model.Parameter{{Name: "@First", Default: "0"}}, routine.Parameters, []*model.Parameter{{Name: "@Last", Default: "0"}})
	found := changes(fixture(), kb)
	assert.Equal(t, []bool{true, false}, []bool{found[0].Breaking, found[1].Breaking})
}

func messages(changes []diff.Change) (texts []string) {
	for _, change := range changes {
		texts = append(texts, map[bool]string{true: "!"}[change.Breaking]+change.Message)
	}
	return texts
}
