package efcore_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors"
	"erkb/extractors/repo"
	"erkb/model"
)

func run(t testing.TB, files map[string]string) *extractors.Result {
	store := fstest.MapFS{}
	for name, text := range files {
		store[name] = &fstest.MapFile{Data: []byte(text)}
	}
	repository, err := repo.OpenFS(store, "", nil)
	require.NoError(t, err)
	result, err := extractors.RunOn(repository, extractors.Options{Kinds: []string{"efcore", "efmigrations", "ef6", "edmx"}, StructureOnly: true})
	require.NoError(t, err)
	require.NotContains(t, fmt.Sprint(result.Diagnostics), "a fault in erkb")
	return result
}

// contextWith is a model of one entity, configured by some statements.
func contextWith(statements, declarations string) map[string]string {
	return map[string]string{"Model.cs": `using Microsoft.EntityFrameworkCore;
public class Db : DbContext {
    public DbSet<Item> Items { get; set; }
    protected override void OnModelCreating(ModelBuilder b) { ` + statements + ` }
}
public enum Size { Small = 2, Large }
public class Item { public int Id { get; set; } public Size Size { get; set; } }
` + declarations}
}

func TestExpressionsNameTheTable(t *testing.T) {
	const helpers = `static class Names {
        public static readonly string Late; static Names() { Late = "late"; }
        public static string Pick(int n) => "int"; public static string Pick(string s) => "string";
        public static bool Try(out string name) { name = "out"; return true; }
        public static IEnumerable<string> Parts() { yield return "a"; yield return "b"; }
        public static int Factorial(int n) => n < 2 ? 1 : n * Factorial(n - 1);
    }`
	for expression, name := range map[string]string{
		`$"{nameof(Item)}_{1 + 2 * 3}"`:                "Item_7",
		`typeof(Item).Name[..2].ToUpper() + "abc"[^1]`: "ITc",
		`string.Join("-", Names.Parts().Reverse())`:    "b-a",
		`Names.Late`:                                                              "late",
		`Names.Pick(1) + Names.Pick("")`:                                          "intstring",
		`Names.Try(out var found) ? found : "no"`:                                 "out",
		`"T" + Names.Factorial(5)`:                                                "T120",
		`Size.Large + "" + (int)Size.Large`:                                       "Large3",
		`7 switch { < 5 => "low", 5 or 7 => "odd", _ => ""}`:                      "odd",
		`Environment.GetEnvironmentVariable("T") ?? "usual"`:                      "usual",
		`Settings.Engine == "Postgres" ? "theirs" : "ours"`:                       "ours",
		`"UserEntity".Replace("entity", "s", StringComparison.OrdinalIgnoreCase)`: "Users",
		`"Category".Pluralize().Underscore()`:                                     "categories",
	} {
		result := run(t, contextWith(`b.Entity<Item>().ToTable(`+expression+`);`, helpers))
		require.Len(t, result.Entities, 1, expression)
		assert.Equal(t, name, result.Entities[0].Name, expression)
		assert.Empty(t, result.Sources[0].Diagnostics, expression)
	}
}

func TestFactsCiteTheirSource(t *testing.T) {
	result := run(t, contextWith("b.Entity<Item>().Property(i => i.Size).HasColumnName(\"Kind\");\nb.Entity<Item>()\n.HasIndex(i => i.Size);", ""))
	source, item := result.Sources[0], result.Entities[0]
	assert.Equal(t, "Db", source.Name)
	assert.Equal(t, model.RoleModel, source.Role)
	assert.Equal(t, []model.Class{{Name: "Item", Location: model.Location{File: "Model.cs", Line: 9}}}, item.Classes)
	assert.Equal(t, 6, item.Indexes[0].Line)
	kind := item.Column("Kind")
	assert.Equal(t, []any{"Size", "Size", 9}, []any{kind.Property, kind.Enum, kind.Line})
	assert.Equal(t, []int64{2, 3}, result.Enums[0].Numbers)
}

func TestBuiltInModelsCiteTheRepository(t *testing.T) {
	result := run(t, map[string]string{"Db.cs": "public class Db : IdentityDbContext { }"})
	require.Len(t, result.Entities, 7)
	for _, entity := range result.Entities {
		assert.Equal(t, "Db.cs", entity.Origin().File, entity.Name)
		for _, column := range entity.Columns {
			assert.Equal(t, "Db.cs", column.File, column.Name)
		}
	}
	for _, relationship := range result.Relationships {
		assert.Equal(t, "Db.cs", relationship.Origin().File, relationship.Name)
	}
}

func TestIdentityOptionsChangeItsTables(t *testing.T) {
	for setup, length := range map[string]int{
		`services.AddIdentity<IdentityUser, IdentityRole>().AddEntityFrameworkStores<Db>();`:                  450,
		`services.AddDefaultIdentity<IdentityUser>().AddEntityFrameworkStores<Db>();`:                         128,
		`services.Configure<IdentityOptions>(o => o.Stores.MaxLengthForKeys = 85);`:                           85,
		`services.Configure<IdentityOptions>(o => o.Stores.SchemaVersion = IdentitySchemaVersions.Version3);`: 128,
	} {
		result := run(t, map[string]string{"Db.cs": "public class Db : IdentityDbContext { }", "Program.cs": setup})
		lookup := model.NewLookup(&result.Schema)
		assert.Equal(t, fmt.Sprintf("nvarchar(%d)", length), lookup.Named("AspNetUserTokens")[0].Column("Name").Type, setup)
		assert.Equal(t, strings.Contains(setup, "Version3"), len(lookup.Named("AspNetUserPasskeys")) == 1, setup)
	}
}

func TestOnlyWhatTheModelReachesIsRead(t *testing.T) {
	files := contextWith(`foreach (var t in GetType().Assembly.GetTypes().Where(t => t.IsClass && typeof(IStored).IsAssignableFrom(t))) b.Entity(t);`, "public interface IStored { }")
	files["Tag.cs"] = "public class Tag : IStored { public int Id { get; set; } }"
	files["Broken.cs"] = "public class Service { void Run( { }"
	result := run(t, files)
	assert.Len(t, result.Entities, 2)
	assert.Equal(t, []string{"Model.cs", "Tag.cs"}, result.Sources[0].Files)
	assert.Empty(t, result.Sources[0].Diagnostics)
}

func TestSQLiteIsUsedWhereItIsTheOnlyProvider(t *testing.T) {
	files := contextWith("", "")
	files["Program.cs"] = "services.AddDbContext<Db>(o => o.UseSqlite(path));\n// o.UseSqlServer(old);"
	item := run(t, files).Entities[0]
	assert.Equal(t, []any{"", "INTEGER", true}, []any{item.Schema, item.Columns[0].Type, item.Columns[0].IsIdentity})
}

func TestAGenericContextHasTheArgumentsItIsRegisteredWith(t *testing.T) {
	files := map[string]string{"Db.cs": `public class Db<T> : DbContext where T : Note { public DbSet<T> Notes { get; set; } }
public class Note { public int Id { get; set; } }
public class LongNote : Note { public string Text { get; set; } }`}
	assert.Len(t, run(t, files).Entities[0].Columns, 1)
	files["Program.cs"] = "services.AddDbContext<Db<LongNote>>(o => o.UseSqlServer(text));"
	assert.Len(t, run(t, files).Entities[0].Columns, 2)
}

func TestNpgsqlEnumsAreTypesOfTheDatabase(t *testing.T) {
	files := contextWith("", "")
	files["Program.cs"] = `services.AddDbContext<Db>(o => o.UseNpgsql(text, n => n.MapEnum<Size>("item_size")));`
	result := run(t, files)
	assert.Equal(t, "item_size", result.Entities[0].Column("Size").Type)
	assert.Equal(t, []string{"small", "large"}, result.Enums[0].Values)
}

func TestAJoinWithNoClassTakesTheKeysItIsGiven(t *testing.T) {
	result := run(t, contextWith(`b.Entity<Tag>().HasMany(t => t.Items).WithMany().UsingEntity(
        far => far.HasOne(typeof(Item)).WithMany().HasForeignKey("Tagged"),
        near => near.HasOne(typeof(Tag)).WithMany().HasForeignKey("Label"));`,
		"public class Tag { public int Id { get; set; } public List<Item> Items { get; } }"))
	assert.Equal(t, []string{"Label", "Tagged"}, model.NewLookup(&result.Schema).Named("ItemTag")[0].KeyColumns())
}

func TestAChangeToAnUnknownPartOfTheModelIsReported(t *testing.T) {
	result := run(t, contextWith("foreach (var p in b.Model.GetAuditedTypes().SelectMany(e => e.GetProperties()))\np.SetMaxLength(5);", ""))
	require.Len(t, result.Sources[0].Diagnostics, 1)
	assert.Equal(t, model.ReadUnresolved, result.Sources[0].Diagnostics[0].Rule)
	assert.Equal(t, 5, result.Sources[0].Diagnostics[0].Line)
}

func TestAnEndlessLoopOfConfigurationReachesALimit(t *testing.T) {
	for _, call := range []string{`Property<int>("P" + i)`, `HasIndex(e => e.Id, "I" + i)`, `HasOne<Item>().WithMany()`} {
		result := run(t, contextWith("for (var i = 0; ; i++) b.Entity<Item>()."+call+";", ""))
		require.NotEmpty(t, result.Sources[0].Diagnostics, call)
		assert.Equal(t, model.ReadLimit, result.Sources[0].Diagnostics[0].Rule, call)
	}
}

func FuzzModelBuilder(f *testing.F) {
	f.Add(`b.Entity<Item>(e => { e.HasKey("Id", "X"); e.HasOne<Item>().WithOne().HasForeignKey<Item>("Y"); });`, "")
	f.Add(`foreach (var e in b.Model.GetEntityTypes()) e.SetTableName(e.GetTableName().Substring(1));`, "class A : A { }")
	f.Add(`b.Entity<A>().OwnsMany(a => a.Items, o => o.ToJson());`, "class A { public List<Item> Items { get; } }")
	f.Add(`foreach (var g in b.Model.GetEntityTypes().GroupBy(e => (e.Name, 1), (k, all) => all.Aggregate((x, y) => x))) b.UseOpenIddict<Item>();`, "")
	f.Fuzz(func(t *testing.T, statements, declarations string) {
		for _, entity := range run(t, contextWith(statements, declarations)).Entities {
			assert.NotEmpty(t, entity.Name)
		}
	})
}
