package diagram_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"erkb/extractors/diagram"
	"erkb/extractors/diagram/diagramtest"
)

func TestRowsAsPeopleTypeThem(t *testing.T) {
	for row, want := range map[string]string{
		"id : int <<PK>> <<generated>>":               "id:int pk identity",
		"id : uuid <<generated>>":                     "id:uuid",
		"PK,FK1 order_id int NOT NULL":                "order_id:int pk not-null",
		"PK: id":                                      "id pk",
		"pk : int":                                    "pk:int",
		"id (PK)":                                     "id pk",
		"id INT PRIMARY KEY AUTO_INCREMENT":           "id:INT pk identity",
		"Id int IDENTITY(1,1) NOT NULL,":              "Id:int identity not-null",
		"varchar(20) title":                           "title:varchar(20)",
		"int year":                                    "year:int",
		"date date":                                   "date:date",
		"Start Date":                                  "Start Date",
		"Start Date DATE":                             "Start Date:DATE",
		"First Name":                                  "First Name",
		"Is Default : bit":                            "Is Default:bit",
		"status order_status":                         "status:order_status",
		"price decimal(10, 2) DEFAULT 0.5 NULL":       "price:decimal(10, 2) null =0.5",
		"opens time DEFAULT '10:00'":                  "opens:time ='10:00'",
		"at : timestamp with time zone = now()":       "at:timestamp with time zone =now()",
		"n : int unsigned [not null]":                 "n:int unsigned not-null",
		"nick : string?":                              "nick:string null",
		"title (text)":                                "title:text",
		"[Full Name] nvarchar (80)":                   "Full Name:nvarchar (80)",
		"mail : text -- where receipts go":            "mail:text 'where receipts go'",
		"mail : text // where receipts go":            "mail:text 'where receipts go'",
		"owner_id int REFERENCES owners(id) NOT NULL": "owner_id:int not-null",
		"owner_id : int <<FK to owners.id>>":          "owner_id:int",
		"番号：int «PK»":                                 "番号:int pk",
		`"a \"b\"" : "x y"`:                           `a "b":x y`,
	} {
		var field diagram.Field
		field.Parse(row)
		assert.Equal(t, want, diagramtest.Column(&field.Column), row)
	}
}

func TestSplitName(t *testing.T) {
	for text, want := range map[string]diagram.Name{
		"Orders":          {Name: "Orders"},
		"sales.Orders":    {Schema: "sales", Name: "Orders"},
		"Shop.dbo.Orders": {Schema: "dbo", Name: "Orders"},
		"[a.b].[c d]":     {Schema: "a.b", Name: "c d"},
		"Dept. Heads":     {Name: "Dept. Heads"},
		"etc.":            {Name: "etc."},
	} {
		assert.Equal(t, want, diagram.SplitName(text), text)
	}
}

func FuzzRow(f *testing.F) {
	f.Add("PK id : varchar(3) <<FK>> DEFAULT 'a' -- b")
	f.Add(`"a".[b] (c`)
	f.Fuzz(func(_ *testing.T, row string) {
		new(diagram.Field).Parse(row)
		diagram.SplitName(row)
		diagram.ParseRatio(row)
	})
}
