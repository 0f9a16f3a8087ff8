package plantuml

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"erkb/extractors/diagram/diagramtest"
)

type files = map[string]string

func outline(t *testing.T, repository files) []string {
	return diagramtest.Outline(diagramtest.Read(t, Extractor, repository, ""))
}

func TestDiagrams(t *testing.T) {
	for name, test := range map[string]struct {
		text string
		want []string
	}{
		"a broken line costs that line": {
			"entity a {\n id : int\n}\na |?| b\nentity b {\n id : int\na ||--o{ b",
			[]string{"a@2(id:int)", "b@6(id:int)", "b[] many-to-one a[]", "read/syntax a.puml:5", "read/syntax a.puml:6"},
		},
		"procedures and functions": {
			"!procedure $table($name, $slug)\nentity \"<b>$name</b>\" as $slug <<(T,red)>>\n!endprocedure\n" +
				"!unquoted function $pk($name, $type=\"int\")\n!return \"<&key> \" + $name + \" : \" + $type\n!endfunction\n" +
				"!procedure $fk($name)\n<&key> <i>$name</i>\n!end procedure\n$table(\"Users\", \"u\") {\n $pk(id)\n $fk(\"boss\") : int\n}",
			[]string{"Users@11(id:int pk; boss:int)"},
		},
		"conditions, variables and long macros": {
			"!$key = \"bigint\"\n!definelong AUDIT\nmade : date\nseen : date\n!enddefinelong\nentity a {\n!if $key == \"int\"\n small : int\n!else\n id : $key\n!endif\n!ifdef GONE\n gone\n!endif\n AUDIT\n}",
			[]string{"a@7(id:bigint; made:date; seen:date)"},
		},
		"the macros of tbls": {
			"!define table(name, desc) entity name as \"desc\" << (T,#5DBCD2) >>\n!define column(name, type, desc) name <font color=\"#666\">[type]</font> <font color=\"#333\">desc</font>\n" +
				"table(\"public.a\", \"public.a\\nAll of it\") {\n + column(\"id\", \"varchar(5)\", \"The key\")\n}\n\"public.a\" }o--|| \"public.a\" : \"up\"",
			[]string{"public.a@4(id:varchar(5) 'The key')", "public.a[] many-to-one public.a[]"},
		},
		"the usual macros, where their include is remote": {
			"!include https://example.invalid/erd.puml\ntable(a) {\n primary_key(id) : int\n}",
			[]string{"a@3(id:int pk)", "read/unsupported a.puml:2"},
		},
		"classes are tables only where they say so": {
			"class a {\n id : int <<PK>>\n save()\n}\nclass Service {\n name : String\n}\nService --> a",
			[]string{"a@2(id:int pk)"},
		},
		"a plain arrow points at the parent": {
			"entity a {\n id : int\n}\nentity b\nb --> a\nb : up : int",
			[]string{"a@2(id:int)", "b@5(up:int)", "b[] many-to-one a[]"},
		},
		"constraints are no columns": {
			"entity a {\n id : int\n ..\n UNIQUE (id)\n PRIMARY KEY (id)\n -- indexes --\n ix_a\n}",
			[]string{"a@2(id:int)"},
		},
		"a short name after a schema": {
			"entity dbo.Orders {\n id : int\n}\nentity dbo.Tag{\n id : int\n}\nentity a-b {\n id : int\n}\ndbo.Tag ||--o{ dbo.Orders\na-b-o{ dbo.Tag",
			[]string{"dbo.Orders@2(id:int)", "dbo.Tag@5(id:int)", "a-b@8(id:int)", "dbo.Orders[] many-to-one dbo.Tag[]", "dbo.Tag[] many-to-one a-b[]"},
		},
		"Chen notation is reported": {"@enduml\n@startchen\nentity a {\n}\n@endchen", []string{"read/unsupported a.puml:4"}},
		"a comment above the key is no column": {
			"entity a {\n All our customers\n ..\n + id : int [PK]\n --\n n : int\n}\nentity b {\n id\n ..\n n : int\n}",
			[]string{"a@2(id:int pk; n:int)", "b@9(id; n:int)"},
		},
		"arguments in single quotes, and defaults that call": {
			"!function $big()\n!return 'bigint'\n!endfunction\n!unquoted procedure col($name='id', $type=$big())\n$name : $type\n!endprocedure\nentity a {\n col()\n col('n', 'int')\n}",
			[]string{"a@8(id:bigint; n:int)"},
		},
		"a default that calls its own macro":    {"!define f(x=f()) x\nentity a {\n id : int\n}\nf()", []string{"a@3(id:int)", "read/limit a.puml:6", "read/syntax a.puml:6"}},
		"a counted link declares its other end": {"entity a\na \"1\" -- \"*\" b", []string{"a@2()", "b@3()", "b[] many-to-one a[]"}},
		"another kind, with a missing library":  {"!include ../C4.puml\n" + strings.Repeat("Person(a, \"A\")\n", 300), nil},
		"nothing but a missing include":         {"!include tables.iuml", []string{"read/io a.puml:2"}},
		"a diagram of a program":                {"class Order <<Entity>> {\n -id : Guid\n}\nOrder \"1\" *-- \"*\" Line", nil},
		"a macro that grows without end": {
			"!procedure $p()\n$p()\n$p()\n!endprocedure\n$p()", []string{"read/limit a.puml:3"},
		},
	} {
		assert.Equal(t, test.want, outline(t, files{"a.puml": "@startuml\n" + test.text + "\n@enduml"}), name)
	}
}

func TestIncludes(t *testing.T) {
	assert.Equal(t, []string{"b@2(id:int)", "c@5(id:int)", "read/io docs/a.puml:5"}, outline(t, files{
		"docs/a.puml": "@startuml\n!define T(x) entity x\n!include B.puml\n!includesub c.iuml!WANTED\n!include ../../outside.puml\n@enduml",
		"docs/b.puml": "!include a.puml\nT(b) {\n id : int\n}",
		"docs/c.iuml": "!startsub OTHER\nentity other\n!endsub\n!startsub WANTED\nentity c { id : int }\n!endsub",
	}))
}

func TestExpansionIsBounded(t *testing.T) {
	text := "!$a = \"0123456789x\"\n" + strings.Repeat("!$a = $a + $a\n", 60)
	assert.Contains(t, strings.Join(outline(t, files{"a.puml": text}), "\n"), "read/limit")
}

func FuzzRead(f *testing.F) {
	f.Add("@startuml\n!define T(a,b=1) class a as \"b\" <<(T,red)>>\n!function $f($x) !return $x + \"y\"\nT(a,$f(\"z\")) {\n* **id** : int <<PK>>\n--\n}\na::id \"1\" }o-[#red]l-|| b : c >\nnote as N\nend note\n@enduml")
	f.Add("!if %not(1) || a\n!else\n!definelong X(a)\na##b\n!enddefinelong\nnamespace n {\nenum e { A, B }\nentity X(c)\n}\n/' x '/\n!include a.puml!1")
	f.Fuzz(func(t *testing.T, text string) { outline(t, files{"a.puml": text}) })
}
