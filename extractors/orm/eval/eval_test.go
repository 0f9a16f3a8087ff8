package eval

import (
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors/code"
	"erkb/extractors/python"
	"erkb/extractors/repo"
	"erkb/extractors/ruby"
	"erkb/extractors/source"
	"erkb/extractors/syntax"
	"erkb/extractors/typescript"
	"erkb/model"
)

// evaluate takes names and texts of files in turn, and gives the value of "it" in the first.
func evaluate(t testing.TB, files ...string) (*Value, *Machine) {
	store := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		store[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	repository, err := repo.OpenFS(store, "", nil)
	require.NoError(t, err)
	program := map[string]func(*source.Job) *code.Program{".ts": typescript.Program, ".py": python.Program, ".rb": ruby.Program}[path.Ext(files[0])]
	m := New(repository, program(&source.Job{Repo: repository, Queries: &syntax.Library{}}))
	return m.Select(m.Run(files[0]), "it"), m
}

func describe(v *Value) string {
	var parts []string
	for _, item := range v.Items {
		parts = append(parts, describe(item))
	}
	for _, entry := range v.All() {
		parts = append(parts, entry.Key+"="+describe(entry.Value))
	}
	text := v.Text
	if v.Package != "" {
		text = v.Package + ":" + text
	}
	if v.Kind == Call || v.Kind == List || v.Kind == Dict {
		text += "(" + strings.Join(parts, " ") + ")"
	}
	if v.IsGuess || v.IsOpen {
		text += "?"
	}
	return text
}

func TestValues(t *testing.T) {
	for _, c := range []struct {
		want  string
		files []string
	}{
		{"(a=1 b=3)", []string{"a.ts", "const x = {a: 1, b: 2}; const it = {...x, b: 3};"}},
		{"(a=1)?", []string{"a.ts", "const it = {a: 1, ...process.env};"}},
		{"users?", []string{"a.ts", "const it = process.env.TABLE || 'users';"}},
		{"(2 9)", []string{"a.ts", "const f = ({a, b = 9}, ...rest) => [a + rest.length, b]; const it = f({a: 1}, 0);"}},
		{"order_item", []string{"a.ts", "const it = 'OrderItem'.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase();"}},
		{"E(A=0 B=5 C=6)", []string{"a.ts", "enum E { A, B = 5, C }\nconst it = E;"}},
		{"(t0 t1)", []string{"a.ts", "const it = []; for (let i = 0; i < 2; i++) it.push(`t${i}`);"}},
		{"orm:Column(1)", []string{"a.ts", "import {C} from './all'; const it = C(1);", "all.ts", "export * from './b'; export * from './all';", "b.ts", "export {Column as C} from 'orm/browser';"}},
		{"(7 x)", []string{"a.ts", "const it = [require('./b')(7), require('./c.json').k];", "b.js", "module.exports = n => n;", "c.json", `{"k": "x"}`}},
		{"B", []string{"a.ts", "import {B} from './b'; export class A {}\nconst it = B.partner.name === 'A' && B;", "b.ts", "import {A} from './a'; export class B { static partner = A }"}},
		{"(a b)", []string{"a.py", "from base import *\nAPPS += ['b']\nit = APPS", "base.py", "APPS = ['a']"}},
		{"t_a_1", []string{"a.py", "it = '%s_%s' % ('t', '{}_{n}'.format('a', n=1))"}},
		{"order_item", []string{"a.py", "it = ''.join(['_' + c.lower() if c.isupper() else c for c in 'OrderItem']).lstrip('_')"}},
		{"api_key", []string{"a.py", "import re\nit = re.sub(r'(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])', '_', 'APIKey').lower()"}},
		{"orm:Char(size=5 null=true)", []string{"a.py", "import orm\nclass F(orm.Char):\n  def __init__(self, **k):\n    super().__init__(size=5, **k)\nit = F(null=True)"}},
		{"c", []string{"a.py", "class A: x = 'a'\nclass B(A): pass\nclass C(A): x = 'c'\nclass D(B, C): pass\nit = D.x"}},
		{"1", []string{"a.py", "import p.q.r\nit = p.q.r.x", "p/q/r.py", "x = 1"}},
		{"(a_1 b_2)", []string{"a.rb", "it = {a: 1, b: 2}.map { |k, v| \"#{k}_#{v}\" }"}},
		{"1?", []string{"a.py", "def has():\n  try:\n    look()\n  except KeyError:\n    return False\n  else:\n    return True\nit = 1 if not has() else 2"}},
		{"(A B)", []string{"a.rb", "it = %i[a b].map(&:upcase)"}},
		{"early", []string{"a.rb", "def f\n  [1].each { return 'early' }\n  'late'\nend\nit = f"}},
		{"(null=false)", []string{"a.rb", "def f(name, options = {})\n  options\nend\nit = f :a, :null => false"}},
	} {
		v, m := evaluate(t, c.files...)
		assert.Equal(t, c.want, describe(v), c.files[1])
		assert.Empty(t, m.Faults(nil), c.files[1])
	}
}

func TestUnusedStatementsOfAnImportAreNotEvaluated(t *testing.T) {
	v, m := evaluate(t, "a.py", "from b import x\nit = x", "b.py", "import c\nx = 1\ny = c.start()", "c.py", "def start(): pass")
	assert.Equal(t, "1", v.Text)
	assert.NotContains(t, m.modules, "c.py")
}

func TestLimitsAreReportedAndTheRestIsRead(t *testing.T) {
	for _, text := range []string{
		"def f(): return f() + f()\nf()",
		"s = 'ab'\nfor i in range(99): s = s + s",
		"l = [1]\nfor i in range(99): l = l + l",
	} {
		v, m := evaluate(t, "a.py", text+"\nit = 5")
		assert.Equal(t, "5", v.Text)
		if faults := m.Faults(nil); assert.Len(t, faults, 1, text) {
			assert.Equal(t, model.ReadLimit, faults[0].Rule)
		}
	}
}

func FuzzMachine(f *testing.F) {
	f.Add("class A extends B { static x = [...y] }; const {a, ...it} = new A(1).b?.[2]")
	f.Add("def f(*a, **k): return [x for x in a if x]\nit = f(1)[0:1], '%s' % 1")
	f.Add("it = %w[a b].each_with_index { |a, i| send(a, i) }")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.ts", "a.py", "a.rb"} {
			v, _ := evaluate(t, name, text)
			assert.NotNil(t, v)
		}
	})
}
