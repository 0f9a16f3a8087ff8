package diff_test

import "erkb/model"

// fixture is a fresh knowledge base in which every part of the model occurs.
func fixture() *model.KnowledgeBase {
	object := func(name string) model.Object {
		return model.Object{Name: name, Schema: "dbo", Database: "Shop", Sources: []model.Origin{{Kind: "sql", Location: model.Location{File: "a.sql", Line: 1}}}}
	}
	column := func(name, sqlType string) *model.Column {
		return &model.Column{Name: name, Type: sqlType, Nullable: new(false)}
	}
	script := func() *model.Script {
		return &model.Script{Text: "CREATE VIEW v AS SELECT 1 AS n", Dialect: model.SQLServer}
	}
	orders := &model.Entity{
		Object: object("Orders"), Kind: model.KindTable, Classes: []model.Class{{Name: "Order"}}, Traits: []model.Trait{model.TraitLedger},
		Columns: []*model.Column{
			column("Total", "decimal(9,2)"), column("Id", "int"), column("CustomerId", "int"), {Name: "Tag", PortableType: model.TypeString},
			{Name: "Gross", Computed: "Total * 2"}, {Name: "Status", Type: "int", Default: "0"},
		},
		PrimaryKey:  &model.PrimaryKey{Columns: []string{"Id"}, IsClustered: new(true)},
		Indexes:     []*model.Index{{Name: "IX", Columns: []string{"CustomerId"}, Descending: []string{"CustomerId"}, Includes: []string{"Total"}}},
		Constraints: []*model.Constraint{{Type: model.Unique, Columns: []string{"Total"}}, {Type: model.Check, Expression: "Total > 0"}},
		Temporal:    &model.Temporal{HistoryTable: "OrdersHistory"},
	}
	orders.Columns[1].IsIdentity, orders.Columns[1].Identity = true, &model.Identity{Seed: "5", Increment: "1"}
	kb := &model.KnowledgeBase{Schema: model.Schema{
		Entities: []*model.Entity{
			orders,
			{Object: object("Customers"), Columns: []*model.Column{column("Id", "int"), {Name: "Name", Type: "Label", BaseType: "nvarchar(40)"}}, PrimaryKey: &model.PrimaryKey{Columns: []string{"Id"}}},
			{Object: object("Recent"), Kind: model.KindView, Definition: script()},
		},
		Relationships: []*model.Relationship{{
			Name: "FK", Database: "Shop", Type: model.ManyToOne, Sources: object("").Sources,
			From: model.End{Schema: "dbo", Entity: "Orders", Columns: []string{"CustomerId"}}, To: model.End{Schema: "dbo", Entity: "Customers", Columns: []string{"Id"}},
		}},
		Enums: []*model.Enum{{Object: object("Status"), Values: []string{"New", "Paid"}, Numbers: []int64{0, 5}}},
		Routines: []*model.Routine{{
			Object: object("Close"), Kind: model.Procedure, Parameters: []*model.Parameter{{Name: "@Id", Type: "int"}},
			Columns: []*model.Column{column("N", "int")}, Table: &model.Reference{Schema: "dbo", Entity: "Orders"}, Definition: script(),
		}},
		Sequences:       []*model.Sequence{{Object: object("Numbers")}},
		Synonyms:        []*model.Synonym{{Object: object("Sales"), Target: "dbo.Orders"}},
		UserTypes:       []*model.UserType{{Object: object("Phone"), BaseType: "varchar(20)", Nullable: new(true), Columns: []*model.Column{column("N", "int")}, Checks: []string{"VALUE > 0"}}},
		ValidationRules: []*model.ValidationRule{{Entity: "Orders"}},
		StateMachines:   []*model.StateMachine{{Entity: "Orders"}},
	}}
	kb.Metadata.Databases = []model.Database{{Name: "Shop", Dialect: model.SQLServer}, {Name: "Other"}}
	kb.Complete()
	return kb
}
