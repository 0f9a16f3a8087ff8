package csharp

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

func facts(text string, symbols Symbols) *code.File {
	return Read(&syntax.Library{}, &repo.Text{Path: "a.cs", Content: text}, symbols)
}

func TestDeclarations(t *testing.T) {
	file := facts(`using X = global::A.B<int>;
namespace N;
/// <summary>An <see cref="Order"/> &amp; more.</summary>
[Table("Orders", Schema = "s"), System.KeylessAttribute]
public partial class Order<T>(params List<string> b) : Base<T>(1), IFoo where T : class, new() {
  [Key] const int A = -1, B;
  public List<int>? L { get; private set; } = [];
  Order(int x = 0x10) : this(x) { }
}
record struct R(int A);
static class E { extension<T>(List<T> l) { public int F() => 1; } }
interface I : J;`, Symbols{})
	assert.Empty(t, file.Diagnostics)
	assert.Equal(t, `import A.B X
class [(Call Table "Orders" Schema:"s"), (Call Keyless System)] public partial N.Order<T:class, new()>(params b List<string>) : Base<T>, IFoo (1)
  field [(Call Key)] const A int = -1
  field [(Call Key)] const B int
  property public L List<int>? = (List)
    get
    private set
  constructor Order(x int = 16) = (Call this x) (Block)
struct record N.R(A int)
class static N.E
  method public static F<T>(this l List<T>) int 1
interface N.I : J
`, file.Outline())
	assert.Equal(t, "An Order & more.", file.Types[0].Doc())
	assert.Equal(t, "public List<int>? L", file.Types[0].Member("L").Signature.Text())
}

func TestBodies(t *testing.T) {
	for text, want := range map[string]string{
		`a?.b = c == d?.e;`:                           `(Assign = a.b (Binary == c d.e))`,
		`F(a && x is null || b);`:                     `(Call F (Binary || (Binary && a (Is x (Null))) b))`,
		`F(s is not A and not B ? 1 : 2);`:            `(Call F (If ? (Is s (Binary && (Unary ! A) (Unary ! B))) 1 2))`,
		`F(async, [type], [1, ..r,]);`:                `(Call F async (List type) (List 1 (Unary ... r)))`,
		`F(x with { A = 1, }, n: out var q);`:         `(Call F (Object with x A:1) n:(Unary out (Declare q)))`,
		`F(x => new { x.A, B = 1 });`:                 `(Call F (Lambda |x| (Object A:x.A B:1)))`,
		`F($"a\n{b:x}{{", $@"""{c}""", @"d""");`:      `(Call F (Interpolation "a\n" b "{") (Interpolation "\"" c "\"") "d\"")`,
		"F($$\"\"\"\n  { {{G($\"{a}\")}}\n  \"\"\");": `(Call F (Interpolation "{ " (Call G (Interpolation a))))`,
		`switch (s) { case A: case B: return; }`:      `(Switch s (Case A B (Block (Return))))`,
		`using var c = new C { ["k"] = 2 };`:          `using:(Declare c (New C (Object k:2)))`,
	} {
		file := facts("class A { void M() { "+text+" } }", Symbols{})
		assert.Empty(t, file.Diagnostics, text)
		assert.Equal(t, "(Block "+want+")", file.Types[0].Members[0].Body.Get().String())
	}
}

func TestConditionalCode(t *testing.T) {
	const text = "#define B\nclass C {\n#if A && !(B || C)\nint X;\n#elif B\nint Y;\n#else\nint Z;\n#endif\nstring S = @\"\n#if A\n\";\n}"
	names := func(text string, symbols Symbols) (names string) {
		file := facts(text, symbols)
		assert.Empty(t, file.Diagnostics)
		for _, member := range file.Types[0].Members {
			names += member.Name
		}
		return names
	}
	assert.Equal(t, "YS", names(text, Define("A")))
	assert.Equal(t, "XS", names(strings.Replace(text, "define", "undef", 1), Define("A", "B")))
	assert.Equal(t, "XYZS", names(text, AllBranches))
	assert.Equal(t, "FG", names("class C {\n#if A\nvoid F() {\n#else\nvoid G() {\n#endif\n} }", AllBranches))

	file := facts("#nullable disable\nclass A {}\n#nullable restore\nclass B {}", Symbols{})
	assert.False(t, file.NullableAt(file.Types[0].Start, true))
	assert.True(t, file.NullableAt(file.Types[1].Start, true))
}

func TestFaultsAndLimits(t *testing.T) {
	file := facts("class A {\n void M() { var password = ; }\n int B;\n}", Symbols{})
	require.Len(t, file.Diagnostics, 1)
	assert.Equal(t, 2, file.Diagnostics[0].Line)
	assert.NotContains(t, file.Diagnostics[0].Message, "password")
	assert.NotNil(t, file.Types[0].Member("B"))

	deep := facts("class A { int B = "+strings.Repeat("!", 2*code.MaxDepth)+"c; }", Symbols{})
	assert.Equal(t, model.ReadLimit, deep.Diagnostics[0].Rule)
}

func TestIndex(t *testing.T) {
	repository, err := repo.OpenFS(fstest.MapFS{
		"a.cs":          {Data: []byte("global using X;\n// class Prose {\nclass A<T>(int b) : N.Base<Order>, IFoo where T : class { void M() { o.Status = Phase.One; } }")},
		"b.cs":          {Data: []byte("static class B { static void Add<T>(\n [NotNull] this T t) {}\n extension(int i) { int Twice() => 2; } }")},
		"c.Designer.cs": {Data: []byte("class A {}")},
	}, "", nil)
	require.NoError(t, err)
	index := IndexOf(&source.Job{Repo: repository})
	assert.Equal(t, []*Declared{{File: "a.cs", Name: "A", Keyword: "class", Bases: []string{"Base", "IFoo"}, Arguments: []string{"Order"}}}, index.Deriving("Base"))
	assert.Equal(t, []string{"a.cs"}, index.Declaring("A"))
	assert.Empty(t, index.Declaring("Prose"))
	assert.Equal(t, []string{"b.cs"}, index.Extending("Add"))
	assert.Equal(t, []string{"b.cs"}, index.Extending("Twice"))
	assert.Equal(t, []string{"a.cs"}, index.GlobalUsings)
	assert.Equal(t, []string{"a.cs"}, index.Moving("Phase"))
}

func TestSkimEmptiesOnlyWhatItIsToldTo(t *testing.T) {
	body := strings.Repeat("F(\"}\");", 40)
	file := Skim(&syntax.Library{}, &repo.Text{Content: "namespace N { class A(int b) { void M() {" + body + "} void K() {" + body + "Keep(); } } }"},
		func(body string) bool { return strings.Contains(body, "Keep") })
	assert.Empty(t, file.Types[0].Member("M").Body.Get().Args)
	assert.Len(t, file.Types[0].Member("K").Body.Get().Args, 41)
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"class A;", "#if A\nclass B { int[] C = []; }\n#else", `F($@"{a:b}""", $$"""{{c}}""", x is [.. var r] y);`, "extension(int a) { }"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		assert.Len(t, rewrite(text), len(text))
		(&outline{}).scan(text)
		file := facts(text, AllBranches)
		assert.NotEmpty(t, file.Outline()+file.Body.Get().String())
	})
}
