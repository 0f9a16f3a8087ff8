package mapped

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors/code"
	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/extractors/syntax"
	"erkb/model"
)

func open(t *testing.T, file string, files map[string]string) (*code.Program, *code.File) {
	store := fstest.MapFS{}
	for name, text := range files {
		store[name] = &fstest.MapFile{Data: []byte(text)}
	}
	repository, err := repo.OpenFS(store, "", nil)
	require.NoError(t, err)
	program := Program(&source.Job{Repo: repository, Queries: &syntax.Library{}}, LanguageOf(file))
	return program, program.File(file)
}

var outlines = []struct{ file, text, want string }{
	{"a.ts", `import D, { A as B } from './x'; const { M } = require('m');
@Entity('o') export class O extends B<T> { @Column() readonly a?: string | null = 'x'; @On() go(@I() private b: number, ...r) { return this.a !== 1 } }
enum E { A, B = 'b' }`, `import ./x default D
import ./x A B
import m M M
class [(Call Entity "o")] export O : B<T>
  field [(Call Column)] readonly ? a string? = "x"
  method [(Call On)] go([(Call I)] private b number, params r) (Block (Return (Binary != this.a 1)))
enum E
  value A
  value B = "b"
`},
	{"a.py", `from ..x import y as z
type N = list[int]
class A(B, table=True):
    a: Optional["list[B]"] = F(k=f"a{b}")
    @check("a")
    def f(self, *r): return 1 < self.a <= 2 and not r
`, `import ..x y z
field N = (Index list int)
class A : B (table:true)
  field a list<B>? = (Call F k:(Interpolation "a" b))
  method [(Call check "a")] f(self, params r) (Block (Return (Binary && (Binary && (Binary < 1 this.a) (Binary <= this.a 2)) (Unary ! r))))
`},
	{"a.rb", "class A::B < C\n  X = %w[a b]\n  def self.f(a = 1)\n    g(<<~SQL, k: :v) unless a\n      x #{a}\n    SQL\n  end\nend\n", `class A.B : C
  field const X = (List "a" "b")
  method static f(a = 1) (Block (If (Unary ! a) (Call g (Interpolation "x " a "\n") k:"v")))
`},
	{"a.go", "package p\nconst (\n\tA S = iota\n\tB\n)\ntype O struct {\n\t*m.Base\n\tA, B *string `json:\"a\"`\n}", `field const A S = 0
field const B S = 1
struct p.O
  field embedded Base m.Base?
  field [(Call json "a")] A string?
  field [(Call json "a")] B string?
`},
}

func TestEveryLanguageYieldsTheSameFacts(t *testing.T) {
	for _, each := range outlines {
		_, file := open(t, each.file, map[string]string{each.file: each.text})
		assert.Empty(t, file.Diagnostics, each.file)
		assert.Equal(t, each.want, file.Outline())
	}
}

func TestNamesAreFollowedAcrossFiles(t *testing.T) {
	for start, files := range map[string]map[string]string{
		"src/a.ts": {
			"tsconfig.json":    `{"compilerOptions": {"paths": {"@/*": ["./src/*"],}}} // comment`,
			"src/a.ts":         `import { Base, N } from '@/lib'; class A extends Base { v = N + 1 }`,
			"src/lib/index.ts": `export * from '../a'; export * from './b.js';`,
			"src/lib/b.ts":     `export class Base {} export const N = 2;`,
		},
		"app/a.py": {
			"app/a.py":            "from . import lib\nfrom app.lib.b import N\nclass A(lib.Base):\n    v = N + 1\n",
			"app/lib/__init__.py": "from .b import *\n",
			"app/lib/b.py":        "N = 2\nclass Base: pass\n",
		},
		"a.rb": {"a.rb": "class A < Base\n  V = Base::N + 1\nend", "lib/base.rb": "class Base\n  N = 2\nend"},
		"a.cs": {
			"a.cs":   "using Right; class A : Base { int V = Right.Base.N + 1; }",
			"b.cs":   "namespace Wrong; class Base { const int N = 7; }",
			"x/c.cs": "namespace Right; class Base { const int N = 2; }",
		},
	} {
		program, file := open(t, start, files)
		ancestors := program.Ancestors(file.Types[0])
		require.Len(t, ancestors, 1, start)
		assert.Equal(t, "Base", ancestors[0].Name)
		assert.Equal(t, "3", program.Eval(file.Types[0].Members[0].Value.Get()).String(), start)
	}
}

func TestCyclesEnd(t *testing.T) {
	program, file := open(t, "a.py", map[string]string{"a.py": "from b import *\nX = Y + Y\nclass A(B): pass", "b.py": "from a import *\nY = X + X\nclass B(A): pass"})
	assert.Len(t, program.Ancestors(file.Types[0]), 1)
	assert.True(t, program.Eval(file.Members[0].Value.Get()).Is(code.Binary))
	assert.Equal(t, code.Symbol{}, program.Lookup(file, "Missing"))
}

func TestLongHeredocTagIsAFault(t *testing.T) {
	tag := strings.Repeat("A", 300)
	_, file := open(t, "a.rb", map[string]string{"a.rb": "class B; end\nx = <<" + tag + "\nb\n" + tag + "\n"})
	assert.NotEmpty(t, file.Diagnostics)
	assert.NotNil(t, file.Type("B"))
}

func TestAFileOfTooManyTokensIsNotParsed(t *testing.T) {
	for _, name := range []string{"a.cs", "a.ts", "a.py", "a.rb", "a.go"} {
		_, file := open(t, name, map[string]string{name: strings.Repeat("1,", code.MaxTokens)})
		require.Len(t, file.Diagnostics, 1, name)
		assert.Equal(t, model.ReadLimit, file.Diagnostics[0].Rule)
	}
}

func TestDataInAStringIsOneToken(t *testing.T) {
	_, file := open(t, "a.py", map[string]string{"a.py": `X = "` + strings.Repeat("1,", code.MaxTokens) + `"`})
	assert.Empty(t, file.Diagnostics)
}

// The scanners of the stock grammars keep their state in a buffer of 1,024 bytes.
func TestDeepStringsLeaveTheRestReadable(t *testing.T) {
	nest := func(open, inner, shut string, depth int) string {
		return strings.Repeat(open, depth) + inner + strings.Repeat(shut, depth)
	}
	for _, depth := range []int{203, 204, 256, 600} {
		for name, text := range map[string]string{
			"a.rb": "class B; end\nx = " + nest(`"#{`, "<<ABCD", `}"`, depth) + "\nABCD\n",
			"b.rb": "class B; end\nx = " + nest("<<A\n#{", "1", "}\nA\n", depth),
			"a.py": "class B: pass\nx = " + nest(`f"{`, "1", `}"`, depth),
			"a.ts": "class B {}\nx = " + nest("`${", "1", "}`", depth),
			"a.cs": "class B {}\nclass C { string X = " + nest(`$"{`, "1", `}"`, depth) + "; }",
		} {
			_, file := open(t, name, map[string]string{name: text})
			assert.NotNil(t, file.Type("B"), "%s at depth %d", name, depth)
		}
	}
}

func FuzzLanguages(f *testing.F) {
	for i, each := range outlines {
		f.Add(uint8(i), each.text)
	}
	f.Fuzz(func(t *testing.T, language uint8, text string) {
		name := outlines[int(language)%len(outlines)].file
		_, file := open(t, name, map[string]string{name: text})
		assert.NotEmpty(t, file.Outline()+file.Body.Get().String())
	})
}
