package orm_test

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors"
	"erkb/extractors/repo"
	"erkb/model"
)

var kinds = []string{"prisma", "typeorm", "sequelize", "django", "sqlalchemy", "gorm", "activerecord"}

type files map[string]string

func (content files) store() fstest.MapFS {
	store := fstest.MapFS{}
	for name, text := range content {
		store[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return store
}

func extract(t testing.TB, content files) *extractors.Result { return extractFrom(t, content.store()) }

func extractFrom(t testing.TB, store fs.FS) *extractors.Result {
	repository, err := repo.OpenFS(store, "", nil)
	require.NoError(t, err)
	result, err := extractors.RunOn(repository, extractors.Options{Kinds: kinds, StructureOnly: true})
	require.NoError(t, err)
	require.NotContains(t, fmt.Sprint(result.Diagnostics), "a fault in erkb")
	return result
}

// inputs reads the input folder of every case of the ORMs, by the case's name.
func inputs(t testing.TB) map[string]files {
	all := map[string]files{}
	for _, kind := range kinds {
		folders, err := filepath.Glob("../../testdata/cases/" + kind + "/*/input")
		require.NoError(t, err)
		require.NotEmpty(t, folders)
		for _, folder := range folders {
			content := files{}
			require.NoError(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
				if err != nil || entry.IsDir() {
					return err
				}
				text, err := os.ReadFile(filepath.Join(folder, name))
				content[name] = string(text)
				return err
			}))
			all[kind+"/"+filepath.Base(filepath.Dir(folder))] = content
		}
	}
	return all
}

// faults lists all but the lint diagnostics, as "rule: message".
func faults(result *extractors.Result) (found []string) {
	for _, fault := range result.Diagnostics {
		if !strings.HasPrefix(fault.Rule, "lint/") {
			found = append(found, fault.Rule+": "+fault.Message)
		}
	}
	return found
}

func tableNames(result *extractors.Result) (names []string) {
	for _, table := range result.Entities {
		names = append(names, table.Name)
	}
	return names
}

func TestCasesAreReadWithoutFaults(t *testing.T) {
	for name, content := range inputs(t) {
		assert.Empty(t, faults(extract(t, content)), name)
	}
}

func TestLookAlikesYieldNothing(t *testing.T) {
	result := extract(t, files{
		"mikro/user.entity.ts": "import { Entity, Property } from '@mikro-orm/core';\n@Entity() export class User { @Property() name: string }",
		"own/typeorm.ts":       "const Entity = () => (c) => c; // not typeorm\n@Entity() export class Fake { @Column() a: string }",
		"ember/post.js":        "export default Model.extend({ author: DS.belongsTo('user') });\ncustomElements.define('x-a', { allowNull: 1 }); // sequelize",
		"app/models.py":        "from django import forms\nclass Search(forms.Form):\n    q = forms.CharField()\n",
		"report/table.py":      "import sqlalchemy\nfrom rich.table import Column, Table\nt = Table('a', Column('b'))\n",
		"app/models/user.rb":   "class User # no ActiveRecord\n  include Mongoid::Document\n  belongs_to :team\nend\n",
		"api/types.go":         "package api // no gorm\ntype Reply struct{ ID int `json:\"id\"` }\n",
	})
	assert.Empty(t, tableNames(result))
	assert.Empty(t, faults(result))
}

func TestRunTimeValuesAreReported(t *testing.T) {
	for name, text := range (files{
		"a.entity.ts":           "import { Entity, PrimaryColumn } from 'typeorm';\n@Entity(process.env.T) class A { @PrimaryColumn() id: number }",
		"a.js":                  "const s = new (require('sequelize'))();\ns.define('a', { ...require('extras') });",
		"shop/models.py":        "import os\nfrom django.db import models\nclass A(models.Model):\n    b = models.CharField(max_length=int(os.environ['N']))\n",
		"tables.py":             "import os, sqlalchemy as sa\nsa.Table(os.environ.get('T', 'a'), sa.MetaData(), sa.Column('id', sa.Integer))\n",
		"a.go":                  "package a\nimport \"gorm.io/gorm\"\ntype A struct{ gorm.Model }\nfunc (A) TableName() string { return name() }\n",
		"db/migrate/1_first.rb": "class First < ActiveRecord::Migration[7.0]\n def change\n  create_table :a\n  create_table ENV['T']\n end\nend\n",
	}) {
		result := extract(t, files{name: text})
		assert.Len(t, result.Entities, 1, name)
		if found := faults(result); assert.Len(t, found, 1, name) {
			assert.Contains(t, found[0], model.ReadUnresolved, name)
		}
	}
}

func TestUnreadableModelsAreReportedOnce(t *testing.T) {
	found := faults(extract(t, files{"shop/models.py": "f\x00r\x00o\x00m\x00", "tool.py": "\x00"}))
	if assert.Len(t, found, 1) {
		assert.Contains(t, found[0], model.ReadIO)
	}
}

func TestRingsEnd(t *testing.T) {
	for name, text := range (files{
		"a.entity.ts":     "import { Entity, Column } from 'typeorm';\nclass P { @Column(() => P) a; @Column(() => P) b }\n@Entity() class A extends A { @Column(() => P) p }",
		"a.js":            "const S = require('sequelize');\nconst w = {}; w.a = w; w.b = w;\nnew S().define('a', { b: { type: S.JSON, defaultValue: w } }, { indexes: [{ fields: ['b'], where: w }] });",
		"shop/models.py":  "from django.db import models\nq = models.Q(a=1)\nfor i in range(99):\n    q = q | q\nclass A(models.Model):\n    a = models.OneToOneField('A', primary_key=True)\n    class Meta:\n        constraints = [models.CheckConstraint(check=q)]\n",
		"tables.py":       "import sqlalchemy as sa\ndef f(): return f() + f()\nx = f()\nsa.Table('a', sa.MetaData(), sa.Column('id', sa.ForeignKey('a.id')))\n",
		"a.go":            "package a\nimport \"gorm.io/gorm\"\ntype B C\ntype C B\ntype A struct{ gorm.Model; *A; X B }\nfunc all() []any { return all() }\nfunc m(db *gorm.DB) { db.AutoMigrate(A{}); db.AutoMigrate(all()...) }\n",
		"app/models/a.rb": "class A < ApplicationRecord\n include B\nend\nmodule B\n include B\nend\nclass C < D; end\nclass D < C; end\n",
	}) {
		assert.NotEmpty(t, extract(t, files{name: text}).Entities, name)
	}
}

type watchedStore struct {
	fstest.MapFS
	opened sync.Map
}

func (w *watchedStore) Open(name string) (fs.File, error) {
	w.opened.Store(name, true)
	return w.MapFS.Open(name)
}

func TestFrontEndFilesAreNotOpened(t *testing.T) {
	wanted := map[string]bool{
		"Web/Web.csproj": false, "Web/Scripts/site.js": false, "Web/wwwroot/lib/model.js": false,
		"Client/package.json": true, "Client/src/app.ts": false, "Client/src/models/user.ts": true,
		"loose/app.min.js": false, "loose/app.js": true,
	}
	content := files{}
	for name := range wanted {
		content[name] = "{}"
	}
	store := &watchedStore{MapFS: content.store()}
	extractFrom(t, store)
	for name, want := range wanted {
		_, isOpened := store.opened.Load(name)
		assert.Equal(t, want, isOpened, name)
	}
}

// damage removes, repeats or exchanges a few words and marks.
func damage(random *rand.Rand, text string, tokens *regexp.Regexp) string {
	spans := tokens.FindAllStringIndex(text, -1)
	if len(spans) == 0 {
		return text
	}
	at, other := spans[random.IntN(len(spans))], spans[random.IntN(len(spans))]
	choices := []string{"", text[other[0]:other[1]], text[other[0]:other[1]], "x", "[]", "()", "{}", `""`, "1", "x()"}
	return text[:at[0]] + choices[random.IntN(len(choices))] + text[at[1]:]
}

func TestDamagedInputIsSurvived(t *testing.T) {
	const rounds = 4
	random, all := rand.New(rand.NewPCG(1, 2)), inputs(t)
	tokens := regexp.MustCompile(`\([^()]*\)|\[[^\[\]]*\]|"[^"\n]*"|'[^'\n]*'|\w+[=:] ?[\w.]+|\w+`)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		for range rounds {
			content := maps.Clone(all[name])
			for _, file := range slices.Sorted(maps.Keys(content)) {
				for range random.IntN(6) {
					content[file] = damage(random, content[file], tokens)
				}
			}
			for _, table := range extract(t, content).Entities {
				assert.NotEmpty(t, table.Origin().File, name)
			}
		}
	}
}

func FuzzReaders(f *testing.F) {
	all := inputs(f)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		longest := slices.MaxFunc(slices.Sorted(maps.Keys(all[name])), func(a, b string) int { return len(all[name][a]) - len(all[name][b]) })
		f.Add(longest, all[name][longest])
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		if !fs.ValidPath(name) || strings.HasPrefix(name, ".") {
			t.Skip()
		}
		for _, fault := range extract(t, files{name: text}).Diagnostics {
			assert.NotEmpty(t, fault.Message)
		}
	})
}
